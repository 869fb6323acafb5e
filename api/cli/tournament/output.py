"""Prints a tournament, or saves what a command made."""

import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from api.cli.terminal import printable


def save(file: str, content: bytes) -> None:
    if file == "-":
        click.echo(content, nl=False)
        return
    try:
        Path(file).write_bytes(content)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") - bool(unicodedata.combining(char)) for char in text)


def print_rows(rows: Iterable[Sequence[object]]) -> None:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        click.echo("  ".join(padded).rstrip())


def print_summary(tournament: Any) -> None:
    started = len(tournament["rounds"])
    waiting = tournament["nextRound"]
    if waiting:
        stage = f"round {waiting['number']} is seated, and waits for `kifu tournament next-round`"
    elif tournament["status"] == "ACTIVE" and started:
        tables = tournament["rounds"][-1]["tables"]
        stage = f"round {started}, {sum(t['status'] == 'ACTIVE' for t in tables)} of {len(tables)} tables playing"
    else:
        stage = tournament["status"].lower()
    entered = sum(each["status"] in ("ENTERED", "ELIMINATED") for each in tournament["standings"])
    click.echo(printable(f"{tournament['name']}: {stage}. Players: {entered}."))
    if why := tournament.get("endText"):
        click.echo(printable(why))


def print_seed(tournament: Any) -> None:
    """The commitment, the public entropy and, at the end, the seed. An older server or tournament has none of them."""
    lines = [("Commitment", tournament.get("commitment")), ("Entropy at the start", tournament.get("entropy"))]
    lines += [(f"Entropy of round {each['number']}", each.get("entropy")) for each in tournament["rounds"]]
    lines.append(("Seed", tournament.get("seed")))
    for label, text in lines:
        if text:
            click.echo(printable(f"{label}: {text}"))


def print_standings(tournament: Any) -> None:
    rows: list[Sequence[object]] = [("Rank", "Name", "Points", "Share", "Opponents", "Rounds", "")]
    final_round = tournament["finalTable"] and tournament["plannedRounds"] + 1
    for each in tournament["standings"]:
        rounds = " ".join(_round_result(record, record["round"] == final_round) for record in each["rounds"])
        points = f"{round(each['points'], 2):g}"
        share = f"{each['scoreShare']:.3f}"
        opponents = f"{each['opponentStrength']:.2f}"
        status = "" if each["status"] == "ENTERED" else each["status"].lower()
        rows.append((each["rank"], each["player"]["name"], points, share, opponents, rounds, status))
    print_rows(rows)


def _round_result(record: Any, final_table: bool) -> str:
    if final_table and record["place"]:
        return f"(place {record['place']} in the final)"
    words = {"PLAYING": "?", "BYE": "bye", "ABSENT": "absent", "NOT_YET_JOINED": "-", "ELIMINATED": "-", "ABORTED": "-"}
    return words.get(record["attendance"]) or f"{round(record['points'], 2):g}"


def round_of(tournament: Any, number: int | None) -> Any:
    """The round with this number. With none, the one that is waiting to start, or else the latest."""
    seated = list(tournament["rounds"])
    if tournament["nextRound"]:
        seated.append(tournament["nextRound"])
    found = [each for each in seated if number in (None, each["number"])]
    if not found:
        raise click.ClickException(f"Round {1 if number is None else number} has not been seated.")
    return found[-1]


def print_pairings(tournament: Any, number: int | None = None) -> None:
    names = {each["player"]["id"]: each["player"]["name"] for each in tournament["standings"]}
    seated = round_of(tournament, number)
    rows: list[Sequence[object]] = [(f"Round {seated['number']}", "In turn order", "Status", "Match")]
    for table in seated["tables"]:
        players = " | ".join(names[id] for id in table["playerIds"])
        rows.append((f"Table {table['number']}", players, table["status"].lower(), table["matchId"]))
    for id in seated["byes"]:
        rows.append(("Bye", names[id], "", ""))
    print_rows(rows)
