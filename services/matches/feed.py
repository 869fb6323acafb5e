"""The admin's feed: the whole log, without the secrets of live matches."""

import re
from enum import StrEnum
from typing import Annotated, Any

import msgspec

from domain.forms import one_line
from domain.match.sight import sight_of
from domain.refusal import invalid, quoted
from domain.shape import Shape, doc
from services import limits, paging
from services.ambient import tidy_id
from services.matches.presenter import Presenter
from services.matches.repository import MatchRepository, stream_of
from services.matches.shapes import MatchEvent
from services.players.caller import Caller
from services.store.components import COMPONENTS_PREFIX
from services.store.events import Cursor, LoggedEvent
from services.store.keys import KEY_PREFIX
from services.store.log_search import Criteria, LogSearch
from services.store.match_codec import match_id_of

_LEFT_OUT = (KEY_PREFIX, COMPONENTS_PREFIX)
_HARMLESS_FIELDS = frozenset(["at", "reason", "player", "referee", "version", "match", "readOnly", "round"])


class FeedKind(StrEnum):
    """A kind of stream in the admin's feed."""

    MATCH = "MATCH"
    PLAYER = "PLAYER"
    TOURNAMENT = "TOURNAMENT"
    LOOKS = "LOOKS"
    WEBHOOKS = "WEBHOOKS"


class FeedFilter(msgspec.Struct, frozen=True):
    """As the admin typed it."""

    kind: FeedKind | None = None
    stream: str | None = None
    type: str | None = None
    newest_first: bool = False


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
        self._search = LogSearch(matches.store)

    async def page(self, caller: Caller, wanted: FeedFilter, first: int, after: str | None) -> Shape:
        """The next events that pass the filter. None is ever stored before a cursor that this has given.

        A filter that matches little gives short pages, even empty ones, each with a cursor to go on from.
        """
        caller.require_admin()
        start = paging.position(after, paging.END if wanted.newest_first else 0)
        found, resume_at = await self._search.find(_criteria(wanted), Cursor(start), first, wanted.newest_first)
        items = [(event.cursor, await self._shown(event)) for event in found]
        return paging.scanned_page(FeedEvent, items, after, resume_at=resume_at)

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


def _criteria(wanted: FeedFilter) -> Criteria:
    streams: list[str] = []
    if wanted.stream is not None:
        typed = tidy_id(wanted.stream)
        if typed == "-":
            reason = f"{quoted(wanted.stream)} names no stream. Write KIND:ID, such as match:ID, or just the id."
            raise invalid(reason, key="bad-stream")
        streams = [typed, *(f"{kind.lower()}:{typed}" for kind in FeedKind)]
    topics: list[str] = []
    if wanted.type is not None:
        typed = one_line(wanted.type, "A type", limits.NAME).lower()
        topics = [typed, re.sub(r"[\s_-]", "", typed)]
    prefix = f"{wanted.kind.lower()}:" if wanted.kind else None
    return Criteria(prefix=prefix, streams=streams, topics=topics, without_prefixes=_LEFT_OUT)
