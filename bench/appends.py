"""The appends a second that one durable PostgreSQL takes from many writers, and the moves that the lobby takes in.

uv run --group bench python -m bench.appends

Each writer is a process with a node's EventStore, which commits the appends that are waiting together. The writers
store copies of real matches, a move at a time. So they run no rules, and leave PostgreSQL more of the machine.
"""

import asyncio
import itertools
import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from random import Random
from statistics import median
from threading import Barrier

import click
from eventsourcing.persistence import StoredEvent

from bench.rig import Figures, cpu_seconds
from services.bootstrap import open_services
from services.projections.lobby import LobbyProjection
from services.settings import Settings
from services.store.database import Predecessors
from services.store.event_store import EventStore
from services.store.events import tip_of
from tests.backends import Postgres, sql
from tests.harness import TOKYO, Server, play_on

# Writers, and the appends that each has in flight. With one in flight, every append is a commit of its own.
LOADS = ((16, 1), (8, 8), (4, 64))
_LIVE_MATCHES = 1024
_SEATS = 4
_READY_SECONDS = 120
_EVENTS = """SELECT originator_id, originator_version, topic, state FROM stored_events
WHERE originator_id = %s AND originator_version > %s ORDER BY originator_version"""
_STORED_SINCE = """SELECT COUNT(*), COUNT(DISTINCT xmin::text), SUM(length(state)) FROM stored_events
WHERE notification_id > %s"""

Recording = list[list[StoredEvent]]
"""A real match: the events of its opening, and then those of each move."""
Append = tuple[list[StoredEvent], Predecessors]


def record_a_match(database: str) -> Recording:
    with closing(Server(database)) as server:
        id, players = server.match(TOKYO, _SEATS)
        recording: Recording = []
        match, version = players[0].match(id), 0
        while version < match["version"]:
            recording.append([StoredEvent(*row) for row in sql(database, _EVENTS, f"match:{id}", version)])
            version = match["version"]
            match = play_on(id, players, moves=1, seed=version)
    return recording


