"""What a stretch of the log has to tell each player. A notice is built from public fields only."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

import msgspec
from cachetools import LRUCache

from domain.match import events
from domain.match.chain import Entry
from domain.match.state import MatchState
from domain.tournament.events import TablesOpened
from domain.tournament.state import TournamentState
from services.ambient import SYSTEM_CLOCK, iso
from services.store.event_store import EventStore
from services.store.events import LoggedEvent
from services.store.match_codec import envelope_of, match_id_of
from services.tournaments.store import TOURNAMENT_STREAMS, TournamentStore, existing
from services.webhooks.hooks import WebhookEvent

_EVENTS_BACK = 16
_TYPES = {
    WebhookEvent.YOUR_TURN: "match.your_turn",
    WebhookEvent.MATCH_FINISHED: "match.finished",
    WebhookEvent.ROUND_STARTED: "tournament.round_started",
}
_ENDS = {kind.topic for kind in (events.MatchFinished, events.MatchResultSet, events.MatchAborted)}


class Notice(msgspec.Struct, frozen=True):
    event: WebhookEvent
    player: str
    cause: LoggedEvent
    at: int
    data: dict[str, Any]

    @property
    def body(self) -> str:
        data = {"playerId": self.player} | self.data
        return msgspec.json.encode({"type": _TYPES[self.event], "timestamp": iso(self.at), "data": data}).decode()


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
        """The people in a match. They are remembered, so that no node keeps folding a match that has no webhook."""
        if id in self._seated:
            return self._seated[id]
        match = await self._matches.readable(id)
        if match is None:
            return frozenset()
        players = frozenset(seat.player for seat in match.seats if seat and not seat.bot)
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
            version, waiting = await self._last_append(stretch[0])
            for stored in stretch:
                if stored.topic in _ENDS:
                    notices += _ended(match, stored)
                if summary := envelope_of(stored).summary:
                    append = match.entries[version : stored.version]
                    notices += _turns(match, stored, append, waiting, summary.waiting_for)
                    version, waiting = stored.version, summary.waiting_for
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

    async def _last_append(self, before: LoggedEvent) -> tuple[int, tuple[int, ...]]:
        """Where the append before this event ended, and the seats that it left to act."""
        for end in range(before.version - 1, 0, -_EVENTS_BACK):
            start = max(0, end - _EVENTS_BACK)
            for stored in reversed(await self._store.read_stream(before.stream, after=start, limit=end - start)):
                if summary := envelope_of(stored).summary:
                    return stored.version, summary.waiting_for
        return 0, ()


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


def _notice(event: WebhookEvent, match: MatchState, stored: LoggedEvent, seat: int, **more: Any) -> Iterator[Notice]:
    occupant, terms, version = match.seats[seat], match.terms, stored.version
    if occupant and not occupant.bot:
        data = {"matchId": terms.id, "game": terms.game, "tournamentId": terms.tournament, "seat": seat}
        yield Notice(event, occupant.player, stored, match.entries[version - 1].at, data | {"version": version} | more)


def _turns(
    match: MatchState, stored: LoggedEvent, append: Sequence[Entry], before: Sequence[int], after: Sequence[int]
) -> Iterator[Notice]:
    movers = {entry.seat for entry in append}
    for entry in append:
        if isinstance(entry.event, events.MovesUndone):
            movers |= {entry.event.seat} if entry.event.kind is events.UndoKind.FREE else set(after)
    actors = {entry.actor for entry in append}
    for seat in after:
        taken_over = seat in match.taken_over and match.taken_over[seat] <= stored.version
        if (seat not in before or seat in movers) and not taken_over:
            yield from _notice(WebhookEvent.YOUR_TURN, match, stored, seat, causedByYou=match.players[seat] in actors)


def _ended(match: MatchState, stored: LoggedEvent) -> Iterator[Notice]:
    event = match.entries[stored.version - 1].event
    status, standings = "ABORTED", None
    if isinstance(event, events.MatchFinished):
        status = "FINISHED"
        standings = [{"seat": each.seat, "rank": each.rank, "score": each.score} for each in event.result.standings]
    for seat in range(len(match.seats)):
        yield from _notice(WebhookEvent.MATCH_FINISHED, match, stored, seat, status=status, standings=standings)
