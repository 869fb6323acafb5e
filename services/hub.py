"""Wakes this node's subscribers. A wake carries no data: each subscriber reads the log from its own cursor."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from domain.refusal import Code, Refusal

T = TypeVar("T")


class Relay:
    """The seam to other nodes. A lone node has none to tell."""

    def publish(self, topic: str, version: int) -> None:
        """Tell the nodes that follow a topic."""

    def interest_changed(self, topic: str) -> None:
        """The topic has its first watcher here, or has lost its last."""


class Watch:
    """One flag for each subscriber, so one that stops reading holds nothing up and piles nothing up."""

    __slots__ = ("_hub", "_waiter", "_woken")

    def __init__(self, hub: "Hub") -> None:
        self._hub = hub
        self._woken = False
        self._waiter: asyncio.Future[None] | None = None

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
            raise Refusal(Code.UNAVAILABLE, "This node is stopping. Reconnect, and resume from your last version.")


class Hub:
    """A topic is a stream's name, or any other name that is announced with version 0."""

    def __init__(self) -> None:
        self.relay = Relay()
        self.closed = False
        self.watchers: dict[str, set[Watch]] = {}
        self._heads: dict[str, int] = {}

    def head(self, topic: str) -> int:
        """The newest version heard of, while the topic is watched."""
        return self._heads.get(topic, 0)

    def announce(self, topic: str, version: int = 0) -> None:
        self.wake(topic, version)
        self.relay.publish(topic, version)

    def wake(self, topic: str, version: int = 0) -> None:
        watchers = self.watchers.get(topic)
        if not watchers or 0 < version <= self.head(topic):
            return
        if version:
            self._heads[topic] = version
        for watch in watchers:
            watch.wake()

    @contextmanager
    def watch(self, *topics: str) -> Iterator[Watch]:
        watch = Watch(self)
        for topic in topics:
            if topic not in self.watchers:
                self.watchers[topic] = set()
                self.relay.interest_changed(topic)
            self.watchers[topic].add(watch)
        try:
            yield watch
        finally:
            for topic in set(topics):
                self.watchers[topic].discard(watch)
                if not self.watchers[topic]:
                    del self.watchers[topic]
                    self._heads.pop(topic, None)
                    self.relay.interest_changed(topic)

    async def patiently(self, read: Callable[[], Awaitable[T]]) -> T:
        """A subscriber sits out an outage of the store, where a request is refused."""
        while True:
            try:
                return await read()
            except Refusal as refusal:
                if refusal.code is not Code.UNAVAILABLE or self.closed:
                    raise
            await asyncio.sleep(0.5)

    def close(self) -> None:
        self.closed = True
        for topic in self.watchers:
            self.wake(topic)
