"""Bots play a Swiss tournament with a final table, through the real API."""

import json
from typing import TYPE_CHECKING, Any

import click

from api.cli.tournament.client import path_of
from api.cli.tournament.output import print_standings, print_summary
from domain.tournament.designs import table_sizes

if TYPE_CHECKING:
    from api.cli.remote import Remote

_ROUNDS = 3


def play_tournament(remote: "Remote", game: str, players: int, seats: int) -> None:
    token = remote.post("/v1/players", name="Demo organiser")["token"]
    plan = {"name": "Demo open", "format": "SWISS", "rounds": _ROUNDS, "tableSize": seats, "finalTable": seats}
    id = remote.post("/v1/tournaments", token, game=game, **plan)["id"]
    strong = max(1, players // 4)
    for bot, count in (("STRONG", strong), ("RANDOM", players - strong)):
        remote.post(path_of(id, "/bots"), token, bot=bot, count=count)
    click.echo(f"{players} bots play {_ROUNDS} Swiss rounds of {game}, and then a final: {remote.url}{path_of(id)}")
    remote.post(path_of(id, "/start"), token)
    tournament = _follow(remote, id, _ROUNDS * len(table_sizes(players, seats)) + 1)
    print_summary(tournament)
    print_standings(tournament)


def _follow(remote: "Remote", id: str, tables: int) -> Any:
    bar: Any = click.progressbar(length=tables, label="Tables", show_pos=True)
    with bar, remote.http.stream("GET", path_of(id, "/watch")) as stream:
        for line in stream.iter_lines():
            if line.startswith("data:") and "rounds" in (tournament := json.loads(line[5:])):
                over = [table["status"] != "ACTIVE" for round in tournament["rounds"] for table in round["tables"]]
                bar.update(sum(over) - bar.pos)
                if tournament["status"] != "ACTIVE":
                    return tournament
    raise click.ClickException("The server ended the stream before the tournament did.")
