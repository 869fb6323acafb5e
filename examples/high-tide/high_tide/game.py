"""High Tide behind the Game protocol."""

from collections.abc import Sequence
from random import Random

from high_tide import events, rules
from high_tide.shapes import HighTideDeal, HighTideMove, HighTideOptions, HighTideSeat, HighTideView
from high_tide.state import BOATS, Player, State, evolve
from high_tide.texts import _, boat_name, ngettext
from kifu.game import (
    N_,
    Chance,
    Event,
    Game,
    LegalMove,
    Result,
    ScoreLine,
    Script,
    Shown,
    Standing,
    Viewer,
    illegal,
    invalid,
)


class HighTide(Game[State]):
    id = "high-tide"
    name = "High Tide"
    min_seats = 2
    max_seats = 4
    event_types = events.EVENT_TYPES
    view_type = HighTideView
    details_type = HighTideMove
    options_type = HighTideOptions
    deal_type = HighTideDeal

    def initial(self, seats: int, options: HighTideOptions, components: bytes, first_seat: int | None = None) -> State:
        return State(players=(Player(),) * seats, rounds=options.rounds, turn=first_seat or 0)

    def script(self, state: State, deal: HighTideDeal) -> Script:
        if len(BOATS.intersection(deal.boats)) < len(deal.boats):
            raise invalid(_("`boats` must name different boats, such as ketch-4."), key="bad-boats")
        script = {rules.deck_label(1): deal.boats}
        for throw, dice in enumerate(deal.tides, 1):
            if len(dice) != rules.DICE or not all(1 <= face <= rules.SIDES for face in dice):
                raise invalid(_("Each of `tides` must be two faces from 1 to 6."), key="bad-tides")
            script[rules.tide_label(throw)] = tuple(map(str, dice))
        return script

    def setup(self, state: State, chance: Chance) -> Sequence[Event]:
        return rules.deal(state, chance)

    def to_act(self, state: State) -> tuple[int, ...]:
        return (state.turn,) if state.dice and state.turn not in state.resigned else ()

    def legal_moves(self, state: State, seat: int) -> Sequence[LegalMove]:
        hand = state.players[seat].hand if seat in self.to_act(state) else ()
        launches = [HighTideMove(boat=boat, points=rules.points(boat, state.dice)) for boat in hand]
        return [LegalMove(f"launch {each.boat}", _label(each), each) for each in launches]

    def decide(self, state: State, seat: int, move: str, chance: Chance) -> Sequence[Event]:
        verb, _space, boat = self.canonical(state, seat, move).partition(" ")
        if verb != "launch" or boat not in state.players[seat].hand:
            raise illegal("T3", _("Launch a boat from your hand, as in `launch ketch-4`."), key="boat-not-in-hand")
        return rules.launch(state, seat, boat, chance)

    def resign(self, state: State, seat: int, chance: Chance) -> Sequence[Event]:
        return rules.leave(state, seat, chance)

    def evolve(self, state: State, event: Event) -> State:
        return evolve(state, event)

    def view(self, state: State, viewer: Viewer) -> HighTideView:
        seats = tuple(
            HighTideSeat(
                hand=player.hand if viewer.knows(seat) else None,
                turns_left=0 if seat in state.resigned else state.rounds - player.turns,
            )
            for seat, player in enumerate(state.players)
        )
        return HighTideView(dice=state.dice, deck_size=len(state.deck), discards=state.discards, seats=seats)

    def view_event(self, event: Event, viewer: Viewer) -> Shown:
        return events.show(event, viewer)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(player.score for player in state.players)

    def result(self, state: State) -> Result | None:
        if state.ranks is None:
            return None
        standings = [
            Standing(seat=seat, rank=state.ranks[seat], score=score, breakdown=(ScoreLine(N_("Boats"), score),))
            for seat, score in enumerate(self.scores(state))
        ]
        return Result(tuple(sorted(standings, key=lambda standing: standing.rank)))

    def score_line_name(self, key: str) -> str:
        """The name in `result` is stored, so it is in English there and translated here."""
        return _(key)

    @staticmethod
    def strong_move(view: HighTideView, seat: int, moves: Sequence[LegalMove], random: Random) -> str:
        """Score the most now. Of two boats that score the same, keep the deeper."""
        hand = view.seats[seat].hand or ()
        return f"launch {max(hand, key=lambda boat: (rules.points(boat, view.dice), -rules.depth(boat)))}"


def _label(move: HighTideMove) -> str:
    text = ngettext("Launch {boat} for {points} point", "Launch {boat} for {points} points", move.points)
    return text.format(boat=boat_name(move.boat), points=move.points)
