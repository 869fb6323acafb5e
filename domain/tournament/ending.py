"""Why a tournament ended before its planned rounds. It follows from the state, so nothing stores it."""

from enum import StrEnum

from domain import keys, wording
from domain.language import _
from domain.match.terms import Status
from domain.tournament.field import past_the_plan
from domain.tournament.rounds import present_count
from domain.tournament.state import TournamentState


class TournamentEndReason(StrEnum):
    """Why a tournament ended early. TOO_FEW_LEFT leaves it FINISHED, and the others leave it ABORTED."""

    ABORTED = "ABORTED"
    TOO_FEW_ENTERED = "TOO_FEW_ENTERED"
    TOO_FEW_CHECKED_IN = "TOO_FEW_CHECKED_IN"
    TOO_FEW_LEFT = "TOO_FEW_LEFT"


def end_reason(state: TournamentState) -> TournamentEndReason | None:
    if state.status is Status.ABORTED:
        return _cause_of_abort(state)
    if state.status is Status.FINISHED and not _ran_its_course(state):
        return TournamentEndReason.TOO_FEW_LEFT
    return None


def _ran_its_course(state: TournamentState) -> bool:
    played_final = bool(state.rounds) and state.rounds[-1].final
    return played_final or (past_the_plan(state) and not state.terms.final_table)


def _cause_of_abort(state: TournamentState) -> TournamentEndReason:
    """The server aborts only a tournament that is short of players at its start time. Any other reason was typed."""
    terms = state.terms
    short_of_players = terms.starts_at is not None and not state.rounds and present_count(state) < terms.least_seats
    if not (short_of_players and state.reason == keys.TOO_FEW_ENTERED):
        return TournamentEndReason.ABORTED
    if state.active_count < terms.least_seats:
        return TournamentEndReason.TOO_FEW_ENTERED
    return TournamentEndReason.TOO_FEW_CHECKED_IN


def end_text(state: TournamentState) -> str | None:
    match end_reason(state):
        case TournamentEndReason.ABORTED:
            return _("The tournament was aborted: {reason}").format(reason=state.reason)
        case TournamentEndReason.TOO_FEW_ENTERED:
            return wording.reason(keys.TOO_FEW_ENTERED)
        case TournamentEndReason.TOO_FEW_CHECKED_IN:
            return _("Too few players had checked in by the scheduled start.")
        case TournamentEndReason.TOO_FEW_LEFT:
            return _("The tournament ended early, because too few players were left for the next round.")
    return None


def why_aborted(state: TournamentState) -> str | None:
    """The words of whoever aborted it, or the server's sentence."""
    if state.status is not Status.ABORTED:
        return None
    return state.reason if end_reason(state) is TournamentEndReason.ABORTED else end_text(state)
