"""Who plays the next round, with all of the past that their seating depends on."""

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
    past = tuple(round.seating for round in state.rounds)
    to_seat = {player: points[player] for player in players}
    return Field(terms.format, size, to_seat, past, terms.id, terms.least_seats, _circle(state))


def _circle(state: TournamentState) -> tuple[str, ...]:
    """Everyone who has had a seat or a bye in a round robin: by the round that first gave them one, then by seed."""
    if state.terms.format is not Format.ROUND_ROBIN:
        return ()
    seated = [round.seating.players for round in state.rounds]
    return tuple(dict.fromkeys(player for players in seated for player in state.entrants if player in players))


def past_the_plan(state: TournamentState) -> bool:
    return state.planned_rounds is not None and len(state.rounds) >= state.planned_rounds
