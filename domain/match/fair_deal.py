"""A fair deal, by commit and reveal: each person is bound to their entropy before anyone shows theirs."""

from domain import keys
from domain.canonical import digest
from domain.language import _
from domain.match import events, seating
from domain.match.draft import Draft, status_refusal
from domain.match.terms import Status
from domain.refusal import invalid, wrong_status


def reveal(draft: Draft, entropy: str) -> None:
    """The last reveal starts the match. A repeat adds nothing."""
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
    draft.add(events.EntropyRevealed(seat, entropy))
    if not match.yet_to_reveal:
        seating.start(draft)


def abort_if_overdue(draft: Draft) -> None:
    """Once the time to reveal is up, name each person who has not, and abort the match."""
    match = draft.match
    if match.reveal_deadline is None or draft.now < match.reveal_deadline:
        return
    for seat in match.yet_to_reveal:
        occupant = match.seats[seat]
        assert occupant
        draft.add(events.RevealMissed(seat, occupant.player))
    draft.add(events.MatchAborted(keys.NOT_REVEALED))
