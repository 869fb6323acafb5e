"""Reads a player's notices, as pages and as a subscription."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from functools import partial

import msgspec

from domain.shape import Shape
from services import limits, paging
from services.ambient import iso
from services.hub import Hub
from services.notices.shapes import PlayerNotice
from services.notices.waker import EVERYONE, notices_of
from services.players.blocks import Blocks
from services.players.caller import Caller
from services.players.names import Names, Player
from services.projections.notices import last_number
from services.projections.runner import ProjectionRunner
from services.store.database import Row
from services.store.event_store import EventStore
from services.subscriptions.follower import Follower, reload_required

NOW = "now"
"""As a subscription's cursor, it skips every notice so far."""


class Notices:
    def __init__(
        self,
        projection: ProjectionRunner,
        store: EventStore,
        blocks: Blocks,
        names: Names,
        follower: Follower,
        hub: Hub,
    ) -> None:
        self._projection = projection
        self._store = store
        self._blocks = blocks
        self._names = names
        self._follower = follower
        self._hub = hub

    async def page(self, caller: Caller, first: int, after: str | None, *, newest_first: bool, pending: bool) -> Shape:
        start = paging.position(after, default=paging.END if newest_first else 0)
        found = await self._read(caller.id, start, first + 1, backwards=newest_first, pending=pending)
        return paging.page(PlayerNotice, [(notice.cursor, notice) for notice in found], first, after)

    async def follow(self, caller: Caller, after: str | None) -> AsyncGenerator[PlayerNotice | None]:
        """Each notice after the cursor, once and in order. None comes first, to say that the caller is let in."""
        if (after or "").strip().lower() == NOW:
            cursor = last_number(await self._store.last_cursor())
        else:
            cursor = paging.position(after)
            await self._require_known(cursor)
        async with aclosing(self._follower.wakes(caller, notices_of(caller.id), EVERYONE)) as wakes:
            async for first in wakes:
                if first:
                    yield None
                while True:
                    found = await self._hub.retry_while_unavailable(partial(self._next, caller.id, cursor))
                    for notice in found:
                        cursor = int(notice.cursor)
                        yield notice
                    if len(found) < limits.PAGE:
                        break
                    await self._follower.pause(caller)

    async def _next(self, player: str, cursor: int) -> list[PlayerNotice]:
        found = await self._read(player, cursor, limits.PAGE)
        if not found:
            await self._require_known(cursor)
        return found

    async def _require_known(self, cursor: int) -> None:
        """A cursor past the end of the log would silently skip the notices that take those places."""
        if cursor > last_number(await self._store.last_cursor()):
            raise reload_required()

    async def _read(
        self, player: str, after: int, most: int, *, backwards: bool = False, pending: bool = False
    ) -> list[PlayerNotice]:
        blocked = await self._blocks.of(player)
        conditions = ["player = ?", "number < ?" if backwards else "number > ?"]
        if pending:
            conditions.append("pending = 1")
        if blocked:
            conditions.append(f"COALESCE(sender, '') NOT IN ({', '.join('?' * len(blocked))})")
        order = "number DESC" if backwards else "number"
        statement = f"SELECT * FROM notices WHERE {' AND '.join(conditions)} ORDER BY {order} LIMIT ?"
        rows = await self._projection.rows(statement, player, after, *blocked, most)
        senders = await self._names.shown(row["sender"] for row in rows)
        return [_shown(row, senders) for row in rows]


def _shown(row: Row, senders: Mapping[str, Player]) -> PlayerNotice:
    head = {"cursor": str(row["number"]), "kind": row["kind"], "at": iso(row["at"])}
    notice = msgspec.convert(head | msgspec.json.decode(row["data"]), PlayerNotice)
    return msgspec.structs.replace(notice, sender=senders.get(row["sender"]))
