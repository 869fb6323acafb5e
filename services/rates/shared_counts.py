"""One rate's counts for all nodes, in Redis or a Redis Cluster."""

import asyncio
import logging
import time
from collections.abc import Sequence
from typing import Any

import msgspec
from redis import RedisError
from redis.asyncio import Redis, RedisCluster, SSLConnection
from redis.exceptions import AskError, RedisClusterException

from services.work.batcher import Batcher

logger = logging.getLogger("kifu")

_TROUBLE = (RedisError, RedisClusterException, OSError)
_BETWEEN_PROBES = 1
_CONNECTION_OPTIONS = ("host", "port", "username", "password", "socket_timeout", "socket_connect_timeout", "retry")

# A script, so that the check and the count are one step. It touches one key, which a cluster requires.
_ADD = """
local admitted, wanted, most, seconds = unpack(ARGV)
redis.call('SET', KEYS[1], 0, 'EX', seconds, 'NX')
local total = redis.call('INCRBY', KEYS[1], admitted)
local granted = 0
if total + tonumber(wanted) <= tonumber(most) then
    granted = 1
    total = redis.call('INCRBY', KEYS[1], wanted)
end
return {granted, total, redis.call('PTTL', KEYS[1])}
"""


class Count(msgspec.Struct, frozen=True):
    """A caller's window, after an addition."""

    granted: bool
    total: int
    seconds_left: float


class _Addition(msgspec.Struct, frozen=True):
    caller: str
    admitted: int
    wanted: int


class SharedCounts:
    def __init__(self, redis: Redis, *, what: str, prefix: str, most: int, seconds: int) -> None:
        self._redis = redis
        self._cluster: RedisCluster | None = None
        self._what = what
        self._prefix = f"{prefix}{what}:"
        self._most = most
        self._seconds = seconds
        self._batcher: Batcher[_Addition, Count | None] = Batcher(self._add_batch)
        self._probe: asyncio.Task[None] | None = None
        self._failed_at: float | None = None

    def add(self, caller: str, *, admitted: int, wanted: int) -> asyncio.Future[Count | None]:
        """Count `admitted` whatever the total, and `wanted` only if it fits. The answer is None while Redis fails."""
        return self._batcher.ask(_Addition(caller, admitted=admitted, wanted=wanted))

    async def aclose(self) -> None:
        if self._probe:
            self._probe.cancel()
        if self._cluster is not None:
            await self._cluster.aclose()

    async def _add_batch(self, additions: list[_Addition]) -> Sequence[Count | None]:
        if self._failed_at is None:
            try:
                return await self._send(additions)
            except _TROUBLE as error:
                self._failed_at = time.monotonic()
                # The error's message may quote a key, which holds a caller's address.
                cause = type(error).__name__
                logger.warning("Redis cannot count %s (%s). Each node counts alone until it can.", self._what, cause)
        elif self._probe is None and time.monotonic() > self._failed_at + _BETWEEN_PROBES:
            # Aside, so that no request waits for a Redis that hangs.
            self._probe = asyncio.create_task(self._try_again(additions[0].caller))
        return [None] * len(additions)

    async def _try_again(self, caller: str) -> None:
        """Add nothing, for real: a Redis that answers a ping may still refuse to count."""
        try:
            await self._send([_Addition(caller, admitted=0, wanted=0)])
        except _TROUBLE:
            self._failed_at = time.monotonic()
        else:
            self._failed_at = None
            logger.warning("Redis counts %s again.", self._what)
        finally:
            self._probe = None

    async def _send(self, additions: list[_Addition]) -> list[Count]:
        replies = await self._run_script(additions)
        # A node of a cluster redirects the keys that it does not hold. MOVED is a kind of AskError.
        redirected = [index for index, reply in enumerate(replies) if isinstance(reply, AskError)]
        if redirected and self._cluster is None:
            self._cluster = _cluster_of(self._redis)
            repeated = await self._run_script([additions[index] for index in redirected])
            for index, reply in zip(redirected, repeated, strict=True):
                replies[index] = reply
        return [_read_count(reply) for reply in replies]

    async def _run_script(self, additions: list[_Addition]) -> list[Any]:
        """Each addition's reply, or its error."""
        client = self._redis if self._cluster is None else self._cluster
        pipeline = client.pipeline(transaction=False)
        for each in additions:
            key = self._prefix + each.caller
            pipeline.execute_command("EVAL", _ADD, 1, key, each.admitted, each.wanted, self._most, self._seconds)
        return list(await pipeline.execute(raise_on_error=False))


def _read_count(reply: Any) -> Count:
    if isinstance(reply, Exception):
        raise reply
    granted, total, milliseconds_left = reply
    return Count(granted=bool(granted), total=total, seconds_left=milliseconds_left / 1000)


def _cluster_of(node: Redis) -> RedisCluster:
    """A client for the whole cluster, with the address, the user and the TLS settings of one node's client."""
    pool = node.connection_pool
    options = {
        name: value
        for name, value in pool.connection_kwargs.items()
        if name in _CONNECTION_OPTIONS or name.startswith("ssl_")
    }
    return RedisCluster(ssl=issubclass(pool.connection_class, SSLConnection), require_full_coverage=False, **options)
