"""Arguments and options that several tournament commands take."""

import math
import re
from collections.abc import Callable
from typing import TypeVar

import click

Number = TypeVar("Number", int, float)

ID = click.argument("id")
REASON = click.option("--reason", required=True, help="Why. The players see it.")
ROUND = click.option("--round", "number", type=int, help="The round. By default, the latest.")
ENTROPY = click.option(
    "--entropy",
    metavar="TEXT",
    help="Public text that goes into every deal from now on, such as dice thrown in the room.",
)


def parse_numbers(typed: str, kind: Callable[[str], Number], flag: str) -> list[Number]:
    """Read a list such as 5/3/1 or 5,3,1. With slashes between the numbers, a comma is a decimal one."""
    spelt = typed.replace(",", ".") if "/" in typed else typed
    try:
        found = [kind(each) for each in re.split(r"[/,;\s]+", spelt.strip())]
        if all(map(math.isfinite, found)):
            return found
    except (ValueError, OverflowError):
        pass
    raise click.BadParameter(f"write {typed!r} as numbers with slashes between, like 5/3/1.", param_hint=flag)
