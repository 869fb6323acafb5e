"""High Tide and Sticks, each with one mistake that an author might make. `MISTAKES` says what must be reported."""

import dataclasses
import itertools
import random
from functools import cache
from typing import Annotated

from high_tide import HighTide, rules
from high_tide.events import BoatLaunched, BoatsDrawn, BoatsReshuffled, TideRolled
from high_tide.shapes import HighTideMove, HighTideView
from high_tide.state import BOATS
from high_tide.texts import _, boat_name
from msgspec.structs import replace

from kifu.game import (
    ALL_SEEING,
    Chance,
    Event,
    EventPayload,
    LegalMove,
    Result,
    ScoreLine,
    Shown,
    View,
    Viewer,
    doc,
    illegal,
)
from tests.services.authoring.small_games import Bids, Burial, Guess, Moved
from tests.services.authoring.sticks import HeapLaid, Sticks, SticksMove, SticksTaken, SticksView, SticksWon

MISTAKES = {}


def caught(check, words):
    def register(game):
        MISTAKES[game] = (check, words)
        return game

    return register


# Hidden draws


@caught("secrets", "from the view")
class ViewShowsEveryHand(HighTide):
    def view(self, state, viewer):
        return super().view(state, ALL_SEEING)


@caught("secrets", "from the view")
class ViewShowsHandsToAnySeat(HighTide):
    def view(self, state, viewer):
        return super().view(state, viewer if viewer.seat is None else ALL_SEEING)


@caught("secrets", "A spectator can tell")
class SpectatorIsTakenForSeatZero(HighTide):
    def view(self, state, viewer):
        return super().view(state, Viewer(viewer.seat or 0, viewer.sees_all))


@caught("secrets", "from the view")
class ViewShowsTheHandOfTheSeatToAct(HighTide):
    def view(self, state, viewer):
        return super().view(state, Viewer(state.turn, viewer.sees_all))


@caught("secrets", "`discards")
class ViewListsTheDeck(HighTide):
    def view(self, state, viewer):
        return replace(super().view(state, viewer), discards=tuple(sorted(state.deck)))


@caught("secrets", "from the view")
class ViewShowsHandsLate(HighTide):
    def view(self, state, viewer):
        return super().view(state, ALL_SEEING if state.throws > 5 else viewer)


@caught("secrets", "That was hidden until")
class ViewOpensHandsWithNoReveal(Burial):
    def view(self, state, viewer):
        return super().view(state, ALL_SEEING if state["turn"] else viewer)


@caught("secrets", "`scores`")
class ScoresCountTheHand(HighTide):
    def scores(self, state):
        return tuple(player.score + sum(map(rules.depth, player.hand)) for player in state.players)


@caught("secrets", "the data of BoatsDrawn")
class EventIsShownToAll(HighTide):
    def view_event(self, event, viewer):
        return super().view_event(event, ALL_SEEING)


@caught("secrets", "the data of BoatsDrawn")
class EventDataIsLeftIn(HighTide):
    def view_event(self, event, viewer):
        return replace(super().view_event(event, viewer), data=event)


@caught("secrets", "the text of BoatsDrawn")
class EventTextNamesTheBoat(HighTide):
    def view_event(self, event, viewer):
        return replace(super().view_event(event, viewer), text=super().view_event(event, ALL_SEEING).text)


@caught("secrets", "the text of BoatsDrawn")
class EventTextNamesTheKindOfLaterDraws(HighTide):
    def view_event(self, event, viewer):
        if isinstance(event, BoatsDrawn) and len(event.boats) == 1 and not viewer.knows(event.seat):
            return Shown(f"A {event.boats[0].partition('-')[0]} is drawn.", event.seat)
        return super().view_event(event, viewer)


@caught("secrets", "the legal moves")
class LabelNamesARivalsBoat(HighTide):
    def legal_moves(self, state, seat):
        rival = state.players[seat - 1].hand
        return [replace(move, label=f"{move.label}, against {rival}") for move in super().legal_moves(state, seat)]


