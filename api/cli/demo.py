"""Bots play a match through the real API."""

import random
import shutil
import textwrap
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from api.cli.terminal import printable
from api.cli.tournament.demo import play_tournament

if TYPE_CHECKING:
    from api.cli.remote import Remote

_option = partial(click.option, show_envvar=True)


@click.command()
@_option("--game", default="next-station-tokyo", show_default=True, help="The game's id.")
@_option("--seats", type=int, help="How many bots play at a table: by default 2, or 4 in a tournament.")
@_option("--tournament", type=click.IntRange(min=2), metavar="N", help="Play a tournament of N bots instead.")
@_option("--server", metavar="URL", help="Play on this server, not on a throwaway one.")
@_option("--record", type=click.Path(dir_okay=False, path_type=Path), help="Save the match's record here.")
def demo(game: str, seats: int | None, tournament: int | None, server: str | None, record: Path | None) -> None:
    """Bots play a match through the real API. Prints the moves and the score."""
    from api.cli.remote import server_at

    if tournament and record:
        raise click.UsageError("--record saves one match, so it does not go with --tournament.")
    with server_at(server) as remote:
        if tournament:
            play_tournament(remote, game, tournament, 4 if seats is None else seats)
            return
        match = _play(remote, game, 2 if seats is None else seats)
        if record:
            try:
                record.write_bytes(remote.send("GET", f"/v1/matches/{match['id']}/record").content)
            except OSError as error:
                raise click.ClickException(f"Cannot write {record}: {error.strerror}.") from None
    for standing in match["result"]["standings"]:
        name = match["seats"][standing["seat"]]["player"]["name"]
        click.echo()
        click.echo(printable(f"{standing['rank']}. {name} (seat {standing['seat']}): score {standing['score']}"))
        _say("   ", ", ".join(f"{line['name']} {line['points']}" for line in standing["breakdown"]))


def _say(margin: str, text: str) -> None:
    width = max(40, shutil.get_terminal_size((120, 0)).columns - 1)
    click.echo(textwrap.fill(printable(text), width, initial_indent=margin, subsequent_indent=" " * len(margin)))


def _play(remote: "Remote", game: str, seats: int) -> Any:
    """Seat 0 is a client that reads nothing but `legalMoves`. The server's stronger bot plays the others."""
    token = remote.post("/v1/players", name="Random client")["token"]
    bots = ["STRONG"] * min(seats - 1, 20)
    match = remote.post("/v1/matches", token, game=game, seats=seats, bots=bots)
    path, told = f"/v1/matches/{match['id']}", 0
    with closing(remote.follow(f"{path}/watch", token)) as views:
        while not match["result"]:
            pushed = next(views)
            if pushed["version"] < match["version"]:
                continue
            match = pushed
            if match["status"] == "ABORTED":
                raise click.ClickException("A referee aborted the match.")
            while legal := match["you"]["legalMoves"]:
                move = random.choice(legal)["notation"]
                match = remote.post(f"{path}/moves", token, move=move, decision=match["you"]["decision"])
            while events := remote.get(f"{path}/events", token, after=told)["events"]:
                for event in events:
                    _say(f"{event['version']:5}  ", event["text"])
                told = events[-1]["version"]
    return match
