"""`kifu tournament`: refereeing the tables."""

from typing import Any

import click

from api.cli.terminal import printable
from api.cli.tournament.client import TournamentClient, with_client
from api.cli.tournament.options import ID, REASON, ROUND, parse_numbers
from api.cli.tournament.output import print_standings, round_of

_TABLE = click.option("--table", type=int, required=True, help="The table's number.")
_SOME_TABLE = click.option("--table", type=int, help="The table's number. By default, all that are playing.")


def _started_round(client: TournamentClient, id: str, number: int | None = None) -> Any:
    tournament = client.get(id)
    waiting = tournament["nextRound"]
    if waiting and waiting["number"] == (1 if number is None else number):
        raise click.ClickException(
            f"Round {waiting['number']} has not started. `kifu tournament next-round` starts it."
        )
    return round_of(tournament | {"nextRound": None}, number)


def _table_of(round: Any, table: int) -> Any:
    if not 1 <= table <= len(round["tables"]):
        raise click.BadParameter(f"the round has tables 1 to {len(round['tables'])}.", param_hint="--table")
    return round["tables"][table - 1]


def _path(table: Any, tail: str = "") -> str:
    return f"/v1/matches/{table['matchId']}{tail}"


@click.command()
@ID
@_TABLE
@click.option("--places", required=True, metavar="2/1/3", help="Each player's place, in turn order.")
@click.option("--scores", metavar="98/120/77", help="Each player's score, in turn order. By default they stay.")
@ROUND
@REASON
@with_client
def result(
    client: TournamentClient, id: str, table: int, places: str, scores: str | None, number: int | None, reason: str
) -> None:
    """Set or correct a table's result. A table that is still playing ends for good."""
    round = _started_round(client, id, number)
    chosen = _table_of(round, table)
    # Rounds follow each other by themselves, so a correction may be meant for the one that has just ended.
    if number is None and round["number"] > 1 and chosen["status"] == "ACTIVE":
        raise click.UsageError(
            f"Table {table} of round {round['number']} is still playing, and a result would end it for good. "
            "Say which --round you mean."
        )
    seats = len(chosen["playerIds"])
    ranks = parse_numbers(places, int, "--places")
    totals = parse_numbers(scores, int, "--scores") if scores else [None] * seats
    if not len(ranks) == len(totals) == seats:
        raise click.UsageError(f"Table {table} has {seats} players. Give a number for each.")
    if not all(1 <= rank <= seats for rank in ranks):
        raise click.BadParameter(f"a place is from 1 to {seats}. Scores go in --scores.", param_hint="--places")
    placings = [{"seat": seat, "rank": ranks[seat], "score": totals[seat]} for seat in range(seats)]
    match = client.remote.post(_path(chosen, "/result"), client.required_token, standings=placings, reason=reason)
    placed = (
        f"{each['rank']}. {match['seats'][each['seat']]['player']['name']} ({each['score']})"
        for each in match["result"]["standings"]
    )
    click.echo(printable(f"Round {round['number']}, table {table}: {', '.join(placed)}"))
    print_standings(client.get(id))


@click.command()
@ID
@_TABLE
@ROUND
@with_client
def log(client: TournamentClient, id: str, table: int, number: int | None) -> None:
    """What happened at a table, with each event's version."""
    round = _started_round(client, id, number)
    path = _path(_table_of(round, table), "/log")
    after = "0"
    more = True
    while more:
        page = client.remote.get(path, client.token, after=after)
        for line in (edge["node"] for edge in page["edges"]):
            click.echo(printable(f"{line['version']:5}  {line['text']}{' (undone)' * line['undone']}"))
        after = page["pageInfo"]["endCursor"]
        more = page["pageInfo"]["hasNextPage"]


@click.command()
@ID
@_TABLE
@click.option("--to", "version", type=int, required=True, metavar="VERSION", help="The last event to keep. See `log`.")
@REASON
@with_client
def rollback(client: TournamentClient, id: str, table: int, version: int, reason: str) -> None:
    """Undo moves, time-outs or resignations at a table that is still playing."""
    path = _path(_table_of(_started_round(client, id), table), "/rollback")
    client.remote.post(path, client.required_token, toVersion=version, reason=reason)
    click.echo(f"Table {table} is rolled back.")


def _set_paused(client: TournamentClient, id: str, table: int | None, reason: str, paused: bool) -> None:
    round = _started_round(client, id)
    tail = "/pause" if paused else "/resume"
    done = 0
    token = client.required_token
    for each in round["tables"] if table is None else [_table_of(round, table)]:
        try:
            client.remote.post(_path(each, tail), token, reason=reason)
            done += 1
        except click.ClickException:
            match = client.remote.get(_path(each), token)
            if table is not None or (match["status"] == "ACTIVE" and match["paused"] != paused):
                raise
    click.echo(f"Tables {'paused' if paused else 'resumed'}: {done}.")


@click.command()
@ID
@_SOME_TABLE
@REASON
@with_client
def pause(client: TournamentClient, id: str, table: int | None, reason: str) -> None:
    """Stop play and the clocks."""
    _set_paused(client, id, table, reason, paused=True)


@click.command()
@ID
@_SOME_TABLE
@REASON
@with_client
def resume(client: TournamentClient, id: str, table: int | None, reason: str) -> None:
    """End a pause."""
    _set_paused(client, id, table, reason, paused=False)


@click.command()
@ID
@_TABLE
@click.option("--seconds", type=int, required=True, help="How much to add.")
@click.option("--player", help="Only to this player's clock. By default, to every clock at the table.")
@REASON
@with_client
def add_time(client: TournamentClient, id: str, table: int, seconds: int, player: str | None, reason: str) -> None:
    """Add time to the clocks of a table that is still playing."""
    chosen, seat = _table_of(_started_round(client, id), table), None
    if player is not None:
        if (player_id := client.player_id(id, player)) not in chosen["playerIds"]:
            raise click.BadParameter(f"they do not sit at table {table}.", param_hint="--player")
        seat = chosen["playerIds"].index(player_id)
    client.remote.post(_path(chosen, "/time"), client.required_token, seconds=seconds, seat=seat, reason=reason)
    click.echo(f"Seconds added at table {table}: {seconds}.")


COMMANDS = [result, log, rollback, pause, resume, add_time]
