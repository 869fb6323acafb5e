"""`kifu tournament`: refereeing the tables."""

from typing import Any

import click

from api.cli.terminal import printable
from api.cli.tournament_desk import ID, REASON, ROUND, Desk, at_desk, numbers, print_standings, round_of

_TABLE = click.option("--table", type=int, required=True, help="The table's number.")
_SOME_TABLE = click.option("--table", type=int, help="The table's number. By default, all that are playing.")


def _started_round(desk: Desk, id: str, number: int | None = None) -> Any:
    tournament = desk.get(id)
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
@at_desk
def result(desk: Desk, id: str, table: int, places: str, scores: str | None, number: int | None, reason: str) -> None:
    """Set or correct a table's result. A table that is still playing ends for good."""
    round = _started_round(desk, id, number)
    chosen = _table_of(round, table)
    # Rounds follow each other by themselves, so a correction may be meant for the one that has just ended.
    if number is None and round["number"] > 1 and chosen["status"] == "ACTIVE":
        raise click.UsageError(
            f"Table {table} of round {round['number']} is still playing, and a result would end it for good. "
            "Say which --round you mean."
        )
    seats, ranks = len(chosen["playerIds"]), numbers(places, int, "--places")
    totals = numbers(scores, int, "--scores") if scores else [None] * seats
    if not len(ranks) == len(totals) == seats:
        raise click.UsageError(f"Table {table} has {seats} players. Give a number for each.")
    if not all(1 <= rank <= seats for rank in ranks):
        raise click.BadParameter(f"a place is from 1 to {seats}. Scores go in --scores.", param_hint="--places")
    placings = [{"seat": seat, "rank": ranks[seat], "score": totals[seat]} for seat in range(seats)]
    match = desk.remote.post(_path(chosen, "/result"), desk.required_token, standings=placings, reason=reason)
    placed = (
        f"{each['rank']}. {match['seats'][each['seat']]['player']['name']} ({each['score']})"
        for each in match["result"]["standings"]
    )
    click.echo(printable(f"Round {round['number']}, table {table}: {', '.join(placed)}"))
    print_standings(desk.get(id))


@click.command()
@ID
@_TABLE
@ROUND
@at_desk
def log(desk: Desk, id: str, table: int, number: int | None) -> None:
    """What happened at a table, with each event's version."""
    path, after, more = _path(_table_of(_started_round(desk, id, number), table), "/log"), "0", True
    while more:
        page = desk.remote.get(path, desk.token, after=after)
        for line in (edge["node"] for edge in page["edges"]):
            click.echo(printable(f"{line['version']:5}  {line['text']}{' (undone)' * line['undone']}"))
        after, more = page["pageInfo"]["endCursor"], page["pageInfo"]["hasNextPage"]


@click.command()
@ID
@_TABLE
@click.option("--to", "version", type=int, required=True, metavar="VERSION", help="The last event to keep. See `log`.")
@REASON
@at_desk
def rollback(desk: Desk, id: str, table: int, version: int, reason: str) -> None:
    """Undo moves, time-outs or resignations at a table that is still playing."""
    path = _path(_table_of(_started_round(desk, id), table), "/rollback")
    desk.remote.post(path, desk.required_token, toVersion=version, reason=reason)
    click.echo(f"Table {table} is rolled back.")


def _set_paused(desk: Desk, id: str, table: int | None, reason: str, paused: bool) -> None:
    round, tail, done = _started_round(desk, id), "/pause" if paused else "/resume", 0
    token = desk.required_token
    for each in round["tables"] if table is None else [_table_of(round, table)]:
        try:
            desk.remote.post(_path(each, tail), token, reason=reason)
            done += 1
        except click.ClickException:
            match = desk.remote.get(_path(each), token)
            if table is not None or (match["status"] == "ACTIVE" and match["paused"] != paused):
                raise
    click.echo(f"Tables {'paused' if paused else 'resumed'}: {done}.")


@click.command()
@ID
@_SOME_TABLE
@REASON
@at_desk
def pause(desk: Desk, id: str, table: int | None, reason: str) -> None:
    """Stop play and the clocks."""
    _set_paused(desk, id, table, reason, True)


@click.command()
@ID
@_SOME_TABLE
@REASON
@at_desk
def resume(desk: Desk, id: str, table: int | None, reason: str) -> None:
    """End a pause."""
    _set_paused(desk, id, table, reason, False)


COMMANDS = [result, log, rollback, pause, resume]
