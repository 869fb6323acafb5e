"""Each fault strikes two nodes in mid-play. `playing` then checks the moves, the streams and the projections."""

import json
import os
import signal
import socket
import sys
import time
from contextlib import closing

import pytest

from tests.backends import Postgres, Redis, eventually
from tests.harness import refusal
from tests.system.crowd import playing
from tests.system.observe import children, state
from tests.system.pair import two_nodes

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def postgres():
    with closing(Postgres()) as own:
        yield own


@pytest.fixture(scope="module")
def redis():
    with closing(Redis()) as own:
        yield own


@pytest.fixture(scope="module")
def nodes(postgres, redis):
    """With rates on, because they are counted in Redis."""
    with two_nodes(postgres.new_database(), redis=redis.url, rate_limit="on") as started:
        yield started


def test_kill_9_of_a_node(nodes):
    with playing(nodes) as crowd:
        id, (player, _) = nodes[1].match()
        version = player.play(id, "pass", key="before the crash")["version"]

        nodes[1].kill()
        crowd.wait_for_moves()
        nodes[1].start()
        crowd.wait_for_moves()

        assert crowd.failures["ConnectError"]
        assert player.play(id, "pass", key="before the crash")["version"] == version


def test_a_graceful_stop_finishes_requests_and_tells_sockets_to_reconnect(nodes):
    id, (player, _) = nodes[1].match()
    body = json.dumps({"move": "pass"})
    head = f"POST /v1/matches/{id}/moves HTTP/1.1\r\nHost: kifu\r\nAuthorization: Bearer {player.token}\r\n"
    with playing(nodes) as crowd, socket.create_connection(("127.0.0.1", nodes[1].port), 30) as slow:
        slow.sendall(f"{head}Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode())
        assert slow.recv(100).startswith(b"HTTP/1.1 100")
        cut_off = [watcher for watcher in crowd.watchers if watcher.node is nodes[1]]

        nodes[1].process.terminate()
        eventually(lambda: all(watcher.endings for watcher in cut_off))
        slow.sendall(body.encode())
        reply = slow.recv(100)
        nodes[1].process.communicate(timeout=30)
        status = nodes[1].process.returncode
        crowd.wait_for_moves()
        nodes[1].start()

        assert reply.startswith(b"HTTP/1.1 200") and status == 0
        assert player.legal(id) == []
        assert [watcher.endings[0] for watcher in cut_off] == ["UNAVAILABLE", 1012] * 2


def test_redis_stopped_and_started_empty(nodes, redis):
    with playing(nodes) as crowd:
        redis.stop()
        crowd.wait_for_moves()
        crowd.rest()
        try:
            crowd.wait_for_streams(5)
            id, players = nodes[0].match()
            with nodes[1].anonymous.socket() as watcher:
                watcher.subscribe("subscription ($id: ID!) { match(id: $id) { version } }", id=id)
                watcher.next()
                version = players[0].play(id, "pass")["version"]
                redis.start()
                assert watcher.next(5) == {"version": version}
        finally:
            if redis.process.returncode is not None:
                redis.start()

        with redis.client() as client:
            for id in crowd.matches:
                (channel,) = eventually(lambda id=id: client.pubsub_channels(f"*match:{id}"))
                eventually(lambda channel=channel: client.pubsub_numsub(channel) == [(channel, 2)])
            eventually(lambda: nodes[0].player() and client.keys("*registrations*"))
        assert not crowd.failures and not any(watcher.endings for watcher in crowd.watchers)


def test_redis_hanging(nodes, redis):
    with playing(nodes) as crowd:
        redis.process.send_signal(signal.SIGSTOP)
        try:
            crowd.wait_for_moves(12)
            crowd.rest()
            crowd.wait_for_streams(5)
        finally:
            redis.process.send_signal(signal.SIGCONT)

        assert not crowd.failures


@pytest.mark.skipif(sys.platform != "linux", reason="finds its processes in /proc")
def test_postgres_hanging(nodes, postgres):
    id, (player, _) = nodes[0].match()
    parent, backends = postgres.process.pid, []
    with playing(nodes) as crowd:
        # The parent first, so that no backend comes or goes after they are listed.
        os.kill(parent, signal.SIGSTOP)
        try:
            eventually(lambda: state(parent) == "T")
            backends = children(parent)
            for pid in backends:
                os.kill(pid, signal.SIGSTOP)
            refused = refusal(player.play, id, "pass", key="while it hangs")
        finally:
            for pid in (*backends, parent):
                os.kill(pid, signal.SIGCONT)
        crowd.wait_for_moves()
        for node in nodes:
            eventually(lambda node=node: node.http.get("/readyz").is_success)

        assert (refused.status, refused.code) == (503, "UNAVAILABLE")
    assert player.play(id, "pass", key="while it hangs")["you"]["legalMoves"] == []


def test_postgres_restarted(nodes, postgres):
    id, (player, _) = nodes[0].match()
    with playing(nodes) as crowd:
        postgres.stop()
        try:
            refused = [refusal(player.play, id, "pass"), refusal(nodes[1].anonymous.get, "/readyz")]
            alive = nodes[0].anonymous.get("/healthz")
            eventually(lambda: crowd.failures["UNAVAILABLE"] >= 4)
            # Long enough for the pools to give up on their connections.
            time.sleep(1.5)
        finally:
            postgres.start()
        crowd.wait_for_moves()
        for node in nodes:
            eventually(lambda node=node: node.http.get("/readyz").is_success)

        assert [(each.status, each.code) for each in refused] == [(503, "UNAVAILABLE")] * 2
        assert alive == {"status": "ok"} and set(crowd.failures) == {"UNAVAILABLE"}
    assert "pass" in player.legal(id)
