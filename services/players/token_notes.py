"""Each token's name and last use. They live beside the log, since a name is erasable and a use is no event."""

import asyncio
from collections.abc import Iterable

import msgspec
from cachetools import LRUCache

from services.ambient import Clock
from services.store.database import Sql
from services.store.event_store import EventStore

_PRECISION_MILLISECONDS = 60_000
_STORE_USE = (
    "INSERT INTO token_notes VALUES (?, ?, NULL, ?) "
    "ON CONFLICT (player, token) DO UPDATE SET used_at = excluded.used_at"
)
_STORE_NAME = (
    "INSERT INTO token_notes VALUES (?, ?, ?, NULL) ON CONFLICT (player, token) DO UPDATE SET name = excluded.name"
)


class Note(msgspec.Struct, frozen=True):
    name: str | None = None
    used_at: int | None = None


class TokenNotes:
    def __init__(self, store: EventStore, clock: Clock) -> None:
        self._store = store
        self._lane = store.new_lane("token-uses")
        self._clock = clock
        self._noted_at: LRUCache[str, int] = LRUCache(100_000)
        self._unstored: dict[tuple[str, str], int] = {}
        self._writing = asyncio.Lock()
        """Keeps a use that is on its way to the store from landing after its row is deleted."""

    def note_use(self, player: str, token: str) -> None:
        """Called for every request, so it keeps only one use a minute, and leaves the write to `store_uses`."""
        now = self._clock.now()
        if now - self._noted_at.get(token, 0) >= _PRECISION_MILLISECONDS:
            self._noted_at[token] = self._unstored[player, token] = now

    async def store_uses(self) -> None:
        async with self._writing:
            # Sorted, so that two nodes lock their rows in the same order.
            uses = sorted((player, token, at) for (player, token), at in self._unstored.items())
            if uses:
                await self._lane.write(lambda sql: sql.run_many(_STORE_USE, uses))
                for player, token, _ in uses:
                    self._unstored.pop((player, token), None)

    async def name(self, player: str, token: str, name: str) -> None:
        await self._store.run(_STORE_NAME, player, token, name)

    async def of(self, player: str) -> dict[str, Note]:
        """By token. It covers the uses on this node that are yet to be stored."""
        unstored = {token: at for (owner, token), at in self._unstored.items() if owner == player}
        rows = await self._store.rows("SELECT * FROM token_notes WHERE player = ?", player)
        notes = {row["token"]: Note(row["name"], row["used_at"]) for row in rows}
        return notes | {token: Note(notes.get(token, Note()).name, at) for token, at in unstored.items()}

    async def forget(self, player: str, tokens: Iterable[str]) -> None:
        rows = sorted((player, token) for token in tokens)

        def delete(sql: Sql) -> None:
            sql.run_many("DELETE FROM token_notes WHERE player = ? AND token = ?", rows)

        if rows:
            await self._drop_unstored(rows)
            await self._store.write(delete)

    async def erase(self, player: str) -> None:
        await self._drop_unstored([key for key in self._unstored if key[0] == player])
        await self._store.run("DELETE FROM token_notes WHERE player = ?", player)

    async def _drop_unstored(self, keys: Iterable[tuple[str, str]]) -> None:
        """The request that ends a token is often a use of it, which would be stored a moment later."""
        async with self._writing:
            for key in keys:
                self._unstored.pop(key, None)
