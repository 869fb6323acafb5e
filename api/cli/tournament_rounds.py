"""`kifu tournament`: running the rounds, and reading the results."""

import math
import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from api.cli.tournament_desk import (
    Desk,
    at_desk,
    path_of,
    print_pairings,
    print_standings,
    print_summary,
    round_of,
    save,
)

Number = TypeVar("Number", int, float)

_ID = click.argument("id")
_PLAYER = click.argument("player")
_REASON = click.option("--reason", required=True, help="Why. The players see it.")
_ROUND = click.option("--round", "number", type=int, help="The round. By default, the latest.")
_CSV = click.option("--csv", "csv_file", metavar="FILE", help="Write it as CSV. - is standard output.")


def numbers(typed: str, kind: Callable[[str], Number], flag: str) -> list[Number]:
    """With slashes between the numbers, a comma is a decimal one."""
    spelt = typed.replace(",", ".") if "/" in typed else typed
    try:
        found = [kind(each) for each in re.split(r"[/,;\s]+", spelt.strip())]
        if all(map(math.isfinite, found)):
            return found
    except (ValueError, OverflowError):
        pass
    raise click.BadParameter(f"write {typed!r} as numbers with slashes between, like 5/3/1.", param_hint=flag)


def _print_round(tournament: Any) -> None:
    print_summary(tournament)
    if tournament["status"] == "ACTIVE" and (tournament["rounds"] or tournament["nextRound"]):
        print_pairings(tournament)


@click.command()
@_ID
@at_desk
def show(desk: Desk, id: str) -> None:
    """How far the tournament has got, and the latest round's tables."""
    _print_round(desk.get(id))


@click.command()
@_ID
@at_desk
def start(desk: Desk, id: str) -> None:
    """Close sign-up and seat round 1."""
    _print_round(desk.post(id, "/start"))


@click.command()
@_ID
@at_desk
def next_round(desk: Desk, id: str) -> None:
    """Start the round that is waiting, with --manual-rounds."""
    _print_round(desk.post(id, "/rounds", number=len(desk.get(id)["rounds"]) + 1))


@click.command()
@_ID
@click.argument("players", nargs=2, metavar="PLAYER PLAYER")
@at_desk
def swap(desk: Desk, id: str, players: tuple[str, str]) -> None:
    """Let two players change places in the round that is waiting."""
    _print_round(desk.post(id, "/swap", playerIds=[desk.player(id, each) for each in players]))


@click.command()
@_ID
@_PLAYER
@at_desk
def no_show(desk: Desk, id: str, player: str) -> None:
    """Settle a player who never came to their table."""
    print_summary(desk.post(id, "/no-show", playerId=desk.player(id, player)))


@click.command()
@_ID
@_PLAYER
@click.option("--finish-table", is_flag=True, help="They play their current table to its end.")
@at_desk
def withdraw(desk: Desk, id: str, player: str, finish_table: bool) -> None:
    """Take a player out. They may join again."""
    print_summary(desk.post(id, "/withdraw", playerId=desk.player(id, player), finishTable=finish_table))


@click.command()
@_ID
@_PLAYER
@_REASON
@at_desk
def disqualify(desk: Desk, id: str, player: str, reason: str) -> None:
    """Put a player out for good, and last in the standings."""
    print_summary(desk.post(id, "/disqualify", playerId=desk.player(id, player), reason=reason))


@click.command()
@_ID
@click.option("--table", type=int, required=True, help="The table's number.")
@click.option("--places", required=True, metavar="2/1/3", help="Each player's place, in turn order.")
@click.option("--scores", metavar="98/120/77", help="Each player's score, in turn order. By default they stay.")
@_ROUND
@_REASON
@at_desk
def result(desk: Desk, id: str, table: int, places: str, scores: str | None, number: int | None, reason: str) -> None:
    """Set or correct a table's result, as its referee."""
    tables = round_of(desk.get(id) | {"nextRound": None}, number)["tables"]
    if not 1 <= table <= len(tables):
        raise click.BadParameter(f"the round has tables 1 to {len(tables)}.", param_hint="--table")
    seats, match = len(tables[table - 1]["playerIds"]), tables[table - 1]["matchId"]
    ranks = numbers(places, int, "--places")
    totals = numbers(scores, int, "--scores") if scores else [None] * seats
    if not len(ranks) == len(totals) == seats:
        raise click.UsageError(f"Table {table} has {seats} players. Give a number for each.")
    placings = [{"seat": seat, "rank": ranks[seat], "score": totals[seat]} for seat in range(seats)]
    desk.remote.post(f"/v1/matches/{match}/result", desk.required_token, standings=placings, reason=reason)
    print_standings(desk.get(id))


@click.command()
@_ID
@_REASON
@at_desk
def abort(desk: Desk, id: str, reason: str) -> None:
    """End the tournament now, with every table that is still playing."""
    print_summary(desk.post(id, "/abort", reason=reason))


@click.command()
@_ID
@_CSV
@at_desk
def standings(desk: Desk, id: str, csv_file: str | None) -> None:
    """The standings, with their tie-breaks and each round's points."""
    if csv_file:
        save(csv_file, desk.remote.send("GET", path_of(id, "/standings.csv")).content)
    else:
        print_standings(desk.get(id))


@click.command()
@_ID
@_ROUND
@_CSV
@at_desk
def pairings(desk: Desk, id: str, number: int | None, csv_file: str | None) -> None:
    """Who sits where. Without --round, the CSV has every round."""
    if csv_file:
        only = {} if number is None else {"round": number}
        save(csv_file, desk.remote.send("GET", path_of(id, "/pairings.csv"), params=only).content)
    else:
        print_pairings(desk.get(id), number)


COMMANDS = [show, start, next_round, swap, no_show, withdraw, disqualify, result, abort, standings, pairings]
