"""kifu and boardgame.io in turn, under the same load: 50 four-seat matches with a socket for each seat."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from statistics import mean, median
from typing import Any

from bench.rig import LOAD, Figures, Script, cpu_seconds, megabytes, sqlite_server
from tests.backends import Postgres, Redis, free_port
from tests.harness import TOKYO, YOKOHAMA, Server, play_on

TABLES = 50
PACED_RATE = 100
# About the length of a four-seat game between the stronger bots.
YOKOHAMA_MOVES = 400


@dataclass
class Target:
    url: str
    server: int
    stores: tuple[int, ...] = ()


@contextmanager
def kifu_on_sqlite() -> Iterator[Target]:
    with sqlite_server(rate_limit="on") as server:
        yield Target(server.url, server.process.pid)


@contextmanager
def fresh_postgres() -> Iterator[Postgres]:
    """One for each run. A shared one would vacuum the last run's database at the next one's cost."""
    with closing(Postgres(durable=True)) as postgres:
        yield postgres


@contextmanager
def kifu_on_postgres() -> Iterator[Target]:
    with (
        fresh_postgres() as postgres,
        closing(Redis()) as redis,
        closing(Server(postgres.new_database(), redis=redis.url, rate_limit="on")) as server,
    ):
        yield Target(server.url, server.process.pid, (postgres.process.pid, redis.process.pid))


@contextmanager
def peer(stand_in: Figures, durable: bool) -> Iterator[Target]:
    with fresh_postgres() if durable else nullcontext() as postgres:
        port, database = free_port(), postgres and postgres.new_database()
        with closing(Script("peer-server.cjs", port=port, database=database, **stand_in)) as script:
            script.stage()
            yield Target(f"http://127.0.0.1:{port}", script.process.pid, (postgres.process.pid,) if postgres else ())


def stand_in_game() -> Figures:
    """As many moves as a real game, and for its state the real frame that is nearest the mean size."""
    query = (LOAD / "tokyo.graphql").read_text().replace("subscription", "query")
    with sqlite_server() as server:
        frames = []
        for seed in range(3):
            id, players = server.match(TOKYO, 4)
            while play_on(id, players, moves=1, seed=seed + len(frames))["status"] == "ACTIVE":
                frames += [player.graphql(query, id=id)["data"]["match"] for player in players]
    sizes = [len(json.dumps(frame, separators=(",", ":"))) for frame in frames]
    # The peer wraps a state in about this much of its own.
    wanted = mean(sizes) - 750
    return {
        "view": frames[min(range(len(sizes)), key=lambda n: abs(sizes[n] - wanted))],
        "moves": len(frames) // 12 + 1,
    }


def drive(target: Target, **load: Any) -> Figures:
    with closing(Script("play.js", url=target.url, tables=TABLES, **load)) as script:
        groups = {"server": (target.server,), "stores": target.stores, "generator": (script.process.pid,)}
        script.stage()
        before = {name: cpu_seconds(*pids) for name, pids in groups.items()}
        seen = script.stage()
        spent = {name: cpu_seconds(*pids) - before[name] for name, pids in groups.items()}
        memory, paced = megabytes(target.server), script.stage()
    return {
        "movesPerSecond": seen["moves"] / seen["seconds"],
        "serverMsPerMove": 1000 * spent["server"] / seen["moves"],
        "storeMsPerMove": 1000 * spent["stores"] / seen["moves"],
        "serverCores": spent["server"] / seen["seconds"],
        "storeCores": spent["stores"] / seen["seconds"],
        "generatorCores": spent["generator"] / seen["seconds"],
        "megabytes": memory,
        "pacedP50": paced["p50"],
        "pacedP99": paced["p99"],
        **{name: seen[name] for name in ("p50", "p99", "frameBytes")},
    }


def race(rounds: int, seconds: float) -> Figures:
    stand_in = stand_in_game()
    runners: dict[str, tuple[Callable[[], AbstractContextManager[Target]], str, str]] = {
        "kifu, SQLite": (kifu_on_sqlite, "graphql", TOKYO),
        "boardgame.io, PostgreSQL": (partial(peer, stand_in, durable=True), "peer", ""),
        "kifu, PostgreSQL and Redis": (kifu_on_postgres, "graphql", TOKYO),
        "boardgame.io, memory": (partial(peer, stand_in, durable=False), "peer", ""),
        "kifu, SQLite, REST": (kifu_on_sqlite, "rest", TOKYO),
        "kifu, SQLite, Yokohama": (kifu_on_sqlite, "graphql", YOKOHAMA),
    }
    runs: dict[str, list[Figures]] = {name: [] for name in runners}
    for _ in range(rounds):
        for name, (start, protocol, game) in runners.items():
            load = {
                "protocol": protocol,
                "game": game,
                "stagger": YOKOHAMA_MOVES if game == YOKOHAMA else stand_in["moves"],
            }
            with start() as target:
                # Or the first commits would pay for what the setup and the last run left unwritten.
                os.sync()
                runs[name].append(drive(target, seconds=seconds, rate=PACED_RATE, **load))
            print(name, {key: round(value, 2) for key, value in runs[name][-1].items()}, file=sys.stderr)
    return {
        name: {key: median(run[key] for run in each) for key in each[0]}
        | {"rounds": [run["movesPerSecond"] for run in each]}
        for name, each in runs.items()
    }
