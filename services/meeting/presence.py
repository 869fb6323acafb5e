"""Who is connected: the players who have a subscription on their match, on any node. It is no part of the log."""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from weakref import WeakValueDictionary

from services.meeting.presence_table import Connected, PresenceTable
from services.store.event_store import EventStore
from services.work.background import Background

_WRITE_SECONDS = 0.25
_READ_SECONDS = 1
_FORGET_SECONDS = 60


class Room:
    """The presence in one match, kept up to date for as long as somebody holds this object."""

    def __init__(self) -> None:
        self.connected = Connected()
        self.elsewhere = Connected()
        self.changed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        """Done at the next change of `connected`. All who hold the room share it, so none may cancel it."""

    def update(self, here: Connected) -> None:
        if here | self.elsewhere != self.connected:
            self.connected = here | self.elsewhere
            self.changed.set_result(None)
            self.changed = asyncio.get_running_loop().create_future()


class Presence:
    def __init__(self, store: EventStore) -> None:
        self._table = PresenceTable(store) if store.shared else None
        self._here: dict[str, Counter[str]] = {}
        """For each match, how many subscriptions each of its players has on this node."""
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._revisions: dict[str, int] | None = None
        self._new_rooms: set[str] = set()

    def start(self, background: Background) -> None:
        if table := self._table:
            background.every(_WRITE_SECONDS, partial(table.write, self._here))
            background.every(_READ_SECONDS, partial(self._follow_other_nodes, table))
            background.every(_FORGET_SECONDS, table.forget_dead_nodes)

    @contextmanager
    def connection(self, match_id: str, player: str) -> Iterator[None]:
        """The player is connected to the match while this is held. It never waits for the store."""
        players = self._here.setdefault(match_id, Counter())
        players[player] += 1
        self._note_change(match_id, player)
        try:
            yield
        finally:
            players[player] -= 1
            if not players[player]:
                del players[player]
            if not players:
                del self._here[match_id]
            self._note_change(match_id, player)

    async def connected(self, match_id: str) -> Connected:
        elsewhere = await self._table.read_one(match_id) if self._table else Connected()
        return elsewhere.union(self._here.get(match_id, ()))

    async def connected_to_each(self, match_ids: Collection[str]) -> dict[str, Connected]:
        """Like `connected`, for many matches in a few reads."""
        elsewhere = await self._table.read(match_ids) if self._table else {}
        return {id: elsewhere.get(id, Connected()).union(self._here.get(id, ())) for id in match_ids}

    async def room(self, match_id: str) -> Room:
        if room := self._rooms.get(match_id):
            return room
        room = Room()
        if self._table:
            room.elsewhere = await self._table.read_one(match_id)
            self._new_rooms.add(match_id)
        room = self._rooms.setdefault(match_id, room)
        self._update(match_id)
        return room

    def _note_change(self, match_id: str, player: str) -> None:
        if self._table:
            self._table.note_change(match_id, player)
        self._update(match_id)

    def _update(self, match_id: str) -> None:
        if room := self._rooms.get(match_id):
            room.update(Connected(self._here.get(match_id, ())))

    async def _follow_other_nodes(self, table: PresenceTable) -> None:
        # A new room is read once more, because a change may have slipped in between its first read and its entry here.
        new, self._new_rooms = self._new_rooms, set()
        if not self._rooms:
            return
        known, self._revisions = self._revisions, None
        revisions = await table.revisions()
        for match_id, elsewhere in (await table.read(new if revisions == known else self._rooms)).items():
            if (room := self._rooms.get(match_id)) and room.elsewhere != elsewhere:
                room.elsewhere = elsewhere
                self._update(match_id)
        self._revisions = revisions
