"""`kifu tournament`: an organiser's account, and creating, editing and listing tournaments."""

from typing import Any

import click
from click.core import ParameterSource

from api.cli.tournament.client import TournamentClient, with_client
from api.cli.tournament.options import ID
from api.cli.tournament.output import print_rows, print_summary
from api.cli.tournament.settings import CLOCK_FLAGS, plan_of, with_settings

_RESETTABLE = (
    "rounds",
    "options",
    "final-table",
    "advance",
    "points",
    "bye-points",
    "max-players",
    "starts-at",
    "clock",
)


@click.command()
@click.argument("name")
@with_client
def register(client: TournamentClient, name: str) -> None:
    """Create an account to organise with, and print its token."""
    click.echo(client.remote.post("/v1/players", client.token, name=name)["token"])


@click.command()
@click.argument("name")
@click.option("--game", required=True, help="The game's id.")
@with_settings
@with_client
def create(client: TournamentClient, **flags: Any) -> None:
    """Create a tournament, and print its id."""
    plan = plan_of(flags)
    if not plan["checkIn"]:
        # An older server refuses the field.
        del plan["checkIn"]
    made = client.remote.post("/v1/tournaments", client.required_token, **plan)
    given = set(map(len, plan["points"]))
    for places in made["points"] if given else ():
        if len(places) <= made["tableSize"] and len(places) not in given:
            usual = "/".join(f"{each:g}" for each in places)
            click.echo(f"Note: a table of {len(places)} earns {usual}, as no --points has that many places.", err=True)
    click.echo(made["id"])


@click.command()
@ID
@click.option("--name", help="A new name.")
@click.option("--game", help="The game's id.")
@with_settings
@click.option("--reset", multiple=True, type=click.Choice(_RESETTABLE), help="Give a setting its default again.")
@with_client
def edit(client: TournamentClient, id: str, reset: tuple[str, ...], **flags: Any) -> None:
    """Change settings before the start. The others stay. A clock's flags replace the whole clock."""
    source_of = click.get_current_context().get_parameter_source
    given = {"clock" if name in CLOCK_FLAGS else name for name in flags if source_of(name) != ParameterSource.DEFAULT}
    tournament, wanted = client.get(id), plan_of(flags)
    tournament["rounds"] = tournament["plannedRounds"]
    dropped = {name.replace("-", "") for name in reset}
    kept = {name: None if name.lower() in dropped else tournament.get(name) for name in wanted}
    changes = {name: wanted[name] for name in given}
    changes["options"] = (kept["options"] or {}) | wanted["options"]
    changes["points"] = list({len(places): places for places in (kept["points"] or []) + wanted["points"]}.values())
    print_summary(client.post(id, "/settings", **(kept | changes)))


@click.command("list")
@with_client
def list_tournaments(client: TournamentClient) -> None:
    """Your newest tournaments, or without a token the public ones."""
    page = client.remote.get("/v1/me/tournaments" if client.token else "/v1/tournaments", client.token, first=200)
    columns = ("id", "name", "game", "format", "status", "players", "round")
    rows = [[name.title() for name in columns]]
    for edge in page["edges"]:
        rows.append([edge["node"][name] for name in columns])
    print_rows(rows)


COMMANDS = [register, create, edit, list_tournaments]
