"""A move's two trips to PostgreSQL, the check of its stream's tip and the append, made from the event loop itself.

Through a thread, the pool and a cursor, a trip costs four times the CPU.
"""

import asyncio
import os
import select
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import msgspec
import psycopg
from eventsourcing.persistence import DataError, IntegrityError, OperationalError, StoredEvent
from psycopg.pq import DiagnosticField, Escaping, ExecStatus
from psycopg.pq.abc import PGconn, PGresult

from services.store.database import Predecessors
from services.store.events import NO_TIP, Tip
from services.store.postgres_statements import APPEND, NOT_STORED, TIPS, append_argument

_APPEND, _TIPS = APPEND.encode(), TIPS.encode()
_ERROR_CLASSES = {b"22": DataError, b"23": IntegrityError}


class _Line:
    """A connection for one request at a time. After any trouble it hangs up, and the next request connects again."""

    def __init__(self, url: str, settings: Mapping[str, Any]) -> None:
        self._url, self._settings = url, settings
        self._open: tuple[psycopg.AsyncConnection[Any], int] | None = None
        self._heard = asyncio.Event()

    async def ask(self, statement: bytes, argument: bytes) -> PGresult:
        """Send statements with one `%s` among them, as one transaction. Returns the last result."""
        try:
            line = self._open[0].pgconn if self._open else await self._connect()
            result = await self._exchange(line, statement % Escaping(line).escape_literal(argument))
        except BaseException as error:
            self.close()
            if isinstance(error, psycopg.Error):
                raise OperationalError(str(error)) from error
            raise
        if result.status == ExecStatus.FATAL_ERROR:
            kind = _ERROR_CLASSES.get((result.error_field(DiagnosticField.SQLSTATE) or b"")[:2], OperationalError)
            if kind is OperationalError:
                self.close()
            raise kind(result.get_error_message())
        return result

    def close(self) -> None:
        if self._open:
            (connection, socket), self._open = self._open, None
            asyncio.get_running_loop().remove_reader(socket)
            asyncio.get_running_loop().remove_writer(socket)
            os.close(socket)
            connection.pgconn.finish()
            self._heard.set()

    async def _connect(self) -> PGconn:
        connection = await psycopg.AsyncConnection.connect(self._url, **self._settings)
        # A copy, because libpq closes its own on an error, while the loop is still watching it.
        socket = os.dup(connection.fileno())
        self._open = connection, socket
        # Also while idle, so that a restart of PostgreSQL is noticed before the next move.
        resets = select.poll()
        resets.register(socket, select.POLLERR | select.POLLHUP)
        asyncio.get_running_loop().add_reader(socket, self._receive, connection.pgconn, resets.poll)
        return connection.pgconn

    def _receive(self, line: PGconn, was_reset: Callable[[int], object]) -> None:
        try:
            line.consume_input()
        except psycopg.Error:
            self.close()
        # After a reset uvloop calls only once, and that read may find no more than the server's last words.
        if was_reset(0):
            self.close()
        self._heard.set()

    def _send_more(self, line: PGconn, socket: int) -> None:
        try:
            if not line.flush():
                asyncio.get_running_loop().remove_writer(socket)
        except psycopg.Error:
            self.close()

    async def _exchange(self, line: PGconn, statements: bytes) -> PGresult:
        """The last result, which is the error if a statement failed."""
        line.send_query(statements)
        if line.flush() and self._open:
            asyncio.get_running_loop().add_writer(self._open[1], self._send_more, line, self._open[1])
        results = []
        while self._open:
            if line.is_busy():
                self._heard.clear()
                await self._heard.wait()
            elif result := line.get_result():
                results.append(result)
            else:
                return results[-1]
        raise psycopg.OperationalError("the connection was lost")


class DirectPostgres:
    def __init__(self, url: str, settings: Mapping[str, Any]) -> None:
        self._reading = _Line(url, settings)
        self._writing = _Line(url, settings)

    async def tips(self, streams: Collection[str]) -> dict[str, Tip]:
        found = await self._reading.ask(_TIPS, msgspec.json.encode(list(streams)))
        tips = dict.fromkeys(streams, NO_TIP)
        for row in range(found.ntuples):
            stream, version, digest = (found.get_value(row, column) or b"" for column in range(3))
            tips[stream.decode()] = Tip(int(version), digest.decode())
        return tips

    async def insert(self, events: Sequence[StoredEvent], predecessors: Predecessors = ()) -> None:
        stored = await self._writing.ask(_APPEND, append_argument(events, predecessors))
        if stored.get_value(0, 0) != b"t":
            raise IntegrityError(NOT_STORED)

    def close(self) -> None:
        self._reading.close()
        self._writing.close()
