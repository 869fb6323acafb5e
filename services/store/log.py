"""The store for asyncio: group commit, batched head checks, and outages turned into a refusal."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from eventsourcing.persistence import DataError, IntegrityError, StoredEvent

from domain.refusal import Code, Refusal, invalid
from services import limits
from services.batcher import Batcher
from services.store.database import STORE_ERRORS, Database, Direct, Row, Sql, cause_of

T = TypeVar("T")

logger = logging.getLogger("kifu")

_REST_AFTER_FAILURE = 0.25
_VALUES_AT_ONCE = 500


def unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The store cannot be reached or written just now. Try again with the same key.")


class Log:
    def __init__(self, database: Database, shared: bool) -> None:
        self.database = database
        self.shared = shared
        """Other nodes write here too, so a cached state may be stale."""
        self._writer = ThreadPoolExecutor(1, "kifu-writer")
        self._readers = ThreadPoolExecutor(4, "kifu-reader")
        self._appends: Batcher[Sequence[StoredEvent], bool] = Batcher(self._commit)
        self._heads: Batcher[str, int] = Batcher(self._find_heads)
        self._rest_until = 0.0
        self._complained_at = 0.0
        self._waiting = 0
        self._patience: float | None = None
        self._direct: Direct | None = None

    @contextmanager
    def serving(self) -> Iterator[None]:
        """For the life of a node's event loop."""
        # Work that was given up on may still happen, which only the head checks of a shared store would notice.
        self._patience = limits.STORE_SECONDS if self.shared else None
        self._direct = self.database.direct()
        try:
            yield
        finally:
            if self._direct:
                self._direct.close()
            self._patience = self._direct = None

    def append(self, events: Sequence[StoredEvent]) -> asyncio.Future[bool]:
        """True once the events are durable. False if one of their versions is taken, and then none is stored."""
        return self._appends.ask(events)

    def head(self, stream: str) -> asyncio.Future[int]:
        return self._heads.ask(stream)

    async def rows(self, statement: str, *values: Any) -> list[Row]:
        return await self.read(self.database.rows, statement, *values)

    async def rows_among(self, statement: str, values: Iterable[str]) -> list[Row]:
        """For a statement with `IN (?)`, and any number of values. Many take several reads."""
        listed, found = list(values), list[Row]()
        for start in range(0, len(listed), _VALUES_AT_ONCE):
            some = listed[start : start + _VALUES_AT_ONCE]
            found += await self.rows(statement.replace("IN (?)", f"IN ({', '.join('?' * len(some))})"), *some)
        return found

    async def read(self, work: Callable[..., T], *arguments: Any) -> T:
        return await self._in(self._readers, work, *arguments)

    async def write(self, work: Callable[[Sql], T]) -> T:
        """One transaction on the tables beside the log."""

        def transact() -> T:
            with self.database.transaction() as sql:
                return work(sql)

        return await self._in(self._writer if self.database.single_writer else self._readers, transact)

    async def scrub(self) -> None:
        await self._in(self._writer, self.database.scrub)

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self.database.close()

    async def _in(self, threads: ThreadPoolExecutor, work: Callable[..., T], *arguments: Any) -> T:
        return await self._ask(
            asyncio.get_running_loop().run_in_executor, threads, self._unless_resting, work, arguments
        )

    def _unless_resting(self, work: Callable[..., T], arguments: Sequence[Any]) -> T:
        if time.monotonic() < self._rest_until:
            raise unavailable()
        try:
            return work(*arguments)
        except (DataError, IntegrityError):
            raise
        except STORE_ERRORS as error:
            # Here, before this thread takes the next request in its queue.
            self._note_failure(cause_of(error))
            self.database.reconnect()
            raise unavailable() from None

    async def _ask(self, work: Callable[..., Awaitable[T]], *arguments: Any) -> T:
        if self._waiting >= limits.WAITING_FOR_STORE or time.monotonic() < self._rest_until:
            raise unavailable()
        self._waiting += 1
        try:
            async with asyncio.timeout(self._patience):
                return await work(*arguments)
        except IntegrityError:
            raise
        except DataError:
            raise invalid("The request holds a character or a number that the store cannot take.") from None
        except (TimeoutError, *STORE_ERRORS) as error:
            self._note_failure(cause_of(error) or "it does not answer")
            raise unavailable() from None
        finally:
            self._waiting -= 1

    def _note_failure(self, cause: str) -> None:
        if time.monotonic() > self._complained_at + 5:
            self._complained_at = time.monotonic()
            logger.error("The store is unavailable: %s", cause)
        if not self.database.single_writer:
            # Each try waits for a connection. Those queued behind this one should not wait in turn.
            self._rest_until = time.monotonic() + _REST_AFTER_FAILURE

    async def _find_heads(self, streams: list[str]) -> list[int]:
        asked = set(streams)
        heads = await (self._ask(self._direct.heads, asked) if self._direct else self.read(self.database.heads, asked))
        return [heads[stream] for stream in streams]

    async def _commit(self, appends: list[Sequence[StoredEvent]]) -> list[bool]:
        events = [event for append in appends for event in append]
        try:
            if self._direct:
                await self._ask(self._direct.insert, events)
            else:
                await self._in(self._writer, self.database.insert, events)
        except IntegrityError:
            # One conflict fails the whole batch, so find it by halves.
            half = len(appends) // 2
            return await self._commit(appends[:half]) + await self._commit(appends[half:]) if half else [False]
        return [True] * len(appends)
