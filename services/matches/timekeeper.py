"""Acts for the server when a match is due: plays bots, fires time-outs and releases shared deals.

The node that stored a change sets a timer. Every node also sweeps the lobby's projection for what is overdue,
which covers crashes. Two nodes may try the same thing: the stream's version lets only one succeed.
"""

import asyncio
import logging
from contextlib import suppress
from random import Random

from domain.game import Viewer
from domain.match import moves
from domain.match.draft import Draft
from domain.match.state import MatchState
from domain.match.terms import Bot
from domain.refusal import Code, Refusal
from services.ambient import now
from services.background import Background
from services.matches.lobby import Lobby
from services.matches.table import Table
from services.matches.uptime import Outage, Uptime

logger = logging.getLogger("kifu")

_SWEEP_SECONDS = 0.5
_LEFT_TO_ITS_NODE = 1000
_TIMER_HORIZON = 600_000
_MATCHES_AT_ONCE = 16
_SWEEP_SIZE = 1000
_EVER = 2**62


class Timekeeper:
    def __init__(self, table: Table, lobby: Lobby, uptime: Uptime, background: Background, most_events: int) -> None:
        self._table = table
        self._lobby = lobby
        self._uptime = uptime
        self._background = background
        self._most_events = most_events
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._attending: set[str] = set()
        self._beyond_help: set[str] = set()
        """Matches at the limit of events, or of a game that this node does not load. They stay due for ever."""
        self._room = asyncio.Semaphore(_MATCHES_AT_ONCE)
        self._credited: Outage | None = None
        self._random = Random()

    def start(self) -> None:
        self._table.listeners.append(self._set_timer)
        self._background.every(_SWEEP_SECONDS, self._sweep)

    def stop(self) -> None:
        self._table.listeners.remove(self._set_timer)
        for timer in self._timers.values():
            timer.cancel()

    def _set_timer(self, match: MatchState) -> None:
        id, due = match.terms.id, match.due
        if timer := self._timers.pop(id, None):
            timer.cancel()
        if due is not None and due - now() < _TIMER_HORIZON:
            self._timers[id] = asyncio.get_running_loop().call_later(max(0, due - now()) / 1000, self._ring, id)

    def _ring(self, id: str) -> None:
        if timer := self._timers.pop(id, None):
            timer.cancel()
        if id not in self._attending:
            self._attending.add(id)
            self._background.start(self._attend(id))

    async def _sweep(self) -> None:
        if not await self._lobby.due(_EVER, 1):
            return
        outages = await self._uptime.beat()
        if outages and outages[-1] != self._credited:
            self._credited = outages[-1]
            self._background.start(self._show_new_deadlines())
        for id, _ in await self._lobby.due(now() - _LEFT_TO_ITS_NODE, _SWEEP_SIZE + len(self._beyond_help)):
            if id not in self._beyond_help:
                self._ring(id)

    async def _show_new_deadlines(self) -> None:
        """Any command credits outages first. This one does nothing else, so that clients see it at once."""
        for id, _ in await self._lobby.due(_EVER, 100_000):
            with suppress(Refusal):
                await self._table.change(id, None, lambda draft: None)

    async def _attend(self, id: str) -> None:
        match = None
        try:
            async with self._room:
                match = await self._act(id)
        except Refusal as refusal:
            if refusal.code is not Code.NOT_FOUND:
                raise
            self._beyond_help.add(id)
        finally:
            self._attending.discard(id)
        if match:
            self._set_timer(match)

    async def _act(self, id: str) -> MatchState | None:
        match = await self._table.get(id)
        if match is None or match.due is None or match.due > now():
            return match
        if match.version >= self._most_events:
            self._beyond_help.add(id)
            return None
        if any(deadline <= now() for seat in match.waiting_for if (deadline := match.deadline(seat))):
            # If the store has only just stalled, this waits for it, and the time is given back first.
            await self._uptime.beat()
        chosen = {seat: await self._bot_move(match, seat) for seat in match.waiting_for if match.bot_at(seat)}
        decisions = {seat: match.decision(seat) for seat in chosen}

        def command(draft: Draft) -> None:
            current = draft.match
            moves.time_out_overdue(draft)
            for seat, move in chosen.items():
                # A rival who resigned while the bot thought may have changed its choices. It then thinks again.
                if (current.decision(seat), current.resigned) == (decisions[seat], match.resigned):
                    moves.play(draft, seat, move)
            if current.terms.release_at is not None and current.terms.release_at <= draft.now:
                moves.release_secrets(draft)

        await self._table.change(id, None, command)
        return await self._table.get(id)

    async def _bot_move(self, match: MatchState, seat: int) -> str:
        game = match.game
        legal = game.legal_moves(match.play, seat)
        if match.bot_at(seat) is Bot.RANDOM or len(legal) == 1:
            return self._random.choice(legal).notation
        view, random = game.view(match.play, Viewer(seat)), Random(self._random.getrandbits(64))
        try:
            move = await self._background.compute(game.strong_move, view, seat, legal, random)
            if any(move == each.notation for each in legal):
                return move
            logger.error("The bot of %s chose a move that is not listed", game.id)
        except Exception:
            logger.exception("The bot of %s failed", game.id)
        return game.default_move(match.play, seat)
