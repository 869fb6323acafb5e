"""Moves, resignations and time-outs."""

from functools import reduce
from typing import Any

from domain.language import _
from domain.match import events
from domain.match.draft import Draft, require_live, status_refusal
from domain.match.reasons import SeatLeftReason
from domain.match.state import MatchState
from domain.match.terms import OnTimeout, Status
from domain.refusal import Code, Refusal, wrong_status
from domain.results import StoredResult, check_result, stored_result


def require_turn(match: MatchState, seat: int, decision: str | None = None) -> None:
    if not match.started or seat not in match.waiting_for:
        raise _not_your_turn(match, seat)
    if decision is not None and decision != match.decision(seat):
        reason = _("That decision is no longer the pending one. Read the match again.")
        raise Refusal(Code.STALE_DECISION, reason, key="stale-decision")


def _not_your_turn(match: MatchState, seat: int) -> Refusal:
    code = Code.NOT_YOUR_TURN
    if match.status is not Status.ACTIVE:
        return status_refusal(match, code)
    if match.paused:
        return Refusal(code, _("A referee has paused the match."), key="match-paused")
    if seat not in match.resigned:
        return Refusal(code, _("You have nothing to decide now."), key="nothing-to-decide")
    return _seat_out(match, seat, code)


def _seat_out(match: MatchState, seat: int, code: Code) -> Refusal:
    match match.left_reason(seat):
        case SeatLeftReason.RESIGNED:
            return Refusal(code, _("You have resigned."), key="seat-resigned")
        case SeatLeftReason.TIMED_OUT:
            return Refusal(code, _("Your time ran out, and you have forfeited the match."), key="seat-forfeited")
    return Refusal(code, _("The tournament has taken your seat out of this match."), key="seat-removed")


def play(draft: Draft, seat: int, move: str, decision: str | None = None) -> None:
    match = draft.match
    require_turn(match, seat, decision)
    if draft.actor and seat in match.taken_over:
        raise Refusal(
            Code.NOT_YOUR_TURN, _("Your time ran out, and a bot has taken over your seat."), key="seat-taken-over"
        )
    note_rules(draft)
    first, *rest = match.game.decide(match.play, seat, move, match.chance())
    step = match.version + 1
    draft.add(first, step, seat, match.game.canonical(match.play, seat, move))
    for event in rest:
        draft.add(event, step)
    _finish_if_over(draft, step)


def preview(match: MatchState, seat: int, move: str) -> Any:
    """The game's state after the move, short of any reveal. A sealed move stays unresolved, even the last one."""
    require_turn(match, seat)
    happened = match.game.preview(match.play, seat, move)
    return reduce(match.game.evolve, happened[:1] if happened and happened[0].sealed else happened, match.play)


def resign(draft: Draft, seat: int, reason: str | None = None) -> None:
    match = draft.match
    require_live(match)
    if seat in match.resigned:
        raise _seat_out(match, seat, Code.WRONG_STATUS)
    note_rules(draft)
    step = match.version + 1
    draft.add(events.SeatResigned(seat, reason), step)
    for event in match.game.resign(match.play, seat, match.chance()):
        draft.add(event, step)
    _finish_if_over(draft, step)


def time_out(draft: Draft, seat: int) -> None:
    match = draft.match
    deadline, rule = match.deadline(seat), match.terms.clock
    if rule is None or deadline is None or deadline > draft.now:
        raise wrong_status("That seat's time is not up.", key="time-not-up")
    draft.add(events.SeatTimedOut(seat, rule.on_timeout))
    if rule.on_timeout is OnTimeout.FORFEIT:
        resign(draft, seat)
    elif rule.on_timeout is OnTimeout.DEFAULT_MOVE:
        # A turn may have several steps. It ends when the clock is wound again or stops.
        running = match.clocks[seat]
        while seat in match.waiting_for and match.clocks[seat] is running:
            play(draft, seat, match.game.default_move(match.play, seat))


def time_out_overdue(draft: Draft) -> None:
    """In the order of their deadlines, so that the seat whose time ran out first forfeits first."""
    match = draft.match
    for deadline, seat in sorted((at, seat) for seat in match.waiting_for if (at := match.deadline(seat)) is not None):
        if deadline <= draft.now and match.deadline(seat) == deadline:
            time_out(draft, seat)


def credit_outage(draft: Draft, start: int, end: int) -> None:
    match = draft.match
    running = [match.clocks[seat].since for seat in match.waiting_for if match.deadline(seat) is not None]
    running.append(match.revealing_since)
    if end > match.credited_until and any(since is not None and since < end for since in running):
        draft.add(events.ClocksExtended(start, end))


def release_secrets(draft: Draft) -> None:
    if draft.match.embargoed:
        draft.add(events.MatchSecretsReleased())


def note_rules(draft: Draft) -> None:
    if draft.match.rules_version != draft.match.game.rules_version:
        draft.add(events.MatchRulesChanged(draft.match.game.rules_version))


def outcome(match: MatchState, result: StoredResult) -> dict[str, Any]:
    """The fields of the `MatchFinished` that gives the match this result."""
    rated = match.why_unrated(finished=True) is None
    rated_last = tuple(sorted(match.taken_over)) if rated and match.terms.policy >= 2 else ()
    return {
        "result": result,
        "game": match.terms.game,
        "players": match.players,
        "rated": rated,
        "rated_last": rated_last,
    }


def _finish_if_over(draft: Draft, step: int) -> None:
    match = draft.match
    if match.to_act or (result := match.game.result(match.play)) is None:
        return
    if draft.checked:
        check_result(result, match.terms.seats)
    draft.add(events.MatchFinished(**outcome(match, stored_result(result))), step)
