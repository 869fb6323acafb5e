"""`kifu tournament`: an organiser's account, and creating and listing tournaments."""

import json
from datetime import datetime
from typing import Any

import click

from api.cli.tournament.client import TournamentClient, with_client
from api.cli.tournament.options import parse_numbers
from api.cli.tournament.output import print_rows


@click.command()
@click.argument("name")
@with_client
def register(client: TournamentClient, name: str) -> None:
    """Create an account to organise with, and print its token."""
    click.echo(client.remote.post("/v1/players", client.token, name=name)["token"])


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


@click.command()
@click.argument("name")
@click.option("--game", required=True, help="The game's id.")
@click.option("--format", default="swiss", show_default=True, help="swiss, round-robin or knockout.")
@click.option("--rounds", type=int, help="A Swiss needs it. A round robin without it plays one full cycle.")
@click.option("--table-size", "tableSize", type=int, default=4, show_default=True, help="2, 3 or 4.")
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="An option of the game.")
@click.option("--duplicate", is_flag=True, help="Give every table of a round the same deal.")
@click.option("--final-table", "finalTable", type=int, help="After the Swiss rounds, this many play a final.")
@click.option("--advance", type=int, help="How many go on from a knockout table.")
@click.option("--points", multiple=True, metavar="5/3/2/1", help="Points by place, for tables of that many seats.")
@click.option("--bye-points", "byePoints", type=float, help="By default, those for a win.")
@click.option("--max-players", "maxPlayers", type=int, help="The cap on sign-ups.")
@click.option("--invite-only", "inviteOnly", is_flag=True, help="Only those whom you invite may join.")
@click.option("--late-joins/--no-late-joins", "lateJoins", default=None, help="On by default, but for a knockout.")
@click.option("--manual-rounds", "manualRounds", is_flag=True, help="Each round waits for `next-round`.")
@click.option("--private", is_flag=True, help="Leave it out of lists, and close its tables to outsiders.")
@click.option("--starts-at", metavar="TIME", help="Start by itself, as '2030-05-04 10:00' in this computer's zone.")
@click.option("--bank", type=int, metavar="SECONDS", help="Each seat's time for a whole match.")
@click.option("--increment", type=int, default=0, metavar="SECONDS", help="Added to the bank after each turn.")
@click.option("--per-move", type=int, metavar="SECONDS", help="Time for each move, in place of a bank.")
@click.option("--on-timeout", help="default-move, bot or forfeit.")
@with_client
def create(
    client: TournamentClient, options: tuple[str, ...], points: tuple[str, ...], starts_at: str | None, **plan: Any
) -> None:
    """Create a tournament, and print its id."""
    clock = _clock(
        bank=plan.pop("bank"),
        increment=plan.pop("increment"),
        per_move=plan.pop("per_move"),
        on_timeout=plan.pop("on_timeout"),
    )
    plan |= {
        "clock": clock,
        "options": _options(options),
        "points": [parse_numbers(each, float, "--points") for each in points],
        "startsAt": starts_at and _local_time(starts_at),
    }
    made = client.remote.post("/v1/tournaments", client.required_token, **plan)
    given = set(map(len, plan["points"]))
    for places in made["points"] if given else ():
        if len(places) <= made["tableSize"] and len(places) not in given:
            usual = "/".join(f"{each:g}" for each in places)
            click.echo(f"Note: a table of {len(places)} earns {usual}, as no --points has that many places.", err=True)
    click.echo(made["id"])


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


COMMANDS = [register, create, list_tournaments]
