"""Wakes other nodes through Redis. A message says only which stream has which version, and may be lost."""

import asyncio
import logging
from contextlib import suppress

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from services.hub import Hub, Relay
from services.settings import CannotStart
from services.store.event_store import EventStore
from services.subscriptions.polling import wake_from_log
from services.work.background import Background

logger = logging.getLogger("kifu")

_TROUBLE = (RedisError, OSError)
_PING_SECONDS = 5
_UNREADABLE = "Cannot read the Redis URL. Write redis://HOST:PORT."


def connect(url: str) -> Redis:
    # No retries inside the client: a silent reconnect would hide that messages were lost.
    # Even with no retries, a PubSub reconnects after a supported error, while the other task still uses its socket.
    retry = Retry(NoBackoff(), 0, supported_errors=())
    try:
        return Redis.from_url(url, socket_timeout=2, socket_connect_timeout=2, retry=retry)
    except ValueError:
        raise CannotStart(_UNREADABLE) from None


async def check_reachable(url: str) -> None:
    async with connect(url) as redis:
        try:
            # Not a ping, which a user with no right to channels would pass.
            await redis.publish("kifu:", 0)
        except TypeError:
            raise CannotStart(_UNREADABLE) from None
        except _TROUBLE as error:
            raise CannotStart(f"Cannot use Redis ({str(error).rstrip('.')}). Start it, or correct --redis.") from None


class RedisRelay(Relay):
    def __init__(self, url: str, prefix: str, hub: Hub, log: EventStore, background: Background) -> None:
        self.redis = connect(url)
        self._prefix = prefix
        self._hub = hub
        self._log = log
        self._background = background
        self._outgoing: dict[str, int] = {}
        self._to_publish = asyncio.Event()
        self._changed: set[str] = set()
        self._to_follow = asyncio.Event()
        self._confirmed: list[str] = []

    def start(self) -> None:
        self._background.every(0.5, self._keep_publishing)
        self._background.every(0.5, self._keep_listening)

    def publish(self, topic: str, version: int) -> None:
        self._outgoing[topic] = max(version, self._outgoing.get(topic, 0))
        self._to_publish.set()

    def interest_changed(self, topic: str) -> None:
        self._changed.add(topic)
        self._to_follow.set()

    async def _keep_publishing(self) -> None:
        with suppress(*_TROUBLE):
            while await self._to_publish.wait():
                self._to_publish.clear()
                outgoing, self._outgoing = self._outgoing, {}
                pipeline = self.redis.pipeline(transaction=False)
                for topic, version in outgoing.items():
                    pipeline.publish(self._prefix + topic, version)
                await pipeline.execute()

    async def _keep_listening(self) -> None:
        self._changed = set(self._hub.watchers)
        connected = False
        try:
            async with self.redis.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
                await pubsub.subscribe(self._prefix)
                connected = True
                tasks.create_task(self._follow(pubsub))
                await self._listen(pubsub)
        except* _TROUBLE:
            if connected:
                logger.warning("Redis is lost. Subscribers catch up from the log until it is back.")

    async def _follow(self, pubsub: PubSub) -> None:
        # Python 3.11's wait_for, here and inside the client, can swallow a cancellation.
        while (task := asyncio.current_task()) and not task.cancelling():
            self._to_follow.clear()
            changed, self._changed = self._changed, set()
            wanted = {topic for topic in changed if topic in self._hub.watchers}
            if wanted:
                await pubsub.subscribe(*(self._prefix + topic for topic in wanted))
            if changed - wanted:
                await pubsub.unsubscribe(*(self._prefix + topic for topic in changed - wanted))
            try:
                await asyncio.wait_for(self._to_follow.wait(), _PING_SECONDS)
            except TimeoutError:
                await pubsub.ping()

    async def _listen(self, pubsub: PubSub) -> None:
        while message := await pubsub.get_message(timeout=3 * _PING_SECONDS):
            if message["type"] not in ("message", "subscribe"):
                continue
            topic = message["channel"].decode().removeprefix(self._prefix)
            if message["type"] == "message":
                self._hub.wake(topic, int(message["data"]))
                continue
            # Whatever was stored before Redis confirmed the subscription had no message.
            self._confirmed.append(topic)
            if len(self._confirmed) == 1:
                self._background.start(self._catch_up_confirmed())
        raise ConnectionError("Redis does not answer.")

    async def _catch_up_confirmed(self) -> None:
        topics, self._confirmed = self._confirmed, []
        await wake_from_log(self._hub, self._log, topics)
