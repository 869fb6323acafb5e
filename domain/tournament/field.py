"""Who plays the next round, with all of the past that their seating depends on."""

from domain.tournament.leavers import circle
from domain.tournament.records import scored
from domain.tournament.seating import Field
from domain.tournament.standings import standings, survivors
from domain.tournament.state import TournamentState
from domain.tournament.terms import Format


def next_field(state: TournamentState) -> Field | None:
    """Who plays the next round, or None when there is none to play."""
    terms, size = state.terms, state.terms.table_size
    if state.rounds and state.rounds[-1].final:
        return None
    players = state.active
    if terms.format is Format.KNOCKOUT:
        players = survivors(state, state.rounds[-1]) if state.rounds else players
    elif past_the_plan(state):
        size = terms.final_table or 0
        players = [line.player for line in standings(state) if state.is_active(line.player)][:size]
    if len(players) < terms.least_seats:
        return None
    points = {line.player: line.points for line in standings(state)}
    return Field(
        format=terms.format,
        table_size=size,
        points={player: points[player] for player in players},
        past=tuple(round.seating for round in state.rounds),
        lot=terms.id,
        least=terms.least_seats,
        circle=tuple(circle(state)),
        played=tuple(scored(state, round).as_played for round in state.rounds) if terms.policy >= 2 else None,
        rounds=state.planned_rounds if state.rounds else terms.rounds,
    )


def past_the_plan(state: TournamentState) -> bool:
    return state.planned_rounds is not None and len(state.rounds) >= state.planned_rounds
