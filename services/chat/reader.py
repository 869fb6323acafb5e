"""Reads a match's chat, as pages and as a subscription."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial

from domain.shape import Shape
from services import paging
from services.ambient import tidy_id
from services.chat.cursor import ChatCursor
from services.chat.rooms import rooms_to_read
from services.chat.shapes import ChatMessage, message_of
from services.chat.snapshots import Snapshot, Snapshots
from services.hub import Hub
from services.matches.visibility import require_visible
from services.players.blocks import Blocks
from services.players.caller import Caller
from services.players.names import Names
from services.subscriptions.follower import Follower, reload_required


class ChatReader:
    """Both ways refuse with NOT_FOUND if the caller may not see the match."""

    def __init__(self, snapshots: Snapshots, blocks: Blocks, names: Names, follower: Follower, hub: Hub) -> None:
        self._snapshots = snapshots
        self._blocks = blocks
        self._names = names
        self._follower = follower
        self._hub = hub

    async def page(self, caller: Caller, id: str, invite: str | None, first: int, after: str | None) -> Shape:
        """The messages that stand, oldest first."""
        cursor = ChatCursor.read(after)
        snapshot = await self._snapshots.take(tidy_id(id))
        until = _readable_end(snapshot, caller, id, invite, cursor)
        found: list[ChatMessage] = []
        while len(found) <= first and cursor != until:
            messages, cursor = await self._next(snapshot, caller, cursor, until)
            found += [message for message in messages if not message.deleted]
        return paging.page(ChatMessage, [(str(message.cursor), message) for message in found], first, after)

    async def follow(
        self, caller: Caller, id: str, invite: str | None, after: str | None
    ) -> AsyncGenerator[ChatMessage | None]:
        """Each message and deletion after the cursor, once. None comes first, to say that the caller is let in."""
        cursor = ChatCursor.read(after)
        snapshot = await self._snapshots.take(tidy_id(id))
        _readable_end(snapshot, caller, id, invite, cursor)
        with self._snapshots.live(tidy_id(id)) as live:
            async with aclosing(self._follower.wakes(caller, live.topic)) as wakes:
                async for first in wakes:
                    if first:
                        yield None
                    snapshot = await self._newer(live.newest(), snapshot, id)
                    until = _readable_end(snapshot, caller, id, invite, cursor)
                    while cursor != until:
                        reading = partial(self._next, snapshot, caller, cursor, until)
                        messages, cursor = await self._hub.retry_while_unavailable(reading)
                        for message in messages:
                            yield message
                        await self._follower.pause(caller)

    async def _newer(self, shared: Snapshot | None, own: Snapshot, id: str) -> Snapshot:
        """The shared snapshot, or a fresh one if that is behind the subscriber's own, as when a wake is late."""
        if shared is None:
            return own
        if shared.is_behind(own):
            return await self._hub.retry_while_unavailable(partial(self._snapshots.take, tidy_id(id)))
        return shared

    async def _next(
        self, snapshot: Snapshot, caller: Caller, cursor: ChatCursor, until: ChatCursor
    ) -> tuple[list[ChatMessage], ChatCursor]:
        """What the caller gets of the next lines, and the cursor behind those."""
        lines = await snapshot.lines(cursor, until)
        blocked = set(await self._blocks.of(caller.player)) if caller.player else set()
        players = await self._names.shown(line.player for line in lines)
        messages = []
        for line in lines:
            cursor = cursor.moved(line.room, line.number)
            if line.id and line.player not in blocked:
                messages.append(message_of(line, players, cursor))
        return messages, cursor if lines else until


def _readable_end(snapshot: Snapshot, caller: Caller, id: str, invite: str | None, cursor: ChatCursor) -> ChatCursor:
    """The cursor, moved to the end of each room that the caller may read. A hidden room is not even compared."""
    match = require_visible(snapshot.match, id, caller.player, invite)
    for room in rooms_to_read(match, caller.player):
        if cursor.of(room) > snapshot.end.of(room):
            raise reload_required()
        cursor = cursor.moved(room, snapshot.end.of(room))
    return cursor