@caught("secrets", "the legal moves")
class MovesAreBarredByARivalsHand(HighTide):
    def legal_moves(self, state, seat):
        blocked = any(boat.startswith("sloop") for boat in state.players[seat - 1].hand)
        return [
            replace(move, details=HighTideMove(move.details.boat, 0)) if blocked else move
            for move in super().legal_moves(state, seat)
        ]


@caught("secrets", "the reason for a refusal")
class RefusalNamesARivalsHand(HighTide):
    def decide(self, state, seat, move, chance):
        if self.canonical(state, seat, move) not in [each.notation for each in self.legal_moves(state, seat)]:
            raise illegal("T3", f"You hold {state.players[0].hand}.")
        return super().decide(state, seat, move, chance)


@caught("secrets", "includes BoatsDrawn")
class PreviewRunsPastTheDraw(HighTide):
    def preview(self, state, seat, move):
        return self.decide(state, seat, move, Chance(""))


class Judged(Event, frozen=True):
    topic = "Judged"
    right: bool


@caught("secrets", "the preview of")
class PreviewAnswersAGuess(Guess):
    def preview(self, state, seat, move):
        return [Judged(right=move == f"guess {state['hands'][1 - seat][0]}")]

    def evolve(self, state, event):
        return (
            state | {"points": (int(event.right),) * 2} if isinstance(event, Judged) else super().evolve(state, event)
        )


@caught("secrets", "finality")
class OnlyARightGuessReveals(Guess):
    def outcome(self, state, seat, move, chance):
        answer, moved = super().outcome(state, seat, move, chance)
        return [Moved(seat), answer] if moved.points else [Moved(seat)]


class QuietlyRolled(Event, frozen=True):
    topic = "QuietlyRolled"
    sticks: int


@caught("secrets", "is marked `reveals`")
class ThrowIsNotMarkedAsRevealing(Sticks):
    event_types = (*Sticks.event_types, QuietlyRolled)

    def decide(self, state, seat, move, chance):
        (face,) = chance.roll(f"heap-{state.heap}", 6)
        return [QuietlyRolled(face), *super().decide(state, seat, move, chance)]

    def evolve(self, state, event):
        return state if isinstance(event, QuietlyRolled) else super().evolve(state, event)

    def view_event(self, event, viewer):
        return Shown("A throw.", data=event)


@caught("secrets", "is sealed")
class SealedBidIsInTheView(Bids):
    def view(self, state, viewer):
        return super().view(state, ALL_SEEING)


@caught("secrets", "is sealed")
class SealedBidIsInTheLog(Bids):
    def view_event(self, event, viewer):
        return super().view_event(event, ALL_SEEING)


@caught("secrets", "the move's notation")
class NotationNamesAFaceDownCard(Burial):
    by_slot = False


@caught("secrets", "from the view")
class WholeDeckIsDealtAndShown(Burial):
    def view(self, state, viewer):
        return super().view(state, ALL_SEEING)


@caught("secrets", "from the view")
class HiddenDieIsShown(Guess):
    def view(self, state, viewer):
        return super().view(state, ALL_SEEING)


@caught("secrets", "the text of")
class HiddenDieIsTold(Guess):
    def view_event(self, event, viewer):
        return Shown(super().view_event(event, ALL_SEEING).text)


# Labels and duplicates


class _Throwing(HighTide):
    """A variant that throws the tide in its own way."""

    def decide(self, state, seat, move, chance):
        events = super().decide(state, seat, move, chance)
        return [replace(e, dice=self.throw(state, chance)) if isinstance(e, TideRolled) else e for e in events]


@caught("labels", "'die' is used for dice, and again")
class DieHasOneLabel(_Throwing):
    def throw(self, state, chance):
        return chance.roll("die", 6, 2)


@caught("labels", "is used for dice, and again")
class TwoDiceShareALabel(_Throwing):
    def throw(self, state, chance):
        return chance.roll(f"die-{state.throws}", 6) + chance.roll(f"die-{state.throws}", 6)


