"""The admin's feed: the whole log, without the secrets of live matches."""

from typing import Annotated, Any

import msgspec

from domain.match.sight import sight_of
from domain.refusal import Refusal
from domain.shape import Shape, doc
from services import paging
from services.matches.presenter import Presenter
from services.matches.repository import MatchRepository, is_unreadable, stream_of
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
        if match is None:
            return None
        try:
            (event,) = await self._presenter.events(match, [match.entries[version - 1]], sight_of(match, None))
        except Exception as error:
            if isinstance(error, Refusal) and not is_unreadable(error):
                raise
            self._store.set_aside.report(stream_of(id), f"showing version {version} fails with {type(error).__name__}")
            return None
        return event

    def _harmless_fields(self, logged: LoggedEvent) -> dict[str, Any] | None:
        try:
            fields = msgspec.json.decode(logged.data, type=dict[str, Any])
        except ValueError:
            self._store.set_aside.report(logged.stream, f"version {logged.version} is not a JSON object")
            return None
        return {name: value for name, value in fields.items() if name in _HARMLESS_FIELDS}
