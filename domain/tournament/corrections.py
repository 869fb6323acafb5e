"""What a referee should know before setting a result: the warnings about a match, and about its tournament."""

from collections.abc import Callable, Iterable, Iterator
from itertools import permutations
from typing import Annotated

from msgspec.structs import replace

from domain.language import _, all_of
from domain.match.state import MatchState
from domain.match.terms import Status
from domain.shape import Shape, doc
from domain.tournament import tables
from domain.tournament.fold import fold
from domain.tournament.records import scored
from domain.tournament.standings import standings, survivors
from domain.tournament.state import Round, TournamentState
from domain.tournament.terms import Format

Names = Callable[[str], str]

_MOST_NAMED = 4


class MatchResultWarning(Shape, frozen=True):
    """Something that a result would do, or would fail to do."""

    key: Annotated[str, doc("What it is about. It never varies with the language.")]
    text: Annotated[str, doc("A sentence for the referee.")]


def match_warnings(before: MatchState, after: MatchState, names: Names) -> Iterator[MatchResultWarning]:
    """`after` is the match with the result set."""
    if not before.over and (before.terms.tournament or before.terms.shared_deal):
        text = _("This game is still being played. A result ends it for good, and no rollback can reopen it.")
        yield MatchResultWarning("ends-game", text)
    elif not before.over:
        text = _("This game is still being played. A result ends it, and opens its secrets.")
        yield MatchResultWarning("ends-game", text)
    assert after.result
    # One who has left the game is placed behind the rest, whatever their score.
    gone = after.resigned.keys() | {seat for seat in after.out_of_time if not after.has_moved(seat)}
    for one, other in permutations(after.result.standings, 2):
        if one.rank <= other.rank and one.score < other.score and other.seat not in gone:
            text = _("The scores do not fit the places: {name} scored more than {other}, but is placed no higher.")
            name, rival = (names(after.players[each.seat] or "") for each in (other, one))
            yield MatchResultWarning("scores-do-not-fit", text.format(name=name, other=rival))
            return


def tournament_warnings(
    state: TournamentState, number: int, table: int, match: MatchState, names: Names
) -> list[MatchResultWarning]:
    """`match` is that table with the result set. No warning tells of a duplicate round's points before its end."""
    # Its own cache, so that a result that is never stored does not push out the scoring of the real one.
    before = replace(state, scored=state.scored.copy())
    after = fold(before, tables.count(before, number, table, match))
    warnings = [*_of_table(state, after, number, table, names)]
    if table not in state.rounds[number - 1].outcomes and state.status is Status.ACTIVE:
        return [*warnings, *_of_round(after.rounds[number - 1], state.terms.manual_rounds)]
    return [*warnings, *_too_late(state, after, number, names), *_of_winner(state, after, names)]


def _listed(players: Iterable[str], names: Names) -> str:
    return all_of(map(names, players))


def _of_table(
    before: TournamentState, after: TournamentState, number: int, table: int, names: Names
) -> Iterator[MatchResultWarning]:
    was, round = before.rounds[number - 1], after.rounds[number - 1]
    for player in round.seating.tables[table]:
        if player in round.absent:
            text = _("{name} counts as a no-show, and earns nothing in this round.")
            yield MatchResultWarning("no-show", text.format(name=names(player)))
        elif player in was.absent:
            text = _("{name} no longer counts as a no-show, and earns that place.")
            yield MatchResultWarning("no-show-excused", text.format(name=names(player)))
    if before.terms.duplicate and len(round.seating.tables) > 1 and round.outcomes[table].by_ruling:
        text = _(
            "This table will earn the points of its places. Its scores will not be compared with the other tables."
        )
        yield MatchResultWarning("not-compared", text)


def _of_round(round: Round, manual_rounds: bool) -> Iterator[MatchResultWarning]:
    if not round.playing and not manual_rounds and not round.final:
        text = _("This is the last table of round {number}. The tournament goes on at once, with this result.")
        yield MatchResultWarning("ends-round", text.format(number=round.number))


def _too_late(
    before: TournamentState, after: TournamentState, number: int, names: Names
) -> Iterator[MatchResultWarning]:
    """What is already seated, and would have been seated otherwise."""
    if before.proposal:
        text = _("Round {number} will be seated again, and any swaps in it are dropped.")
        yield MatchResultWarning("seats-again", text.format(number=before.proposal.number))
    if number == len(before.rounds):
        return
    if before.terms.format is Format.KNOCKOUT:
        went_on = {*before.rounds[number].seating.players, *survivors(before, before.rounds[number - 1])}
        if missed := [each for each in survivors(after, after.rounds[number - 1]) if each not in went_on]:
            text = _("It is too late to change the bracket: round {number} has started without {names}.")
            yield MatchResultWarning(
                "too-late-for-bracket", text.format(number=number + 1, names=_listed(missed, names))
            )
    elif missed := _left_out_of_final(before, after):
        text = _("It is too late to change the final table: it has started without {names}.")
        yield MatchResultWarning("too-late-for-final", text.format(names=_listed(missed, names)))
    elif before.terms.format is Format.SWISS and _points(before, number) != _points(after, number):
        text = _("The standings will follow, but the rounds after round {number} stay as they were seated.")
        yield MatchResultWarning("rounds-stay-seated", text.format(number=number))


def _points(state: TournamentState, number: int) -> dict[str, float]:
    return {player: each.points for player, each in scored(state, state.rounds[number - 1]).earned.items()}


def _left_out_of_final(before: TournamentState, after: TournamentState) -> list[str]:
    """Those whom only the corrected result would have put at a Swiss final table that has started."""
    if not before.rounds[-1].final:
        return []
    finalists = before.rounds[-1].seating.players

    def cut(state: TournamentState) -> list[str]:
        lines = standings(replace(state, rounds=state.rounds[:-1], memo={}))
        return [line.player for line in lines if state.is_active(line.player) or line.player in finalists][
            : len(finalists)
        ]

    known = finalists.union(cut(before))
    return [player for player in cut(after) if player not in known]


def _of_winner(before: TournamentState, after: TournamentState, names: Names) -> Iterator[MatchResultWarning]:
    if before.status is not Status.FINISHED:
        return
    was, now = ([line.player for line in standings(state) if line.rank == 1] for state in (before, after))
    if was != now and len(now) <= _MOST_NAMED:
        text = _("The tournament is over, and this gives its first place to {names}.")
        yield MatchResultWarning("changes-winner", text.format(names=_listed(now, names)))
