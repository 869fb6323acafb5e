"""`kifu tournament`: running the rounds, and reading the results."""

from typing import Any

import click

from api.cli.tournament_desk import (
    ID,
    REASON,
    ROUND,
    Desk,
    at_desk,
    path_of,
    print_pairings,
    print_standings,
    print_summary,
    save,
)

_PLAYER = click.argument("player")
_CSV = click.option("--csv", "csv_file", metavar="FILE", help="Write it as CSV. - is standard output.")


def _print_round(tournament: Any) -> None:
    print_summary(tournament)
    if tournament["status"] == "ACTIVE" and (tournament["rounds"] or tournament["nextRound"]):
        print_pairings(tournament)


@click.command()
@ID
@at_desk
def show(desk: Desk, id: str) -> None:
    """How far the tournament has got, and the latest round's tables."""
    _print_round(desk.get(id))


@click.command()
@ID
@at_desk
def start(desk: Desk, id: str) -> None:
    """Close sign-up and seat round 1."""
    _print_round(desk.post(id, "/start"))


@click.command()
@ID
@at_desk
def next_round(desk: Desk, id: str) -> None:
    """Start the round that is waiting, with --manual-rounds."""
    _print_round(desk.post(id, "/rounds", number=len(desk.get(id)["rounds"]) + 1))


@click.command()
@ID
@click.argument("players", nargs=2, metavar="PLAYER PLAYER")
@at_desk
def swap(desk: Desk, id: str, players: tuple[str, str]) -> None:
    """Let two players change places in the round that is waiting."""
    _print_round(desk.post(id, "/swap", playerIds=desk.players(id, players)))


@click.command()
@ID
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@at_desk
def no_show(desk: Desk, id: str, players: tuple[str, ...]) -> None:
    """Settle players who never came. Name all of a table's at once, or the last wins by walkover."""
    first, *others = desk.players(id, players)
    print_summary(desk.post(id, "/no-show", playerId=first, otherPlayerIds=others))


@click.command()
@ID
@_PLAYER
@click.option("--finish-table", is_flag=True, help="They play their current table to its end.")
@at_desk
def withdraw(desk: Desk, id: str, player: str, finish_table: bool) -> None:
    """Take a player out. They may join again."""
    print_summary(desk.post(id, "/withdraw", playerId=desk.player(id, player), finishTable=finish_table))


@click.command()
@ID
@_PLAYER
@REASON
@at_desk
def disqualify(desk: Desk, id: str, player: str, reason: str) -> None:
    """Put a player out for good, and last in the standings."""
    print_summary(desk.post(id, "/disqualify", playerId=desk.player(id, player), reason=reason))


@click.command()
@ID
@REASON
@at_desk
def abort(desk: Desk, id: str, reason: str) -> None:
    """End the tournament now, with every table that is still playing."""
    print_summary(desk.post(id, "/abort", reason=reason))


@click.command()
@ID
@_CSV
@at_desk
def standings(desk: Desk, id: str, csv_file: str | None) -> None:
    """The standings, with their tie-breaks and each round's points."""
    if csv_file:
        save(csv_file, desk.remote.send("GET", path_of(id, "/standings.csv")).content)
    else:
        print_standings(desk.get(id))


@click.command()
@ID
@ROUND
@_CSV
@at_desk
def pairings(desk: Desk, id: str, number: int | None, csv_file: str | None) -> None:
    """Who sits where. Without --round, the CSV has every round."""
    if csv_file:
        only = {} if number is None else {"round": number}
        save(csv_file, desk.remote.send("GET", path_of(id, "/pairings.csv"), params=only).content)
    else:
        print_pairings(desk.get(id), number)


COMMANDS = [show, start, next_round, swap, no_show, withdraw, disqualify, abort, standings, pairings]
