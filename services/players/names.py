"""Players' names. They live beside the log, so that one can be erased."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated

from cachetools import LRUCache

from domain import wording
from domain.language import ENGLISH, current_language
from domain.match.terms import ADMIN, Bot
from domain.shape import Shape, doc
from services.store.database import Sql
from services.store.event_store import EventStore

_COUNT_AN_ERASURE = (
    "INSERT INTO meta VALUES ('erasures', '1') "
    "ON CONFLICT (name) DO UPDATE SET value = CAST(CAST(meta.value AS BIGINT) + 1 AS TEXT)"
)
_FIXED = {ADMIN: "The admin", Bot.RANDOM.player: "Random bot", Bot.STRONG.player: "Strong bot"}


def _unnamed(id: str) -> str:
    """A tournament numbers its bots, as in bot-strong-3."""
    kind, _, number = id.rpartition("-")
    return f"{_FIXED[kind]} {number}" if kind in _FIXED else wording.ERASED_NAME


class Player(Shape, frozen=True):
    """A person or a bot."""

    id: Annotated[str, doc("It never changes.")]
    name: Annotated[str, doc("One line of text in any script. Names need not be unique.")]


def with_translated_names(players: Mapping[str, Player]) -> Mapping[str, Player]:
    """The players, with the names that the server gave in the current language."""
    if current_language() == ENGLISH:
        return players
    return {id: Player(id, wording.player_name(id, player.name)) for id, player in players.items()}


class Names:
    def __init__(self, log: EventStore) -> None:
        self._log = log
        self._cache: LRUCache[str, Player] = LRUCache(100_000)
        self.erasures = 0
        """While this stays the same, so does every name that was read."""
        self._counted_in_store: list[str] = []

    async def of(self, ids: Iterable[str | None]) -> dict[str, Player]:
        """The names as they are stored or exported, whatever the current language."""
        found: dict[str, Player] = {}
        missing = []
        for id in ids:
            if id is not None:
                try:
                    found[id] = self._cache[id]
                except KeyError:
                    missing.append(id)
        if missing:
            erasures = self.erasures
            rows = await self._log.rows_among("SELECT player, name FROM names WHERE player IN (?)", missing)
            names = _FIXED | {row["player"]: row["name"] for row in rows}
            players = {id: Player(id, names.get(id) or _unnamed(id)) for id in missing}
            found |= players
            if erasures == self.erasures:
                self._cache.update(players)
        return found

    async def one(self, id: str) -> Player:
        return (await self.of([id]))[id]

    async def shown(self, ids: Iterable[str | None]) -> Mapping[str, Player]:
        """The names for a reply, in the current language."""
        return with_translated_names(await self.of(ids))

    async def one_shown(self, id: str) -> Player:
        return (await self.shown([id]))[id]

    async def add(self, names: Mapping[str, str]) -> None:
        """Call it before storing the players' first events, so that no player is ever without a name."""
        statement = "INSERT INTO names VALUES (?, ?) ON CONFLICT DO NOTHING"
        await self._log.write(lambda sql: sql.run_many(statement, names.items()))

    async def add_entered(self, names: Mapping[str, str]) -> None:
        """Like `add`, for an organiser's list. The list still finds these players after they rename themselves."""

        def insert(sql: Sql) -> None:
            for table in ("names", "entered_names"):
                sql.run_many(f"INSERT INTO {table} VALUES (?, ?) ON CONFLICT DO NOTHING", names.items())

        await self._log.write(insert)

    async def as_entered(self, ids: Iterable[str]) -> dict[str, str]:
        """The name under which an organiser entered each of those that `add_entered` stored."""
        rows = await self._log.rows_among("SELECT player, name FROM entered_names WHERE player IN (?)", ids)
        return {row["player"]: row["name"] for row in rows}

    async def entered_as(self, id: str) -> str | None:
        return (await self.as_entered([id])).get(id)

    async def change(self, id: str, name: str) -> None:
        statement = "INSERT INTO names VALUES (?, ?) ON CONFLICT (player) DO UPDATE SET name = excluded.name"
        await self._replace(id, lambda sql: sql.run(statement, id, name))

    async def erase(self, id: str) -> None:
        def delete(sql: Sql) -> None:
            sql.run("DELETE FROM names WHERE player = ?", id)
            sql.run("DELETE FROM entered_names WHERE player = ?", id)

        await self._replace(id, delete)

    async def _replace(self, id: str, write: Callable[[Sql], None]) -> None:
        """A name that is overwritten counts as erased, so that every node drops its copy."""

        def counted(sql: Sql) -> None:
            write(sql)
            sql.run(_COUNT_AN_ERASURE)

        await self._log.write(counted)
        self.erasures += 1
        self._cache.pop(id, None)

    async def erase_for_good(self, id: str) -> None:
        async def everywhere() -> None:
            await self.erase(id)
            await self._log.scrub()

        # A caller that goes away must not leave the name gone from the table, yet in the cache or the files.
        await asyncio.shield(everywhere())

    async def follow_erasures(self) -> None:
        """Forget every name if any node has erased or changed one."""
        counted = [row["value"] for row in await self._log.rows("SELECT value FROM meta WHERE name = 'erasures'")]
        if counted != self._counted_in_store:
            self._counted_in_store = counted
            self.erasures += 1
            self._cache.clear()
