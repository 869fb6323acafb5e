"""How appends scale with writing processes when a commit is slow.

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

from bench.rig import Figures
from bench.versions import call_in
from services.bootstrap import Services, open_services
from services.settings import Settings
from tests.backends import Postgres, sql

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


def writers(versions: dict[str, Path], rounds: int, seconds: float) -> Figures:
    """The versions take turns, so that a slow minute falls on both."""
    appends: dict[str, list[Figures]] = {name: [] for name in versions}
    for _ in range(rounds):
        for name, folder in versions.items():
            appends[name].append(call_in(folder, "bench.writers:appends_per_second", seconds=seconds))
    return {name: _medians(runs) for name, runs in appends.items()}


def _medians(runs: list[Figures]) -> Figures:
    return {key: median(run[key] for run in runs) for key in runs[0]}
