"""Reads players' names from a CSV file as a spreadsheet saves it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from domain.forms import one_line
from domain.refusal import Code, Refusal, invalid, quoted
from domain.tournament.terms import MOST_PLAYERS

MOST_BYTES = 700_000
_HEADER_WITHIN = 30
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_TOTALS = ("total", "totals", "subtotal", "grandtotal")
_END = "end"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Western words have an accent here and there. Another script read as Western is runs of them, or stray symbols.
_NOT_WESTERN = re.compile(r"[^\x00-\x7f\xa0]{4}|\ufffd|[a-zA-Z][ƒ‡ˆ‰‹›¤¦¨¬¯±³¸¹¼½¾][a-zA-Z]|[a-z][ŽŸ]")
_SHIFT_JIS = re.compile(rb"(?:[\x82-\x98][\x40-\xfc]){2}")
# Each entry lists the columns that make up a name. The first entry that a row has wins.
_HEADINGS = tuple(
    tuple(entry.split("+"))
    for entry in """
        playername displayname fullname firstname+lastname firstname+surname givenname+familyname firstname+name
        name+surname vorname+nachname vorname+name prénom+nom name player participant entrant nickname username names
        players participants firstname nom nombre nome naam spieler 名前 氏名
    """.split()  # noqa: SIM905
)

Row = tuple[int, list[str]]


def _require_small(sent: bytes | str) -> None:
    if len(sent) > MOST_BYTES:
        raise Refusal(Code.TOO_LARGE, f"A list of players may have at most {MOST_BYTES:,} bytes.")


def decode(file: bytes, encoding: str | None = None) -> str:
    """Unicode and Western European files are recognised. Any other needs its `encoding` named."""
    _require_small(file)
    if file.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise invalid("This is a workbook, not a CSV file. Save it as CSV first.")
    encoding = next((name for mark, name in _MARKS if file.startswith(mark)), encoding)
    if not encoding and b"\0" in file[:8]:
        encoding = "utf-16-le" if file[1::2].count(0) > file[::2].count(0) else "utf-16-be"
    try:
        return file.decode(encoding or "utf-8")
    except LookupError:
        raise invalid(f"{quoted(encoding or '')} is not a text encoding. Try cp1252 or cp932.") from None
    except ValueError:
        text = file.decode("cp1252", "replace")
    if encoding or _NOT_WESTERN.search(text) or _SHIFT_JIS.search(file):
        raise invalid(f"The file is not {encoding or 'UTF-8'} text. Save it as CSV UTF-8, or name its encoding.")
    return text


def read_names(text: str, most: int, column: str | None = None) -> list[str]:
    """The names under the heading, in order. Other columns, rows above the heading and empty rows are ignored."""
    _require_small(text)
    text = text.lstrip("\ufeff")
    delimiter, (line, header), columns = _find_header(text, ((_plain(column),),) if column else _HEADINGS)
    # In a file of one column, nothing makes a spreadsheet quote the comma of "Tanaka, Aki".
    rows = _rows(text, delimiter if len(header) > 1 else _NO_DELIMITER)
    named = []
    for number, cells in rows:
        if number <= line or cells == header or _is_filler(cells, columns):
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            raise invalid(f"Line {number} has more cells than the heading. Quote a name that holds {delimiter!r}.")
        name = " ".join(cells[index] for index in columns if index < len(cells))
        if "\n" in name.strip():
            raise invalid(f"The name on line {number} runs over several lines. Look for a stray quote.")
        if not name.strip():
            raise invalid(f"Line {number} has no name. Fill it in, or delete the row.")
        named.append((f"line {number}", re.sub(r"^'(?=[=+\-@])", "", name)))
        if len(named) > MOST_PLAYERS:
            raise Refusal(Code.TOO_LARGE, f"A list may have at most {MOST_PLAYERS:,} players.")
    if not named:
        raise invalid(f"The file has no names under its heading on line {line}.")
    return checked(named, most)


def _is_filler(cells: list[str], columns: list[int]) -> bool:
    """An empty row, one with only its number, a total, or the fence of a pasted block."""
    first, *rest = [cell.strip(_DELIMITERS + " `\xa0\u3000") for cell in cells] or [""]
    if not any(rest) and (not first or (first.rstrip(".").isdecimal() and 0 not in columns)):
        return True
    return _plain(first) in _TOTALS and not any(char.isalpha() for cell in rest for char in cell)


def checked(named: Iterable[tuple[str, str]], most: int) -> list[str]:
    """Clean names, given where each stands. Two of the same could not be told apart in the standings."""
    seen: dict[str, str] = {}
    names = []
    for where, text in named:
        name = one_line(" ".join(text.split()), f"The name at {where}", most)
        if (first := seen.setdefault(name.casefold(), where)) != where:
            raise invalid(f"{quoted(name)} is at both {first} and {where}. Delete one, or tell the two apart.")
        names.append(name)
    return names


def _plain(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", heading).casefold()))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # A last line of our own comes back as a row unless an open quote has swallowed it.
    lines = [*io.StringIO(text, newline=None), _END]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num == len(lines):
                if cells != [_END]:
                    raise csv.Error("a quote is never closed")
                return
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise invalid(f"Line {line} is not CSV: {error}.") from None


def _first_rows(text: str, delimiter: str) -> Iterator[Row]:
    """A wrong delimiter may make sound text look broken."""
    with suppress(Refusal):
        yield from islice(_rows(text, delimiter), _HEADER_WITHIN)


def _find_header(text: str, headings: Iterable[tuple[str, ...]]) -> tuple[str, Row, list[int]]:
    """The widest row with a heading for names, so that a title such as "Players" is passed over."""
    found = []
    for delimiter in _DELIMITERS:
        for line, cells in _first_rows(text, delimiter):
            plain = [_plain(cell) for cell in cells]
            for choice, heading in enumerate(headings):
                if all(part in plain for part in heading):
                    merit = (-min(2, sum(map(bool, plain))), choice, line, -len(cells))
                    found.append((merit, delimiter, (line, cells), [plain.index(part) for part in heading]))
    if not found:
        raise invalid("No column is headed `name`. Put that heading above the names, or say which column has them.")
    return min(found)[1:]
