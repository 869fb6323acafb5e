"""Wakes this node's subscribers. A wake carries no data: each subscriber reads its stream again."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Self, TypeVar

from domain.refusal import Code, Refusal
from services.store.events import NO_TIP, Tip

T = TypeVar("T")

# A larger crowd is woken over several passes of the event loop, so that moves get their turn between them.
_WAKES_AT_ONCE = 100
_RETRY_SECONDS = 0.5

LOCAL = "local:"
"""A topic that starts with it is woken only by this node's own code: no relay follows it, and no poll wakes it."""


class Relay:
    """The seam to other nodes. A lone node has none to tell."""

    def publish(self, topic: str, version: int) -> None:
        """Tell the nodes that follow a topic."""

    def interest_changed(self, topic: str) -> None:
        """The topic has its first watcher here, or has lost its last."""


class Watch:
    """One flag for each subscriber, so one that stops reading holds nothing up and piles nothing up.

    It hears of its topics only inside a `with` block.
    """

    __slots__ = ("_alarm", "_alarm_seconds", "_hub", "_topics", "_waiter", "_woken")

    def __init__(self, hub: "Hub", topics: tuple[str, ...], alarm_seconds: float | None) -> None:
        self._hub = hub
        self._topics = topics
        self._alarm_seconds = alarm_seconds
        self._alarm: asyncio.TimerHandle | None = None
        self._woken = False
        self._waiter: asyncio.Future[None] | None = None

    def __enter__(self) -> Self:
        for topic in self._topics:
            self._hub._add(topic, self)
        if self._alarm_seconds is not None:
            self._alarm = asyncio.get_running_loop().call_later(self._alarm_seconds, self.wake)
        return self

    def __exit__(self, *exception: object) -> None:
        if self._alarm:
            self._alarm.cancel()
        for topic in set(self._topics):
            self._hub._remove(topic, self)

    def wake(self) -> None:
        self._woken = True
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def wait(self) -> None:
        if not self._woken and not self._hub.closed:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        self._woken = False
        if self._hub.closed:
            raise Refusal(
                Code.UNAVAILABLE,
                "This node is stopping. Reconnect, and resume from your last version.",
                key="node-stopping",
            )


class Hub:
    """A topic is a stream's name, or any other name that is announced with version 0."""

    def __init__(self) -> None:
        self.relay = Relay()
        self.closed = False
        self.watchers: dict[str, set[Watch]] = {}
        self._local_watchers: dict[str, set[Watch]] = {}
        self._heads: dict[str, int] = {}
        self._shown: dict[str, Tip] = {}
        self._wakes: dict[str, int] = {}
        self._crowd: OrderedDict[Watch, None] = OrderedDict()
        self._rewind_listeners: list[Callable[[str], None]] = []

    def head(self, topic: str) -> int:
        """The newest version heard of, while the topic is watched."""
        return self._heads.get(topic, 0)

    def is_watched(self, topic: str) -> bool:
        return topic in self.watchers or topic in self._local_watchers

    def wakes(self, topic: str) -> int:
        """How often the topic has been woken, while it is watched."""
        return self._wakes.get(topic, 0)

    def shown(self, topic: str) -> Tip:
        """The last event that a subscriber was given, while the topic is watched."""
        return self._shown.get(topic, NO_TIP)

    def note_shown(self, topic: str, tip: Tip) -> None:
        if topic in self.watchers:
            self._shown[topic] = tip

    def announce(self, topic: str, version: int = 0) -> None:
        """Wake the topic's watchers on every node."""
        self.wake(topic, version)
        self.relay.publish(topic, version)

    def wake(self, topic: str, version: int = 0) -> None:
        """Wake the topic's watchers on this node, unless they have heard of the version."""
        watchers = self.watchers.get(topic) or self._local_watchers.get(topic)
        if not watchers or 0 < version <= self.head(topic):
            return
        self._wakes[topic] = self.wakes(topic) + 1
        if version:
            self._heads[topic] = version
        if len(watchers) <= _WAKES_AT_ONCE:
            for watch in watchers:
                watch.wake()
            return
        if not self._crowd:
            asyncio.get_running_loop().call_soon(self._wake_some_of_the_crowd)
        self._crowd.update(dict.fromkeys(watchers))

    def on_rewind(self, listener: Callable[[str], None]) -> None:
        self._rewind_listeners.append(listener)

    def rewind(self, stream: str) -> None:
        """The store has lost events of the stream that this node knew. Caches drop it, and its watchers look again."""
        for listener in self._rewind_listeners:
            listener(stream)
        self._heads.pop(stream, None)
        self._shown.pop(stream, None)
        self.wake(stream)

    def watch(self, *topics: str, alarm_seconds: float | None = None) -> Watch:
        """Use it in a `with` block. With `alarm_seconds`, it also wakes once after that long."""
        return Watch(self, topics, alarm_seconds)

    async def retry_while_unavailable(self, read: Callable[[], Awaitable[T]]) -> T:
        """A subscriber sits out an outage of the store, where a request is refused."""
        while True:
            try:
                return await read()
            except Refusal as refusal:
                if refusal.code is not Code.UNAVAILABLE or self.closed:
                    raise
            await asyncio.sleep(_RETRY_SECONDS)

    patiently = retry_while_unavailable
    """The name that a release offered."""

    def close(self) -> None:
        self.closed = True
        for topic in (*self.watchers, *self._local_watchers):
            self.wake(topic)

    def _add(self, topic: str, watch: Watch) -> None:
        watchers = self._local_watchers if topic.startswith(LOCAL) else self.watchers
        if topic not in watchers:
            watchers[topic] = set()
            if watchers is self.watchers:
                self.relay.interest_changed(topic)
        watchers[topic].add(watch)

    def _remove(self, topic: str, watch: Watch) -> None:
        watchers = self._local_watchers if topic.startswith(LOCAL) else self.watchers
        watchers[topic].discard(watch)
        if watchers[topic]:
            return
        del watchers[topic]
        self._heads.pop(topic, None)
        self._shown.pop(topic, None)
        self._wakes.pop(topic, None)
        if watchers is self.watchers:
            self.relay.interest_changed(topic)

    def _wake_some_of_the_crowd(self) -> None:
        for _ in range(min(_WAKES_AT_ONCE, len(self._crowd))):
            self._crowd.popitem(last=False)[0].wake()
        if self._crowd:
            asyncio.get_running_loop().call_soon(self._wake_some_of_the_crowd)
