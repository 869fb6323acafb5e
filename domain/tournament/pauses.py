"""Keeps a tournament's note of which tables are paused."""

from domain.match.events import MatchPaused, MatchResumed
from domain.match.state import MatchState
from domain.tournament.events import TablePauseNoted, TournamentEvent
from domain.tournament.state import TournamentState


def note(state: TournamentState, number: int, table: int, match: MatchState) -> list[TournamentEvent]:
    """Take the table's last pause or resumption, in a round that has started. One that is noted adds nothing.

    A resumption is noted even if its pause never was, or a slower node could still note that pause.
    """
    round = state.rounds[number - 1]
    if match.over or round.aborted or table in round.outcomes:
        return []
    newer = match.entries[round.pauses_noted.get(table, 0) :]
    versions = [entry.version for entry in newer if isinstance(entry.event, MatchPaused | MatchResumed)]
    return [TablePauseNoted(number, table, versions[-1], match.paused)] if versions else []
