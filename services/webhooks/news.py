"""What a stretch of the log has to tell each player. A notice is built from public fields only."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from cachetools import LRUCache
from eventsourcing.persistence import Notification

from domain.match import events
from domain.match.chain import Entry
from domain.match.state import MatchState
from domain.refusal import Code, Refusal
from domain.tournament.events import TablesOpened
from services.ambient import iso, now
from services.matches import rows
from services.matches.table import Table
from services.store.log import Log
from services.tournaments import store
from services.webhooks.hooks import WebhookEvent

_TYPES = {
    WebhookEvent.YOUR_TURN: "match.your_turn",
    WebhookEvent.MATCH_FINISHED: "match.finished",
    WebhookEvent.ROUND_STARTED: "tournament.round_started",
}
_ENDS = {kind.topic for kind in (events.MatchFinished, events.MatchResultSet, events.MatchAborted)}


class Notice(msgspec.Struct, frozen=True):
    event: WebhookEvent
    player: str
    cause: Notification
    at: int
    data: dict[str, Any]

    @property
    def body(self) -> str:
        data = {"playerId": self.player} | self.data
        return msgspec.json.encode({"type": _TYPES[self.event], "timestamp": iso(self.at), "data": data}).decode()


def by_match(stretch: Sequence[Notification]) -> dict[str, list[Notification]]:
    grouped = defaultdict(list)
    for event in stretch:
        if (stream := str(event.originator_id)).startswith(rows.KIND):
            grouped[stream.removeprefix(rows.KIND)].append(event)
    return grouped


class News:
    def __init__(self, log: Log, table: Table, tournaments: store.TournamentStore) -> None:
        self._log = log
        self._table = table
        self._tournaments = tournaments
        self._seated: LRUCache[str, frozenset[str]] = LRUCache(50_000)

    async def players(self, id: str) -> frozenset[str]:
        """Remembered from the start, so that no node keeps folding a match in which nobody has a webhook."""
        if id in self._seated:
            return self._seated[id]
        try:
            match = await self._table.get(id)
        except Refusal as refusal:
            # A match of a game that is no longer loaded must not block the others.
            if refusal.code is not Code.NOT_FOUND:
                raise
            return frozenset()
        assert match
        players = frozenset(seat.player for seat in match.seats if seat and not seat.bot)
        if match.started:
            self._seated[id] = players
        return players

    async def of_match(self, id: str, stretch: Sequence[Notification]) -> list[Notice]:
        match = await self._table.get(id)
        assert match
        version, waiting = await self._last_append(stretch[0])
        notices: list[Notice] = []
        for stored in stretch:
            if stored.topic in _ENDS:
                notices += _ended(match, stored)
            if summary := rows.read_entry(stored.state).summary:
                append = match.entries[version : stored.originator_version]
                notices += _turns(match, stored, append, waiting, summary.waiting_for)
                version, waiting = stored.originator_version, summary.waiting_for
        return notices

    async def of_rounds(self, stretch: Sequence[Notification]) -> list[Notice]:
        """A round is told once its tables exist, so that a receiver can read its match at once."""
        notices = []
        for stored in stretch:
            stream = str(stored.originator_id)
            if stored.topic != TablesOpened.topic or not stream.startswith(store.KIND):
                continue
            state = await self._tournaments.get(stream.removeprefix(store.KIND))
            number = msgspec.json.decode(stored.state, type=TablesOpened).number
            seating = state.rounds[number - 1].seating
            places: dict[str, str | None] = dict.fromkeys((state.terms.organiser, *seating.byes))
            for table, players in enumerate(seating.tables):
                places |= dict.fromkeys(players, state.match_id(number, table))
            for player, match in places.items():
                data = {"tournamentId": state.terms.id, "game": state.terms.game, "round": number, "matchId": match}
                notices.append(Notice(WebhookEvent.ROUND_STARTED, player, stored, now(), data))
        return notices

    async def _last_append(self, before: Notification) -> tuple[int, tuple[int, ...]]:
        """Where the append before this event ended, and the seats that it left to act."""
        statement = "SELECT state FROM stored_events WHERE originator_id = ? AND originator_version = ?"
        for version in range(before.originator_version - 1, 0, -1):
            (row,) = await self._log.rows(statement, before.originator_id, version)
            if summary := rows.read_entry(row["state"]).summary:
                return version, summary.waiting_for
        return 0, ()


def _notice(event: WebhookEvent, match: MatchState, stored: Notification, seat: int, **more: Any) -> Iterator[Notice]:
    occupant, terms, version = match.seats[seat], match.terms, stored.originator_version
    if occupant and not occupant.bot:
        data = {"matchId": terms.id, "game": terms.game, "tournamentId": terms.tournament, "seat": seat}
        yield Notice(event, occupant.player, stored, match.entries[version - 1].at, data | {"version": version} | more)


def _turns(
    match: MatchState, stored: Notification, append: Sequence[Entry], before: Sequence[int], after: Sequence[int]
) -> Iterator[Notice]:
    movers = {entry.seat for entry in append}
    for entry in append:
        if isinstance(entry.event, events.MovesUndone):
            movers |= {entry.event.seat} if entry.event.kind is events.UndoKind.FREE else set(after)
    actors = {entry.actor for entry in append}
    for seat in after:
        taken_over = seat in match.taken_over and match.taken_over[seat] <= stored.originator_version
        if (seat not in before or seat in movers) and not taken_over:
            yield from _notice(WebhookEvent.YOUR_TURN, match, stored, seat, causedByYou=match.players[seat] in actors)


def _ended(match: MatchState, stored: Notification) -> Iterator[Notice]:
    event = match.entries[stored.originator_version - 1].event
    status, standings = "ABORTED", None
    if isinstance(event, events.MatchFinished):
        status = "FINISHED"
        standings = [{"seat": each.seat, "rank": each.rank, "score": each.score} for each in event.result.standings]
    for seat in range(len(match.seats)):
        yield from _notice(WebhookEvent.MATCH_FINISHED, match, stored, seat, status=status, standings=standings)
