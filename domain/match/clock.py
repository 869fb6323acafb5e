"""Each seat's time, in milliseconds. It is folded from the events' own times, so it survives a restart."""

from collections.abc import Collection

import msgspec
from msgspec.structs import replace

from domain.match.terms import ClockKind, StoredClock

_AFTER_A_RULING = 60_000


class SeatClock(msgspec.Struct, frozen=True, gc=False):
    left: int
    since: int | None = None
    earned: int = 0
    """The sum of its refills, so that an undo can take one back."""
    added: int = 0
    """The sum of what referees gave it, so that no undo takes that away."""

    @property
    def deadline(self) -> int | None:
        return None if self.since is None else self.since + self.left

    def left_at(self, now: int) -> int:
        return self.left if self.since is None else max(0, self.left - max(0, now - self.since))

    def stopped_at(self, now: int) -> "SeatClock":
        return SeatClock(self.left_at(now), None, self.earned, self.added)

    def without_refills_since(self, before: "SeatClock", now: int) -> "SeatClock":
        """Stopped. The time that was spent since then stays spent."""
        left = self.left_at(now) - (self.earned - before.earned)
        return SeatClock(max(0, left), None, before.earned, self.added)


Clocks = tuple[SeatClock, ...]


def wound(rule: StoredClock, seats: int) -> Clocks:
    return (SeatClock(rule.seconds * 1000),) * seats


def refilled(clocks: Clocks, rule: StoredClock, done: Collection[int], now: int) -> Clocks:
    """Stop and refill the seats whose turn is over."""

    def refill(clock: SeatClock) -> SeatClock:
        left = clock.left_at(now)
        gain = rule.increment_seconds * 1000 if rule.kind is ClockKind.BANK else rule.seconds * 1000 - left
        return SeatClock(left + gain, None, clock.earned + gain, clock.added)

    return tuple(refill(clock) if seat in done else clock for seat, clock in enumerate(clocks))


def started(clocks: Clocks, to_act: Collection[int], now: int) -> Clocks:
    return tuple(
        SeatClock(clock.left, now, clock.earned, clock.added) if seat in to_act and clock.since is None else clock
        for seat, clock in enumerate(clocks)
    )


def taken_back(clocks: Clocks, before: Clocks, undoer: int, to_act: Collection[int], now: int) -> Clocks:
    """A free undo takes the move's refill back too, and costs the seat that had the turn meanwhile nothing."""

    def turned(seat: int, clock: SeatClock) -> SeatClock:
        if seat == undoer:
            return clock.without_refills_since(before[seat], now)
        return clock if seat in to_act else replace(clock, since=None)

    return tuple(turned(seat, clock) for seat, clock in enumerate(clocks))


def rolled_back(clocks: Clocks, rule: StoredClock, now: int) -> Clocks:
    """After a takeback or a rollback under the first policy: all stopped, and all topped up."""
    return tuple(topped_up(clock, rule) for clock in stopped(clocks, now))


def topped_up(clock: SeatClock, rule: StoredClock) -> SeatClock:
    """A stopped clock, with time enough that an undone time-out does not come straight back."""
    full = rule.seconds * 1000
    least = full if rule.kind is ClockKind.PER_MOVE else min(full, _AFTER_A_RULING)
    return replace(clock, left=max(least, clock.left))


def with_time_added(clocks: Clocks, seat: int | None, time: int) -> Clocks:
    """No seat stands for every seat."""
    return tuple(
        replace(clock, left=clock.left + time, added=clock.added + time) if seat in (None, index) else clock
        for index, clock in enumerate(clocks)
    )


def stopped(clocks: Clocks, now: int) -> Clocks:
    return tuple(clock.stopped_at(now) for clock in clocks)


def time_lost(since: int, start: int, end: int) -> int:
    """How much of an outage fell after `since`."""
    return max(0, end - max(start, since))


def extended(clocks: Clocks, start: int, end: int) -> Clocks:
    """Give back the part of an outage for which each clock was running."""

    def later(clock: SeatClock, since: int) -> SeatClock:
        return replace(clock, since=since + time_lost(since, start, end))

    return tuple(clock if clock.since is None else later(clock, clock.since) for clock in clocks)
