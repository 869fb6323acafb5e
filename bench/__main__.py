"""uv run --group bench python -m bench [PART...]. docs/performance.md gives the method."""

import json
from pathlib import Path

import click

from bench import crowd, growth, race, report
from bench.dear_requests import ROWS
from bench.fair_shares import STORES, fair_shares
from bench.frozen_node import frozen_node
from bench.node_modules import install_node_modules
from bench.side_by_side import side_by_side
from bench.versions import checkouts
from bench.writers import writers

NODE_PARTS = ("race", "side-by-side", "spectators", "idle-sockets")
COMPARED_PARTS = ("side-by-side", "writers", "fair-shares", "frozen-node")
PARTS = ("race", "spectators", "long-games", "full-stores", "idle-sockets", *COMPARED_PARTS)
FIRST_RELEASE = "fd739ba"


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1), help="Each figure is their median.")
@click.option("--seconds", default=10.0, show_default=True, help="The length of each timed load.")
@click.option("--minutes", default=30.0, show_default=True, help="The length of the run with idle sockets.")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw the race to this SVG file.")
@click.option(
    "--against",
    default=FIRST_RELEASE,
    show_default=True,
    help=f"A commit that {', '.join(COMPARED_PARTS)} measure too. All but side-by-side take '' for none.",
)
@click.option("--row", "rows", multiple=True, type=click.Choice(ROWS), help="Only these rows of fair-shares.")
@click.option(
    "--store",
    "stores",
    multiple=True,
    type=click.Choice(STORES),
    help="Only this store in side-by-side and fair-shares.",
)
def main(
    parts: tuple[str, ...],
    rounds: int,
    seconds: float,
    minutes: float,
    plot: Path | None,
    against: str,
    rows: tuple[str, ...],
    stores: tuple[str, ...],
) -> None:
    """Measure kifu on loopback, beside boardgame.io and beside an earlier commit. With no PART, all of them."""
    parts = parts or PARTS
    if "side-by-side" in parts and not against:
        raise click.UsageError("side-by-side needs a commit to compare with. Give --against one, or name other parts.")
    if set(parts) & set(NODE_PARTS):
        install_node_modules()
    figures = {}
    with checkouts(against if set(parts) & set(COMPARED_PARTS) else "") as versions:
        measures = {
            "race": lambda: race.race(rounds, seconds),
            "side-by-side": lambda: side_by_side(versions, stores or STORES, rounds, seconds),
            "spectators": lambda: crowd.spectators(rounds),
            "long-games": growth.long_games,
            "full-stores": lambda: growth.full_stores(rounds),
            "idle-sockets": lambda: crowd.idle_sockets(minutes),
            "writers": lambda: writers(versions, rounds, seconds),
            "fair-shares": lambda: fair_shares(versions, stores or STORES, rows or tuple(ROWS)),
            "frozen-node": lambda: frozen_node(versions),
        }
        for part in parts:
            figures[part] = measures[part]()
            click.echo(f"{part}: {json.dumps(figures[part])}", err=True)
    click.echo(report.markdown(figures))
    if plot and "race" in figures:
        report.plot(figures["race"], plot)


main()
