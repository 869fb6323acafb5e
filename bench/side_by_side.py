"""The server's CPU for a move, today and at an earlier commit.

The two are loaded at the same time, so that a change in the machine's speed touches both. Both run on this Python,
under the earlier commit's load script.
"""

import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from bench.crowd import GAME_MOVES
from bench.race import PACED_RATE, TABLES, Target, fresh_postgres
from bench.rig import Figures, Script, cpu_seconds, scratch_store
from bench.versions import TODAY
from tests.backends import Redis, free_port
from tests.harness import KIFU, TOKYO, environment


@contextmanager
def _serving(folder: Path, store: str) -> Iterator[Target]:
    """`kifu serve` from the code in that folder, with its default limits, on a new store."""
    with ExitStack() as stack:
        if store == "SQLite":
            flags = ["--database", str(stack.enter_context(scratch_store()))]
        else:
            postgres, redis = stack.enter_context(fresh_postgres()), stack.enter_context(closing(Redis()))
            flags = ["--database", postgres.new_database(), "--redis", redis.url]
        port = free_port()
        command = [*KIFU, "serve", "--port", str(port), *flags]
        server = stack.enter_context(subprocess.Popen(command, cwd=folder, env=environment(), stdout=subprocess.PIPE))
        stack.callback(server.terminate)
        assert server.stdout and server.stdout.readline(), f"the server in {folder} did not start"
        yield Target(f"http://127.0.0.1:{port}", server.pid)


def _ms_per_move(script: Path, seconds: float, target: Target) -> float:
    load = {"protocol": "graphql", "game": TOKYO, "tables": TABLES, "stagger": GAME_MOVES, "rate": PACED_RATE}
    with closing(Script(str(script), url=target.url, seconds=seconds, **load)) as playing:
        playing.stage()
        before = cpu_seconds(target.server)
        moves: int = playing.stage()["moves"]
        spent = cpu_seconds(target.server) - before
    return 1000 * spent / moves


def side_by_side(versions: dict[str, Path], stores: tuple[str, ...], rounds: int, seconds: float) -> Figures:
    """For each store: the medians of the rounds, in milliseconds and as today's share of the earlier commit's."""
    *_, earlier = versions
    measure = partial(_ms_per_move, versions[earlier] / "bench/load/play.js", seconds)
    figures = {}
    for store in stores:
        runs = []
        for _ in range(rounds):
            with ExitStack() as stack, ThreadPoolExecutor() as threads:
                targets = [stack.enter_context(_serving(folder, store)) for folder in versions.values()]
                runs.append(dict(zip(versions, threads.map(measure, targets), strict=True)))
            print(store, runs[-1], file=sys.stderr)
        figures[store] = {
            "ms": {name: median(run[name] for run in runs) for name in versions},
            "ratio": median(run[TODAY] / run[earlier] for run in runs),
        }
    return figures
