"""How appends scale with writing processes when a commit is slow, and how fast the lobby takes events in.

PostgreSQL runs without fsync. In its place, a deferred trigger sleeps for 2 ms inside each commit, while the
transaction still holds all its locks, as it would while it waited for a disk or a standby.
Each process has one append in flight, so the figures count commits. A busy node puts many moves in each.
"""

import asyncio
import multiprocessing
import time
import uuid
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median

from eventsourcing.persistence import StoredEvent

from api.games import load_games
from bench.rig import Figures
from bench.versions import TODAY, call_in
from domain.match import seating
from domain.match.draft import Draft
from services.ambient import new_id
from services.bootstrap import Services, open_services
from services.players.caller import Caller
from services.settings import Settings
from tests.backends import Postgres, sql
from tests.harness import TOKYO

COUNTS = (1, 2, 4, 8, 16)
# An append is about as large as a move's: two events, of which only the second sets off the trigger.
_TOPICS = ("Begun", "Ended")
_STATE = b'{"padding":"%s"}' % (b"x" * 300)
_SLOW_COMMITS = """
CREATE FUNCTION wait_for_the_disk() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN PERFORM pg_sleep(0.002); RETURN NULL; END $$;
CREATE CONSTRAINT TRIGGER slow_commit AFTER INSERT ON stored_events DEFERRABLE INITIALLY DEFERRED
FOR EACH ROW WHEN (NEW.topic = 'Ended') EXECUTE FUNCTION wait_for_the_disk()"""
_SECONDS_TO_CONNECT = 0.25
_MATCHES, _MOVES_IN_EACH = 1000, 15


async def _append_for(app: Services, start: float, seconds: float) -> int:
    stream, version = f"bench:{uuid.uuid4().hex}", 0

    async def append() -> None:
        nonlocal version
        events = [StoredEvent(stream, version + place, topic, _STATE) for place, topic in enumerate(_TOPICS, 1)]
        assert await app.log.append(events)
        version += len(events)

    with app.log.serving():
        await append()
        assert time.time() < start, "this writer was not ready in time: the machine is too busy"
        await asyncio.sleep(start - time.time())
        appends = 0
        while time.time() < start + seconds:
            await append()
            appends += 1
    return appends


def _write(database: str, start: float, seconds: float) -> int:
    with open_services(Settings(database=database), {}) as app:
        return asyncio.run(_append_for(app, start, seconds))


def _create_store(database: str) -> None:
    with open_services(Settings(database=database), {}):
        sql(database, _SLOW_COMMITS)


def appends_per_second(seconds: float) -> dict[int, float]:
    """By the number of writing processes."""
    rates = {}
    with closing(Postgres()) as postgres:
        for count in COUNTS:
            database = postgres.new_database()
            # Forked, so that the imports are paid for once. This process opens no store, and so has no threads.
            with ProcessPoolExecutor(count, multiprocessing.get_context("fork")) as pool:
                pool.submit(_create_store, database).result()
                start = time.time() + 1 + count * _SECONDS_TO_CONNECT
                writing = [pool.submit(_write, database, start, seconds) for _ in range(count)]
                appends = sum(each.result() for each in writing)
            [(stored,)] = sql(database, "SELECT COUNT(*) FROM stored_events WHERE topic = 'Ended'")
            assert stored == appends + count, "each writer's appends and its one trial must be in the store"
            rates[count] = appends / seconds
    return rates


async def _play_side_by_side(app: Services) -> None:
    """Solo matches are unrated, so only the lobby has anything to write. Their moves interleave, as on a busy node."""
    player = (await app.players.register(Caller(), "Solo")).id
    ids = [new_id() for _ in range(_MATCHES)]

    def sit(draft: Draft) -> None:
        seating.join(draft, player)

    await asyncio.gather(*(app.table.create(app.table.prepare(id, TOKYO, 1), player, sit) for id in ids))
    for _ in range(_MOVES_IN_EACH):
        await asyncio.gather(*(app.matches.play(Caller(player), id, "pass", None) for id in ids))


def lobby_intake() -> Figures:
    """From a rebuild, on a durable PostgreSQL. The other projections read the same events meanwhile."""
    with closing(Postgres(durable=True)) as postgres:
        database = postgres.new_database()
        with open_services(Settings(database=database, rate_limit=False), load_games()) as app:

            async def timed_rebuild() -> float:
                await _play_side_by_side(app)
                sql(database, "ANALYZE stored_events")
                started = time.perf_counter()
                await app.projector.rebuild()
                return time.perf_counter() - started

            seconds = asyncio.run(timed_rebuild())
        [(events,)] = sql(database, "SELECT COUNT(*) FROM stored_events")
    return {"events": events / seconds, "moves": _MATCHES * _MOVES_IN_EACH / seconds}


def writers(versions: dict[str, Path], rounds: int, seconds: float) -> Figures:
    """The versions take turns, so that a slow minute falls on both."""
    appends: dict[str, list[Figures]] = {name: [] for name in versions}
    for _ in range(rounds):
        for name, folder in versions.items():
            appends[name].append(call_in(folder, "bench.writers:appends_per_second", seconds=seconds))
    figures = {name: {"appends": _medians(runs)} for name, runs in appends.items()}
    # Only today's code: the first release can hang for good on an append of this many matches.
    intakes = [call_in(versions[TODAY], "bench.writers:lobby_intake") for _ in range(rounds)]
    figures[TODAY]["lobby"] = _medians(intakes)
    return figures


def _medians(runs: list[Figures]) -> Figures:
    return {key: median(run[key] for run in runs) for key in runs[0]}
