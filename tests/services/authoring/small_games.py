"""Honest games for two seats, each with another way to use chance or to keep a secret."""

from typing import Annotated

from kifu.game import Event, Game, LegalMove, MoveDetails, Result, ScoreLine, Shown, Standing, View, doc, illegal


class SmallView(View, frozen=True):
    """What the viewer sees."""

    words: Annotated[tuple[str, ...], doc("Anything.")]


class SmallMove(MoveDetails, frozen=True):
    """A move."""

    word: Annotated[str, doc("Anything.")] = ""


class Dealt(Event, frozen=True):
    """Only its seat sees it."""

    topic = "Dealt"
    reveals = True
    seat: int
    cards: tuple[str, ...]


class Turned(Event, frozen=True):
    """Everyone sees it."""

    topic = "Turned"
    reveals = True
    seat: int
    card: str


class Moved(Event, frozen=True):
    topic = "Moved"
    seat: int
    points: int = 0


class Bid(Event, frozen=True):
    topic = "Bid"
    sealed = True
    seat: int
    bid: str


class Buried(Event, frozen=True):
    topic = "Buried"
    seat: int
    card: str


class Left(Event, frozen=True):
    topic = "Left"
    seat: int


def put(pair, seat, value):
    return (value, pair[1]) if seat == 0 else (pair[0], value)


class Small(Game):
    """The seats take six turns between them. A state is a dictionary that is never changed."""

    id, name = "small", "Small"
    min_seats = max_seats = 2
    event_types = (Dealt, Turned, Moved, Bid, Buried, Left)
    view_type, details_type = SmallView, SmallMove
    turns = 6

    def initial(self, seats, options, components, first_seat=None):
        return {"turn": 0, "left": None, "points": (0, 0), "hands": ((), ()), "turned": (), "bids": (None, None)}

    def setup(self, state, chance):
        return []

    def notations(self, state, seat):
        return ["go", "wait"]

    def outcome(self, state, seat, move, chance):
        return []

    def to_act(self, state):
        return () if self.result(state) else (state["turn"] % 2,)

    def legal_moves(self, state, seat):
        notations = self.notations(state, seat) if seat in self.to_act(state) else []
        return [LegalMove(notation, notation, SmallMove()) for notation in notations]

    def decide(self, state, seat, move, chance):
        move = self.canonical(state, seat, move)
        if move not in self.notations(state, seat):
            raise illegal("1", "There is no such move.")
        events = self.outcome(state, seat, move, chance)
        return events if any(isinstance(event, Moved | Bid) for event in events) else [*events, Moved(seat)]

    def resign(self, state, seat, chance):
        return [Left(seat)]

    def evolve(self, state, event):
        seat, hands, points = event.seat, state["hands"], state["points"]
        match event:
            case Dealt():
                return state | {"hands": put(hands, seat, hands[seat] + event.cards)}
            case Turned():
                return state | {"turned": (*state["turned"], event.card)}
            case Moved():
                return state | {"turn": state["turn"] + 1, "points": put(points, seat, points[seat] + event.points)}
            case Bid():
                return state | {"bids": put(state["bids"], seat, event.bid)}
            case Buried():
                return state | {"hands": put(hands, seat, tuple(card for card in hands[seat] if card != event.card))}
        return state | {"left": seat}

    def view(self, state, viewer):
        own = [f"{seat}: {state['hands'][seat]} {state['bids'][seat]}" for seat in (0, 1) if viewer.knows(seat)]
        return SmallView((*state["turned"], *own))

    def view_event(self, event, viewer):
        if isinstance(event, Dealt | Bid | Buried) and not viewer.knows(event.seat):
            return Shown("Something secret happens.", event.seat)
        return Shown(repr(event), event.seat, event)

    def scores(self, state):
        return state["points"]

    def result(self, state):
        if state["left"] is None and state["turn"] < self.turns:
            return None
        last = 1 if state["left"] is None else state["left"]
        points = state["points"]
        ranked = enumerate((1 - last, last), 1)
        return Result(
            tuple(Standing(seat, rank, points[seat], (ScoreLine("All", points[seat]),)) for rank, seat in ranked)
        )


CARDS = ("ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen")


