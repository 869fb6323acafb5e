"""The quick ways to the store and to Redis agree with the plain ones."""

import asyncio
import uuid
from contextlib import closing, suppress

import psycopg
import pytest
import uvloop
from eventsourcing.persistence import IntegrityError, OperationalError, StoredEvent

from api.games import load_games
from domain.match import seating
from domain.refusal import Refusal
from services.bootstrap import open_services
from services.players.caller import Caller
from services.rates import Rate
from services.relay import connect
from services.settings import Settings
from services.store.database import open_database
from tests.harness import TOKYO

EVENTS = [
    StoredEvent("match:b", 1, "First", bytes(range(256))),
    StoredEvent("match:a", 1, 'It\'s \\ 100% "横浜"', b""),
    *(StoredEvent("match:b", version, "Next", b'{"a": "%s\\\'"}' * 50) for version in range(2, 300)),
]


def test_the_direct_path_stores_and_finds_what_the_recorder_would(postgres):
    streams = ["match:c", "match:b", 'no "such" \\ 横浜', "match:a"]

    async def directly(database):
        with closing(database.direct()) as direct:
            await direct.insert(EVENTS)
            with pytest.raises(IntegrityError):
                await direct.insert([StoredEvent("match:c", 1, "Lost with its batch", b"{}"), EVENTS[0]])
            return await direct.tips(streams)

    with closing(open_database(postgres.new_database())) as quick:
        tips, stored = asyncio.run(directly(quick)), quick.recorder.select_notifications(1, 1000)
    with closing(open_database(postgres.new_database())) as plain:
        plain.insert(EVENTS)

        assert stored == plain.recorder.select_notifications(1, 1000) and len(stored) == len(EVENTS)
        assert tips == plain.tips(streams)
        assert {stream: tip.version for stream, tip in tips.items()} == dict(zip(streams, (0, 299, 0, 1), strict=True))


@pytest.mark.parametrize("loop", [asyncio, uvloop])
def test_the_direct_path_outlives_a_request_given_up_and_a_connection_cut(postgres, loop):
    url = postgres.new_database()
    theirs = "FROM pg_stat_activity WHERE query LIKE 'SET LOCAL%' AND datname = current_database()"

    async def scene(direct, other):
        with other.transaction():
            other.execute("LOCK TABLE stored_events")
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(direct.tips(["match:a"]), 0.2)
        await direct.insert(EVENTS[:1])
        assert other.execute(f"SELECT pg_terminate_backend(pid, 30000) {theirs}").fetchall() == [(True,)]
        # These turns of the loop let it hear of the cut, and bring no answer to the request that was given up.
        assert [(await direct.tips(["match:b"]))["match:b"].version for _ in range(3)] == [1] * 3
        await direct.insert([StoredEvent("match:a", 1, "More than a socket takes at once", bytes(6 << 20))])
        assert (await direct.tips(["match:a"]))["match:a"].version == 1
        # A request sent into a cut that the loop has yet to hear of is answered with a reset.
        other.execute(f"SELECT pg_terminate_backend(pid, 30000) {theirs}")
        with pytest.raises(OperationalError):
            async with asyncio.timeout(30):
                await direct.insert(EVENTS[2:3])
        await direct.insert(EVENTS[2:3])

    async def run(database):
        with closing(database.direct()) as direct, psycopg.connect(url, autocommit=True) as other:
            await scene(direct, other)

    with closing(open_database(url)) as database:
        loop.run(run(database))


def test_hits_reported_in_twenties_still_meet_the_shared_limit(redis):
    async def allowed():
        async with connect(redis.url) as client:
            prefix, passed = uuid.uuid4().hex, 0
            workers = [Rate("requests", "1500/hour", client, prefix) for _ in range(2)]
            for hit in range(1600):
                with suppress(Refusal):
                    await workers[hit % 2].hit("aki")
                    passed += 1
            return passed

    assert asyncio.run(allowed()) == 1500


def test_a_caller_at_the_limit_gets_at_most_forty_more_from_a_new_worker(redis):
    async def allowed():
        async with connect(redis.url) as client:
            prefix = uuid.uuid4().hex
            first, second = (Rate("requests", "1500/hour", client, prefix) for _ in range(2))
            await first.hit("aki", 1500)
            burst = await asyncio.gather(*(second.hit("aki") for _ in range(100)), return_exceptions=True)
            return burst.count(None)

    assert 0 < asyncio.run(allowed()) <= 40


def test_the_quota_of_matches_is_exact_while_the_lobby_lags(tmp_path):
    async def answers(app):
        aki = Caller((await app.players.register(Caller(), "Aki")).id)
        ids = [(await app.matches.create(aki, TOKYO, 2, None, None)).id for _ in range(3)]
        assert await app.log.rows("SELECT 1 FROM seatings") == []
        before = [await app.lobby.has_unfinished(aki.id, count) for count in (100, 3, 4)]
        await app.matches.command(aki, ids[0], seating.leave)
        return before, [await app.lobby.has_unfinished(aki.id, count) for count in (3, 2)]

    with open_services(Settings(database=str(tmp_path / "kifu.db"), rate_limit=False), load_games()) as app:
        assert asyncio.run(answers(app)) == ([False, True, False], [False, True])
