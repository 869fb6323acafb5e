"""Each seat's time, in milliseconds. It is folded from the events' own times, so it survives a restart."""

from collections.abc import Collection

import msgspec

from domain.match.terms import ClockKind, StoredClock

_AFTER_A_RULING = 60_000


class SeatClock(msgspec.Struct, frozen=True):
    left: int
    since: int | None = None
    earned: int = 0
    """The sum of its refills, so that an undo can take one back."""

    @property
    def deadline(self) -> int | None:
        return None if self.since is None else self.since + self.left

    def left_at(self, now: int) -> int:
        return self.left if self.since is None else max(0, self.left - max(0, now - self.since))


Clocks = tuple[SeatClock, ...]


def wound(rule: StoredClock, seats: int) -> Clocks:
    return (SeatClock(rule.seconds * 1000),) * seats


def refilled(clocks: Clocks, rule: StoredClock, done: Collection[int], now: int) -> Clocks:
    """Stop and refill the seats whose turn is over."""

    def refill(clock: SeatClock) -> SeatClock:
        left = clock.left_at(now)
        gain = rule.increment_seconds * 1000 if rule.kind is ClockKind.BANK else rule.seconds * 1000 - left
        return SeatClock(left + gain, None, clock.earned + gain)

    return tuple(refill(clock) if seat in done else clock for seat, clock in enumerate(clocks))


def started(clocks: Clocks, to_act: Collection[int], now: int) -> Clocks:
    return tuple(
        SeatClock(clock.left, now, clock.earned) if seat in to_act and clock.since is None else clock
        for seat, clock in enumerate(clocks)
    )


def taken_back(clocks: Clocks, before: Clocks, undoer: int, to_act: Collection[int], now: int) -> Clocks:
    """A free undo takes the move's refill back too, and costs the seat that had the turn meanwhile nothing."""

    def turned(seat: int, clock: SeatClock) -> SeatClock:
        if seat == undoer:
            earned = before[seat].earned
            return SeatClock(max(0, clock.left_at(now) - (clock.earned - earned)), None, earned)
        return clock if seat in to_act else SeatClock(clock.left, None, clock.earned)

    return tuple(turned(seat, clock) for seat, clock in enumerate(clocks))


def rolled_back(clocks: Clocks, rule: StoredClock, now: int) -> Clocks:
    """All stopped, with time enough that an undone time-out does not come straight back."""
    full = rule.seconds * 1000
    least = full if rule.kind is ClockKind.PER_MOVE else min(full, _AFTER_A_RULING)
    return tuple(SeatClock(max(least, clock.left_at(now)), None, clock.earned) for clock in clocks)


def stopped(clocks: Clocks, now: int) -> Clocks:
    return tuple(SeatClock(clock.left_at(now), None, clock.earned) for clock in clocks)


def time_lost(since: int, start: int, end: int) -> int:
    """How much of an outage fell after `since`."""
    return max(0, end - max(start, since))


def extended(clocks: Clocks, start: int, end: int) -> Clocks:
    """Give back the part of an outage for which each clock was running."""

    def later(clock: SeatClock, since: int) -> SeatClock:
        return SeatClock(clock.left, since + time_lost(since, start, end), clock.earned)

    return tuple(clock if clock.since is None else later(clock, clock.since) for clock in clocks)
