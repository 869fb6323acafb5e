"""A move's two trips to PostgreSQL, the head check and the append, made from the event loop itself.

Through a thread, the pool and a cursor, a trip costs four times the CPU. The recorder also takes three for an append.
This one takes the same table lock, so positions still commit in order, and it holds the lock across no round trip.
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

_HEADS = b"""SELECT (SELECT MAX(originator_version) FROM stored_events WHERE originator_id = stream)
FROM json_array_elements_text($1::json) WITH ORDINALITY AS asked(stream, place) ORDER BY place"""

# Statements sent together are one transaction. That needs the parameter bound by the client.
_APPEND = b"""SET LOCAL lock_timeout = '10s';
LOCK TABLE stored_events IN EXCLUSIVE MODE;
INSERT INTO stored_events (originator_id, originator_version, topic, state)
SELECT event->>0, (event->>1)::bigint, event->>2, decode(event->>3, 'base64')
FROM jsonb_array_elements(%s) WITH ORDINALITY AS sent(event, place) ORDER BY place"""

_NAME = b"kifu_direct"
_ERROR_CLASSES = {b"22": DataError, b"23": IntegrityError}


class _Line:
    """A connection for one request at a time. After any trouble it hangs up, and the next request connects again."""

    def __init__(self, url: str, settings: Mapping[str, Any], prepared: bytes = b"") -> None:
        self._url, self._settings, self._prepared = url, settings, prepared
        self._open: tuple[psycopg.AsyncConnection[Any], int] | None = None
        self._heard = asyncio.Event()

    async def ask(self, send: Callable[[PGconn], None]) -> PGresult:
        try:
            result = await self._exchange(self._open[0].pgconn if self._open else await self._connect(), send)
        except BaseException as error:
            self.close()
            if isinstance(error, psycopg.Error):
                raise OperationalError(str(error)) from None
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
        connection = await psycopg.AsyncConnection.connect(self._url, client_encoding="UTF8", **self._settings)
        # A copy, because libpq closes its own on an error, while the loop is still watching it.
        socket = os.dup(connection.fileno())
        self._open = connection, socket
        # Also while idle, so that a restart of PostgreSQL is noticed before the next move.
        resets = select.poll()
        resets.register(socket, select.POLLERR | select.POLLHUP)
        asyncio.get_running_loop().add_reader(socket, self._receive, connection.pgconn, resets.poll)
        if self._prepared:
            await self._exchange(connection.pgconn, lambda line: line.send_prepare(_NAME, self._prepared))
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

    async def _exchange(self, line: PGconn, send: Callable[[PGconn], None]) -> PGresult:
        """The last result, which is the error if a statement failed."""
        send(line)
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
        self._reading, self._writing = _Line(url, settings, _HEADS), _Line(url, settings)

    async def heads(self, streams: Collection[str]) -> dict[str, int]:
        asked = msgspec.json.encode(list(streams))
        found = await self._reading.ask(lambda line: line.send_query_prepared(_NAME, [asked]))
        return {stream: int(found.get_value(row, 0) or 0) for row, stream in enumerate(streams)}

    async def insert(self, events: Sequence[StoredEvent]) -> None:
        rows = msgspec.json.encode([(e.originator_id, e.originator_version, e.topic, e.state) for e in events])
        await self._writing.ask(lambda line: line.send_query(_APPEND % Escaping(line).escape_literal(rows)))

    def close(self) -> None:
        self._reading.close()
        self._writing.close()
