"""A fair deal, by commit and reveal: each person is bound to their entropy before anyone shows theirs.

Once the table is full, no seat changes hands. The match starts with these hashes, or it is aborted.
"""

from collections.abc import Iterable

from domain import keys
from domain.canonical import digest
from domain.language import _
from domain.match import events
from domain.match.draft import Draft, status_refusal
from domain.match.start import start
from domain.match.state import MatchState
from domain.match.terms import Status, StoredClock
from domain.refusal import invalid, wrong_status

_DAY = 24 * 3600
# Records hold what follows from these two, so they are part of the format.
_SHORT_SECONDS = 60
_LONG_WAIT_SECONDS = 600


def usual_reveal_seconds(clock: StoredClock | None) -> int:
    """The time to reveal for a match that names none."""
    return clock.seconds if clock else _DAY


def reveal(draft: Draft, entropy: str) -> None:
    """The last reveal starts the match. A repeat adds nothing. From the deadline on, a first reveal is refused."""
    match, seat = draft.match, draft.own_seat()
    occupant = match.seats[seat]
    assert occupant
    if not match.terms.fair_deal:
        raise wrong_status(_("This match has no fair deal, so there is nothing to reveal."), key="not-a-fair-deal")
    if digest(entropy.encode()) != occupant.entropy_hash:
        raise invalid(_("The SHA-256 of this entropy is not the hash that you joined with."), key="wrong-entropy")
    if seat in match.revealed:
        return
    if match.status is not Status.OPEN:
        raise status_refusal(match)
    if not match.yet_to_reveal:
        raise wrong_status(_("Keep your entropy secret until every seat is taken."), key="too-early-to-reveal")
    if _is_overdue(draft):
        raise wrong_status(_("The time to reveal is up."), key="too-late-to-reveal")
    draft.add(events.EntropyRevealed(seat, entropy))
    if not match.yet_to_reveal:
        start(draft)


def walk_away(draft: Draft, seat: int) -> None:
    """Leave a full table. That is a missed reveal, and aborts the match. One who has revealed is refused."""
    if seat in draft.match.revealed:
        raise wrong_status(
            _("You have revealed, so you keep your seat until the others reveal or their time is up."),
            key="already-revealed",
        )
    if _is_overdue(draft):
        # Leaving now must not clear the others who are late.
        draft.actor = None
        abort_if_overdue(draft)
    else:
        _abort(draft, [seat])


def abort_if_overdue(draft: Draft) -> None:
    """Once the time to reveal is up, name each person who has not, and abort the match."""
    if _is_overdue(draft):
        _abort(draft, draft.match.yet_to_reveal)


def _is_overdue(draft: Draft) -> bool:
    deadline = draft.match.reveal_deadline
    return deadline is not None and deadline <= draft.now


def _abort(draft: Draft, seats: Iterable[int]) -> None:
    for seat in seats:
        occupant = draft.match.seats[seat]
        assert occupant
        short_notice = draft.actor is None and _had_short_notice(draft.match, occupant)
        draft.add(events.RevealMissed(seat, occupant.player, short_notice))
    draft.add(events.MatchAborted(keys.NOT_REVEALED))


def _had_short_notice(match: MatchState, occupant: events.PlayerJoined) -> bool:
    """Whether others could have caused the miss: by a tiny limit, or by filling a table that had long been waiting."""
    terms = match.terms
    chose_the_limit = occupant.player == terms.creator and not terms.rematch_of
    if terms.reveal_seconds < _SHORT_SECONDS and not chose_the_limit:
        return True
    sat_at = {each.event.seat: each.at for each in match.entries if isinstance(each.event, events.PlayerJoined)}
    waited = max(sat_at.values()) - sat_at[occupant.seat]
    return waited > 1000 * _LONG_WAIT_SECONDS and terms.reveal_seconds < _DAY
