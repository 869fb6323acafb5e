"""The clocks after a takeback or a rollback, from policy 2 on. docs/clocks.md gives the rules."""

from bisect import bisect_left
from collections.abc import Sequence

import msgspec

from domain.match import clock, events
from domain.match.clock import Clocks, SeatClock
from domain.match.state import MatchState, Step
from domain.match.terms import ClockKind


class Rewind(msgspec.Struct, frozen=True):
    """Going back in a match that has a clock. Its clocks, turns and time-outs must still be as they were before."""

    match: MatchState
    steps: Sequence[Step]
    """Those that are undone. There may be none, when only a time-out or a ruling is."""
    first: int
    """The first version that is undone."""
    asker: int | None
    """None for a rollback."""
    now: int

    def clocks(self) -> Clocks:
        return tuple(self.clock_of(seat) for seat in range(len(self.match.clocks)))

    def clock_of(self, seat: int) -> SeatClock:
        """The seat's clock afterwards, stopped."""
        rule = self.match.terms.clock
        assert rule
        if seat != self.asker:
            turned = self._given_back(seat)
        elif rule.kind is ClockKind.BANK:
            turned = self.match.clocks[seat].without_refills_since(self.steps[0].clocks[seat], self.now)
        else:
            turned = self._lowest(seat)
        return clock.topped_up(turned, rule) if self._ran_out(seat) else turned

    def _given_back(self, seat: int) -> SeatClock:
        match = self.match
        # One who is still thinking over the same sealed move has lost nothing but the time that answering took.
        if not self.steps or (seat in match.to_act and match.decisions[seat] < self.first):
            if self.asker is None:
                return match.clocks[seat].stopped_at(self.now)
            return self._with_added_time(match.clocks_when_asked[seat], seat)
        return self._before(self.steps[0], seat)

    def _lowest(self, seat: int) -> SeatClock:
        """The least time that the seat had left in any undone turn, so that taking a turn back never renews it."""
        before, current = self._before(self.steps[0], seat), self.match.clocks[seat]
        readings = [self._before(step, seat).left for step in self.steps if step.clocks[seat].since is not None]
        if current.since is not None:
            readings.append(current.left_at(self.now))
        return msgspec.structs.replace(before, left=min([before.left, *readings]))

    def _before(self, step: Step, seat: int) -> SeatClock:
        """What the seat's clock read when this step was made."""
        return self._with_added_time(step.clocks[seat].stopped_at(self.match.entries[step.first - 1].at), seat)

    def _with_added_time(self, earlier: SeatClock, seat: int) -> SeatClock:
        added = self.match.clocks[seat].added
        return SeatClock(earlier.left + added - earlier.added, None, earlier.earned, added)

    def _ran_out(self, seat: int) -> bool:
        """The seat's time-out is undone, or play goes back to a moment at which its time was up."""
        match = self.match
        for version in match.time_outs[bisect_left(match.time_outs, self.first) :]:
            timed_out = match.entries[version - 1].event
            if isinstance(timed_out, events.SeatTimedOut) and timed_out.seat == seat:
                return True
        if not self.steps or match.bot_at(seat):
            return False
        made, deadline = match.entries[self.steps[0].first - 1], self.steps[0].clocks[seat].deadline
        # A move may come a moment late and still count. Taking it back must not refill a clock.
        own_late_move = seat == self.asker and made.actor is not None
        return deadline is not None and deadline <= made.at and not own_late_move
