"""A referee's rulings. Each has a reason that the players see."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from domain import keys
from domain.language import _
from domain.match import events, moves, undo
from domain.match.draft import Draft, require_live, status_refusal
from domain.match.result_lines import MOST_STORED_CORRECTIONS, corrections, with_one_correction
from domain.match.state import MatchState
from domain.match.terms import MONTH, Status
from domain.refusal import Code, Refusal, forbidden, invalid, wrong_status
from domain.results import StoredLine, StoredResult, StoredStanding
from domain.shape import Form, doc


class Placing(Form, frozen=True):
    """Where a referee places one seat."""

    seat: Annotated[int, doc("The seat's index.", ge=0, le=99)]
    rank: Annotated[int, doc("1 is best. Seats may share a rank.", ge=1, le=100)]
    score: Annotated[int | None, doc("Leave it out to keep the seat's score.")] = None


class MatchRuling(StrEnum):
    """Something that a referee can do in a match."""

    PAUSE = "PAUSE"
    RESUME = "RESUME"
    ADD_TIME = "ADD_TIME"
    INSPECT = "INSPECT"
    ROLL_BACK = "ROLL_BACK"
    SET_RESULT = "SET_RESULT"
    ABORT = "ABORT"
    CLOSE_CALL = "CLOSE_CALL"


def open_rulings(match: MatchState) -> tuple[MatchRuling, ...]:
    """What the rules let any referee do now."""
    live = match.status is Status.ACTIVE
    can_go_back = live or (match.status is Status.FINISHED and _can_reopen(match))
    allowed = {
        MatchRuling.PAUSE: live and not match.paused,
        MatchRuling.RESUME: match.paused,
        MatchRuling.ADD_TIME: live and match.clocks,
        MatchRuling.INSPECT: True,
        MatchRuling.ROLL_BACK: can_go_back and (match.steps or match.time_outs or match.endings),
        MatchRuling.SET_RESULT: match.started,
        MatchRuling.ABORT: not match.over,
        MatchRuling.CLOSE_CALL: match.calls,
    }
    return tuple(ruling for ruling, is_allowed in allowed.items() if is_allowed)


def name_referees(draft: Draft, referees: Sequence[str]) -> None:
    """The server changes the referees of a tournament's table, even a finished one.

    It leaves out whoever plays at the table. The same referees again, in any order, add nothing.
    """
    match = draft.match
    if draft.actor is not None or not match.terms.tournament:
        raise forbidden("Only a tournament changes the referees of its tables.", key="referees-are-fixed")
    named = tuple(dict.fromkeys(referee for referee in referees if referee not in match.players))
    if set(named) != set(match.referees):
        draft.add(events.MatchRefereesNamed(named))


def _can_reopen(match: MatchState) -> bool:
    return not (match.terms.tournament or match.terms.shared_deal)


def _require_referee(draft: Draft) -> None:
    if not draft.match.is_referee(draft.actor):
        raise forbidden(_("Only a referee of this match may do that."), key="not-a-referee")


def roll_back(draft: Draft, to_version: int, reason: str) -> None:
    _require_referee(draft)
    match = draft.match
    if match.status in (Status.OPEN, Status.ABORTED):
        raise status_refusal(match, Code.UNDO_NOT_ALLOWED)
    if match.over and not _can_reopen(match):
        raise Refusal(
            Code.UNDO_NOT_ALLOWED,
            _("A finished tournament table or challenge can only have its result set."),
            key="cannot-reopen",
        )
    undo.go_back(draft, events.UndoKind.ROLLBACK, to_version, None, reason)


def pause(draft: Draft, reason: str) -> None:
    _require_referee(draft)
    require_live(draft.match)
    if draft.match.paused:
        raise wrong_status(_("The match is already paused."), key="match-paused")
    draft.add(events.MatchPaused(reason))


def resume(draft: Draft, reason: str) -> None:
    _require_referee(draft)
    if not draft.match.paused:
        raise wrong_status(_("The match is not paused."), key="match-not-paused")
    draft.add(events.MatchResumed(reason))


def add_time(draft: Draft, seconds: int, seat: int | None, reason: str) -> None:
    """Add to one seat's clock, or to all. Time per move is added to the seat's current turn, or else to its next."""
    _require_referee(draft)
    match = draft.match
    require_live(match)
    if not match.clocks:
        raise wrong_status(_("This match has no clock."), key="no-clock")
    if not 1 <= seconds <= MONTH:
        raise invalid(_("Add between 1 second and 30 days."), key="time-out-of-range")
    if seat is not None and not 0 <= seat < match.terms.seats:
        why = _("The match has seats 0 to {last}, not {seat}.").format(last=match.terms.seats - 1, seat=seat)
        raise invalid(why, key="no-such-seat")
    if seat is not None and (seat in match.resigned or match.bot_at(seat)):
        raise wrong_status(_("That seat has no clock, because it is out or a bot plays it."), key="seat-has-no-clock")
    draft.add(events.MatchTimeAdded(seconds, reason, seat))


def abort(draft: Draft, reason: str) -> None:
    # With no actor it is the server's own, as when a tournament ends its tables.
    if draft.actor is not None:
        _require_referee(draft)
    elif draft.match.yet_to_reveal or (draft.match.terms.fair_deal and reason == keys.NOT_REVEALED):
        raise forbidden("The server ends a fair deal's reveal only by naming who missed it.", key="miss-not-named")
    if draft.match.over:
        raise status_refusal(draft.match)
    draft.add(events.MatchAborted(reason))


def set_result(draft: Draft, placings: Sequence[Placing], reason: str, *, stack_all: bool = False) -> None:
    """End the match with these places, or correct its result. A changed score gets a referee line for the difference.

    `stack_all` never sums a seat's referee lines. It is for checking a record from before they were limited.
    """
    _require_referee(draft)
    match = draft.match
    if not match.started:
        raise wrong_status(_("The match never started, so it can have no result."), key="match-never-started")
    if sorted(placing.seat for placing in placings) != list(range(match.terms.seats)):
        hint = _("Place each seat from 0 to {last} exactly once.").format(last=match.terms.seats - 1)
        raise invalid(hint, key="bad-placings")
    if match.stored_result:
        earned = {standing.seat: standing.breakdown for standing in match.stored_result.standings}
    else:
        scores = enumerate(match.game.scores(match.play))
        earned = {seat: (StoredLine(keys.PLAY_LINE, score),) for seat, score in scores}
    standings = []
    for placing in sorted(placings, key=lambda each: (each.rank, each.seat)):
        lines = earned[placing.seat]
        score = sum(line.points for line in lines)
        if placing.score is not None and placing.score != score:
            if abs(placing.score) > 1_000_000:
                raise invalid(_("A score must lie between -1,000,000 and 1,000,000."), key="score-out-of-range")
            lines, score = (*lines, StoredLine(keys.REFEREE_LINE, placing.score - score)), placing.score
        if corrections(lines) > MOST_STORED_CORRECTIONS and not stack_all:
            lines = with_one_correction(lines)
        rank = 1 + sum(other.rank < placing.rank for other in placings)
        standings.append(StoredStanding(placing.seat, rank, score, lines))
    draft.add(events.MatchResultSet(**moves.outcome(match, StoredResult(tuple(standings))), reason=reason))