@caught("labels", "is used for dice, and again")
class LabelNamesOnlyTheSeat(_Throwing):
    def throw(self, state, chance):
        return chance.roll(f"die-{state.turn}", 6, 2)


@caught("labels", "again under the label 'die'")
class DieIsADeck(_Throwing):
    def throw(self, state, chance):
        return (int(chance.draw("die", "123456")), 1)


@caught("labels", "again under the label")
class TwoDiceAreOneDeck(_Throwing):
    def throw(self, state, chance):
        return tuple(int(chance.draw(f"die-{state.throws}", "123456")) for _ in range(2))


@caught("labels", "is used for a bag, and again")
class BagHasOneLabel(_Throwing):
    def throw(self, state, chance):
        return tuple(map(int, chance.draw_from_bag("bag", "112233", 2)))


@caught("labels", "Give a reshuffled deck a new label")
class ReshuffleKeepsItsLabel(HighTide):
    def decide(self, state, seat, move, chance):
        return super().decide(dataclasses.replace(state, shuffles=int(bool(state.deck))), seat, move, chance)


@caught("duplicates", "'13' 9 times")
class BagIsADeck(Sticks):
    def setup(self, state, chance):
        return [HeapLaid(int(chance.draw("heap", ["13"] * 9 + ["14"])))]


@caught("duplicates", "'13' 9 times")
class CountedBagIsADeck(Sticks):
    def setup(self, state, chance):
        return [HeapLaid(int(chance.draw("heap", {"13": 9, "14": 1})))]


@caught("duplicates", "2 times")
class DoubleDeckIsDealt(Sticks):
    def setup(self, state, chance):
        return [HeapLaid(int(chance.deal("heap", (card for card in ["13", "14"] * 2), 2)[0]))]


# Moves


@caught("moves", "accepts a move that is not among")
class AcceptsAnyNumber(Sticks):
    def decide(self, state, seat, move, chance):
        if move == "take 4" and state.heap > 4:
            return [SticksTaken(seat, 4)]
        return super().decide(state, seat, move, chance)


@caught("moves", "accepts a move that is not among")
class AcceptsABoatThatIsNotInHand(HighTide):
    def decide(self, state, seat, move, chance):
        boat = move.removeprefix("launch ")
        return rules.launch(state, seat, boat, chance) if boat in BOATS else super().decide(state, seat, move, chance)


@caught("moves", "listed move 'take 3' raised Refusal")
class RefusesAListedMove(Sticks):
    def decide(self, state, seat, move, chance):
        if move == "take 3" and state.heap < 9:
            raise illegal("S2", "Not so late.")
        return super().decide(state, seat, move, chance)


@caught("moves", "must raise a Refusal")
class CrashesOnNonsense(Sticks):
    def decide(self, state, seat, move, chance):
        int(move.split()[1])
        return super().decide(state, seat, move, chance)


@caught("moves", "is not to act and has legal moves")
class ListsMovesOutOfTurn(Sticks):
    def legal_moves(self, state, seat):
        return super().legal_moves(state, state.turn)


@caught("turns", "must be a tuple of the seats")
class ListsSeatsInFallingOrder(Bids):
    def to_act(self, state):
        return super().to_act(state)[::-1]


@caught("moves", "two legal moves")
class ListsAMoveTwice(Sticks):
    def legal_moves(self, state, seat):
        return super().legal_moves(state, seat) * 2


@caught("moves", "gives no event")
class PassGivesNoEvent(Sticks):
    def decide(self, state, seat, move, chance):
        return [] if move == "take 2" else super().decide(state, seat, move, chance)


@caught("moves", "is stored as 'take 1'")
class NotationHasCapitals(Guess):
    def notations(self, state, seat):
        return ["Take 1"]

    def decide(self, state, seat, move, chance):
        return self.outcome(state, seat, move, chance)


@caught("moves", "The default move is not among")
class DefaultMoveIsIllegal(Sticks):
    def default_move(self, state, seat):
        return "take 3"


@caught("moves", "`strong_move` is not among")
class BotPlaysAnIllegalMove(Sticks):
    @staticmethod
    def strong_move(view, seat, moves, random):
        return "take 7"


