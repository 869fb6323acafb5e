import csv
import io

import pytest

from domain.refusal import Refusal
from domain.tournament.roster import decode, read_names
from domain.tournament.sheets import pairings_sheet, sheet, standings_sheet
from tests.domain.tournament.club import Club, by_seed

NAMES = ["José Núñez", "Tanaka, Aki", "Zoë O’Neil"]
CLEAN = 'name,club\nJosé Núñez,North\n"Tanaka, Aki",South\nZoë O’Neil,\n'


def names_in(file, **how):
    return read_names(decode(file if isinstance(file, bytes) else file.encode(), how.pop("encoding", None)), 40, **how)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_way_that_a_spreadsheet_saves_text(encoding, newline):
    assert names_in(CLEAN.replace("\n", newline).encode(encoding)) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "No.;Name;Club\n1;José Núñez;North\n2;Tanaka, Aki;South\n3;Zoë O’Neil;\n",
        "No.;Name;Fee\n1;José Núñez;5\n2;Tanaka, Aki;5\n3;Zoë O’Neil;5\n4;;\n5;;\nTotal;;15\n",
        "```csv\nname\nJosé Núñez\nTanaka, Aki\nZoë O’Neil\n```\n",
        "sep=;\nClub;NAME\nNorth;José Núñez\n;Tanaka, Aki\n;Zoë O’Neil",
        "Player Name\tClub\nJosé Núñez\tNorth\nTanaka, Aki\t\nZoë O’Neil\t\n",
        'Players,,\n,,\n, Name ,Club\n,  José\xa0 Núñez ,"North\nside"\n,,\n\n, "Tanaka, Aki"\n,Zoë O’Neil\n,,\n',
        "Spring open, 2026\n\nname\nJosé Núñez\nTanaka, Aki\nname\nZoë O’Neil\n",
        "Players\nName\nJosé Núñez\nTanaka, Aki\nZoë O’Neil\n",
        'Last name,First name\nNúñez,José\nAki,"Tanaka,"\nO’Neil,Zoë\n',
    ],
)
def test_separators_title_rows_and_empty_rows(text):
    assert names_in(text) == NAMES


def test_another_script_needs_its_encoding_named_and_is_never_guessed():
    file = "名前\n田中あき\n".encode("cp932")
    assert names_in(file, encoding="Shift_JIS") == ["田中あき"]
    with pytest.raises(Refusal, match="name its encoding"):
        names_in(file)


def test_any_column_can_be_named():
    assert names_in("name,Discord handle\nAki,aki#1\n", column="discord Handle") == ["aki#1"]


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("", "No column is headed"),
        ("Aki\nBo\n", "No column is headed"),
        ("name\n\n", "no names"),
        ("name,club\nAki,North\n,South\n", "Line 3 has no name"),
        ("name,club\nAki,North\nBo,\naki,South\n", "both line 2 and line 4"),
        ("name,club\nTanaka, Aki,North\n", "Line 2 has more cells"),
        ('name,club\nAki,"North\nBo,South\n', "Line 2 is not CSV: a quote is never closed"),
        ('name\n"Aki\nBo"\n', "line 2 runs over several lines"),
        ("name\nAkiko\x00\n", "line 2 must be one line"),
        ("name\n" + "x" * 41, "line 2 may have at most 40"),
        (b"PK\x03\x04\x14\x00", "workbook"),
        pytest.param("name\n" + "".join(f"p{n}\n" for n in range(10_001)), "at most 10,000 players", id="long"),
        pytest.param(b"x" * 700_001, "at most 700,000 bytes", id="large"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(file, reason):
    with pytest.raises(Refusal, match=reason):
        names_in(file)


def rows(text, delimiter=","):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=delimiter))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1", "a;=1+1;", 'a;"=1', "a,=1", '",=1'])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_name_becomes_a_formula(name, delimiter):
    [cells] = rows(sheet([[1, name, 2]]), delimiter)
    assert not [cell for cell in cells if cell.strip().startswith(("=", "+", "-", "@", "＝"))]


def test_standings_and_pairings():
    club = Club(3, table_size=2, rounds=1)
    [(first, second)], [resting] = club.open_round().seating.tables, club.seatings[0].byes
    club.score(0, 30, -10)
    names = {first: "=Aki", second: "田中", resting: "Bo"}.get
    assert rows(standings_sheet(club.state, names))[1:] == [
        ["1", "'=Aki", first, "entered", "5", "2", "1", "played", "5"],
        ["2", "Bo", resting, "entered", "5", "0", "0", "bye", "5"],
        ["3", "田中", second, "entered", "1", "0", "5", "played", "1"],
    ]
    assert rows(pairings_sheet(club.state, names, club.state.rounds))[2:] == [
        ["1", "1", "1", "田中", second, club.state.match_id(1, 0), "played", "2", "-10", "1"],
        ["1", "", "", "Bo", resting, "", "bye", "", "", "5"],
    ]


def test_exported_standings_can_be_imported_to_seed_the_next_event():
    club = Club(3, rounds=1).play(by_seed)
    names = {"p1": "=Aki", "p2": "Tanaka, Bo", "p3": "田中"}
    assert names_in(standings_sheet(club.state, names.get)) == list(names.values())
