from pathlib import Path

import pytest

from domain.refusal import Refusal
from domain.sign_up.choices import Choices
from domain.sign_up.reading import read_sheets
from domain.sign_up.workbook import sheets_of
from tests.domain.sign_up.workbooks import ods, ods_row, xlsx, xlsx_cell, zipped

ROWS = [["Spring open"], [], ["No.", "Vorname", "Name"], [1, "Zoë", "Weiß"], [2, "Jiří", "Kovář"]]
NAMES = ["Zoë Weiß", "Jiří Kovář"]


def read(file, **choices):
    return read_sheets(sheets_of(file), Choices(**choices), 64)


def test_an_xlsx_file_keeps_its_row_numbers():
    reading = read(xlsx(Notes=[["Latecomers"], ["Name"]], Entries=ROWS))
    assert (reading.names(), [entry.line for entry in reading.entries]) == (NAMES, [4, 5])
    assert (reading.sheet, reading.sheets, reading.columns[0].samples) == ("Entries", ("Notes", "Entries"), ("1", "2"))


@pytest.mark.parametrize("name", ["xlsxwriter.xlsx", "odfpy.ods"])
def test_files_that_other_programs_wrote(name):
    assert read((Path(__file__).with_name("lists") / name).read_bytes()).names() == NAMES


def test_the_empty_cells_with_which_libreoffice_pads_a_sheet_cost_nothing():
    padding = ods_row([None], down=1_048_000, across=1024)
    assert read(ods(*(ods_row(row or [None]) for row in ROWS), padding)).names() == NAMES


def test_of_two_sheets_with_names_the_organiser_chooses():
    file = xlsx(Saturday=ROWS, Sunday=[["Name"], ["Ida"]], Old=[["Name"], ["Tom"]], hidden=["Old"])
    assert (
        read(file).refusal.reason == "The sheets 'Saturday' and 'Sunday' could each be the list, so say which one is."
    )
    assert read(file, sheet="sunday").names() == ["Ida"]
    with pytest.raises(Refusal, match="no sheet 'Old'"):
        read(file, sheet="Old")


def far_cell(reference):
    return f"<row>{xlsx_cell('A1', 'Name')}</row><row>{xlsx_cell(reference, 'Ida')}</row>"


@pytest.mark.parametrize(
    "make",
    [
        lambda: ods(ods_row(["Ida"], down=1_000_000, across=1000)),
        lambda: ods(ods_row(["Name"]), ods_row([None], down=10**9), ods_row(["Ida"])),
        lambda: ods(ods_row(['<text:s text:c="2000000000"/>'])),
        lambda: xlsx(List=far_cell("XFD1048576")),
        lambda: xlsx(One=far_cell("A300000"), Two=far_cell("A300000")),
        lambda: xlsx(List=ROWS, parts={"xl/sharedStrings.xml": '<sst uniqueCount="4000000000"/>'}),
        lambda: xlsx(List=ROWS, parts={"xl/styles.xml": b" " * 30_000_001}),
        lambda: xlsx(**{f"S{number}": ROWS for number in range(51)}),
    ],
)
def test_a_small_file_that_claims_to_hold_much_is_refused(make):
    with pytest.raises(Refusal) as refused:
        sheets_of(make())
    assert refused.value.key == "roster-workbook-too-large"


@pytest.mark.parametrize(
    "file",
    [
        xlsx(List=ROWS)[:300],
        xlsx(List="<row><c"),
        xlsx(List=far_cell("A-1")),
        xlsx(List=ROWS, parts={"xl/styles.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}),
        zipped({"word/document.xml": "<document/>"}),
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    ],
    ids=["cut off", "not XML", "no such cell", "entities", "a letter", "xls or with a password"],
)
def test_a_broken_workbook_is_refused(file):
    with pytest.raises(Refusal) as refused:
        sheets_of(file)
    assert refused.value.key == "roster-workbook-unreadable"
