"""Builds the rounds and the standings that clients see."""

from collections.abc import Mapping
from typing import NamedTuple

from domain.match.terms import Status
from domain.tournament.entries import why_out
from domain.tournament.records import scored
from domain.tournament.results import TournamentSeat, advancing, ending, seat_results
from domain.tournament.standings import standings
from domain.tournament.state import Round, TournamentState
from services.players.names import Player
from services.tournaments.round_shapes import TournamentRound, TournamentStanding, TournamentTable


class _Built(NamedTuple):
    """A round's tables, with what they depend on beside its scoring."""

    going_on: frozenset[str]
    unfinished: Status
    tables: tuple[TournamentTable, ...]


def shown_round(state: TournamentState, round: Round) -> TournamentRound:
    unfinished = Status.ABORTED if state.over else Status.ACTIVE if round.opened else Status.OPEN
    tables = _started_tables(state, round, unfinished) if round.opened else _waiting_tables(state, round, unfinished)
    status = Status.FINISHED if round.ended else unfinished
    return TournamentRound(round.number, status, round.final, tables, round.seating.byes, round.entropy)


def _waiting_tables(state: TournamentState, round: Round, status: Status) -> tuple[TournamentTable, ...]:
    return tuple(
        TournamentTable(
            number=index + 1,
            match_id=state.match_id(round.number, index),
            player_ids=players,
            status=status,
            seats=tuple(map(TournamentSeat, players)),
        )
        for index, players in enumerate(round.seating.tables)
    )


def _started_tables(state: TournamentState, round: Round, unfinished: Status) -> tuple[TournamentTable, ...]:
    """They are kept with the round's scoring, so a result builds only its own round again."""
    scoring, going_on = scored(state, round), advancing(state, round)
    known: _Built | None = scoring.memo.get("tables")
    if known and (known.going_on, known.unfinished) == (going_on, unfinished):
        return known.tables
    tables = []
    for index, players in enumerate(round.seating.tables):
        outcome = round.outcomes.get(index)
        status = unfinished if outcome is None else Status.ABORTED if outcome.aborted else Status.FINISHED
        table = TournamentTable(
            number=index + 1,
            match_id=state.match_id(round.number, index),
            player_ids=players,
            status=status,
            seats=seat_results(scoring, index, going_on),
            ending=ending(state, round, index),
            paused=status is Status.ACTIVE and index in round.paused,
        )
        tables.append(table)
    scoring.memo["tables"] = _Built(going_on, unfinished, tuple(tables))
    return tuple(tables)


def shown_standings(state: TournamentState, players: Mapping[str, Player]) -> tuple[TournamentStanding, ...]:
    return tuple(
        TournamentStanding(
            rank=line.rank,
            player=players[line.player],
            points=line.points,
            score_share=line.score_share,
            opponent_strength=line.opponent_strength,
            status=line.status,
            reason=why_out(state.entrants[line.player]),
            seed=line.seed,
            bot=state.entrants[line.player].bot,
            rounds=line.records,
            ranked=line.ranked,
            missed_cut=line.missed_cut,
            final_place=line.final_place,
            annulled=line.annulled,
        )
        for line in standings(state)
    )
