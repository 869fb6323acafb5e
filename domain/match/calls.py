"""A player's call for a referee. It stops neither play nor a clock, and stays open until it is closed or play ends."""

from domain.language import _
from domain.match import events
from domain.match.draft import Draft, require_live
from domain.match.state import MatchState
from domain.refusal import Code, Refusal, forbidden, wrong_status

MOST_CALLS = 10
"""For one seat in one match."""


def _has_referee(match: MatchState) -> bool:
    """The admin answers for a tournament that has no other referee."""
    return bool(match.referees or match.terms.tournament)


def _require_can_call(match: MatchState, seat: int) -> None:
    require_live(match)
    if not _has_referee(match):
        raise wrong_status(_("This match has no referee to call."), key="no-referee")
    if seat in match.calls:
        raise wrong_status(_("You have already called a referee."), key="already-called")
    if match.calls_made.get(seat, 0) >= MOST_CALLS:
        reason = _("You have called a referee {most} times in this match, the limit.").format(most=MOST_CALLS)
        raise Refusal(Code.LIMIT_REACHED, reason, key="too-many-calls")


def can_call(match: MatchState, seat: int) -> bool:
    # Every view asks, and most matches have no referee. They are spared the wording of a refusal.
    if not _has_referee(match):
        return False
    try:
        _require_can_call(match, seat)
    except Refusal:
        return False
    return True


def call(draft: Draft) -> None:
    """A player who has resigned or run out of time may call too, since that may be the very dispute."""
    seat = draft.own_seat()
    _require_can_call(draft.match, seat)
    draft.add(events.MatchRefereeCalled(seat, draft.match.referees))


def close(draft: Draft) -> None:
    """A referee closes every open call, and a player their own."""
    match = draft.match
    if match.is_referee(draft.actor):
        seats = sorted(match.calls)
    elif (seat := match.seat_of(draft.actor)) is not None:
        seats = [seat] if seat in match.calls else []
    else:
        raise forbidden(_("Only a referee or the player who called may close a call."), key="cannot-close-call")
    if not seats:
        raise wrong_status(_("There is no open call to close."), key="no-open-call")
    draft.add(events.MatchCallsClosed(tuple(seats)))
