"""Rates by themselves: in one process, through Redis, and through a Redis Cluster."""

import asyncio
import subprocess
import uuid
from contextlib import ExitStack, aclosing, asynccontextmanager, closing
from urllib.parse import urlsplit

import pytest

from domain.refusal import Refusal
from services.rates import Rate
from services.relay import connect
from tests.backends import Redis, eventually, free_port, program
from tests.harness import TOKYO
from tests.system.pair import two_nodes

SLOTS = 16384


class ClusterNode(Redis):
    def __init__(self, folder):
        self.folder = folder
        self.bus_port = free_port()
        super().__init__()

    def start(self):
        flags = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", "", "--dir", self.folder]
        flags += ["--cluster-enabled", "yes", "--cluster-port", str(self.bus_port)]
        self.process = subprocess.Popen([program("redis-server"), *flags], stdout=subprocess.DEVNULL)
        eventually(self._answers)

    def command(self, *words):
        with self.client() as client:
            return client.execute_command(*words)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Two nodes, each with half of the keys."""
    with ExitStack() as stack:
        one, other = (stack.enter_context(closing(ClusterNode(tmp_path_factory.mktemp("redis")))) for _ in range(2))
        one.command("CLUSTER", "ADDSLOTSRANGE", 0, SLOTS // 2 - 1)
        other.command("CLUSTER", "ADDSLOTSRANGE", SLOTS // 2, SLOTS - 1)
        one.command("CLUSTER", "MEET", "127.0.0.1", other.port, other.bus_port)
        eventually(lambda: all("cluster_state:ok" in node.command("CLUSTER", "INFO") for node in (one, other)))
        yield one, other


@pytest.fixture(params=["redis", "cluster"])
def url(request):
    server = request.getfixturevalue(request.param)
    return server.url if request.param == "redis" else server[0].url


@asynccontextmanager
async def on_two_nodes(url, limit):
    prefix = f"kifu:{uuid.uuid4().hex}:"
    async with (
        connect(url) as client,
        aclosing(Rate("work", limit, client, prefix)) as one,
        aclosing(Rate("work", limit, client, prefix)) as other,
    ):
        yield one, other


async def wait_for(rate, caller, cost=1):
    """0 if the hit is let in, or else the seconds that its refusal names."""
    try:
        await rate.hit(caller, cost)
    except Refusal as refusal:
        return refusal.retry_after
    return 0


def test_many_callers_each_have_one_count_on_all_nodes(url, caplog):
    async def refused():
        async with on_two_nodes(url, "2/hour") as (one, other):
            rounds = []
            for rate in (one, other, other, one):
                waits = await asyncio.gather(*(wait_for(rate, f"caller {number}") for number in range(40)))
                rounds.append(sum(map(bool, waits)))
            return rounds

    assert asyncio.run(refused()) == [0, 0, 40, 40]
    assert caplog.messages == []


def test_a_refused_large_hit_uses_up_nothing(url):
    async def let_in():
        async with on_two_nodes(url, "100000/hour") as (one, other):
            hits = [(one, 60_000), (other, 60_000), (one, 60_000), (other, 200_000), (other, 40_000), (one, 50)]
            return [await wait_for(rate, "aki", cost) == 0 for rate, cost in hits]

    assert asyncio.run(let_in()) == [True, False, False, False, True, False]


def test_the_wait_is_what_is_left_of_a_window_that_another_node_opened(redis):
    async def waits():
        async with on_two_nodes(redis.url, "1/hour") as (one, other), connect(redis.url) as client:
            caller = uuid.uuid4().hex
            await one.hit(caller)
            (key,) = await client.keys(f"*{caller}")
            await client.expire(key, 1)
            wait = await wait_for(other, caller)
            await asyncio.sleep(wait + 0.05)
            return wait, await wait_for(other, caller)

    assert asyncio.run(waits()) == (1, 0)


def test_the_wait_in_one_process_is_what_is_left_of_the_window(monkeypatch):
    async def waits():
        rate = Rate("work", "1/hour", None, "")
        found = []
        for now in (0, 0, 3000, 3599.5, 3600):
            with monkeypatch.context() as patch:
                patch.setattr("time.monotonic", lambda now=now: now)
                found.append(await wait_for(rate, "aki"))
        return found

    assert asyncio.run(waits()) == [0, 3600, 600, 1, 0]


def test_a_redis_that_refuses_to_count_is_logged_once_and_so_is_its_return(redis, caplog):
    user = uuid.uuid4().hex
    address = urlsplit(redis.url).netloc.rpartition("@")[2]

    async def story(admin):
        async with on_two_nodes(f"redis://{user}:secret@{address}", "2/hour") as (rate, _):
            assert [bool(await wait_for(rate, "aki")) for _ in range(3)] == [False, False, True]
            admin.execute_command("ACL", "SETUSER", user, "~kifu:*")
            async with asyncio.timeout(30):
                while len(caplog.messages) < 2:
                    await rate.hit(uuid.uuid4().hex)
                    await asyncio.sleep(0.05)

    with redis.client() as admin:
        admin.execute_command("ACL", "SETUSER", user, "on", ">secret", "+@all")
        asyncio.run(story(admin))
        admin.acl_deluser(user)

    failed, recovered = caplog.messages
    assert "cannot count work (NoPermissionError)" in failed and "counts work again" in recovered


@pytest.mark.long
def test_two_servers_share_a_rate_and_wake_each_other_through_a_cluster(postgres, cluster):
    flags = {"redis": cluster[0].url, "rate_limit": "on", "request_rate": "6/hour"}
    with two_nodes(postgres.new_database(), **flags) as (one, other):
        players = [one.player() for _ in range(6)]
        aki = players.pop()
        id = aki.post("/v1/matches", game=TOKYO, seats=1)["id"]
        with aki.on(other).stream(f"/v1/matches/{id}/watch") as views:
            next(views)
            moved = aki.play(id, "pass")
            assert next(views)["data"]["version"] == moved["version"]

        for player in players:
            replies = [node.http.get("/v1/me", headers=player.headers) for node in [one, other] * 4]
            assert [reply.status_code for reply in replies] == [200] * 6 + [429] * 2
        assert "Redis" not in one.log() + other.log()