# The end


@caught("ending", "has not ended after 200 moves")
class DefaultMovePassesForEver(Sticks):
    def legal_moves(self, state, seat):
        moves = super().legal_moves(state, seat)
        return [LegalMove("take 0", "Pass", SticksMove(0)), *moves] if moves else []


@caught("ending", "the match is stuck")
class NobodyWins(Sticks):
    def decide(self, state, seat, move, chance):
        return super().decide(state, seat, move, chance)[:1]


@caught("ending", "`to_act` still gives")
class PlayGoesOnAfterTheResult(Sticks):
    def to_act(self, state):
        return (state.turn,)


class _Misreporting(Sticks):
    def result(self, state):
        return (result := super().result(state)) and Result(self.standings(*result.standings))


@caught("result", "exactly once, but it places [")
class ResultOmitsTheLoser(_Misreporting):
    def standings(self, winner, loser):
        return (winner,)


@caught("result", "its breakdown sums to 0")
class ScoreHasNoLines(_Misreporting):
    def standings(self, winner, loser):
        return (replace(winner, breakdown=()), loser)


@caught("result", "but they are [0, 1]")
class RanksCountFromZero(_Misreporting):
    def standings(self, winner, loser):
        return (replace(winner, rank=0), replace(loser, rank=1))


@caught("resign", "must rank below")
class ResigningWins(Sticks):
    def resign(self, state, seat, chance):
        return [SticksWon(seat)]


@caught("resign", "`to_act` gave")
class ResignedSeatIsStillToAct(Sticks):
    def resign(self, state, seat, chance):
        return [SticksTaken(1 - seat, 0)]


@caught("resign", "must end at once")
class LoneSurvivorPlaysOn(Guess):
    def to_act(self, state):
        return super().to_act(state) if state["left"] is None else (1 - state["left"],)

    def result(self, state):
        return super().result(state) if state["left"] is None else None


@caught("resign", "NotImplementedError")
class ResigningIsNotWritten(Sticks):
    def resign(self, state, seat, chance):
        raise NotImplementedError


# Purity and storage


@caught("purity", "")
class UsesTheRandomModule(Sticks):
    def setup(self, state, chance):
        return [HeapLaid(random.randrange(13, 100))]


@caught("purity", "two states")
class EvolveCountsItsCalls(Sticks):
    calls = itertools.count()

    def evolve(self, state, event):
        return super().evolve(state, HeapLaid(13 + next(self.calls) % 2) if isinstance(event, HeapLaid) else event)


@caught("purity", "`evolve` changes the old state")
class EvolveChangesItsState(Guess):
    def evolve(self, state, event):
        state.update(super().evolve(state, event))
        return state


@caught("purity", "twice gives other events")
class DecideTakesFromTheDeck(HighTide):
    def evolve(self, state, event):
        after = super().evolve(state, event)
        return dataclasses.replace(after, deck=set(after.deck))

    def decide(self, state, seat, move, chance):
        events = super().decide(state, seat, move, chance)
        if not any(isinstance(event, BoatsReshuffled) for event in events):
            state.deck.difference_update(events[1].boats)
        return events


@caught("purity", "Reading a state twice")
class ViewReadsAClock(Sticks):
    ticks = itertools.count()

    def view(self, state, viewer):
        return SticksView(next(self.ticks))


@caught("events", "is not in `event_types`")
class EventIsNotDeclared(Sticks):
    event_types = (HeapLaid, SticksTaken)


class Noted(Event, frozen=True):
    topic = "Noted"
    note: int


class Weighed(Event, frozen=True):
    topic = "Weighed"
    weight: float


class Tallied(Event, frozen=True):
    topic = "Tallied"
    tally: dict


@caught("events", "Expected `int`, got `str`")
class EventHoldsTheWrongType(HighTide):
    event_types = (*HighTide.event_types, Noted)

    def setup(self, state, chance):
        return [Noted("1"), *super().setup(state, chance)]


