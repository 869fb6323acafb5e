"""The rounds that a knockout has still to seat."""

from typing import Annotated

from domain.shape import Shape, doc
from domain.tournament import designs
from domain.tournament.standings import survivors
from domain.tournament.state import Round, TournamentState
from domain.tournament.terms import Format, TournamentTerms


class TournamentRoundToCome(Shape, frozen=True):
    """A knockout round that is not yet seated, as it will be if nobody enters or leaves."""

    number: Annotated[int, doc("From 1.")]
    final: Annotated[bool, doc("Whether it is the final table.")]
    players: Annotated[int, doc("How many reach it, with those who have a bye.")]
    tables: Annotated[int, doc("How many tables it has.")]
    byes: Annotated[int, doc("How many sit it out.")]


def rounds_to_come(state: TournamentState) -> tuple[TournamentRoundToCome, ...]:
    """Those after the last round that clients see. Other formats have none, nor has a knockout that is over."""
    terms = state.terms
    seated = [round for round in state.rounds if round.opened]
    if state.proposal:
        seated.append(state.proposal)
    if terms.format is not Format.KNOCKOUT or state.over or (seated and seated[-1].final):
        return ()
    players = _count_going_on(state, seated[-1]) if seated else len(state.active)
    to_come: list[TournamentRoundToCome] = []
    while players >= terms.least_seats:
        sizes = _table_sizes(terms, players)
        byes = players - sum(sizes)
        final = len(sizes) == 1 and not byes
        number = len(seated) + len(to_come) + 1
        to_come.append(TournamentRoundToCome(number, final, players, len(sizes), byes))
        if final:
            break
        players = byes + sum(_places_on(terms, size) for size in sizes)
    return tuple(to_come)


def _count_going_on(state: TournamentState, round: Round) -> int:
    """Everyone at a table that is still playing is a survivor so far, but only some will stay one."""
    still_in = set(survivors(state, round) if round.opened else state.active)
    from_tables = sum(
        min(_places_on(state.terms, len(table)), len(still_in.intersection(table))) for table in round.seating.tables
    )
    return from_tables + len(still_in.intersection(round.seating.byes))


def _places_on(terms: TournamentTerms, size: int) -> int:
    return min(terms.advance or 1, size - 1)


def _table_sizes(terms: TournamentTerms, players: int) -> list[int]:
    if terms.table_size == 2:
        return [2] * ((players - designs.bracket_byes(players)) // 2)
    return designs.table_sizes(players, terms.table_size, terms.least_seats)
