"""How each table of a round ended, and what came of it for each seat."""

from enum import StrEnum
from typing import Annotated

from domain.shape import Shape, doc
from domain.tournament.records import Attendance, Scored
from domain.tournament.standings import survivors
from domain.tournament.state import Round, TournamentState
from domain.tournament.terms import Format
from domain.tournament.turnout import turnout


class TournamentTableEnding(StrEnum):
    """How a table ended. WALKOVER: no game took place. RULING: a referee set or corrected the result."""

    PLAYED = "PLAYED"
    WALKOVER = "WALKOVER"
    RULING = "RULING"
    ABORTED = "ABORTED"


class TournamentSeat(Shape, frozen=True):
    """One seat of a table. In a duplicate round it has no place, score or points until every table is over."""

    player_id: Annotated[str, doc("Who sits there.")]
    place: Annotated[int | None, doc("1 is best. It need not follow the score. Null for one who is absent.")] = None
    score: Annotated[int | None, doc("The score in the game.")] = None
    points: Annotated[float | None, doc("What the round earns in the standings.")] = None
    absent: Annotated[bool, doc("Whether the player is a no-show.")] = False
    resigned: Annotated[bool, doc("Whether the player came, and then resigned, forfeited or was taken out.")] = False
    advances: Annotated[bool, doc("Whether the player goes on from this table of a knockout.")] = False


def ending(state: TournamentState, round: Round, table: int) -> TournamentTableEnding | None:
    """None until the table is over."""
    outcome = round.outcomes.get(table)
    if outcome is None:
        return TournamentTableEnding.ABORTED if round.aborted else None
    found = turnout(state.terms, round, table)
    if outcome.aborted and found.walkover is None:
        return TournamentTableEnding.ABORTED
    if found.walkover is not None or len(found.played) < 2:
        return TournamentTableEnding.WALKOVER
    return TournamentTableEnding.RULING if outcome.ruled or outcome.by_ruling else TournamentTableEnding.PLAYED


def advancing(state: TournamentState, round: Round) -> frozenset[str]:
    """Who goes on from a knockout round. Once the next has started, no correction changes that."""
    if state.terms.format is not Format.KNOCKOUT or round.final:
        return frozenset()
    if round.number < len(state.rounds):
        return frozenset(state.rounds[round.number].seating.players)
    return frozenset(survivors(state, round))


def seat_results(scored: Scored, table: int, going_on: frozenset[str]) -> tuple[TournamentSeat, ...]:
    round = scored.round
    resigned = round.outcomes[table].resigned if table in round.outcomes else ()
    seats = []
    for seat, player in enumerate(round.seating.tables[table]):
        record = scored.records[player]
        absent = record.attendance is Attendance.ABSENT
        seats.append(
            TournamentSeat(
                player_id=player,
                place=record.place,
                score=record.score,
                points=None if record.attendance is Attendance.PLAYING else record.points,
                absent=absent,
                resigned=seat in resigned and not absent,
                advances=player in going_on and player in scored.earned,
            )
        )
    return tuple(seats)