@caught("events", "holds a float")
class EventHoldsAFloat(HighTide):
    event_types = (*HighTide.event_types, Weighed)

    def setup(self, state, chance):
        return [Weighed(0.5), *super().setup(state, chance)]


@caught("fold", "The stored log folds to another state")
class EvolveNeedsWhatStorageLoses(Sticks):
    """JSON turns the tuple into a list."""

    event_types = (*Sticks.event_types, Tallied)

    def setup(self, state, chance):
        return [Tallied({"size": (13,)})]

    def evolve(self, state, event):
        if isinstance(event, Tallied):
            event = HeapLaid(13 if event.tally["size"] == (13,) else 14)
        return super().evolve(state, event)

    def view_event(self, event, viewer):
        return Shown("Something happens.")


@caught("undo", "does not restore the position")
class StateIsKeptOutsideTheLog(Sticks):
    """`decide` leaves a note for `evolve`. An undo folds the earlier moves again, and they find the latest note."""

    def setup(self, state, chance):
        return [HeapLaid(30)]

    def decide(self, state, seat, move, chance):
        events = super().decide(state, seat, move, chance)
        self.taken = events[0]
        return events

    def evolve(self, state, event):
        return super().evolve(state, self.taken if isinstance(event, SticksTaken) else event)


@caught("fold", "The stored log folds to another state")
class StateIsKeptOutsideAShortLog(StateIsKeptOutsideTheLog):
    """Every position of so short a match has a snapshot, so only a restart folds its moves again."""

    def setup(self, state, chance):
        return [HeapLaid(4)]


@caught("verify", "a rules version that never existed")
class RulesVersionsCountFromZero(Sticks):
    rules_version = 0


# Payloads


class BoatsMovedEvent(EventPayload, frozen=True):
    """Some boats have moved, or none."""

    keys: Annotated[tuple[str, ...], doc("The boats.")]
    text: Annotated[str, doc("Their names.")] = ""


class Telling(HighTide):
    """It makes no mistake."""

    payload_types = (BoatsMovedEvent,)

    def payload(self, data, earlier):
        boats = getattr(data, "boats", ())
        return BoatsMovedEvent(boats, ", ".join(map(boat_name, boats)))


@caught("payloads", "gave a NoneType, which is not in `payload_types`")
class PayloadForgetsAnEvent(Telling):
    def payload(self, data, earlier):
        return None if isinstance(data, BoatLaunched) else super().payload(data, earlier)


@caught("payloads", "Expected `array`, got `str`")
class PayloadHoldsTheWrongType(Telling):
    def payload(self, data, earlier):
        return BoatsMovedEvent(getattr(data, "boat", ()))


@caught("payloads", "for a spectator raised StopIteration")
class PayloadNeedsAnEventThatSomeCannotSee(Telling):
    def payload(self, data, earlier):
        if isinstance(data, TideRolled):
            data = next(each for each in earlier if isinstance(each, BoatsDrawn))
        return super().payload(data, earlier)


@caught("secrets", "comes from more than `data` and `earlier`")
class PayloadReadsWhatViewEventKept(Telling):
    def view_event(self, event, viewer):
        if isinstance(event, BoatsDrawn):
            self.drawn = event
        return super().view_event(event, viewer)

    def payload(self, data, earlier):
        return super().payload(self.drawn, earlier)


# Languages


class Announced(Event, frozen=True):
    topic = "Announced"
    words: str


@caught("languages", "An event must hold a key")
class EventHoldsATranslation(HighTide):
    event_types = (*HighTide.event_types, Announced)

    def setup(self, state, chance):
        return [Announced(_("Play goes on.")), *super().setup(state, chance)]


@caught("languages", "A state must hold a key")
class StateHoldsATranslation(HighTide):
    def evolve(self, state, event):
        if isinstance(event, BoatsDrawn) and state.discards:
            state = dataclasses.replace(state, discards=(*state.discards[:-1], _("Boats")))
        return super().evolve(state, event)


@caught("languages", "is kept in the language of its first reader")
class LabelsAreCachedAcrossLanguages(HighTide):
    def __init__(self):
        self.name_of = cache(boat_name)

    def legal_moves(self, state, seat):
        return [replace(move, label=self.name_of(move.details.boat)) for move in super().legal_moves(state, seat)]


