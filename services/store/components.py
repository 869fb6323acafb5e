"""The sheets, boards and cards that matches pin: each stored once, under its hash."""

import logging
from collections.abc import Callable

from cachetools import LRUCache
from eventsourcing.persistence import StoredEvent

from domain.canonical import digest
from services.store.event_store import EventStore
from services.store.events import Tip

COMPONENTS_PREFIX = "components:"

logger = logging.getLogger("kifu")

_MEND = "UPDATE stored_events SET state = ? WHERE originator_id = ? AND originator_version = 1"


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
                # Many matches share this row, and its hash says exactly what it must hold.
                await self._store.run(_MEND, components, stream)
                logger.warning("The damaged stream %s is mended, from its game's own components.", stream)
            self._known[hash] = components
        return stream, expected

    async def get(self, hash: str, *, spare: Callable[[], bytes]) -> bytes:
        """The components with this hash. If their row is missing or damaged, it is mended from `spare`.

        Raises LookupError if that gives other components.
        """
        if (components := self._known.get(hash)) is None:
            stored = await self._store.read_stream(COMPONENTS_PREFIX + hash)
            if stored and digest(stored[0].data) == hash:
                components = self._known[hash] = stored[0].data
            elif digest(components := spare()) == hash:
                await self.keep(hash, components, check=True)
            else:
                raise LookupError(hash)
        return components
