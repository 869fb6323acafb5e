"""Bots play a match through the real API."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from api.cli.terminal import printable

if TYPE_CHECKING:
    from api.cli.remote import Remote


@click.command()
@click.option("--game", default="next-station-tokyo", show_default=True, help="The game's id.")
@click.option("--seats", type=int, default=2, show_default=True, help="How many bots play.")
@click.option("--server", metavar="URL", help="Play on this server, not on a throwaway one.")
@click.option("--record", type=click.Path(dir_okay=False, path_type=Path), help="Save the match's record here.")
def demo(game: str, seats: int, server: str | None, record: Path | None) -> None:
    """Bots play a match through the real API. Prints the moves and the score."""
    from api.cli.remote import server_at

    with server_at(server) as remote:
        match = _play(remote, game, seats)
        if record:
            try:
                record.write_bytes(remote.send("GET", f"/v1/matches/{match['id']}/record").content)
            except OSError as error:
                raise click.ClickException(f"Cannot write {record}: {error.strerror}.") from None
    click.echo()
    for standing in match["result"]["standings"]:
        name = match["seats"][standing["seat"]]["player"]["name"]
        lines = ", ".join(f"{line['name']} {line['points']}" for line in standing["breakdown"])
        click.echo(printable(f"{standing['rank']}. {name}: score {standing['score']} ({lines})"))


def _play(remote: "Remote", game: str, seats: int) -> Any:
    """Seat 0 is a client that reads nothing but `legalMoves`. The server's stronger bot plays the others."""
    import random

    token = remote.post("/v1/players", name="Demo client")["token"]
    bots = ["STRONG"] * min(seats - 1, 20)
    match = remote.post("/v1/matches", token, game=game, seats=seats, bots=bots)
    path, told = f"/v1/matches/{match['id']}", 0
    with remote.http.stream("GET", f"{path}/watch", headers={"Authorization": f"Bearer {token}"}) as stream:
        for line in stream.iter_lines():
            if not line.startswith("data:") or (pushed := json.loads(line[5:])).get("version", 0) < match["version"]:
                continue
            match = pushed
            while legal := match["you"]["legalMoves"]:
                move = random.choice(legal)["notation"]
                match = remote.post(f"{path}/moves", token, move=move, decision=match["you"]["decision"])
            while events := remote.get(f"{path}/events", token, after=told)["events"]:
                for event in events:
                    click.echo(printable(f"{event['version']:5}  {event['text']}"))
                told = events[-1]["version"]
            if match["result"]:
                return match
    raise click.ClickException("The server ended the stream before the match did.")
