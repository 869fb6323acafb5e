"""The flags for a tournament's settings, which `create` and `edit` share."""

import json
from collections.abc import Callable
from datetime import datetime
from typing import Any

import click

from api.cli.tournament.options import parse_numbers

CLOCK_FLAGS = ("bank", "increment", "per_move", "on_timeout")

_FLAGS = (
    click.option("--format", default="swiss", help="swiss, round-robin or knockout. A new one is a Swiss."),
    click.option("--rounds", type=int, help="A Swiss needs it. A round robin without it plays one full cycle."),
    click.option("--table-size", "tableSize", type=int, default=4, help="2, 3 or 4. A new one has 4."),
    click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="An option of the game."),
    click.option("--duplicate/--no-duplicate", help="Give every table of a round the same deal."),
    click.option("--final-table", "finalTable", type=int, help="After the Swiss rounds, this many play a final."),
    click.option("--advance", type=int, help="How many go on from a knockout table."),
    click.option("--points", multiple=True, metavar="5/3/2/1", help="Points by place, for tables of that many seats."),
    click.option("--bye-points", "byePoints", type=float, help="By default, those for a win."),
    click.option("--max-players", "maxPlayers", type=int, help="The cap on sign-ups."),
    click.option("--invite-only/--no-invite-only", "inviteOnly", help="Only those whom you invite may join."),
    click.option("--late-joins/--no-late-joins", "lateJoins", default=None, help="On by default, but for a knockout."),
    click.option("--manual-rounds/--no-manual-rounds", "manualRounds", help="Each round waits for `next-round`."),
    click.option("--private/--no-private", help="Leave it out of lists, and close its tables to outsiders."),
    click.option("--check-in/--no-check-in", "checkIn", help="Seat only those who have checked in."),
    click.option(
        "--starts-at",
        "startsAt",
        metavar="TIME",
        help="Start by itself, as '2030-05-04 10:00' in this computer's zone.",
    ),
    click.option("--bank", type=int, metavar="SECONDS", help="Each seat's time for a whole match."),
    click.option("--increment", type=int, default=0, metavar="SECONDS", help="Added to the bank after each turn."),
    click.option("--per-move", type=int, metavar="SECONDS", help="Time for each move, in place of a bank."),
    click.option("--on-timeout", help="default-move, bot or forfeit."),
)


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def plan_of(flags: dict[str, Any]) -> dict[str, Any]:
    """The fields that the API takes, from the values of all the flags."""
    plain = {name: value for name, value in flags.items() if name not in CLOCK_FLAGS}
    return plain | {
        "clock": _clock(*(flags[name] for name in CLOCK_FLAGS)),
        "options": _options(flags["options"]),
        "points": [parse_numbers(each, float, "--points") for each in flags["points"]],
        "startsAt": flags["startsAt"] and _local_time(flags["startsAt"]),
    }


def _options(pairs: tuple[str, ...]) -> dict[str, Any]:
    options = {}
    for name, equals, value in (pair.partition("=") for pair in pairs):
        if not equals:
            raise click.BadParameter(f"write {name!r} as NAME=VALUE.", param_hint="--option")
        try:
            options[name.strip()] = json.loads(value.lower())
        except ValueError:
            options[name.strip()] = value.strip()
    return options


def _local_time(typed: str) -> str:
    try:
        return datetime.fromisoformat(typed.strip().upper()).astimezone().isoformat()
    except (ValueError, OverflowError):
        raise click.BadParameter("write it as '2030-05-04 10:00'.", param_hint="--starts-at") from None


def _clock(bank: int | None, increment: int, per_move: int | None, on_timeout: str | None) -> dict[str, Any] | None:
    if bank is None and per_move is None and not (increment or on_timeout):
        return None
    if (bank is None) == (per_move is None):
        raise click.UsageError("A clock needs either --bank or --per-move.")
    kind, seconds = ("PER_MOVE", per_move) if bank is None else ("BANK", bank)
    return {"kind": kind, "seconds": seconds, "incrementSeconds": increment, "onTimeout": on_timeout}
