"""What kifu asks about on a hunch, and the lists that a hunch must not stop."""

import pytest

from domain.sign_up.reading import read_array, read_pasted
from tests.domain.sign_up.test_reading import BOTH, read, shown

THREE = [*BOTH, "Bo Li"]


def unsure(reading):
    return [entry.name for entry in reading.entries if entry.refusal]


@pytest.mark.parametrize(
    "names",
    [
        ["Player", "Tom"],
        ["Ann", "Player"],
        ["Ada", "Nom Nom", "Nom Chea"],
        ["Anonymous", "???", "---", "Mr:"],
        ["Holm, Ida, MD", "Orr, Max, PhD"],
        ["Bot 2030-01-01", "1234567"],
        ["A|1", "B|2"],
        ["Tanaka, 1", "Sato, 2"],
        ["Ann (reserve)", "Total"],
    ],
)
def test_an_array_of_names_is_taken_at_its_word(names):
    assert read(names, read_array).names() == names


@pytest.mark.parametrize(
    "column",
    [
        *("status,active,new", "attending,yes,Saturday", "dropped,0,2", "transferred from,Kiel,", "expired cards,1,0"),
        *("guest name,Al B,Cy D", "student,Al B,Cy D", "last,3rd,1st", "family,Holms,Vances"),
    ],
)
def test_other_columns_do_not_stop_a_programs_file(column):
    rows = zip(["name", *BOTH], column.split(","), strict=True)
    assert read("\n".join(map(",".join, rows))).names() == BOTH


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("name,planet\nIda,Mars\nTom,Venus", ["Ida", "Tom"]),
        ("name\nload-1767225600\nAnonymous\nSmith, John, Jr.", ["load-1767225600", "Anonymous", "Smith, John, Jr."]),
        ("Player,Seed\nPlayer 1,1\nPlayer 2,2", ["Player 1", "Player 2"]),
        ("Name,Rating\nSuma,1500\nBo,1400", ["Suma", "Bo"]),
        ("Név;E-mail cím\nIda Holm;i@x.org\nTom Vance;t@x.org", BOTH),
        (",#,Player\n,1,Ida Holm\n,2,Tom Vance\n,3,", BOTH),
        ("Nome,Estado\nIda Holm,SP\nTom Vance,RJ\nBo Li,SP", THREE),
        ("name,status\nIda Holm,new\nMax Orr,cancelled\nTom Vance,new", BOTH),
    ],
)
def test_a_clean_file_needs_no_question(text, names):
    assert read(text).names() == names


@pytest.mark.parametrize("first", ["Juan Carlos de la Cruz Ortega", "Eva van der Berg", "Ann Price", "Maya gonzalez"])
def test_an_unusual_first_player_is_no_title(first):
    assert read("\n".join([first, *THREE]), read_pasted).names() == [first, *THREE]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Games Friday\n1. Ida Holm\n2. Tom Vance\n3. Bo Li\n4.\n5.", ["Games Friday"]),
        ("Harbour Open\nIda Holm\nTom Vance\nBo Li", ["Harbour Open"]),
        (
            "Spieleabend im März\nIda Holm\nTom Vance\nBo Li\n\nSee you there!",
            ["Spieleabend im März", "See you there!"],
        ),
        ("Table 1\nIda Holm\nTom Vance\n\nTable 2\nBo Li", ["Table 1", "Table 2"]),
        ("Name\tClub\nIda Holm\tKiel\nTom Vance\tUlm\n\nJuniors\nBo Li\tUlm", ["Juniors"]),
        ("Name\tPaid\nIda Holm\t5\nTom Vance\t5\nBo Li\t5\nSuma\t15", ["Suma"]),
    ],
)
def test_a_row_that_stands_out_is_asked_about(text, titles):
    reading = read(text, read_pasted)
    assert (shown(reading), unsure(reading)) == (THREE, titles)


@pytest.mark.parametrize(
    ("title", "usual", "odd"),
    [
        ("Will you attend?", "Yes I'll be there", "Sorry I can't make it"),
        ("Status", "Înscris", "Retras"),
        ("Dropped out", "", "ill"),
    ],
)
def test_an_unknown_status_that_stands_out_is_asked_about(title, usual, odd):
    reading = read(f"Name,{title}\nIda Holm,{usual}\nMax Orr,{odd}\nTom Vance,{usual}")
    assert (shown(reading), unsure(reading)) == (BOTH, ["Max Orr"])
