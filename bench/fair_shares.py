"""What a bystander feels while one caller does the dearest things that the default limits allow.

Each row runs once, on a new server and a new copy of one large store.
"""

import sqlite3
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

import psutil

from bench import large_store
from bench.bystander import bystander
from bench.dear_requests import ROWS, Row, Scene
from bench.rig import Figures, family, megabytes, scratch_store
from bench.versions import call_in
from tests.backends import Postgres, sql
from tests.harness import Server

STORES = ("SQLite", "PostgreSQL")
_SECONDS_BETWEEN_SAMPLES = 0.1

Copy = Callable[[], AbstractContextManager[str]]


@contextmanager
def _on_sqlite() -> Iterator[tuple[large_store.Contents, Copy]]:
    with scratch_store() as original:

        @contextmanager
        def copy() -> Iterator[str]:
            with scratch_store() as file:
                with closing(sqlite3.connect(original)) as source, closing(sqlite3.connect(file)) as target:
                    source.backup(target)
                yield str(file)

        yield large_store.fill(str(original)), copy


@contextmanager
def _on_postgres() -> Iterator[tuple[large_store.Contents, Copy]]:
    with closing(Postgres(durable=True)) as postgres:

        @contextmanager
        def copy() -> Iterator[str]:
            sql(postgres.url(), "CREATE DATABASE copy TEMPLATE original")
            # Or the bystander's commits would wait for the copy to reach the disk.
            sql(postgres.url(), "CHECKPOINT")
            yield postgres.url("copy")
            sql(postgres.url(), "DROP DATABASE copy WITH (FORCE)")

        sql(postgres.url(), "CREATE DATABASE original")
        contents = large_store.fill(postgres.url("original"))
        sql(postgres.url("original"), "VACUUM ANALYZE")
        yield contents, copy


@contextmanager
def _memory_samples(pid: int) -> Iterator[list[float]]:
    samples, done = [megabytes(pid)], threading.Event()

    def sample() -> None:
        while not done.wait(_SECONDS_BETWEEN_SAMPLES):
            with suppress(psutil.NoSuchProcess):
                samples.append(megabytes(pid))

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        done.set()
        sampler.join()


@contextmanager
def _serving(database: str) -> Iterator[Server]:
    """It is killed afterwards, with its bots' processes, because it may be too busy to stop."""
    server = Server(database, rate_limit="on", games="bench.hanging_game:Hanging")
    try:
        yield server
    finally:
        for process in family(server.process.pid):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.process.communicate()
        server.http.close()


def _measure_row(row: Row, database: str, contents: large_store.Contents) -> Figures:
    with _serving(database) as server:
        scene = Scene(server, contents)
        steps = row(scene)
        next(steps)
        with bystander(server) as felt, _memory_samples(server.process.pid) as memory:
            next(steps, None)
        seen = {"peakMegabytes": max(memory), "outcomes": scene.outcomes, "tracesLogged": server.log().count('"trace"')}
    return felt | seen | scene.figures


def measure_rows(store: str, rows: Sequence[str]) -> Figures:
    figures = {}
    with _on_sqlite() if store == "SQLite" else _on_postgres() as (contents, copy):
        for name in rows:
            with copy() as database:
                figures[name] = _measure_row(ROWS[name], database, contents)
            print(store, name, figures[name], file=sys.stderr)
    return figures


def fair_shares(versions: dict[str, Path], stores: Sequence[str], rows: Sequence[str]) -> Figures:
    """By version, store and row."""
    return {
        name: {store: call_in(folder, "bench.fair_shares:measure_rows", store=store, rows=rows) for store in stores}
        for name, folder in versions.items()
    }
