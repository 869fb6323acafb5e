"""What referees and the admin may read beyond a spectator, and the trace that it leaves."""

from typing import Annotated, Any

import msgspec
from eventsourcing.persistence import Notification

from domain.game import ALL_SEEING, Event
from domain.match.fold import as_of
from domain.match.sight import Sight, sight_of
from domain.refusal import Code, Refusal, forbidden
from domain.shape import Shape, doc
from services import limits, paging
from services.ambient import iso, now
from services.hub import Hub
from services.matches import components, rows
from services.matches.audit import require_version
from services.matches.presenter import Presenter
from services.matches.shapes import Match, MatchEvent
from services.matches.table import Table
from services.players.caller import Caller
from services.players.names import Names, Player
from services.store.log import Log
from services.store.streams import Streams

_NOT_EVENTS = ("key:", components.KIND)


class SecretsSeen(Event, frozen=True):
    topic = "SecretsSeen"
    referee: str
    version: int
    reason: str
    at: int


class Inspection(Shape, frozen=True):
    """A match with every seat's secrets open. The seed and the order of the decks stay hidden."""

    match: Annotated[Match, doc("The match, with hands and sealed moves in its view.")]
    events: Annotated[tuple[MatchEvent, ...], doc(f"Up to {limits.EVENT_PAGE} events, ending at that version.")]


class Look(Shape, frozen=True):
    """One time that a referee saw a match's secrets."""

    referee: Annotated[Player, doc("Who looked.")]
    version: Annotated[int, doc("The version that they saw.")]
    reason: Annotated[str, doc("Why, in their words.")]
    at: Annotated[str, doc("When, in ISO 8601.")]


class FeedEvent(Shape, frozen=True):
    """One event of any stream."""

    stream: Annotated[str, doc("Its stream, as KIND:ID, such as match:… or player:….")]
    version: Annotated[int, doc("Its place in that stream.")]
    type: Annotated[str, doc("What kind of event it is.")]
    event: Annotated[MatchEvent | None, doc("A match's event, as a spectator sees it.")]
    data: Annotated[dict[str, Any] | None, doc("For other streams, the fields that can hold no secret.")]


_HARMLESS_FIELDS = frozenset(["at", "reason", "player", "referee", "version", "match", "readOnly", "round"])


class Oversight:
    def __init__(self, table: Table, presenter: Presenter, names: Names, log: Log, hub: Hub) -> None:
        self._table = table
        self._presenter = presenter
        self._names = names
        self._log = log
        self._looks: Streams[tuple[SecretsSeen, ...]] = Streams(
            log, hub, "looks", [SecretsSeen], lambda looks, look: (*(looks or ()), look), 50_000
        )

    async def inspect(self, caller: Caller, id: str, at: int | None, reason: str) -> Inspection:
        match = await self._table.visible(id, caller.id)
        if not match.is_referee(caller.id):
            raise forbidden("Only a referee of this match may see its secrets.")
        if at is not None:
            require_version(match, at)
            match = as_of(match, at)
        # Stored first, so that no look goes unrecorded. A repeated key sees only what its first use recorded.
        look = SecretsSeen(caller.id, match.version, reason, now())
        looks = await self._looks.change(id, lambda _: [look], caller.key)
        match = as_of(match, min(match.version, max(each.version for each in looks if each.referee == caller.id)))
        sight = Sight(ALL_SEEING)
        events = await self._presenter.events(match, match.entries[-limits.EVENT_PAGE :], sight)
        return Inspection(await self._presenter.match_in(match, sight), events)

    async def looks(self, caller: Caller, id: str, invite: str | None, first: int, after: str | None) -> Shape:
        await self._table.visible(id, caller.player, invite)
        start = paging.position(after)
        looks = (await self._looks.get(id) or ())[start : start + first + 1]
        players = await self._names.of(look.referee for look in looks)
        seen = (Look(players[look.referee], look.version, look.reason, iso(look.at)) for look in looks)
        return paging.page(Look, list(enumerate(seen, start + 1)), first, after)

    async def feed(self, caller: Caller, first: int, after: str | None) -> Shape:
        caller.require_admin()
        position, found = paging.position(after), list[Notification]()
        while len(found) <= first:
            batch = await self._log.read(self._log.database.recorder.select_notifications, position + 1, first + 1)
            if not batch:
                break
            found += [event for event in batch if not str(event.originator_id).startswith(_NOT_EVENTS)]
            position = batch[-1].id
        items = [(event.id, await self._fed(event)) for event in found[: first + 1]]
        return paging.page(FeedEvent, items, first, after)

    async def _fed(self, stored: Notification) -> FeedEvent:
        stream, version, event, data = str(stored.originator_id), stored.originator_version, None, None
        if not stream.startswith(rows.KIND):
            fields = msgspec.json.decode(stored.state)
            data = {name: value for name, value in fields.items() if name in _HARMLESS_FIELDS}
            return FeedEvent(stream, version, stored.topic, None, data)
        try:
            match = await self._table.get(stream.removeprefix(rows.KIND))
        except Refusal as refusal:
            # A match of a game that is no longer loaded must not block the feed.
            if refusal.code is not Code.NOT_FOUND:
                raise
        else:
            assert match
            if match.version < version:
                # The commit is not in the cache yet. A command waits for the one under way.
                match = await self._table.change(match.terms.id, None, lambda draft: None)
            (event,) = await self._presenter.events(match, [match.entries[version - 1]], sight_of(match, None))
        return FeedEvent(stream, version, stored.topic, event, data)
