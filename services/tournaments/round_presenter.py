"""Builds the rounds and the standings that clients see."""

from collections.abc import Mapping

from domain.language import _
from domain.match.terms import Status
from domain.tournament.standings import standings
from domain.tournament.state import Entrant, Round, TournamentState
from services.players.names import Player
from services.tournaments.round_shapes import TournamentRound, TournamentStanding, TournamentTable


def shown_round(state: TournamentState, round: Round) -> TournamentRound:
    unfinished = Status.ABORTED if state.over else Status.ACTIVE if round.opened else Status.OPEN
    tables = []
    for index, players in enumerate(round.seating.tables):
        outcome = round.outcomes.get(index)
        status = unfinished if outcome is None else Status.ABORTED if outcome.aborted else Status.FINISHED
        tables.append(TournamentTable(index + 1, state.match_id(round.number, index), players, status))
    status = Status.FINISHED if round.ended else unfinished
    return TournamentRound(round.number, status, round.final, tuple(tables), round.seating.byes, round.entropy)


def shown_standings(state: TournamentState, players: Mapping[str, Player]) -> tuple[TournamentStanding, ...]:
    return tuple(
        TournamentStanding(
            rank=line.rank,
            player=players[line.player],
            points=line.points,
            score_share=line.score_share,
            opponent_strength=line.opponent_strength,
            status=line.status,
            reason=_why_out(state.entrants[line.player]),
            seed=line.seed,
            bot=state.entrants[line.player].bot,
            rounds=line.records,
        )
        for line in standings(state)
    )


def _why_out(entrant: Entrant) -> str | None:
    """The reason for a disqualification is the organiser's own text."""
    # Translators: why a player is out of a tournament.
    return entrant.reason if entrant.missed is None else _("No-show.")
