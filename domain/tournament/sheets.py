"""Standings and pairings as CSV that is safe to open in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from domain.tournament.records import Attendance, scored
from domain.tournament.results import advancing, ending, seat_results
from domain.tournament.standings import Line, standings
from domain.tournament.state import Round, TournamentState

Cell = str | int | float | None
Names = Callable[[str], str]

# Under the first policy a file has none of these, so that it stays as it was.
_STANDING_NOTES = ("ranked", "final place", "missed cut", "annulled", "walkover rounds", "rescored rounds")
_PAIRING_NOTES = ("ending", "resigned", "walkover", "rescored", "advances")


def sheet(rows: Iterable[Iterable[Cell]]) -> str:
    """The byte order mark tells Excel that it is UTF-8. Quotes keep a name whole where semicolons separate."""
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return "\ufeff" + out.getvalue()


def _cell(value: Cell) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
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
    has_notes = state.terms.policy >= 2
    rows = [[*header, *_STANDING_NOTES] if has_notes else header]
    for line in standings(state):
        merits = (line.points, line.score_share, line.opponent_strength)
        rows.append([line.rank, names(line.player), line.player, line.status.lower(), *merits])
        for record in line.records:
            cut = has_notes and line.missed_cut and record.attendance is Attendance.ELIMINATED
            rows[-1] += ["missed cut" if cut else record.attendance.lower().replace("_", " "), record.points]
        if has_notes:
            rows[-1] += _standing_notes(line)
    return sheet(rows)


def _standing_notes(line: Line) -> list[Cell]:
    walkovers = " ".join(str(record.round) for record in line.records if record.walkover)
    rescored = " ".join(str(record.round) for record in line.records if record.rescored)
    return [line.ranked, line.final_place, line.missed_cut, line.annulled, walkovers, rescored]


def pairings_sheet(state: TournamentState, names: Names, rounds: Iterable[Round]) -> str:
    header = ["round", "table", "seat", "name", "player id", "match id", "attendance", "place", "score", "points"]
    has_notes = state.terms.policy >= 2
    rows: list[Iterable[Cell]] = [[*header, *_PAIRING_NOTES] if has_notes else header]
    for round in rounds:
        notes = _pairing_notes(state, round) if has_notes and round.opened else {}
        blank = [None] * len(_PAIRING_NOTES) if has_notes else []
        rows += [[*row, *notes.get(player, blank)] for player, row in _pairings(state, names, round)]
    return sheet(rows)


def _pairings(state: TournamentState, names: Names, round: Round) -> Iterator[tuple[str, list[Cell]]]:
    """Each player with their row."""
    records = scored(state, round).records if round.opened else {}
    for table, players in enumerate(round.seating.tables):
        match = state.match_id(round.number, table) if round.opened else None
        for seat, player in enumerate(players):
            result: list[Cell] = ["seated", None, None, None]
            if record := records.get(player):
                points = None if record.attendance is Attendance.PLAYING else record.points
                result = [record.attendance.lower(), record.place, record.score, points]
            yield player, [round.number, table + 1, seat, names(player), player, match, *result]
    for player in round.seating.byes:
        yield player, [round.number, None, None, names(player), player, None, "bye", None, None, state.terms.bye_points]


def _pairing_notes(state: TournamentState, round: Round) -> dict[str, list[Cell]]:
    """For each player whose table is over. A cell that says nothing of them is empty."""
    scoring, going_on = scored(state, round), advancing(state, round)
    notes: dict[str, list[Cell]] = {}
    for table in range(len(round.seating.tables)):
        if how := ending(state, round, table):
            for seat in seat_results(scoring, table, going_on):
                record = scoring.records[seat.player_id]
                marks = (seat.resigned, record.walkover, record.rescored, seat.advances)
                notes[seat.player_id] = [how.lower(), *(mark or None for mark in marks)]
    return notes
