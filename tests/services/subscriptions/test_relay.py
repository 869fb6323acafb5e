"""The relay alone decides when to listen to Redis again."""

import asyncio
from contextlib import closing

import pytest
from redis import RedisError

from services.relay import connect
from tests.backends import Redis


def test_the_client_does_not_subscribe_again_behind_the_relays_back():
    """The relay's other task would go on using the socket, and messages would be lost unnoticed."""

    async def listeners_after_a_drop(server):
        async with connect(server.url) as redis, redis.pubsub() as pubsub:
            await pubsub.subscribe("topic")
            assert (await pubsub.get_message(timeout=10))["type"] == "subscribe"
            assert await redis.client_kill_filter(_type="pubsub") == 1
            with pytest.raises(RedisError):
                await pubsub.get_message(timeout=10)
            return await redis.pubsub_numsub("topic")

    with closing(Redis()) as server:
        assert asyncio.run(listeners_after_a_drop(server)) == [(b"topic", 0)]
