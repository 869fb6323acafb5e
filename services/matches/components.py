"""The sheets, boards and cards that matches pin: each stored once, under its hash."""

from functools import lru_cache

from cachetools import LRUCache
from eventsourcing.persistence import StoredEvent

from domain.canonical import canonical, digest
from services.store.log import Log

KIND = "components:"


@lru_cache(maxsize=256)
def pinned(components: bytes) -> tuple[str, bytes]:
    """The hash, and the bytes that it covers."""
    spelt = canonical(components)
    return digest(spelt), spelt


class Components:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._stored: LRUCache[str, bytes] = LRUCache(256)

    async def keep(self, hash: str, components: bytes) -> None:
        if hash not in self._stored:
            # A conflict means that the same bytes are there already.
            await self._log.append([StoredEvent(KIND + hash, 1, "ComponentsPinned", components)])
            self._stored[hash] = components

    async def get(self, hash: str) -> bytes:
        if (components := self._stored.get(hash)) is None:
            rows = await self._log.read(self._log.database.stream, KIND + hash)
            components = self._stored[hash] = bytes(rows[0]["state"])
        return components
