"""The command that checks a game against the protocol."""

import json
import os
import subprocess
import sys
from typing import Any

import click

from api.cli.terminal import printable

# Python orders a set of strings by a hash that differs from one process to the next.
_HASH_SEEDS = ("1", "2")

# `kifu verify` would not do: it cannot load a game beside an installed one with the same id.
_VERIFY = """
import sys
from api.games import load_game
from domain.match.record_file import read_record
from domain.match.verify import verify

game = load_game(sys.argv[1])
verify(read_record(sys.stdin.buffer.read()), {game.id: game})
"""


def _json_object(text: str) -> dict[str, Any]:
    try:
        options = json.loads(text)
    except (ValueError, RecursionError):
        options = None
    if not isinstance(options, dict):
        raise ValueError("""give a JSON object, such as '{"rounds": 3}'.""")
    return options


@click.command("check-game")
@click.argument("name", metavar="MODULE:NAME")
@click.option("--matches", type=click.IntRange(min=1), default=12, show_default=True, help="How many to play.")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, help="The first match's seed.")
@click.option("--seats", type=int, help="Play with this many seats only.")
@click.option("--options", type=_json_object, metavar="JSON", help="The game's options.")
@click.option(
    "--most-moves", type=click.IntRange(min=1), default=10_000, show_default=True, help="A match must end by then."
)
@click.option("--public", multiple=True, metavar="TOPIC", help="An event that may show what the views hide.")
@click.option("--secret", multiple=True, metavar="TOPIC", help="An event whose draws at most one seat may learn.")
def check_game(name: str, **arguments: Any) -> None:
    """Play a game at random, and check the protocol's promises. Exit 1 says what broke.

    A built-in or installed game can also be named by its id.
    """
    from api import game_check
    from api.games import load_game
    from services.authoring.checks.faults import CheckFailed

    game = load_game(name)
    try:
        report = game_check.check_game(game, **arguments)
        _verify_elsewhere(name, report.records)
    except CheckFailed as fault:
        for line in f"BROKEN {fault}".splitlines():
            click.echo(printable(line))
        sys.exit(1)
    for topic, audiences in report.seen_by.items():
        click.echo(printable(f"note     the chance in {topic} is seen by {' or '.join(audiences)}"))
    for topic in report.untyped:
        click.echo(printable(f"note     some data of {topic} is no declared event, so its payload holds JSON"))
    if report.languages:
        click.echo(printable(f"note     the texts were also made in {', '.join(report.languages)}"))
    click.echo(printable(f"PASSED: {game.name}, in {report.matches} matches with {report.moves} moves"))


def _verify_elsewhere(name: str, records: tuple[bytes, ...]) -> None:
    """Verify the first records in new processes. Raises CheckFailed if one is unsound there."""
    from services.authoring.checks.faults import CheckFailed

    command = [sys.executable, "-P", "-c", _VERIFY, name]
    for record, hash_seed in zip(records, _HASH_SEEDS, strict=False):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        run = subprocess.run(command, input=record, capture_output=True, env=environment, check=False)
        if run.returncode:
            seed = int(json.loads(record)["seed"], 16)
            said = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise CheckFailed(
                "verify",
                f"The record of the match with seed {seed} is sound in this process, but another says: {said}\n"
                "The order of a set, and `hash`, differ between processes. Sort a set before it goes into an event.",
            )
