"""`kifu tournament`: getting players into a tournament."""

import base64
from typing import IO, Any

import click

from api.cli.tournament.client import TournamentClient, with_client
from api.cli.tournament.options import ID
from api.cli.tournament.output import print_rows, print_summary, save
from domain.tournament.roster import MOST_BYTES
from domain.tournament.sheets import sheet

_LINKS = click.option("--csv", "csv_file", metavar="FILE", help="Write names and links as CSV, for a mail merge.")


def _full_link(client: TournamentClient, link: str | None) -> str:
    if link is None:
        return "used"
    # The server's URL already ends in any path that kifu is mounted under.
    _, _, page = link.partition("#")
    return f"{client.remote.url}/#{page}"


def _print_links(client: TournamentClient, invites: list[Any], csv_file: str | None) -> None:
    rows = [(each["player"]["name"], _full_link(client, each["link"])) for each in invites]
    if csv_file:
        save(csv_file, sheet([("name", "link"), *rows]).encode())
    else:
        print_rows(rows)


@click.command("import")
@ID
@click.argument("file", type=click.File("rb"))
@click.option("--column", help="The heading of the names, if it is an unusual one.")
@click.option("--encoding", help="Such as cp932, for a file that is neither Unicode nor Western European.")
@_LINKS
@with_client
def import_players(
    client: TournamentClient, id: str, file: IO[bytes], csv_file: str | None, **reading: str | None
) -> None:
    """Enter the players of a CSV file, and print an invite link for each."""
    sent = base64.b64encode(file.read(MOST_BYTES + 1)).decode()
    _print_links(client, client.post(id, "/invites", csvBase64=sent, **reading)["invites"], csv_file)


@click.command()
@ID
@click.argument("names", nargs=-1, required=True)
@with_client
def invite(client: TournamentClient, id: str, names: tuple[str, ...]) -> None:
    """Enter new players by name, and print their links. One who withdrew comes back."""
    _print_links(client, client.post(id, "/invites", names=names)["invites"], None)


@click.command()
@ID
@_LINKS
@with_client
def invites(client: TournamentClient, id: str, csv_file: str | None) -> None:
    """Print every invite link again, and who has used theirs."""
    _print_links(client, client.get(id, "/invites")["invites"], csv_file)


@click.command()
@ID
@click.argument("player")
@with_client
def reissue(client: TournamentClient, id: str, player: str) -> None:
    """Replace a lost invite."""
    _print_links(client, [client.post(id, "/invites/reissue", playerId=client.player_id(id, player))], None)


@click.command()
@ID
@click.argument("player_ids", nargs=-1, required=True)
@with_client
def admit(client: TournamentClient, id: str, player_ids: tuple[str, ...]) -> None:
    """Let players who have accounts join a tournament that is by invitation."""
    print_summary(client.post(id, "/admit", playerIds=player_ids))


@click.command()
@ID
@click.argument("count", type=int, default=1)
@click.option("--bot", default="strong", show_default=True, help="strong or random.")
@with_client
def bots(client: TournamentClient, id: str, count: int, bot: str) -> None:
    """Enter bots."""
    print_summary(client.post(id, "/bots", bot=bot, count=count))


COMMANDS = [import_players, invite, invites, reissue, admit, bots]
