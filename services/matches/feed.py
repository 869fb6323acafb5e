"""The admin's feed: the whole log, without the secrets of live matches."""

from typing import Annotated, Any

import msgspec

from domain.match.sight import sight_of
from domain.shape import Shape, doc
from services import paging
from services.matches.presenter import Presenter
from services.matches.repository import MatchRepository, stream_of
from services.matches.shapes import MatchEvent
from services.players.caller import Caller
from services.store.components import COMPONENTS_PREFIX
from services.store.events import Cursor, LoggedEvent
from services.store.keys import KEY_PREFIX
from services.store.match_codec import match_id_of

_LEFT_OUT = (KEY_PREFIX, COMPONENTS_PREFIX)
_HARMLESS_FIELDS = frozenset(["at", "reason", "player", "referee", "version", "match", "readOnly", "round"])


class FeedEvent(Shape, frozen=True):
    """One event of any stream."""

    stream: Annotated[str, doc("Its stream, as KIND:ID, such as match:… or player:….")]
    version: Annotated[int, doc("Its place in that stream.")]
    type: Annotated[str, doc("What kind of event it is.")]
    event: Annotated[MatchEvent | None, doc("A match's event, as a spectator sees it.")]
    data: Annotated[dict[str, Any] | None, doc("For other streams, the fields that can hold no secret.")]


class Feed:
    """An event that cannot be read is listed all the same, with neither `event` nor `data`."""

    def __init__(self, matches: MatchRepository, presenter: Presenter) -> None:
        self._matches = matches
        self._store = matches.store
        self._presenter = presenter

    async def page(self, caller: Caller, first: int, after: str | None) -> Shape:
        """The next events in the order of the log. None is ever stored before a cursor that this has given."""
        caller.require_admin()
        cursor, end = Cursor(paging.position(after)), await self._store.end_of_log()
        found: list[LoggedEvent] = []
        while len(found) <= first and (events := await self._store.read_log(after=cursor, until=end, limit=first + 1)):
            found += [event for event in events if not event.stream.startswith(_LEFT_OUT)]
            cursor = events[-1].cursor
        items = [(event.cursor, await self._shown(event)) for event in found[: first + 1]]
        return paging.page(FeedEvent, items, first, after)

    async def _shown(self, logged: LoggedEvent) -> FeedEvent:
        match_id = match_id_of(logged)
        return FeedEvent(
            stream=logged.stream,
            version=logged.version,
            type=logged.topic,
            event=await self._match_event(match_id, logged.version) if match_id else None,
            data=None if match_id else self._harmless_fields(logged),
        )

    async def _match_event(self, id: str, version: int) -> MatchEvent | None:
        match = await self._matches.readable(id)
        if match and match.version < version:
            # A lone node's cache hears of a commit a moment after the store.
            match = await self._matches.readable(id, version=version)
        if match:
            with self._store.set_aside.going_on_without(stream_of(id), f"showing version {version}"):
                return (await self._presenter.events(match, [match.entries[version - 1]], sight_of(match, None)))[0]
        return None

    def _harmless_fields(self, logged: LoggedEvent) -> dict[str, Any] | None:
        with self._store.set_aside.going_on_without(logged.stream, f"showing version {logged.version}"):
            fields = msgspec.json.decode(logged.data, type=dict[str, Any])
            return {name: value for name, value in fields.items() if name in _HARMLESS_FIELDS}
        return None
