"""Why a match ended, and why a seat left. No event stores either: both follow from the log."""

from collections.abc import Sequence
from enum import StrEnum

from domain import keys
from domain.match import events
from domain.match.chain import Entry
from domain.match.terms import OnTimeout, Terms


class MatchEndReason(StrEnum):
    """Why a match ended. The first seven give it a result, and the others abort it."""

    PLAYED_OUT = "PLAYED_OUT"
    RESIGNATION = "RESIGNATION"
    TIME_OUT = "TIME_OUT"
    NO_SHOW = "NO_SHOW"
    WITHDRAWAL = "WITHDRAWAL"
    DISQUALIFICATION = "DISQUALIFICATION"
    REFEREE_RESULT = "REFEREE_RESULT"
    REFEREE_ABORT = "REFEREE_ABORT"
    EVERYONE_LEFT = "EVERYONE_LEFT"
    CALLED_OFF = "CALLED_OFF"
    INVITATION_DECLINED = "INVITATION_DECLINED"
    NOBODY_CAME = "NOBODY_CAME"
    TOURNAMENT_ABORTED = "TOURNAMENT_ABORTED"
    SERVER_ABORT = "SERVER_ABORT"
    NOT_REVEALED = "NOT_REVEALED"


class SeatLeftReason(StrEnum):
    """Why a seat's player no longer plays it. After TAKEN_OVER a bot plays on, and after any other the seat is out."""

    RESIGNED = "RESIGNED"
    TIMED_OUT = "TIMED_OUT"
    NO_SHOW = "NO_SHOW"
    WITHDRAWN = "WITHDRAWN"
    DISQUALIFIED = "DISQUALIFIED"
    TAKEN_OVER = "TAKEN_OVER"


_ABORTS = {
    keys.EVERY_PLAYER_LEFT: MatchEndReason.EVERYONE_LEFT,
    keys.CALLED_OFF: MatchEndReason.CALLED_OFF,
    keys.INVITATION_DECLINED: MatchEndReason.INVITATION_DECLINED,
    keys.NOBODY_CAME: MatchEndReason.NOBODY_CAME,
    keys.TOURNAMENT_ABORTED: MatchEndReason.TOURNAMENT_ABORTED,
    keys.NOT_REVEALED: MatchEndReason.NOT_REVEALED,
}
_REMOVALS = {keys.NO_SHOW: SeatLeftReason.NO_SHOW, keys.WITHDRAWN: SeatLeftReason.WITHDRAWN}
_ENDED_BY_LEAVING = {
    SeatLeftReason.RESIGNED: MatchEndReason.RESIGNATION,
    SeatLeftReason.TIMED_OUT: MatchEndReason.TIME_OUT,
    SeatLeftReason.NO_SHOW: MatchEndReason.NO_SHOW,
    SeatLeftReason.WITHDRAWN: MatchEndReason.WITHDRAWAL,
    SeatLeftReason.DISQUALIFIED: MatchEndReason.DISQUALIFICATION,
}


def why_aborted(aborted: events.MatchAborted, *, by_referee: bool) -> MatchEndReason:
    """A referee's reason is their own text, even if it equals one of the server's keys."""
    return MatchEndReason.REFEREE_ABORT if by_referee else _ABORTS.get(aborted.reason, MatchEndReason.SERVER_ABORT)


def why_finished(log: Sequence[Entry], ending: Entry, terms: Terms, *, seats_out: int) -> MatchEndReason:
    """`ending` holds a `MatchFinished`, before which `seats_out` seats had resigned."""
    if isinstance(ending.event, events.MatchResultSet):
        return MatchEndReason.REFEREE_RESULT
    cause = log[ending.step - 1]
    # Where rivals remain, a resignation has only completed the last turn.
    cut_short = terms.cooperative or terms.seats - seats_out <= 1
    if isinstance(cause.event, events.SeatResigned) and cut_short:
        return _ENDED_BY_LEAVING[why_resigned(log, cause)]
    return MatchEndReason.PLAYED_OUT


def why_resigned(log: Sequence[Entry], entry: Entry) -> SeatLeftReason:
    """`entry` holds a `SeatResigned`. Only the server gives one a reason."""
    resigned = entry.event
    assert isinstance(resigned, events.SeatResigned)
    if resigned.reason is None:
        forfeit = events.SeatTimedOut(resigned.seat, OnTimeout.FORFEIT)
        return SeatLeftReason.TIMED_OUT if _event_before(log, entry) == forfeit else SeatLeftReason.RESIGNED
    if resigned.reason.startswith(keys.DISQUALIFIED):
        return SeatLeftReason.DISQUALIFIED
    return _REMOVALS.get(resigned.reason, SeatLeftReason.RESIGNED)


def _event_before(log: Sequence[Entry], entry: Entry) -> object:
    """The first command under new rules notes them before its own events, so that note is passed over."""
    before = log[entry.version - 2].event
    return log[entry.version - 3].event if isinstance(before, events.MatchRulesChanged) else before
