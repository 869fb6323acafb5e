"""Carries blocking calls to the store from the event loop, and turns the store's failures into refusals."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from eventsourcing.persistence import DataError, IntegrityError

from domain.refusal import Code, Refusal, invalid
from services import limits
from services.store.database import STORE_ERRORS, Database, Row, Sql, cause_of
from services.store.lane_threads import LaneThreads

T = TypeVar("T")

logger = logging.getLogger("kifu")

_REST_AFTER_OUTAGE = 0.25
_BETWEEN_COMPLAINTS = 5
_VALUES_AT_ONCE = 500


def unavailable() -> Refusal:
    return Refusal(
        Code.UNAVAILABLE,
        "The store cannot be reached or written just now. Try again with the same key.",
        key="store-unavailable",
    )


def queries_among(statement: str, values: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Splits a statement with `IN (?)` into queries that a store can take. Each is a statement, and then its values."""
    for start in range(0, len(values), _VALUES_AT_ONCE):
        some = values[start : start + _VALUES_AT_ONCE]
        marks = ", ".join("?" * len(some))
        yield statement.replace("IN (?)", f"IN ({marks})"), *some


class StoreHealth:
    """What all the lanes of a node know about the store's being away."""

    def __init__(self, database: Database) -> None:
        self.patience: float | None = None
        """Seconds after which a call is given up."""
        self._database = database
        self._resting_until = 0.0
        self._answered_at = 0.0
        self._complained_at = -float(_BETWEEN_COMPLAINTS)

    def require_up(self) -> None:
        if time.monotonic() < self._resting_until:
            raise unavailable()

    def note_answer(self) -> None:
        """The store is there, so a rest is over."""
        self._answered_at = time.monotonic()
        self._resting_until = 0.0

    def note_failure(self, error: BaseException, *, began: float) -> None:
        """Rest after a lost connection, unless the store has answered another call since this one began."""
        now = time.monotonic()
        if now > self._complained_at + _BETWEEN_COMPLAINTS:
            self._complained_at = now
            logger.error("The store is unavailable: %s", cause_of(error) or "it does not answer")
        if self._database.is_lost_connection(error) and began >= self._answered_at:
            # Each try waits for a connection. Those queued behind this one should not wait in turn.
            self._resting_until = now + _REST_AFTER_OUTAGE


class Lane:
    """Threads with a queue of their own, so that slow calls in one lane hold up no other.

    A call raises UNAVAILABLE if the store fails, and eventsourcing's IntegrityError if it breaks a constraint.
    """

    def __init__(
        self, database: Database, health: StoreHealth, *, name: str, threads: int, writer: "Lane | None" = None
    ) -> None:
        """With `writer`, this lane's writes go through that one."""
        self.database = database
        self._health = health
        self._threads = LaneThreads(f"kifu-{name}", threads)
        self._writer = writer or self
        self._waiting = 0

    async def rows(self, statement: str, *values: Any) -> list[Row]:
        return await self.read(self.database.rows, statement, *values)

    async def rows_among(self, statement: str, values: Iterable[str]) -> list[Row]:
        """For a statement with `IN (?)`, and any number of values. Many take several reads."""
        return [row for query in queries_among(statement, list(values)) for row in await self.rows(*query)]

    async def read(self, work: Callable[..., T], *arguments: Any) -> T:
        """Call a blocking function in one of the lane's threads."""
        return await self.guarded(self._threads.call, partial(self._call, work, arguments))

    async def run(self, statement: str, *values: Any) -> None:
        """One write to the tables beside the log."""
        await self._writer.read(self.database.run, statement, *values)

    async def write(self, work: Callable[[Sql], T]) -> T:
        """One transaction on the tables beside the log."""

        def transact() -> T:
            with self.database.transaction() as sql:
                return work(sql)

        return await self._writer.read(transact)

    async def guarded(self, work: Callable[..., Awaitable[T]], *arguments: Any) -> T:
        """Await a call to the store, within the bounds on time and on the number of waiting calls."""
        self._health.require_up()
        if self._waiting >= limits.WAITING_FOR_STORE:
            raise unavailable()
        self._waiting += 1
        began = time.monotonic()
        try:
            if self._health.patience is None:
                answer = await work(*arguments)
            else:
                async with asyncio.timeout(self._health.patience):
                    answer = await work(*arguments)
        except IntegrityError:
            raise
        except DataError:
            raise invalid(
                "The request holds a character or a number that the store cannot take.", key="unstorable-value"
            ) from None
        except (TimeoutError, *STORE_ERRORS) as error:
            self._health.note_failure(error, began=began)
            raise unavailable() from None
        finally:
            self._waiting -= 1
        self._health.note_answer()
        return answer

    def close(self) -> None:
        self._threads.close()

    def _call(self, work: Callable[..., T], arguments: Sequence[Any]) -> T:
        self._health.require_up()
        began = time.monotonic()
        try:
            return work(*arguments)
        except (DataError, IntegrityError):
            raise
        except STORE_ERRORS as error:
            # Here, before this thread takes the next call in its queue.
            self._health.note_failure(error, began=began)
            if self.database.is_lost_connection(error):
                self.database.reconnect()
            raise unavailable() from None
