"""What the tournament commands share: the server, finding players by name, and printing."""

import functools
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from api.cli.terminal import printable

Number = TypeVar("Number", int, float)

ID = click.argument("id")
REASON = click.option("--reason", required=True, help="Why. The players see it.")
ROUND = click.option("--round", "number", type=int, help="The round. By default, the latest.")


class Desk:
    """An organiser's line to one server."""

    def __init__(self, server: str, token: str | None) -> None:
        from api.cli.remote import Remote

        self.remote = Remote(server)
        self.token = token

    def get(self, id: str, tail: str = "") -> Any:
        return self.remote.get(path_of(id, tail), self.token)

    def post(self, id: str, tail: str, **body: Any) -> Any:
        return self.remote.post(path_of(id, tail), self.required_token, **body)

    @property
    def required_token(self) -> str:
        if not self.token:
            raise click.UsageError("Give --token or set KIFU_TOKEN. `kifu tournament register NAME` makes one.")
        return self.token

    def players(self, id: str, typed: Iterable[str]) -> list[str]:
        """The ids of the entrants with these names or ids."""
        entrants = [each["player"] for each in self.get(id)["standings"]]
        return [_find(entrants, each) for each in typed]

    def player(self, id: str, typed: str) -> str:
        return self.players(id, [typed])[0]


def _find(entrants: list[Any], typed: str) -> str:
    wanted = _plain(typed)
    found = [each["id"] for each in entrants if wanted in (each["id"], _plain(each["name"]))]
    if len(found) != 1:
        why = f"Use one of their ids: {', '.join(found)}." if found else "See `kifu tournament standings`."
        raise click.ClickException(printable(f"{len(found) or 'No'} entrants are called {typed!r}. {why}"))
    return str(found[0])


def path_of(id: str, tail: str = "") -> str:
    """Takes the id, or a link that ends in it."""
    if not (found := re.fullmatch(r"(?:.*/)?([A-Za-z0-9]+)/?", id.strip())):
        raise click.ClickException(printable(f"There is no tournament {id!r}. `kifu tournament list` shows the ids."))
    return f"/v1/tournaments/{found[1]}{tail}"


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def at_desk(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --server and --token, and passes a Desk first."""

    @click.option("--server", envvar="KIFU_SERVER", default="http://127.0.0.1:8000", help="The server.", **_SHOWN)
    @click.option("--token", envvar="KIFU_TOKEN", help="The organiser's token.", **_SHOWN)
    @functools.wraps(command)
    def run(server: str, token: str | None, **arguments: Any) -> None:
        desk = Desk(server, token)
        with desk.remote.http:
            command(desk, **arguments)

    return run


_SHOWN: dict[str, Any] = {"show_default": True, "show_envvar": True}


def numbers(typed: str, kind: Callable[[str], Number], flag: str) -> list[Number]:
    """With slashes between the numbers, a comma is a decimal one."""
    spelt = typed.replace(",", ".") if "/" in typed else typed
    try:
        found = [kind(each) for each in re.split(r"[/,;\s]+", spelt.strip())]
        if all(map(math.isfinite, found)):
            return found
    except (ValueError, OverflowError):
        pass
    raise click.BadParameter(f"write {typed!r} as numbers with slashes between, like 5/3/1.", param_hint=flag)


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
    started, waiting = len(tournament["rounds"]), tournament["nextRound"]
    if waiting:
        stage = f"round {waiting['number']} is seated, and waits for `kifu tournament next-round`"
    elif tournament["status"] == "ACTIVE" and started:
        tables = tournament["rounds"][-1]["tables"]
        stage = f"round {started}, {sum(t['status'] == 'ACTIVE' for t in tables)} of {len(tables)} tables playing"
    else:
        stage = tournament["status"].lower()
    entered = sum(each["status"] in ("ENTERED", "ELIMINATED") for each in tournament["standings"])
    click.echo(printable(f"{tournament['name']}: {stage}. Players: {entered}."))


def print_standings(tournament: Any) -> None:
    rows: list[Sequence[object]] = [("Rank", "Name", "Points", "Share", "Opponents", "Rounds", "")]
    cut = tournament["finalTable"] and tournament["plannedRounds"] + 1
    for each in tournament["standings"]:
        rounds = " ".join(_record(record, record["round"] == cut) for record in each["rounds"])
        merits = (f"{round(each['points'], 2):g}", f"{each['scoreShare']:.3f}", f"{each['opponentStrength']:.2f}")
        status = "" if each["status"] == "ENTERED" else each["status"].lower()
        rows.append((each["rank"], each["player"]["name"], *merits, rounds, status))
    print_rows(rows)


def _record(record: Any, final_table: bool) -> str:
    if final_table and record["place"]:
        return f"(place {record['place']} in the final)"
    words = {"PLAYING": "?", "BYE": "bye", "ABSENT": "absent", "NOT_YET_JOINED": "-", "ELIMINATED": "-", "ABORTED": "-"}
    return words.get(record["attendance"]) or f"{round(record['points'], 2):g}"


def round_of(tournament: Any, number: int | None) -> Any:
    """With no number, the one that is waiting to start, or else the latest."""
    seated = [*tournament["rounds"], *filter(None, [tournament["nextRound"]])]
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
    print_rows([*rows, *(("Bye", names[id], "", "") for id in seated["byes"])])
