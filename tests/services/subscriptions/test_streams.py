"""Subscribers that come back, stop reading or die, and what Redis gets to see."""

import asyncio
import json
import re
import socket
import sys
from contextlib import ExitStack, closing
from itertools import islice

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from services.bootstrap import open_services
from services.settings import Settings
from tests.backends import eventually
from tests.harness import TOKYO, YOKOHAMA, Server, play_on
from tests.system.crowd import EVENTS
from tests.system.observe import followers, metric

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the cut-off is an option of Linux's sockets")


@pytest.fixture(scope="module")
def impatient(tmp_path_factory, redis):
    with closing(Server(tmp_path_factory.mktemp("streams") / "kifu.db", redis=redis.url, heartbeat=1)) as started:
        yield started


def narrow_connection(node):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", node.port))
    return connection


def deaf_sockets(stack, node, id, count, subscriptions=1):
    """They subscribe, and then neither read, answer a ping nor close."""
    query = "subscription ($id: ID!) { matchEvents(id: $id) { version type data text at } }"
    wanted = {"type": "subscribe", "payload": {"query": query, "variables": {"id": id}}}
    for _ in range(count):
        connection = stack.enter_context(narrow_connection(node))
        protocol = ClientProtocol(
            parse_uri(f"ws://127.0.0.1:{node.port}/graphql"), subprotocols=["graphql-transport-ws"]
        )
        protocol.send_request(protocol.connect())
        connection.sendall(b"".join(protocol.data_to_send()))
        while not protocol.events_received():
            protocol.receive_data(connection.recv(1024))
        for message in ({"type": "connection_init"}, *(wanted | {"id": str(n)} for n in range(subscriptions))):
            protocol.send_text(json.dumps(message).encode())
        connection.sendall(b"".join(protocol.data_to_send()))


def versions(messages, count):
    return [int(message["id"]) for message in islice((each for each in messages if "id" in each), count)]


@pytest.mark.long
def test_a_client_resumes_on_another_node_with_the_rest_in_order(nodes):
    id, players = nodes[0].match()
    seen = players[0].match(id)["version"]
    missed = play_on(id, players, moves=6)["version"]

    spectator = nodes[1].anonymous
    with spectator.stream(f"/v1/matches/{id}/stream", {"Last-Event-ID": str(seen)}) as sse, spectator.socket() as ws:
        ws.subscribe(EVENTS, id=id, after=seen)
        rest = list(range(seen + 1, play_on(id, players, moves=3)["version"] + 1))

        assert rest[0] < missed < rest[-1]
        assert versions(sse, len(rest)) == rest
        assert [ws.next()["version"] for _ in rest] == rest


def test_redis_wakes_only_the_node_with_a_subscriber_and_carries_no_secret(nodes, redis):
    id, players = nodes[0].match(TOKYO, 2, private=True)
    players[0].on(nodes[1]).match(id)
    assert followers(redis, id) == 0

    with redis.client() as client, client.monitor() as monitor, players[0].on(nodes[1]).socket() as watcher:
        watcher.subscribe("subscription ($id: ID!) { match(id: $id) { version } }", id=id)
        watcher.next()
        eventually(lambda: followers(redis, id) == 1)
        stored = []
        for n in range(3):
            stored.append(play_on(id, players, moves=1, seed=n)["version"])
            assert watcher.next() == {"version": stored[-1]}
        published = []
        while not published or not published[-1].endswith(f"match:{id} {stored[-1]}"):
            if (command := monitor.next_command()["command"]).startswith("PUBLISH kifu:"):
                published.append(command)

    assert all(re.fullmatch(r"PUBLISH kifu:\w{8}:[a-z]+:[\w-]+ \d+", command) for command in published), published
    eventually(lambda: followers(redis, id) == 0)


def test_a_wake_comes_through_redis_and_not_only_from_the_log(tmp_path, redis):
    """The log has no such version, so only Redis can tell the other node of it."""

    async def heard(one, other):
        async with one.running(), other.running():
            with other.hub.watch("match:unstored") as watch:
                await asyncio.to_thread(eventually, lambda: followers(redis, "unstored") == 1)
                one.hub.announce("match:unstored", 7)
                while not other.hub.head("match:unstored"):
                    await watch.wait()
                version = other.hub.head("match:unstored")
            await asyncio.to_thread(eventually, lambda: followers(redis, "unstored") == 0)
            return version

    settings = Settings(database=str(tmp_path / "kifu.db"), redis=redis.url)
    with open_services(settings, {}) as one, open_services(settings, {}) as other:
        assert asyncio.run(asyncio.wait_for(heard(one, other), 30)) == 7


@linux_only
@pytest.mark.long
def test_spectators_that_stop_reading_or_die_are_cut_off_and_freed(impatient, redis):
    id, players = impatient.match(YOKOHAMA, 4)
    quiet = impatient.player().post("/v1/matches", game=TOKYO, seats=2)["id"]
    play_on(id, players, moves=20)
    with ExitStack() as stack:
        stalled = stack.enter_context(narrow_connection(impatient))
        stalled.sendall(f"GET /v1/matches/{id}/stream HTTP/1.1\r\nHost: kifu\r\n\r\n".encode())
        deaf_sockets(stack, impatient, id, 1, subscriptions=100)
        eventually(lambda: followers(redis, id) == 1)
        last = play_on(id, players, moves=20)["version"]
        deaf_sockets(stack, impatient, quiet, 200)
        eventually(lambda: followers(redis, quiet) == 1)

        eventually(lambda: metric(impatient, "kifu_sockets") == followers(redis, id) == followers(redis, quiet) == 0)

        seen = int(re.findall(rb"id: (\d+)\n", stalled.recv(4096))[0])
    with impatient.anonymous.stream(f"/v1/matches/{id}/stream", {"Last-Event-ID": str(seen)}) as messages:
        assert versions(messages, last - seen) == list(range(seen + 1, last + 1))


def test_a_quiet_stream_gets_heartbeats(impatient):
    id, players = impatient.match()

    with players[0].stream(f"/v1/matches/{id}/stream", after=players[0].match(id)["version"]) as messages:
        assert next(messages) == {"comment": "heartbeat"}
