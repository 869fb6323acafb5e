"""The decisions that wait for each player, kept once for all of that player's subscriptions."""

import asyncio
from itertools import takewhile

import msgspec

from domain.match.events import MatchResumed
from domain.match.state import MatchState
from services.hub import Hub
from services.matches.lobby import Lobby
from services.matches.repository import MatchRepository
from services.work.gate import Gate


def turns_of(player: str) -> str:
    """The topic that wakes when a decision arises for the player."""
    return f"turns:{player}"


def announce_turns(hub: Hub, before: MatchState, after: MatchState) -> None:
    """Wake the turns of each player for whom the change has brought a new decision, or a call to reveal."""
    for seat in after.waiting_for:
        occupant = after.seats[seat]
        is_new = after.decision(seat) != before.decision(seat) if after.started else not before.waiting_for
        if occupant and not occupant.bot and is_new:
            hub.announce(turns_of(occupant.player))


def waiting_since(match: MatchState, player: str) -> int | None:
    """The version at which the match last called on the player to act, or None if it is not waiting for them.

    A resume counts as a new call, since a move sent during the pause was refused. A call to reveal is 0.
    """
    seat = match.seat_of(player)
    if seat is None or seat not in match.waiting_for or seat in match.taken_over:
        return None
    arose = match.decisions[seat]
    since = (entry.version for entry in reversed(match.entries[arose:]) if isinstance(entry.event, MatchResumed))
    return next(since, arose) if match.rulings else arose


class Turn(msgspec.Struct, frozen=True):
    match_id: str
    since: int
    number: int
    """Counts a player's turns from 1, in the order in which this node found them."""


class PlayerTurns:
    """Only the matches that have changed are loaded, and only once, however many subscriptions the player has."""

    def __init__(self, player: str, matches: MatchRepository, lobby: Lobby, hub: Hub, gate: Gate) -> None:
        self._player = player
        self._matches = matches
        self._lobby = lobby
        self._hub = hub
        self._gate = gate
        self._lock = asyncio.Lock()
        self._wakes: int | None = None
        self._versions: dict[str, int] = {}
        self._turns: dict[str, Turn] = {}
        self._count = 0

    async def after(self, number: int, *, fresh: bool) -> list[Turn]:
        """The waiting turns with a higher number, in order. Unless `fresh`, the store is asked only after a wake.

        The caller must be watching `turns_of(player)`.
        """
        async with self._lock:
            wakes = self._hub.wakes(turns_of(self._player))
            if fresh or wakes != self._wakes:
                await self._refresh()
                self._wakes = wakes
        newest_first = takewhile(lambda turn: turn.number > number, reversed(self._turns.values()))
        return list(newest_first)[::-1]

    async def _refresh(self) -> None:
        versions = await self._lobby.awaiting(self._player)
        for id in self._turns.keys() - versions.keys():
            del self._turns[id]
        for id, version in versions.items():
            if self._versions.get(id) != version:
                await self._gate.pause(self._player)
                match = await self._matches.readable(id, version=version)
                self._note(id, waiting_since(match, self._player) if match else None)
        self._versions = versions

    def _note(self, id: str, since: int | None) -> None:
        known = self._turns.get(id)
        if known and known.since == since:
            return
        self._turns.pop(id, None)
        if since is not None:
            self._count += 1
            self._turns[id] = Turn(match_id=id, since=since, number=self._count)
