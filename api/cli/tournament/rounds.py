"""`kifu tournament`: running the rounds, and reading the results."""

from typing import Any

import click

from api.cli.tournament.client import TournamentClient, path_of, with_client
from api.cli.tournament.options import ENTROPY, ID, REASON, ROUND
from api.cli.tournament.output import print_pairings, print_seed, print_standings, print_summary, save

_PLAYER = click.argument("player")
_CSV = click.option("--csv", "csv_file", metavar="FILE", help="Write it as CSV. - is standard output.")


def _print_round(tournament: Any) -> None:
    print_summary(tournament)
    print_seed(tournament)
    if tournament["status"] == "ACTIVE" and (tournament["rounds"] or tournament["nextRound"]):
        print_pairings(tournament)


def _given(entropy: str | None) -> dict[str, str]:
    """An older server refuses the field, even as null."""
    return {} if entropy is None else {"entropy": entropy}


@click.command()
@ID
@with_client
def show(client: TournamentClient, id: str) -> None:
    """How far the tournament has got, its commitment and entropy, and the latest round's tables."""
    _print_round(client.get(id))


@click.command()
@ID
@ENTROPY
@with_client
def start(client: TournamentClient, id: str, entropy: str | None) -> None:
    """Close sign-up and seat round 1."""
    _print_round(client.post(id, "/start", **_given(entropy)))


@click.command()
@ID
@ENTROPY
@with_client
def next_round(client: TournamentClient, id: str, entropy: str | None) -> None:
    """Start the round that is waiting, with --manual-rounds."""
    tournament = client.get(id)
    number = len(tournament["rounds"]) + 1
    if entropy is not None and tournament["rounds"] and not tournament["nextRound"]:
        # No round is waiting, so this repeats the last start. The server says whether the entropy is the same.
        number -= 1
    _print_round(client.post(id, "/rounds", number=number, **_given(entropy)))


@click.command()
@ID
@click.argument("players", nargs=2, metavar="PLAYER PLAYER")
@with_client
def swap(client: TournamentClient, id: str, players: tuple[str, str]) -> None:
    """Let two players change places in the round that is waiting."""
    _print_round(client.post(id, "/swap", playerIds=client.player_ids(id, players)))


@click.command()
@ID
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@with_client
def no_show(client: TournamentClient, id: str, players: tuple[str, ...]) -> None:
    """Settle players who never came. Name all of a table's at once, or the last wins by walkover."""
    first, *others = client.player_ids(id, players)
    print_summary(client.post(id, "/no-show", playerId=first, otherPlayerIds=others))


@click.command()
@ID
@_PLAYER
@click.option("--finish-table", is_flag=True, help="They play their current table to its end.")
@with_client
def withdraw(client: TournamentClient, id: str, player: str, finish_table: bool) -> None:
    """Take a player out. They may join again."""
    print_summary(client.post(id, "/withdraw", playerId=client.player_id(id, player), finishTable=finish_table))


@click.command()
@ID
@_PLAYER
@REASON
@with_client
def disqualify(client: TournamentClient, id: str, player: str, reason: str) -> None:
    """Put a player out for good, and last in the standings."""
    print_summary(client.post(id, "/disqualify", playerId=client.player_id(id, player), reason=reason))


@click.command()
@ID
@REASON
@with_client
def abort(client: TournamentClient, id: str, reason: str) -> None:
    """End the tournament now, with every table that is still playing."""
    print_summary(client.post(id, "/abort", reason=reason))


@click.command()
@ID
@_CSV
@with_client
def standings(client: TournamentClient, id: str, csv_file: str | None) -> None:
    """The standings, with their tie-breaks and each round's points."""
    if csv_file:
        save(csv_file, client.remote.send("GET", path_of(id, "/standings.csv")).content)
    else:
        print_standings(client.get(id))


@click.command()
@ID
@ROUND
@_CSV
@with_client
def pairings(client: TournamentClient, id: str, number: int | None, csv_file: str | None) -> None:
    """Who sits where. Without --round, the CSV has every round."""
    if csv_file:
        only = {} if number is None else {"round": number}
        save(csv_file, client.remote.send("GET", path_of(id, "/pairings.csv"), params=only).content)
    else:
        print_pairings(client.get(id), number)


COMMANDS = [show, start, next_round, swap, no_show, withdraw, disqualify, abort, standings, pairings]
