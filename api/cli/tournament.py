"""`kifu tournament`: creating a tournament, and getting players into it."""

import base64
import json
from datetime import datetime
from typing import IO, Any

import click

from api.cli import tournament_rounds, tournament_tables
from api.cli.tournament_desk import ID, Desk, at_desk, numbers, print_rows, print_summary, save
from domain.tournament.roster import MOST_BYTES
from domain.tournament.sheets import sheet

_LINKS = click.option("--csv", "csv_file", metavar="FILE", help="Write names and links as CSV, for a mail merge.")


@click.group(commands=[*tournament_rounds.COMMANDS, *tournament_tables.COMMANDS])
def tournament() -> None:
    """Run a tournament on a server. A PLAYER is a name or an id."""


@tournament.command()
@click.argument("name")
@at_desk
def register(desk: Desk, name: str) -> None:
    """Create an account to organise with, and print its token."""
    click.echo(desk.remote.post("/v1/players", desk.token, name=name)["token"])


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


@tournament.command()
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
@at_desk
def create(desk: Desk, options: tuple[str, ...], points: tuple[str, ...], starts_at: str | None, **plan: Any) -> None:
    """Create a tournament, and print its id."""
    clock = _clock(*(plan.pop(name) for name in ("bank", "increment", "per_move", "on_timeout")))
    plan |= {
        "clock": clock,
        "options": _options(options),
        "points": [numbers(each, float, "--points") for each in points],
        "startsAt": starts_at and _local_time(starts_at),
    }
    made = desk.remote.post("/v1/tournaments", desk.required_token, **plan)
    given = set(map(len, plan["points"]))
    for places in made["points"] if given else ():
        if len(places) <= made["tableSize"] and len(places) not in given:
            usual = "/".join(f"{each:g}" for each in places)
            click.echo(f"Note: a table of {len(places)} earns {usual}, as no --points has that many places.", err=True)
    click.echo(made["id"])


@tournament.command("list")
@at_desk
def list_tournaments(desk: Desk) -> None:
    """Your newest tournaments, or without a token the public ones."""
    page = desk.remote.get("/v1/me/tournaments" if desk.token else "/v1/tournaments", desk.token, first=200)
    columns = ("id", "name", "game", "format", "status", "players", "round")
    print_rows(
        [[name.title() for name in columns], *([edge["node"][name] for name in columns] for edge in page["edges"])]
    )


def _print_links(desk: Desk, invites: list[Any], csv_file: str | None) -> None:
    rows = [(each["player"]["name"], desk.remote.url + each["link"] if each["link"] else "used") for each in invites]
    if csv_file:
        save(csv_file, sheet([("name", "link"), *rows]).encode())
    else:
        print_rows(rows)


@tournament.command("import")
@ID
@click.argument("file", type=click.File("rb"))
@click.option("--column", help="The heading of the names, if it is an unusual one.")
@click.option("--encoding", help="Such as cp932, for a file that is neither Unicode nor Western European.")
@_LINKS
@at_desk
def import_players(desk: Desk, id: str, file: IO[bytes], csv_file: str | None, **reading: str | None) -> None:
    """Enter the players of a CSV file, and print an invite link for each."""
    sent = base64.b64encode(file.read(MOST_BYTES + 1)).decode()
    _print_links(desk, desk.post(id, "/invites", csvBase64=sent, **reading)["invites"], csv_file)


@tournament.command()
@ID
@click.argument("names", nargs=-1, required=True)
@at_desk
def invite(desk: Desk, id: str, names: tuple[str, ...]) -> None:
    """Enter new players by name, and print their links. One who withdrew comes back."""
    _print_links(desk, desk.post(id, "/invites", names=names)["invites"], None)


@tournament.command()
@ID
@_LINKS
@at_desk
def invites(desk: Desk, id: str, csv_file: str | None) -> None:
    """Print every invite link again, and who has used theirs."""
    _print_links(desk, desk.get(id, "/invites")["invites"], csv_file)


@tournament.command()
@ID
@click.argument("player")
@at_desk
def reissue(desk: Desk, id: str, player: str) -> None:
    """Replace a lost invite."""
    _print_links(desk, [desk.post(id, "/invites/reissue", playerId=desk.player(id, player))], None)


@tournament.command()
@ID
@click.argument("player_ids", nargs=-1, required=True)
@at_desk
def admit(desk: Desk, id: str, player_ids: tuple[str, ...]) -> None:
    """Let players who have accounts join a tournament that is by invitation."""
    print_summary(desk.post(id, "/admit", playerIds=player_ids))


@tournament.command()
@ID
@click.argument("count", type=int, default=1)
@click.option("--bot", default="strong", show_default=True, help="strong or random.")
@at_desk
def bots(desk: Desk, id: str, count: int, bot: str) -> None:
    """Enter bots."""
    print_summary(desk.post(id, "/bots", bot=bot, count=count))
