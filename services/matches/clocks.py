"""Fires time-outs and missed reveals, releases shared deals when their day ends, and hands bots to their runner.

The node that stored a change sets a timer. Every node also sweeps the projection of deadlines, which covers crashes.
Two nodes may try the same thing. The stream's version lets only one succeed.
"""

import asyncio
from contextlib import suppress

from domain.match import fair_deal, moves
from domain.match.draft import Draft
from domain.match.state import MatchState
from domain.refusal import Refusal
from services.matches.bots import BotRunner
from services.matches.duties import Duties, OwnerOf
from services.matches.repository import MatchRepository
from services.matches.uptime import Outage
from services.projections.deadlines import DeadlineProjection
from services.projections.projector import Projector
from services.work.background import Background
from services.work.fair_queue import FairQueue

_SWEEP_SECONDS = 0.5
_SWEEP_WAITS_SECONDS = 0.2
_SWEEP_SIZE = 1000
# A later deadline gets its timer from a sweep, so that a correspondence game holds none for days.
_TIMER_HORIZON_SECONDS = 600
_MATCHES_AT_ONCE = 64
_MATCHES_PER_OWNER = 16
# With more events than this still to take in, the projection may not know of a clock that runs.
_BUILDING_LAG = 1000
_MOST_CREDITED_AT_ONCE = 100_000


def next_deadline(match: MatchState) -> int | None:
    """When a seat's time or the time to reveal is up, or the shared deal is released, whichever comes first."""
    times = [match.deadline(seat) for seat in match.waiting_for] if match.clocks else []
    times.append(match.reveal_deadline)
    if match.embargoed:
        times.append(match.terms.release_at)
    return min((time for time in times if time is not None), default=None)


class ClockScheduler:
    """It shares no queue with the bots, so no bot can make a clock late."""

    def __init__(
        self,
        matches: MatchRepository,
        projector: Projector,
        bots: BotRunner,
        background: Background,
        *,
        owner_of: OwnerOf,
        most_events: int,
    ) -> None:
        self._matches = matches
        self._clock = matches.clock
        self._deadlines = projector.add(DeadlineProjection())
        self._bots = bots
        self._background = background
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._credited: Outage | None = None
        self._duties = Duties(
            matches,
            background,
            is_due=self._is_due,
            act=self._fire,
            queue=FairQueue(slots=_MATCHES_AT_ONCE, per_owner=_MATCHES_PER_OWNER),
            owner_of=owner_of,
            most_events=most_events,
        )

    def start(self) -> None:
        self._matches.listeners.append(self._hear)
        self._background.every(_SWEEP_SECONDS, self._beat)
        self._background.every(_SWEEP_SECONDS, self._sweep)

    def stop(self) -> None:
        self._matches.listeners.remove(self._hear)
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()

    def schedule(self, match: MatchState) -> None:
        """Set the timer for the match's next deadline, and have its bots move."""
        self._set_timer(match.terms.id, next_deadline(match))
        self._bots.notice(match)

    def _hear(self, before: MatchState, after: MatchState) -> None:
        self.schedule(after)

    def _set_timer(self, id: str, time: int | None) -> None:
        if timer := self._timers.pop(id, None):
            timer.cancel()
        if time is not None and (seconds := (time - self._clock.now()) / 1000) < _TIMER_HORIZON_SECONDS:
            self._timers[id] = asyncio.get_running_loop().call_later(max(seconds, 0.001), self._on_timer, id)

    def _on_timer(self, id: str) -> None:
        del self._timers[id]
        self._duties.attend(id)

    def _is_due(self, match: MatchState) -> bool:
        """A match that was changed on another node may be due for something else, or later. It is scheduled anew."""
        deadline = next_deadline(match)
        if deadline is not None and deadline <= self._clock.now():
            return True
        self.schedule(match)
        return False

    async def _fire(self, match: MatchState) -> None:
        if match.clocks or match.yet_to_reveal:
            # If the store has only just stalled, this waits for it, and the clocks get that time back first.
            await self._matches.uptime.beat()
        self.schedule(await self._matches.change(match.terms.id, _act_on_deadlines))

    async def _sweep(self) -> None:
        """Set a timer for each match that needs a look before the next sweep."""
        # Matches that wait in a queue stay overdue, and must not crowd out the others.
        most = _SWEEP_SIZE + len(self._duties) + len(self._bots.duties)
        rows = await self._deadlines.rows_so_far(
            "SELECT match_id, check_at FROM match_deadlines WHERE check_at <= ? ORDER BY check_at LIMIT ?",
            self._clock.now() + int(1000 * _SWEEP_SECONDS),
            most,
            wait=_SWEEP_WAITS_SECONDS,
        )
        for row in rows:
            id = row["match_id"]
            if id not in self._duties and id not in self._bots.duties and not self._rings_by(id, row["check_at"]):
                self._set_timer(id, row["check_at"])

    def _rings_by(self, id: str, time: int) -> bool:
        """Whether the match has a timer that rings by that time."""
        timer, loop = self._timers.get(id), asyncio.get_running_loop()
        return timer is not None and timer.when() - loop.time() <= max(0, time - self._clock.now()) / 1000

    async def _beat(self) -> None:
        if not await self._any_clock_may_run():
            return
        outages = await self._matches.uptime.beat()
        if outages and outages[-1] != self._credited:
            self._credited = outages[-1]
            self._background.start(self._show_new_deadlines())

    async def _any_clock_may_run(self) -> bool:
        if self._timers:
            return True
        rows, lag = await self._deadlines.rows_and_lag("SELECT 1 FROM match_deadlines LIMIT 1")
        return bool(rows) or lag > _BUILDING_LAG

    async def _show_new_deadlines(self) -> None:
        """Any change credits outages first. This one does nothing else, so clients see the new deadline at once."""
        await self._deadlines.catch_up()
        statement = "SELECT match_id FROM match_deadlines ORDER BY check_at LIMIT ?"
        for row in await self._deadlines.rows(statement, _MOST_CREDITED_AT_ONCE):
            with suppress(Refusal):
                await self._matches.change(row["match_id"], _nothing)


def _act_on_deadlines(draft: Draft) -> None:
    moves.time_out_overdue(draft)
    fair_deal.abort_if_overdue(draft)
    release_at = draft.match.terms.release_at
    if release_at is not None and release_at <= draft.now:
        moves.release_secrets(draft)


def _nothing(draft: Draft) -> None:
    pass
