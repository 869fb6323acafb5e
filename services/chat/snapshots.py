"""How far a match's chat goes, kept once for all of this node's subscribers to it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from cachetools import LRUCache

from domain.match.state import MatchState
from services.chat.cursor import ChatCursor
from services.chat.rooms import ChatRoom, audience
from services.chat.store import ChatStore, Line
from services.hub import LOCAL, Hub
from services.matches.repository import MatchRepository, stream_of
from services.store.stream_cache import ignore_outcome

_SHARED_READS = 8


def chat_of(match_id: str) -> str:
    """The topic on which a change to the match's chat is announced."""
    return f"chat:{match_id}"


class Snapshot:
    """The end of a chat, with the match as it was just afterwards.

    In that order, no line is newer than the match that decides who reads it. Otherwise a player could get what a
    spectator wrote just after a rollback had reopened the match.
    """

    def __init__(self, store: ChatStore, match_id: str, end: ChatCursor, match: MatchState | None) -> None:
        self.end = end
        self.match = match
        self._store = store
        self._match_id = match_id
        self._reads: LRUCache[tuple[ChatCursor, ChatCursor], asyncio.Task[list[Line]]] = LRUCache(_SHARED_READS)

    def is_behind(self, other: "Snapshot") -> bool:
        if self.match and other.match and self.match.version < other.match.version:
            return True
        return any(self.end.of(room) < other.end.of(room) for room in ChatRoom)

    async def lines(self, after: ChatCursor, until: ChatCursor) -> list[Line]:
        """Readers who are at the same place at the same time share a query."""
        key = (after, until)
        reading = self._reads.get(key)
        if reading is None or reading.done():
            reading = self._reads[key] = asyncio.create_task(self._store.lines(self._match_id, after, until))
            reading.add_done_callback(ignore_outcome)
        return await asyncio.shield(reading)


class LiveChat:
    """Follows one match and its chat. It wakes `topic` only when a subscriber may have something new to read."""

    def __init__(self, snapshots: "Snapshots", hub: Hub, match_id: str) -> None:
        self.topic = LOCAL + chat_of(match_id)
        self.subscribers = 0
        self._snapshots = snapshots
        self._hub = hub
        self._match_id = match_id
        self._newest: Snapshot | None = None
        self.task = asyncio.create_task(self._follow())
        self.task.add_done_callback(ignore_outcome)
        self.task.add_done_callback(lambda _: hub.wake(self.topic))

    def newest(self) -> Snapshot | None:
        """None until the first is taken. Raises what has ended the following, if something has."""
        if self.task.done():
            self.task.result()
        return self._newest

    async def _follow(self) -> None:
        hub, topic = self._hub, chat_of(self._match_id)
        with hub.watch(topic, stream_of(self._match_id)) as watch:
            heard = None
            while True:
                wakes = hub.wakes(topic)
                if wakes != heard or await hub.retry_while_unavailable(self._audience_has_changed):
                    heard = wakes
                    self._keep(await hub.retry_while_unavailable(partial(self._snapshots.take, self._match_id)))
                await watch.wait()

    async def _audience_has_changed(self) -> bool:
        version = self._hub.head(stream_of(self._match_id))
        match = await self._snapshots.matches.readable(self._match_id, version=version)
        known = self._newest and self._newest.match
        return not (match and known) or audience(match) != audience(known)

    def _keep(self, snapshot: Snapshot) -> None:
        known, self._newest = self._newest, snapshot
        if known is None or _gist(known) != _gist(snapshot):
            self._hub.wake(self.topic)


def _gist(snapshot: Snapshot) -> object:
    return snapshot.end, snapshot.match and audience(snapshot.match)


class Snapshots:
    def __init__(self, store: ChatStore, matches: MatchRepository, hub: Hub) -> None:
        self.matches = matches
        self._store = store
        self._hub = hub
        self._live: dict[str, LiveChat] = {}

    async def take(self, match_id: str) -> Snapshot:
        end = await self._store.end(match_id)
        return Snapshot(self._store, match_id, end, await self.matches.get(match_id))

    @contextmanager
    def live(self, match_id: str) -> Iterator[LiveChat]:
        live = self._live.get(match_id)
        if live is None or live.task.done():
            live = self._live[match_id] = LiveChat(self, self._hub, match_id)
        live.subscribers += 1
        try:
            yield live
        finally:
            live.subscribers -= 1
            if not live.subscribers:
                live.task.cancel()
                if self._live.get(match_id) is live:
                    del self._live[match_id]