class Guess(Small):
    """Each seat throws a hidden die. A guess at the other's is answered in public."""

    def setup(self, state, chance):
        return [Dealt(seat, (str(chance.roll(f"cup-{seat}", 3)[0]),)) for seat in (0, 1)]

    def notations(self, state, seat):
        return ["guess 1", "guess 2", "guess 3"]

    def outcome(self, state, seat, move, chance):
        right = move == f"guess {state['hands'][1 - seat][0]}"
        return [Turned(seat, "right" if right else "wrong"), Moved(seat, int(right))]


class Namesake(Guess):
    """It has the id of a built-in game, as an author's copy of an installed game has."""

    id = "yokohama"


class Bids(Small):
    """Both seats bid in secret, and then the bids are turned up."""

    def to_act(self, state):
        return () if self.result(state) else tuple(seat for seat in (0, 1) if state["bids"][seat] is None)

    def outcome(self, state, seat, move, chance):
        other = state["bids"][1 - seat]
        return [Bid(seat, move)] if other is None else [Bid(seat, move), Turned(seat, f"{move} {other}"), Moved(seat)]

    def evolve(self, state, event):
        return super().evolve(state, event) | ({"bids": (None, None)} if isinstance(event, Moved) else {})


class Burial(Small):
    """The whole deck is dealt. A move puts a card face down, and names its slot."""

    by_slot = True

    def setup(self, state, chance):
        cards = chance.deal("deck", CARDS, 8)
        return [Dealt(0, cards[:4]), Dealt(1, cards[4:])]

    def notations(self, state, seat):
        return [f"bury {slot if self.by_slot else card}" for slot, card in enumerate(state["hands"][seat])]

    def outcome(self, state, seat, move, chance):
        return [Buried(seat, state["hands"][seat][self.notations(state, seat).index(move)])]


class Market(Small):
    """A public draw, of which the event says nothing and the view says all."""

    def outcome(self, state, seat, move, chance):
        return [Turned(seat, chance.draw("deck", set(CARDS) - set(state["turned"])))]

    def view_event(self, event, viewer):
        return Shown("The market changes.", data=event if viewer.sees_all else None)


class Harvest(Small):
    """A public die that no view shows, and that adds to a hidden store."""

    id = "harvest"

    def outcome(self, state, seat, move, chance):
        (face,) = chance.roll(f"die-{state['turn']}", 6)
        return [Turned(seat, str(face))]

    def view(self, state, viewer):
        stores = [10 + sum(map(int, state["turned"][seat::2])) for seat in (0, 1) if viewer.knows(seat)]
        return SmallView(tuple(map(str, stores)))


class Peek(Small):
    """A seat may look at the top card, or take it."""

    def notations(self, state, seat):
        return ["peek", "take"]

    def outcome(self, state, seat, move, chance):
        top = chance.draw("deck", set(CARDS).difference(*state["hands"]))
        return [Turned(seat, top)] if move == "peek" else [Turned(seat, top), Dealt(seat, (top,))]


class Blind(Small):
    """Each seat sees the other's cards, and not its own. They win together."""

    id = "blind"
    cooperative = True

    def setup(self, state, chance):
        return [Dealt(seat, chance.draw_from_bag(f"bag-{seat}", {"red": 5, "blue": 3}, 2)) for seat in (0, 1)]

    def view(self, state, viewer):
        return super().view(state, self._across(viewer))

    def view_event(self, event, viewer):
        return super().view_event(event, self._across(viewer))

    def _across(self, viewer):
        return viewer if viewer.seat is None else type(viewer)(1 - viewer.seat, viewer.sees_all)

    def result(self, state):
        return super().result(state) and Result((Standing(0, 1, 0, ()), Standing(1, 1, 0, ())))


class Showdown(Small):
    """The events tell only ALL_SEEING of the hands. Later an event that names no card opens them."""

    def setup(self, state, chance):
        cards = chance.deal("deck", CARDS, 4)
        return [Dealt(0, cards[:2]), Dealt(1, cards[2:])]

    def outcome(self, state, seat, move, chance):
        return [Turned(seat, "open")] if state["turn"] == 2 else []

    def view(self, state, viewer):
        return super().view(state, type(viewer)(sees_all=True) if state["turned"] else viewer)

    def view_event(self, event, viewer):
        return Shown("Play goes on.", data=event if viewer.sees_all else None)


class ShownThenHidden(Burial):
    """The rules show a card to all as it goes into a hidden hand. No check can tell that from a leak."""

    def view_event(self, event, viewer):
        return Shown(repr(event), data=event) if isinstance(event, Dealt) else super().view_event(event, viewer)
