"""uv run --group bench python -m bench [PART...]. docs/performance.md gives the method."""

import json
import shutil
import subprocess
from pathlib import Path

import click

from bench import crowd, growth, race, report
from bench.rig import LOAD

PARTS = ("race", "spectators", "long-games", "full-stores", "idle-sockets")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1), help="Each figure is their median.")
@click.option("--seconds", default=10.0, show_default=True, help="The length of each load in the race.")
@click.option("--minutes", default=10.0, show_default=True, help="The length of the run with idle sockets.")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw the race to this SVG file.")
def main(parts: tuple[str, ...], rounds: int, seconds: float, minutes: float, plot: Path | None) -> None:
    """Measure kifu beside boardgame.io, on loopback. With no PART, all of them."""
    if not (npm := shutil.which("npm")):
        raise click.ClickException("The benchmark needs Node.js 20 or later, with npm.")
    if not (LOAD / "node_modules").exists():
        subprocess.run([npm, "ci", "--silent"], cwd=LOAD, check=True)
    measures = {
        "race": lambda: race.race(rounds, seconds),
        "spectators": lambda: crowd.spectators(rounds),
        "long-games": growth.long_games,
        "full-stores": lambda: growth.full_stores(rounds),
        "idle-sockets": lambda: crowd.idle_sockets(minutes),
    }
    figures = {}
    for part in parts or PARTS:
        figures[part] = measures[part]()
        click.echo(f"{part}: {json.dumps(figures[part])}", err=True)
    click.echo(report.markdown(figures))
    if plot and "race" in figures:
        report.plot(figures["race"], plot)


main()
