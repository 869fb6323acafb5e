"""`kifu tournament`: referees, check-in and announcements."""

import click

from api.cli.tournament.client import TournamentClient, with_client
from api.cli.tournament.options import ID
from api.cli.tournament.output import print_rows, print_summary


@click.command()
@ID
@click.option("--add", multiple=True, metavar="PLAYER_ID", help="Name this account as a referee.")
@click.option("--remove", multiple=True, metavar="PLAYER", help="Remove this referee.")
@with_client
def referees(client: TournamentClient, id: str, add: tuple[str, ...], remove: tuple[str, ...]) -> None:
    """List the named referees, after any change."""
    named = client.get(id)["referees"]
    if add or remove:
        leaving = client.referee_ids(id, remove)
        staying = [each["id"] for each in named if each["id"] not in leaving]
        named = client.post(id, "/referees", playerIds=[*staying, *add])["referees"]
    print_rows([("Id", "Name"), *((each["id"], each["name"]) for each in named)])


@click.command()
@ID
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@click.option("--undo", is_flag=True, help="Take their check-in back.")
@with_client
def check_in(client: TournamentClient, id: str, players: tuple[str, ...], undo: bool) -> None:
    """Check players in, and list those who have not checked in."""
    for player in client.player_ids(id, players):
        client.post(id, "/check-in", playerId=player, present=not undo)
    tournament = client.get(id)
    if not tournament["checkIn"]:
        raise click.ClickException("This tournament has no check-in. `kifu tournament edit --check-in` adds it.")
    present = set(tournament["checkedIn"])
    missing = [each["player"] for each in tournament["standings"] if each["player"]["id"] not in present]
    click.echo(f"Checked in: {len(present)}. Not checked in: {len(missing)}.")
    print_rows([player["name"]] for player in missing)


@click.command()
@ID
@click.argument("player")
@with_client
def bring_back(client: TournamentClient, id: str, player: str) -> None:
    """Enter a withdrawn player again, from the next round."""
    print_summary(client.post(id, "/bring-back", playerId=client.player_id(id, player)))


@click.command()
@ID
@click.argument("text", required=False)
@click.option("--remove", type=int, metavar="NUMBER", help="Take this announcement down.")
@with_client
def announce(client: TournamentClient, id: str, text: str | None, remove: int | None) -> None:
    """Show a text to everyone, and list the announcements."""
    if text is not None:
        client.post(id, "/announcements", text=text)
    if remove is not None:
        client.post(id, "/announcements/remove", number=remove)
    print_rows((each["number"], each["text"]) for each in client.get(id)["announcements"])


COMMANDS = [referees, check_in, bring_back, announce]
