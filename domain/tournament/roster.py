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
from domain.language import _, pgettext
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
        raise Refusal(
            Code.TOO_LARGE,
            _("A list of players may have at most {most:,} bytes.").format(most=MOST_BYTES),
            key="roster-too-large",
        )


def decode(file: bytes, encoding: str | None = None) -> str:
    """Unicode and Western European files are recognised. Any other needs its `encoding` named."""
    _require_small(file)
    if file.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise invalid(_("This is a workbook, not a CSV file. Save it as CSV first."), key="roster-is-workbook")
    encoding = next((name for mark, name in _MARKS if file.startswith(mark)), encoding)
    if not encoding and b"\0" in file[:8]:
        encoding = "utf-16-le" if file[1::2].count(0) > file[::2].count(0) else "utf-16-be"
    try:
        return file.decode(encoding or "utf-8")
    except LookupError:
        raise invalid(
            _("{encoding} is not a text encoding. Try cp1252 or cp932.").format(encoding=quoted(encoding or "")),
            key="no-such-encoding",
        ) from None
    except ValueError:
        text = file.decode("cp1252", "replace")
    if encoding or _NOT_WESTERN.search(text) or _SHIFT_JIS.search(file):
        raise invalid(
            _("The file is not {encoding} text. Save it as CSV UTF-8, or name its encoding.").format(
                encoding=encoding or "UTF-8"
            ),
            key="roster-wrong-encoding",
        )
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
            raise invalid(
                _("Line {number} has more cells than the heading. Quote a name that holds {delimiter}.").format(
                    number=number, delimiter=repr(delimiter)
                ),
                key="roster-extra-cells",
            )
        name = " ".join(cells[index] for index in columns if index < len(cells))
        if "\n" in name.strip():
            raise invalid(
                _("The name on line {number} runs over several lines. Look for a stray quote.").format(number=number),
                key="roster-name-spans-lines",
            )
        if not name.strip():
            raise invalid(
                _("Line {number} has no name. Fill it in, or delete the row.").format(number=number),
                key="roster-name-missing",
            )
        named.append((_("line {number}").format(number=number), re.sub(r"^'(?=[=+\-@])", "", name)))
        if len(named) > MOST_PLAYERS:
            raise Refusal(
                Code.TOO_LARGE,
                _("A list may have at most {most:,} players.").format(most=MOST_PLAYERS),
                key="roster-too-long",
            )
    if not named:
        raise invalid(
            _("The file has no names under its heading on line {line}.").format(line=line), key="roster-empty"
        )
    return checked(named, most)


def _is_filler(cells: list[str], columns: list[int]) -> bool:
    """An empty row, one with only its number, a total, or the fence of a pasted block."""
    first, *rest = [cell.strip(_DELIMITERS + " `\xa0\u3000") for cell in cells] or [""]
    if not any(rest) and (not first or (first.rstrip(".").isdecimal() and 0 not in columns)):
        return True
    return _plain(first) in _TOTALS and not any(char.isalpha() for cell in rest for char in cell)


def read_list(names: Iterable[str], most: int) -> list[str]:
    """Clean names, from a list that is no file."""
    # Translators: a position in a list of names.
    place = pgettext("list", "place {number}")
    return checked(((place.format(number=number), name) for number, name in enumerate(names, 1)), most)


def checked(named: Iterable[tuple[str, str]], most: int) -> list[str]:
    """Clean names, given where each stands. Two of the same could not be told apart in the standings."""
    seen: dict[str, str] = {}
    names = []
    for where, text in named:
        # Translators: {where} is like "line 5".
        name = one_line(" ".join(text.split()), _("The name at {where}").format(where=where), most)
        if (first := seen.setdefault(name.casefold(), where)) != where:
            raise invalid(
                _("{name} is at both {first} and {second}. Delete one, or tell the two apart.").format(
                    name=quoted(name), first=first, second=where
                ),
                key="roster-name-twice",
            )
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
                    raise csv.Error(_("a quote is never closed"))
                return
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise invalid(
            _("Line {number} is not CSV: {fault}.").format(number=line, fault=error), key="roster-not-csv"
        ) from None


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
        raise invalid(
            _("No column is headed `name`. Put that heading above the names, or say which column has them."),
            key="roster-no-heading",
        )
    return min(found)[1:]
