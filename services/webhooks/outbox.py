"""Messages that wait to be sent, and how far the log has been read for them.

These tables are no projection, so a rebuild leaves them alone. No backup holds them, so a restored store starts at
the end of its log. Either way no old message goes out again.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec

from domain.canonical import digest
from services.store.database import Database, Query, Row, Sql
from services.store.event_store import EventStore
from services.store.events import Cursor
from services.work.batcher import Batcher

MOST_WAITING = 1000

_SCHEMA = (
    "CREATE TABLE webhook_cursor (store TEXT PRIMARY KEY, position BIGINT NOT NULL)",
    "CREATE TABLE webhook_messages (id TEXT PRIMARY KEY, webhook TEXT NOT NULL, player TEXT NOT NULL, "
    "position BIGINT NOT NULL, body TEXT NOT NULL, attempts INTEGER NOT NULL, due BIGINT NOT NULL, failure TEXT)",
    "CREATE INDEX webhook_messages_in_order ON webhook_messages (webhook, position)",
    "CREATE INDEX webhook_messages_due ON webhook_messages (due)",
)


class Message(msgspec.Struct, frozen=True):
    id: str
    webhook: str
    player: str
    position: int
    body: str
    attempts: int = 0


def _has_cursor(database: Database, query: Query, store: str) -> bool:
    has_tables = {"webhook_cursor", "webhook_messages"} <= database.columns(query).keys()
    return has_tables and bool(query("SELECT 1 FROM webhook_cursor WHERE store = ?", store))


def _start_anew(database: Database, store: str) -> None:
    """Make an empty outbox at the end of the log, unless another node has just done so."""
    end = database.last_position()
    with database.transaction() as sql:
        database.lock_schema(sql)
        if _has_cursor(database, sql.rows, store):
            return
        for table in {"webhook_cursor", "webhook_messages"} & database.columns(sql.rows).keys():
            sql.run(f"DROP TABLE {table}")
        for statement in _SCHEMA:
            sql.run(statement)
        sql.run("INSERT INTO webhook_cursor VALUES (?, ?)", store, end)


class Outbox:
    def __init__(self, log: EventStore, secret: str) -> None:
        self._lane = log.new_lane("webhooks")
        self._writes: Batcher[Callable[[Sql], Any], Any] = Batcher(self._commit)
        # A restore brings its own secret, so a cursor that the target had before it does not count.
        store = digest(f"outbox:{secret}".encode())
        if not _has_cursor(log.database, log.database.rows, store):
            _start_anew(log.database, store)

    async def cursor(self) -> Cursor:
        """How far the log has been read for messages."""
        (row,) = await self._lane.rows("SELECT position FROM webhook_cursor")
        return Cursor(row["position"])

    async def add(self, cursor: int, reached: int, messages: Sequence[Message], now: int) -> None:
        """The messages commit with the new cursor. If another node has moved it, that node has added them."""

        def work(sql: Sql) -> None:
            if not sql.rows("UPDATE webhook_cursor SET position = ? WHERE position = ? RETURNING 1", reached, cursor):
                return
            sql.run_many(
                "INSERT INTO webhook_messages VALUES (?, ?, ?, ?, ?, 0, ?, NULL) ON CONFLICT DO NOTHING",
                ((each.id, each.webhook, each.player, each.position, each.body, now) for each in messages),
            )
            newest = "SELECT position FROM webhook_messages WHERE webhook = ? ORDER BY position DESC LIMIT 1 OFFSET ?"
            sql.run_many(
                f"DELETE FROM webhook_messages WHERE webhook = ? AND position <= ({newest})",
                ((id, id, MOST_WAITING) for id in {each.webhook for each in messages}),
            )

        await self._writes.ask(work)

    async def due(self, now: int) -> list[str]:
        """The webhooks with something to send, longest wait first."""
        statement = "SELECT webhook FROM webhook_messages WHERE due <= ? GROUP BY webhook ORDER BY MIN(due)"
        return [row["webhook"] for row in await self._lane.rows(statement, now)]

    async def claim(self, webhook: str, now: int, until: int) -> Message | None:
        """The oldest message that is due. It falls due again at `until`, in case this node dies."""
        oldest = "SELECT id FROM webhook_messages WHERE webhook = ? AND due <= ? ORDER BY position LIMIT 1"
        rows = await self._write(
            f"UPDATE webhook_messages SET due = ?, attempts = attempts + 1 WHERE id = ({oldest}) "
            "RETURNING id, webhook, player, position, body, attempts",
            until,
            webhook,
            now,
        )
        return Message(**dict(rows[0])) if rows else None

    async def postpone(self, id: str, until: int, failure: str) -> None:
        await self._write(
            "UPDATE webhook_messages SET due = ?, failure = ? WHERE id = ? RETURNING 1", until, failure, id
        )

    async def remove(self, id: str) -> None:
        await self._write("DELETE FROM webhook_messages WHERE id = ? RETURNING 1", id)

    async def clear(self, webhook: str) -> None:
        await self._write("DELETE FROM webhook_messages WHERE webhook = ? RETURNING 1", webhook)

    async def backlogs(self, webhooks: Iterable[str]) -> dict[str, tuple[int, str | None]]:
        """For each, how many messages wait, and why the newest one that was tried failed."""
        mine = "FROM webhook_messages WHERE webhook = ?"
        failure = f"SELECT failure {mine} AND failure IS NOT NULL ORDER BY position DESC LIMIT 1"
        statement = f"SELECT COUNT(*) AS waiting, ({failure}) AS failure {mine}"
        rows = {id: (await self._lane.rows(statement, id, id))[0] for id in webhooks}
        return {id: (row["waiting"], row["failure"]) for id, row in rows.items()}

    async def _write(self, statement: str, *values: Any) -> list[Row]:
        rows: list[Row] = await self._writes.ask(lambda sql: sql.rows(statement, *values))
        return rows

    async def _commit(self, works: list[Callable[[Sql], Any]]) -> list[Any]:
        def together(sql: Sql) -> list[Any]:
            # Nodes take turns here, so two never claim one message.
            sql.run("UPDATE webhook_cursor SET position = position")
            return [work(sql) for work in works]

        return await self._lane.write(together)
