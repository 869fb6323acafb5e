"""`kifu tournament`: getting players into a tournament."""

import base64
from contextlib import suppress
from typing import IO, Any

import click

from api.cli.tournament.client import TournamentClient, with_client
from api.cli.tournament.options import ID
from api.cli.tournament.output import print_rows, print_summary, save
from api.cli.tournament.sign_up_preview import print_preview, print_warnings
from domain.sign_up.choices import MOST_BYTES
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


def _lines(_context: click.Context, _option: click.Parameter, typed: tuple[str, ...]) -> list[int]:
    try:
        return [int(line) for each in typed for line in each.replace(",", " ").split()]
    except ValueError:
        raise click.BadParameter("Give line numbers, like 3,7.") from None


def _corrections(_context: click.Context, _option: click.Parameter, typed: tuple[str, ...]) -> list[dict[str, Any]]:
    try:
        return [{"line": int(line), "name": name} for line, name in (each.split("=", 1) for each in typed)]
    except ValueError:
        raise click.BadParameter("Give a line and a name, like '3=Ida Holm'.") from None


@click.command("import")
@ID
@click.argument("file", type=click.File("rb"))
@click.option("--preview", is_flag=True, help="Show how the file is read, and enter nobody.")
@click.option("--column", multiple=True, help="A heading, or a number as in '#2'. Repeat it for a name in parts.")
@click.option("--encoding", help="Such as cp932, for a file that is not Unicode.")
@click.option("--sheet", help="The sheet of a workbook that has the list.")
@click.option("--heading-line", "headingLine", type=int, help="The line that holds the headings, or 0 if none does.")
@click.option("--keep", multiple=True, metavar="LINES", callback=_lines, help="Enter these in spite of their warnings.")
@click.option("--leave-out", "leaveOut", multiple=True, metavar="LINES", callback=_lines, help="Skip these, like 3,7.")
@click.option(
    "--correct", "corrections", multiple=True, metavar="LINE=NAME", callback=_corrections, help="Replace a row's name."
)
@_LINKS
@with_client
def import_players(
    client: TournamentClient,
    id: str,
    file: IO[bytes],
    *,
    preview: bool,
    column: tuple[str, ...],
    csv_file: str | None,
    **choices: Any,
) -> None:
    """Enter the players of a CSV, xlsx or ods file, and print an invite link for each."""
    # An older server refuses an argument that it does not know, so only what was given is sent.
    choices |= {"column": column[0]} if len(column) == 1 else {"columns": list(column)}
    sent = {name: value for name, value in choices.items() if value not in (None, [])}
    sent["csvBase64"] = base64.b64encode(file.read(MOST_BYTES + 1)).decode()
    if preview:
        print_preview(client.post(id, "/invites/preview", **sent))
        return
    # If the preview is refused, either the server has none or the import will say why.
    with suppress(click.ClickException):
        print_warnings(client.post(id, "/invites/preview", **sent))
    _print_links(client, client.post(id, "/invites", **sent)["invites"], csv_file)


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
