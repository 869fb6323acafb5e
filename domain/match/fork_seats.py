"""Who sits where in a fork."""

from collections.abc import Collection, Sequence

from domain.language import _
from domain.match.state import MatchState
from domain.match.terms import ADMIN, Bot
from domain.refusal import invalid


def invited_back(parent: MatchState, creator: str, seat: int) -> dict[int, str]:
    """The parent's other people, by their seat in the fork. Whoever had the creator's new seat gets the old one."""
    people = {each.seat: each.player for each in parent.seats if each and not each.bot}
    if creator == ADMIN:  # The admin takes no seat.
        return people
    displaced, old_seat = people.pop(seat, None), parent.seat_of(creator)
    if old_seat is not None and old_seat != seat:
        del people[old_seat]
        if displaced:
            people[old_seat] = displaced
    return people


def bots_before(seats: int, seat: int, kept: Collection[int], bots: Sequence[Bot]) -> Sequence[Bot]:
    """The bots that join before the creator, who then finds that this seat is the first free one."""
    if not 0 <= seat < seats:
        raise invalid(f"The match has seats 0 to {seats - 1}, not {seat}.", key="no-such-seat")
    needed = sum(earlier not in kept for earlier in range(seat))
    if needed > len(bots):
        raise invalid(_("Each seat before yours needs a bot or an invited player."), key="fork-seat-unreachable")
    return bots[:needed]
