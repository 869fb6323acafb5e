"""Standings and pairings as CSV that is safe to open in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from domain.tournament.standings import Attendance, standings
from domain.tournament.state import Round, TournamentState

Cell = str | int | float | None
Names = Callable[[str], str]


def sheet(rows: Iterable[Iterable[Cell]]) -> str:
    """The byte order mark tells Excel that it is UTF-8. Quotes keep a name whole where semicolons separate."""
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return "\ufeff" + out.getvalue()


def _cell(value: Cell) -> Cell:
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, 4)
    if isinstance(value, str):
        # Where the separator is a semicolon, a spreadsheet starts a new cell there, quoted or not.
        return ";".join(f"'{part}" if _is_formula(part) else part for part in value.split(";"))
    return value


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@", "\t", "\r"))


def standings_sheet(state: TournamentState, names: Names) -> str:
    header: list[Cell] = ["rank", "name", "player id", "status", "points", "score share", "opponent strength"]
    for round in state.rounds:
        header += [f"round {round.number}", f"round {round.number} points"] if round.opened else []
    rows = [header]
    for line in standings(state):
        merits = (line.points, line.score_share, line.opponent_strength)
        rows.append([line.rank, names(line.player), line.player, line.status.lower(), *merits])
        for record in line.records:
            rows[-1] += [record.attendance.lower().replace("_", " "), record.points]
    return sheet(rows)


def pairings_sheet(state: TournamentState, names: Names, rounds: Iterable[Round]) -> str:
    header = ("round", "table", "seat", "name", "player id", "match id", "attendance", "place", "score", "points")
    return sheet([header, *(row for round in rounds for row in _pairings(state, names, round))])


def _pairings(state: TournamentState, names: Names, round: Round) -> Iterator[list[Cell]]:
    records = {line.player: line.records[round.number - 1] for line in standings(state)} if round.opened else {}
    for table, players in enumerate(round.seating.tables):
        match = state.match_id(round.number, table) if round.opened else None
        for seat, player in enumerate(players):
            result: list[Cell] = ["seated", None, None, None]
            if record := records.get(player):
                points = None if record.attendance is Attendance.PLAYING else record.points
                result = [record.attendance.lower(), record.place, record.score, points]
            yield [round.number, table + 1, seat, names(player), player, match, *result]
    for player in round.seating.byes:
        yield [round.number, None, None, names(player), player, None, "bye", None, None, state.terms.bye_points]
