"""Each seat's time, in milliseconds. It is folded from the events' own times, so it survives a restart."""

from collections.abc import Collection

import msgspec

from domain.match.terms import ClockKind, ClockRule

_AFTER_A_RULING = 60_000


class SeatClock(msgspec.Struct, frozen=True):
    left: int
    since: int | None = None
    before_refill: int = 0

    @property
    def deadline(self) -> int | None:
        return None if self.since is None else self.since + self.left

    def left_at(self, now: int) -> int:
        return self.left if self.since is None else max(0, self.left - max(0, now - self.since))


Clocks = tuple[SeatClock, ...]


def wound(rule: ClockRule, seats: int) -> Clocks:
    return (SeatClock(rule.seconds * 1000),) * seats


def handed_on(clocks: Clocks, rule: ClockRule, to_act: Collection[int], now: int) -> Clocks:
    """Start the seats that have a decision to make. Stop and refill those whose turn is over."""

    def turned(seat: int, clock: SeatClock) -> SeatClock:
        if (seat in to_act) == (clock.since is not None):
            return clock
        if seat in to_act:
            return SeatClock(clock.left, now)
        left = clock.left_at(now)
        refilled = left + rule.increment_seconds * 1000 if rule.kind is ClockKind.BANK else rule.seconds * 1000
        return SeatClock(refilled, None, left)

    return tuple(turned(seat, clock) for seat, clock in enumerate(clocks))


def taken_back(clocks: Clocks, undoer: int, to_act: Collection[int], now: int) -> Clocks:
    """A free undo takes the refill back too, and costs the seat that had the turn meanwhile nothing."""

    def turned(seat: int, clock: SeatClock) -> SeatClock:
        if seat not in to_act:
            return SeatClock(clock.left, None, clock.before_refill)
        if clock.since is None:
            return SeatClock(clock.before_refill if seat == undoer else clock.left, now)
        return clock

    return tuple(turned(seat, clock) for seat, clock in enumerate(clocks))


def rolled_back(clocks: Clocks, rule: ClockRule, now: int) -> Clocks:
    """All stopped, with time enough that an undone time-out does not come straight back."""
    full = rule.seconds * 1000
    least = full if rule.kind is ClockKind.PER_MOVE else min(full, _AFTER_A_RULING)
    return tuple(SeatClock(left := max(least, clock.left_at(now)), None, left) for clock in clocks)


def stopped(clocks: Clocks, now: int) -> Clocks:
    return tuple(SeatClock(clock.left_at(now), None, clock.before_refill) for clock in clocks)


def extended(clocks: Clocks, start: int, end: int) -> Clocks:
    """Give back the part of an outage for which each clock was running."""
    return tuple(
        clock if clock.since is None else SeatClock(clock.left, clock.since + max(0, end - max(start, clock.since)))
        for clock in clocks
    )