@caught("languages", "the notations are not the same")
class NotationIsTranslated(HighTide):
    def legal_moves(self, state, seat):
        return [replace(each, notation=f"{each.notation} {_('Boats')}") for each in super().legal_moves(state, seat)]

    def decide(self, state, seat, move, chance):
        boat = move.removesuffix(" Boats").removeprefix("launch ")
        if move != f"launch {boat} Boats" or boat not in state.players[seat].hand:
            raise illegal("T3", "No.")
        return rules.launch(state, seat, boat, chance)

    def canonical(self, state, seat, move):
        return move

    @staticmethod
    def strong_move(view, seat, moves, random):
        return moves[0].notation


@caught("languages", "the details of the moves are not the same")
class DetailsAreTranslated(HighTide):
    def legal_moves(self, state, seat):
        moves = super().legal_moves(state, seat)
        return [replace(move, details=replace(move.details, boat=boat_name(move.details.boat))) for move in moves]


@caught("languages", "the payloads are not the same")
class PayloadKeysAreTranslated(Telling):
    def payload(self, data, earlier):
        return BoatsMovedEvent(tuple(map(boat_name, getattr(data, "boats", ()))))


@caught("languages", "the events' data are not the same")
class EventDataIsTranslated(HighTide):
    def view_event(self, event, viewer):
        shown = super().view_event(event, viewer)
        is_launch = isinstance(event, BoatLaunched)
        return replace(shown, data=replace(event, boat=boat_name(event.boat))) if is_launch else shown


class KeyedView(View, frozen=True):
    """A view."""

    key: Annotated[str, doc("Names the piece.")]
    tide: Annotated[HighTideView, doc("The rest.")]


@caught("languages", "the keys in the views are not the same")
class ViewKeyIsTranslated(HighTide):
    view_type = KeyedView

    def view(self, state, viewer):
        return KeyedView(_("Boats"), super().view(state, viewer))

    strong_move = staticmethod(NotationIsTranslated.strong_move)


@caught("languages", "the score lines of `result` are not the same")
class ResultIsTranslated(HighTide):
    def result(self, state):
        if (result := super().result(state)) is None:
            return None
        lines = [(ScoreLine(_("Boats"), each.score),) for each in result.standings]
        return Result(tuple(replace(each, breakdown=line) for each, line in zip(result.standings, lines, strict=True)))


@caught("languages", "the keys of refusals are not the same")
class RefusalKeyIsTranslated(HighTide):
    def decide(self, state, seat, move, chance):
        if not move.startswith("launch"):
            raise illegal("T3", "No.", key=_("Boats"))
        return super().decide(state, seat, move, chance)


@caught("languages", "In the language fr, the game raised KeyError")
class TextIsLookedUpByItsEnglish(HighTide):
    def score_line_name(self, key):
        return {"Boats": "Boats launched"}[_(key)]


# Types


@caught("types", "does not fit SticksView")
class ViewHoldsTheWrongType(Sticks):
    def view(self, state, viewer):
        return SticksView(state.heap if state.winner is None else None)


@caught("types", "the game declares SticksView")
class ViewIsTheState(Sticks):
    def view(self, state, viewer):
        return state


@caught("exception", "Reading the initial state")
class ViewNeedsTheSetup(Sticks):
    def view(self, state, viewer):
        return SticksView(100 // state.heap)


class Seat(View, frozen=True):
    """It has the name of one of the server's types."""

    heap: Annotated[int, doc("The sticks that are left.")]


class ViewIsCalledSeat(Sticks):
    view_type = Seat

    def view(self, state, viewer):
        return Seat(state.heap)


class EventListsASet(HighTide):
    """Only another process can tell."""

    max_seats = 2

    def setup(self, state, chance):
        return [BoatsDrawn(0, tuple(state.deck)[:3]), BoatsDrawn(1, tuple(state.deck)[3:6]), TideRolled(0, (1, 2))]
