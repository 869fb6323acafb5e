"""The CPU time for a move when a match's four seats are connected to one node, to two and to four.

uv run --group bench python -m bench.nodes

The same four nodes serve throughout, and each has a quarter of the sockets. Only the places of a match's seats change.
"""

import time
from contextlib import ExitStack, closing
from statistics import median

import click

from bench.node_modules import install_node_modules
from bench.rig import Figures, Script, cpu_seconds
from tests.backends import Postgres, Redis
from tests.harness import TOKYO, Server

SPREADS = (1, 2, 4)
_NODES = 4
_TABLES = 48
_MOVES_IN_A_MATCH = 130
_IDLE_SECONDS = 3

Groups = dict[str, list[int]]
"""The ids of the processes whose CPU time is summed, by a name for them."""


def _next_stage(script: Script, groups: Groups) -> Figures:
    """The script's next report, with the time and each group's CPU time at that moment."""
    report = script.stage()
    return report | {"at": time.perf_counter()} | {name: cpu_seconds(*pids) for name, pids in groups.items()}


def _one_phase(script: Script, groups: Groups) -> Figures:
    seated, rested, played = (_next_stage(script, groups) for _ in range(3))
    seconds = played["at"] - rested["at"]
    figures = {"rate": played["moves"] / seconds}
    for name in groups:
        idle_cores = (rested[name] - seated[name]) / (rested["at"] - seated["at"])
        figures[name] = 1000 * (played[name] - rested[name] - idle_cores * seconds) / played["moves"]
        figures[f"idle {name}"] = idle_cores
    return figures


def measure(rounds: int, seconds: float, rate: int) -> dict[int, list[Figures]]:
    """Each spread's rounds. The spreads take turns, so that a slow minute falls on all."""
    with ExitStack() as stack:
        postgres = stack.enter_context(closing(Postgres(durable=True)))
        redis = stack.enter_context(closing(Redis()))
        database = postgres.new_database()
        nodes = [
            stack.enter_context(closing(Server(database, redis=redis.url, rate_limit="on"))) for _ in range(_NODES)
        ]
        groups = {
            "nodes": [node.process.pid for node in nodes],
            "PostgreSQL": [postgres.process.pid],
            "Redis": [redis.process.pid],
        }
        script = Script(
            "spread.js",
            urls=[node.url for node in nodes],
            game=TOKYO,
            tables=_TABLES,
            stagger=_MOVES_IN_A_MATCH,
            spreads=SPREADS * rounds,
            rate=rate,
            seconds=seconds,
            idleSeconds=_IDLE_SECONDS,
        )
        stack.callback(script.close)
        runs: dict[int, list[Figures]] = {spread: [] for spread in SPREADS}
        for spread in SPREADS * rounds:
            runs[spread].append(_one_phase(script, groups))
    return runs


def _row(spread: int, runs: list[Figures]) -> str:
    middle = {name: median(run[name] for run in runs) for name in runs[0]}
    of_nodes = [run["nodes"] for run in runs]
    cells = [
        str(spread),
        f"{middle['rate']:.0f}",
        f"{middle['nodes']:.2f} ms",
        f"{min(of_nodes):.2f} and {max(of_nodes):.2f} ms",
        f"{middle['PostgreSQL']:.2f} ms",
        f"{middle['Redis']:.2f} ms",
        " / ".join(f"{middle[f'idle {name}']:.3f}" for name in ("nodes", "PostgreSQL", "Redis")),
    ]
    return f"| {' | '.join(cells)} |"


@click.command()
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1), help="Each figure is their median.")
@click.option("--seconds", default=6.0, show_default=True, type=click.FloatRange(1), help="The length of each load.")
@click.option("--rate", default=100, show_default=True, type=click.IntRange(1), help="Moves a second, on all nodes.")
def main(rounds: int, seconds: float, rate: int) -> None:
    """Print the CPU time for a move, less idle time, by the number of nodes that a match's seats are on."""
    install_node_modules()
    runs = measure(rounds, seconds, rate)
    click.echo(
        "| nodes for a match | moves/s | nodes' CPU per move | lowest and highest round | PostgreSQL | Redis "
        "| idle cores: nodes / PostgreSQL / Redis |\n|---|---|---|---|---|---|---|"
    )
    for spread, each in runs.items():
        click.echo(_row(spread, each))
    if any(median(run["rate"] for run in each) < 0.9 * rate for each in runs.values()):
        raise click.ClickException("The machine did not keep the pace, so the rows do not compare. Lower --rate.")


if __name__ == "__main__":
    main()
