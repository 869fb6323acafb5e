"""`--workers 2` on one SQLite file: two server processes behind one port."""

import os
import resource
import signal
import socket
import sys
from contextlib import ExitStack, closing

import pytest

from services.bootstrap import sole_server
from services.settings import Settings
from tests.backends import eventually
from tests.harness import TOKYO, Server, refusal
from tests.system.crowd import playing, stored
from tests.system.observe import children, followers, is_running, metric, workers

pytestmark = [pytest.mark.long, pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")]

WATCH = "subscription ($id: ID!) { match(id: $id) { version } }"


@pytest.fixture(scope="module")
def shared(tmp_path_factory, redis):
    with closing(Server(tmp_path_factory.mktemp("workers") / "kifu.db", redis=redis.url, workers=2)) as started:
        yield started


@pytest.fixture
def node(shared):
    if shared.process.returncode is not None:
        shared.start()
    return shared


def sockets_on_both_workers(stack, client, redis, id):
    """The system picks a worker for each connection, so this opens sockets until Redis counts two followers."""
    sockets = []

    def one_more():
        sockets.append(stack.enter_context(client.socket()))
        sockets[-1].subscribe(WATCH, id=id)
        sockets[-1].next()
        return followers(redis, id) == 2

    eventually(one_more, 60)
    return sockets


def wait_for_both_workers(node, redis):
    with ExitStack() as stack:
        sockets_on_both_workers(stack, node.anonymous, redis, node.match()[0])


def test_metrics_add_up_over_the_workers(node, redis):
    eventually(lambda: metric(node, "kifu_sockets") == 0)
    wanted = [
        ("kifu_moves_total", {"game": TOKYO}),
        ("kifu_refusals_total", {"code": "NOT_YOUR_TURN"}),
        ("kifu_operation_seconds_count", {"operation": "play"}),
    ]
    before = [metric(node, name, **labels) for name, labels in wanted]
    with ExitStack() as stack:
        sockets = sockets_on_both_workers(stack, node.player(), redis, node.match()[0])
        # Each worker serves some: every socket's player makes a move and meets a refusal.
        for ws in sockets:
            ws.subscribe(f'mutation {{ createMatch(game: "{TOKYO}", seats: 2) {{ match {{ id }} }} }}')
            id = ws.next()["match"]["id"]
            assert ws.message()["type"] == "complete"
            node.player().post(f"/v1/matches/{id}/join")
            for _ in range(2):
                ws.subscribe('mutation ($id: ID!) { play(matchId: $id, move: "pass") { refusal { code } } }', id=id)
                ws.next()
                ws.message()

        for _ in range(4):
            grown = [metric(node, name, **labels) - was for (name, labels), was in zip(wanted, before, strict=True)]
            assert grown == [len(sockets), len(sockets), 2 * len(sockets)]
        assert metric(node, "kifu_sockets") == len(sockets)


def test_a_killed_worker_is_replaced_and_its_sockets_leave_the_gauge(node, redis):
    wait_for_both_workers(node, redis)
    with playing([node, node]) as crowd, ExitStack() as stack:
        sockets_on_both_workers(stack, node.anonymous, redis, node.match()[0])
        killed, moves = workers(node)[0], metric(node, "kifu_moves_total")

        os.kill(killed, signal.SIGKILL)
        crowd.wait_for_moves()
        eventually(lambda: len(set(workers(node)) - {killed}) == 2)

        assert metric(node, "kifu_moves_total") > moves
    eventually(lambda: metric(node, "kifu_sockets") == 0)


@pytest.mark.parametrize("disk", ["full", "read-only"])
def test_a_disk_that_takes_no_more(node, redis, disk):
    """The system's limit on file size makes writes fail: past the end of the write-ahead log, or anywhere."""
    wait_for_both_workers(node, redis)
    id, (player, _) = node.match()
    unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
    with playing([node, node]) as crowd:
        # Erasing a name empties the write-ahead log, so that it has to grow.
        node.admin.post(f"/v1/players/{node.player().id}/erase")
        room = os.path.getsize(f"{node.database}-wal") + 50_000 if disk == "full" else 0
        for pid in workers(node):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, unlimited[1]))
        try:
            eventually(lambda: crowd.failures["UNAVAILABLE"] >= 6)
            # A write that is smaller than the crowd's may still fit.
            refused = refusal(lambda: [player.post("/v1/matches", game=TOKYO, seats=1) for _ in range(5)])
            still_read = player.legal(id)
        finally:
            for pid in workers(node):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, unlimited)
        crowd.wait_for_moves()

        assert (refused.status, refused.code) == (503, "UNAVAILABLE") and "pass" in still_read
        assert set(crowd.failures) == {"UNAVAILABLE"}


def test_kill_9_of_the_parent_leaves_no_orphan(node):
    player = node.player()
    id = player.post("/v1/matches", game=TOKYO, seats=2, bots=["STRONG"])["id"]
    eventually(lambda: not player.match(id)["seats"][1]["toAct"], 60)
    family = children(node.process.pid)
    thinkers = [pid for worker in workers(node) for pid in children(worker)]

    node.kill()
    eventually(lambda: not any(map(is_running, family + thinkers)))

    assert len(family) >= 2 and thinkers
    # Nothing is left that holds the port or the store.
    socket.create_server(("127.0.0.1", node.port)).close()
    with sole_server(Settings(database=node.database)):
        assert stored(node.database, id)[-1][1] == "AnswerSealed"
