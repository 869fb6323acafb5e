"""A list as rows of cells, and the row that holds its headings."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from domain.language import _
from domain.refusal import Code, Refusal, invalid
from domain.sign_up.cells import has_email, is_data
from domain.sign_up.headings import Holds, heading
from domain.sign_up.spelling import mended
from domain.tournament.terms import MOST_PLAYERS

MOST_COLUMNS = 500
MOST_ROWS = 3 * MOST_PLAYERS
HEADING_WITHIN = 30
NO_DELIMITER = "\x1f"
# Of two that fit equally well, the earlier one is less likely to be part of a cell.
_DELIMITERS = "\t;|,"
_NAME_COLUMNS_JUDGED = 5
_END = "end"
_NOT_A_ROW = re.compile(r"```\w*|\"?sep=.?\"?|[-=_|:+ ]{3,}")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


class Table(NamedTuple):
    rows: list[Row]
    delimiter: str = NO_DELIMITER
    is_array: bool = False
    """It is an array of names. Its rows are not called lines, and each is meant to be a player."""
    unnumbered: frozenset[int] = frozenset()
    """In a list with numbers or bullets, the lines that had none."""


def too_long() -> Refusal:
    return Refusal(
        Code.TOO_LARGE, _("A list may have at most {most:,} players.").format(most=MOST_PLAYERS), key="roster-too-long"
    )


def table_of(rows: Iterable[Row], delimiter: str = NO_DELIMITER) -> Table:
    """A table of the rows that are not empty."""
    kept = list(islice((row for row in rows if "".join(row.cells).strip()), MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise too_long()
    return Table(kept, delimiter)


def split(text: str, named: Sequence[str], *, typed: bool) -> Table:
    """`named` are headings that the text is known to have. In `typed` text, a comma is more often part of a name."""
    tops = {delimiter: _top(text, delimiter) for delimiter in _DELIMITERS}
    ranked = sorted(_DELIMITERS, key=lambda delimiter: -_rows_of_one_width(tops[delimiter]))
    headed = [(delimiter, row) for delimiter in ranked if (row := find_heading(tops[delimiter], named))]
    if headed:
        first = headed[0][1].line
        # "Name,Surname" is one heading under the wrong delimiter, and two under the right one.
        splitting = (each for each, other in headed if other.line == first and len(other.cells) > 1)
        # In a file of one column, nothing makes a spreadsheet quote the comma of "Tanaka, Aki".
        delimiter = next(splitting, NO_DELIMITER)
    else:
        delimiter = next((each for each in ranked if _separates(tops[each], each, typed=typed)), NO_DELIMITER)
    if typed and delimiter == NO_DELIMITER:
        return table_of(Row(number, [line]) for number, line in enumerate(_lines(text), 1))
    return table_of(_rows(text, delimiter), delimiter)


def plain(cell: str) -> str:
    """What two spellings of one heading have in common."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", mended(cell[:200])).casefold()))


def find_heading(rows: Sequence[Row], named: Sequence[str] = ()) -> Row | None:
    """The row near the top that has the `named` headings, or else most surely has a heading for names."""
    top = rows[:HEADING_WITHIN]
    if named:
        wanted = set(map(plain, named))
        having = (row for row in top if wanted <= set(map(plain, row.cells)))
        return max(having, key=lambda row: len(row.filled) > 1, default=None)
    merits = [_merit(row, top[max(0, index - 3) : index + 6]) for index, row in enumerate(top)]
    if not any(merits):
        return None
    index = merits.index(max(filter(None, merits)))
    # A title such as "Names" may stand right above the heading.
    is_title = merits[index + 1 : index + 2] == [merits[index]] and len(top[index].filled) == 1
    return top[index + is_title]


def _merit(row: Row, near: Sequence[Row]) -> tuple[int, bool, bool] | None:
    if any(map(has_email, row.cells)):
        return None
    meant = {column: found for column, found in enumerate(map(heading, row.cells)) if found.holds is not Holds.UNKNOWN}
    known = {column: found for column, found in meant.items() if found.is_plain}
    is_alone = len(known) == 1 and (len(meant) == 1 or any(map(is_data, row.cells)))
    likely = [column for column, found in known.items() if found.is_for_names][:_NAME_COLUMNS_JUDGED]
    for_names = [
        known[column]
        for column in likely
        if not (known[column].may_be_a_name and is_alone) and not is_value(row, column, near)
    ]
    if not for_names:
        return None
    return len(known), any(found.holds is not Holds.PLAYER for found in for_names), len(row.filled) > 1


def is_value(row: Row, column: int, near: Sequence[Row]) -> bool:
    """Whether the rows nearby say the same, as under "Player" in a column of roles, or under "Player 1"."""

    def stem(cell: str) -> str:
        return plain(re.sub(r"\d+|\b[A-Z]\b", "0", cell[:200]))

    own, whole = stem(row.cells[column]), plain("".join(row.cells))
    alike = (other for other in near if stem(other.cell(column)) == own)
    # A heading may be repeated on each page, and a title may say the same.
    return any(plain("".join(other.cells)) != whole and len(other.filled) >= len(row.filled) for other in alike)


def _rows_of_one_width(rows: Sequence[Row]) -> int:
    return max(Counter(len(row.cells) for row in rows if len(row.cells) > 1).values(), default=0)


def _separates(rows: Sequence[Row], delimiter: str, *, typed: bool) -> bool:
    """For a text with no known heading."""
    wide = [row for row in rows if len(row.cells) > 1]
    if delimiter == "\t" or not wide:
        return bool(wide)
    if 2 * len(wide) <= len(rows):
        return False
    has_data = any(is_data(cell) for row in wide for cell in row.cells)
    return has_data or not typed or (len(wide) > 1 and (delimiter == ";" or len(wide[0].cells) > 2))


def _lines(text: str) -> Iterator[str]:
    """A fence, a rule under the headings, and Excel's line that names the delimiter come as empty lines."""
    return ("\n" if _NOT_A_ROW.fullmatch(line.strip()) else line for line in io.StringIO(text, newline=None))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from _lines(text)
        ended = True
        # It comes back as a row, unless an open quote has swallowed it.
        yield _END

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if ended:
                if cells != [_END]:
                    raise csv.Error(_("a quote is never closed"))
                return
            if cells:
                yield Row(line, cells[:MOST_COLUMNS])
            line = reader.line_num + 1
    except csv.Error as error:
        raise invalid(
            _("Line {number} is not CSV: {fault}.").format(number=line, fault=error), key="roster-not-csv"
        ) from None


def _top(text: str, delimiter: str) -> list[Row]:
    """A wrong delimiter may make sound text look broken."""
    top: list[Row] = []
    with suppress(Refusal):
        top.extend(islice((row for row in _rows(text, delimiter) if row.filled), HEADING_WITHIN))
    return top
