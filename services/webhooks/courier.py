"""Empties the outbox. Each webhook has a task of its own, so a slow receiver keeps only its own messages waiting."""

import asyncio
import random
import time

from cachetools import TTLCache

from services.ambient import Clock
from services.players.players import Players
from services.settings import Settings
from services.webhooks.collector import Collector
from services.webhooks.outbox import Message, Outbox
from services.webhooks.sender import Sender
from services.webhooks.webhooks import Webhooks
from services.work.background import Background
from services.work.fair_queue import current_owner

BACK_OFF = (1, 3, 12, 60, 360, 1440, 3600, 7200, 14400, 17280)
"""The wait after each failure, in units of --webhook-retry. A message is dropped after one attempt more."""

_TICK_SECONDS = 0.1
_IDLE_SECONDS = 1
_AT_ONCE = 512
_SLOW_SECONDS = 1
_TURN_SECONDS = 5


class Courier:
    def __init__(
        self,
        settings: Settings,
        webhooks: Webhooks,
        players: Players,
        collector: Collector,
        outbox: Outbox,
        sender: Sender,
        background: Background,
        clock: Clock,
    ) -> None:
        self._now = clock.now
        self._settings = settings
        self._webhooks = webhooks
        self._players = players
        self._collector = collector
        self._outbox = outbox
        self._sender = sender
        self._background = background
        self._serving: set[str] = set()
        self._slow: TTLCache[str, bool] = TTLCache(100_000, 3600)
        self._idle_until = 0.0

    def start(self) -> None:
        # Two loops, so that messages which wait go out even while the collector is held up.
        self._background.every(_TICK_SECONDS, self._collect)
        self._background.every(_TICK_SECONDS, self._tick)

    async def _collect(self) -> None:
        current_owner.set("webhooks")
        if not await self._collector.collect():
            self._idle_until = time.monotonic() + _IDLE_SECONDS
            await asyncio.sleep(_IDLE_SECONDS - _TICK_SECONDS)

    async def _tick(self) -> None:
        if time.monotonic() < self._idle_until:
            return
        for id in await self._outbox.due(self._now()):
            # Receivers that were slow last time share half of the room, however many they are.
            room = _AT_ONCE // 2 if id in self._slow else _AT_ONCE
            if id not in self._serving and len(self._serving) < room:
                self._serving.add(id)
                self._background.start(self._serve(id))

    async def _serve(self, id: str) -> None:
        lease, until = int(1500 * self._settings.webhook_timeout), time.monotonic() + _TURN_SECONDS
        try:
            while time.monotonic() < until and (
                message := await self._outbox.claim(id, self._now(), self._now() + lease)
            ):
                started = time.monotonic()
                await self._deliver(message)
                if time.monotonic() - started > _SLOW_SECONDS:
                    self._slow[id] = True
                    return
                self._slow.pop(id, None)
        finally:
            self._serving.discard(id)

    async def _deliver(self, message: Message) -> None:
        url = await self._webhooks.url(message.player, message.webhook)
        secret = await self._webhooks.secret_of(message.player, message.webhook)
        account = await self._players.accounts.get(message.player)
        if url is None or secret is None or account is None or not account.can_play:
            return await self._outbox.clear(message.webhook)
        failure = await self._sender.send(url, secret, message.id, message.body)
        if failure and failure.gone:
            return await self._webhooks.retire(message.player, message.webhook)
        if failure is None or message.attempts > len(BACK_OFF):
            return await self._outbox.remove(message.id)
        wait = 1000 * self._settings.webhook_retry * BACK_OFF[message.attempts - 1] * random.uniform(1, 1.1)
        return await self._outbox.postpone(message.id, self._now() + int(wait), failure.reason)