def _copy(recording: Recording, number: int) -> Iterator[Append]:
    """The appends of a copy of the match. Each names the tip that it follows, as a node's does."""
    original = recording[0][0].originator_id.removeprefix("match:")
    id = Random(number).randbytes(len(original) // 2).hex()
    stream = f"match:{id}"
    predecessors: Predecessors = ()
    for events in recording:
        copies = [
            StoredEvent(stream, each.originator_version, each.topic, each.state.replace(original.encode(), id.encode()))
            for each in events
        ]
        yield copies, predecessors
        predecessors = [(stream, tip_of(copies[-1].originator_version, copies[-1].state))]


def _head_start(number: int) -> int:
    """How many appends a match has before the clock starts. They differ, since every fourth move is a large one."""
    return 1 + number % _SEATS


def _open_matches(database: str, recording: Recording) -> None:
    async def open_one(store: EventStore, number: int) -> None:
        for append in itertools.islice(_copy(recording, number), _head_start(number)):
            assert await store.append(*append)

    with open_services(Settings(database=database), {}) as app:

        async def open_all() -> None:
            await asyncio.gather(*(open_one(app.log, number) for number in range(_LIVE_MATCHES)))
            await app.projector.add(LobbyProjection()).catch_up()

        asyncio.run(open_all())
    sql(database, "ANALYZE")


async def _append_in_turn(store: EventStore, recording: Recording, numbers: range, until: float) -> tuple[int, int]:
    """Keep one append in flight, going round these matches. Returns the appends and the events that were stored."""
    matches = [itertools.islice(_copy(recording, number), _head_start(number), None) for number in numbers]
    appends = events = 0
    for match in itertools.cycle(matches):
        append = next(match, None)
        # On a fast machine the matches end before the time does.
        if append is None or time.monotonic() >= until:
            break
        assert await store.append(*append)
        appends += 1
        events += len(append[0])
    return appends, events


def _write(
    database: str, recording: Recording, shares: list[range], ready: Barrier, seconds: float
) -> list[tuple[int, int]]:
    async def write(store: EventStore) -> list[tuple[int, int]]:
        with store.serving():
            await store.tip("match:none")
            ready.wait(_READY_SECONDS)
            until = time.monotonic() + seconds
            counts = await asyncio.gather(*(_append_in_turn(store, recording, share, until) for share in shares))
            ready.wait(_READY_SECONDS)
            return counts

    with open_services(Settings(database=database), {}) as app:
        return asyncio.run(write(app.log))


def _time_the_lobby(database: str, postgres_pid: int) -> tuple[float, float]:
    """The seconds in which the lobby alone catches up with the log, and PostgreSQL's CPU time for that."""
    with open_services(Settings(database=database), {}) as app:
        lobby = app.projector.add(LobbyProjection())
        cpu, started = cpu_seconds(postgres_pid), time.perf_counter()
        asyncio.run(lobby.catch_up())
        spent = time.perf_counter() - started, cpu_seconds(postgres_pid) - cpu
    taken_in = sql(database, "SELECT SUM(version) FROM matches")
    assert taken_in == sql(database, "SELECT COUNT(*) FROM stored_events"), "the lobby skipped some events"
    return spent


def measure(postgres: Postgres, recording: Recording, writers: int, in_flight: int, seconds: float) -> Figures:
    database, pid = postgres.new_database(), postgres.process.pid
    places = writers * in_flight
    shares = [range(place, _LIVE_MATCHES, places) for place in range(places)]
    # Forked, so that the imports are paid for once. This process opens no store, and so has no threads.
    context = multiprocessing.get_context("fork")
    with context.Manager() as manager, ProcessPoolExecutor(writers, context) as pool:
        pool.submit(_open_matches, database, recording).result()
        [(opened,)] = sql(database, "SELECT MAX(notification_id) FROM stored_events")
        ready = manager.Barrier(writers + 1)
        writing = [pool.submit(_write, database, recording, shares[n::writers], ready, seconds) for n in range(writers)]
        try:
            ready.wait(_READY_SECONDS)
            cpu, started = cpu_seconds(pid), time.perf_counter()
            ready.wait(seconds + _READY_SECONDS)
            cpu, took = cpu_seconds(pid) - cpu, time.perf_counter() - started
        finally:
            counts = [count for each in writing for count in each.result()]
        lobby_seconds, lobby_cpu = pool.submit(_time_the_lobby, database, pid).result()
    appends, events = map(sum, zip(*counts, strict=True))
    [(stored, commits, size)] = sql(database, _STORED_SINCE, opened)
    assert stored == events, "every acknowledged event must be in the store"
    sql(postgres.url(), f"DROP DATABASE {database.rpartition('/')[2]} WITH (FORCE)")
    return {
        "appends/s": appends / took,
        "appends in a commit": appends / commits,
        "bytes in an append": size / appends,
        "PostgreSQL's µs for an append": 1e6 * cpu / appends,
        "PostgreSQL's cores": cpu / took,
        "lobby: moves/s": appends / lobby_seconds,
        "lobby: PostgreSQL's µs for a move": 1e6 * lobby_cpu / appends,
    }


def _cell(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


@click.command()
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1), help="Each figure is their median.")
@click.option("--seconds", default=3.0, show_default=True, type=click.FloatRange(0.5), help="The length of each load.")
def main(rounds: int, seconds: float) -> None:
    """Print the appends a second, PostgreSQL's CPU time for each, and how fast the lobby then takes them in."""
    runs: dict[tuple[int, int], list[Figures]] = {load: [] for load in LOADS}
    with closing(Postgres(durable=True)) as postgres:
        recording = record_a_match(postgres.new_database())
        for load in LOADS * rounds:
            runs[load].append(measure(postgres, recording, *load, seconds))
    names = list(runs[LOADS[0]][0])
    click.echo(f"| writers | in flight in each | {' | '.join(names)} |\n|{'---|' * (2 + len(names))}")
    for (writers, in_flight), each in runs.items():
        cells = (_cell(median(run[name] for run in each)) for name in names)
        click.echo(f"| {writers} | {in_flight} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
