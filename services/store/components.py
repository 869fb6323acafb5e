"""The sheets, boards and cards that matches pin: each stored once, under its hash."""

from cachetools import LRUCache
from eventsourcing.persistence import StoredEvent

from domain.canonical import digest
from services.store.event_store import EventStore
from services.store.events import Tip

COMPONENTS_PREFIX = "components:"


class ComponentStore:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._known: LRUCache[str, bytes] = LRUCache(256)

    async def keep(self, hash: str, components: bytes, *, check: bool) -> tuple[str, Tip]:
        """Store the components if they are new. Returns the predecessor that the append of their match must name.

        With `check`, ask the store even if this node remembers them: a failover may have lost them.
        """
        stream, expected = COMPONENTS_PREFIX + hash, Tip(1, hash)
        if check or hash not in self._known:
            found = await self._store.tip(stream)
            if not found.version:
                # A conflict means that another request is storing the same bytes.
                await self._store.append([StoredEvent(stream, 1, "ComponentsPinned", components)])
            elif found != expected:
                raise self._store.set_aside.refuse(stream, ValueError())
            self._known[hash] = components
        return stream, expected

    async def get(self, hash: str) -> bytes:
        """Raises LookupError if they are missing or damaged."""
        if (components := self._known.get(hash)) is None:
            stored = await self._store.read_stream(COMPONENTS_PREFIX + hash)
            if not stored or digest(stored[0].data) != hash:
                raise LookupError(hash)
            components = self._known[hash] = stored[0].data
        return components
