"""The notices in a stretch of the log, for webhooks. They get every turn, where a player's list keeps the newest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Protocol

from cachetools import LRUCache

from domain.match.events import MatchEvent
from domain.match.state import MatchState
from domain.tournament.events import TablesOpened
from domain.tournament.state import TournamentState
from services.ambient import SYSTEM_CLOCK
from services.notices.news import MatchNews, Notice
from services.store.event_store import EventStore
from services.store.events import LoggedEvent, StreamEvent
from services.store.match_codec import envelope_of, match_id_of
from services.tournaments.store import TOURNAMENT_STREAMS, TournamentStore, existing
from services.webhooks.hooks import WebhookEvent

_EVENTS_BACK = 16


def by_match(stretch: Sequence[LoggedEvent]) -> dict[str, list[LoggedEvent]]:
    grouped = defaultdict(list)
    for event in stretch:
        if id := match_id_of(event):
            grouped[id].append(event)
    return grouped


class Matches(Protocol):
    async def readable(self, id: str, *, version: int | None = None) -> MatchState | None: ...


class News:
    """A stream that cannot be read has no news, and holds up no other's."""

    def __init__(self, log: EventStore, table: Matches, tournaments: TournamentStore) -> None:
        self._store = log
        self._matches = table
        self._tournaments = tournaments
        self._seated: LRUCache[str, frozenset[str]] = LRUCache(50_000)

    async def players(self, id: str) -> frozenset[str]:
        """All who were invited to a match or sit in it. They are remembered, so that no node keeps folding it."""
        if id in self._seated:
            return self._seated[id]
        match = await self._matches.readable(id)
        if match is None:
            return frozenset()
        players = frozenset([*match.terms.invited, *(seat.player for seat in match.seats if seat and not seat.bot)])
        if match.started:
            self._seated[id] = players
        return players

    async def of_match(self, id: str, stretch: Sequence[LoggedEvent]) -> list[Notice]:
        """The notices for some events of one match, which follow each other."""
        match = await self._matches.readable(id, version=stretch[-1].version)
        if match is None:
            return []
        notices: list[Notice] = []
        with self._store.set_aside.going_on_without(stretch[0].stream, "telling webhooks"):
            news = await self._news_before(match, stretch[0])
            for stored in stretch:
                notices += news.read(stored)
        return notices

    async def of_rounds(self, stretch: Sequence[LoggedEvent], now: int | None = None) -> list[Notice]:
        """A round is told once its tables exist, so that a receiver can read its match at once."""
        notices: list[Notice] = []
        for stored in stretch:
            if stored.topic == TablesOpened.topic and (id := TOURNAMENT_STREAMS.id_of(stored)):
                with self._store.set_aside.going_on_without(stored.stream, "telling webhooks"):
                    state = (await self._tournaments.cache.at_least(stored.stream, stored.version)).state
                    notices += _round_started(existing(state, id), stored, now or SYSTEM_CLOCK.now())
        return notices

    async def _news_before(self, match: MatchState, first: LoggedEvent) -> MatchNews:
        """It has taken in every event before this one. Only those since the last whole append come from the store."""
        recent = await self._since_last_append(first)
        news = MatchNews()
        for entry in islice(match.entries, first.version - 1 - len(recent)):
            if isinstance(entry.event, MatchEvent):
                news.apply(entry.event, entry.version)
        for stored in recent:
            news.read(LoggedEvent(stored.stream, stored.version, stored.topic, stored.data, first.cursor))
        return news

    async def _since_last_append(self, before: LoggedEvent) -> list[StreamEvent]:
        """The events before this one, from the last that ended an append, or else from the match's first."""
        found: list[StreamEvent] = []
        for end in range(before.version - 1, 0, -_EVENTS_BACK):
            start = max(0, end - _EVENTS_BACK)
            for stored in reversed(await self._store.read_stream(before.stream, after=start, limit=end - start)):
                found.append(stored)
                if envelope_of(stored).summary:
                    return found[::-1]
        return found[::-1]


def _round_started(state: TournamentState, stored: LoggedEvent, now: int) -> Iterator[Notice]:
    opened = TOURNAMENT_STREAMS.codec.decode(stored)
    assert isinstance(opened, TablesOpened)
    seating = state.rounds[opened.number - 1].seating
    places: dict[str, str | None] = dict.fromkeys((state.terms.organiser, *seating.byes))
    for table, players in enumerate(seating.tables):
        places |= dict.fromkeys(players, state.match_id(opened.number, table))
    for player, match in places.items():
        data = {"tournamentId": state.terms.id, "game": state.terms.game, "round": opened.number, "matchId": match}
        yield Notice(WebhookEvent.ROUND_STARTED, player, stored, now, data)
