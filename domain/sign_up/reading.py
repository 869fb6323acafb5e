"""Reads a sign-up list from each form that it comes in. The same list and choices always give the same reading."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from domain.language import _, all_of
from domain.refusal import Code, Refusal, invalid, quoted
from domain.sign_up.cells import has_email, is_data, tidy
from domain.sign_up.choices import MOST_BYTES, Choices, Question, SignUpTopic
from domain.sign_up.columns import named_headings
from domain.sign_up.encodings import Option, decode
from domain.sign_up.entries import Entry, EntryReader
from domain.sign_up.headings import heading
from domain.sign_up.layout import Layout, lay_out
from domain.sign_up.table import HEADING_WITHIN, NO_DELIMITER, Row, Table, find_heading, plain, split, table_of

_SAMPLES = 3
_SURROGATE = re.compile("[\ud800-\udfff]")
_BULLET = re.compile(r"^ *(?:\d{1,5}[.)] *|[-*•–] +)(?=[^\W\d]|$)")
_LINE_END = re.compile(r"\r\n?|\n")
_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"{\\rtf", b"\x1f\x8b", b"<?xml", b"<html", b"<!DOCTYPE")


class ColumnSummary(NamedTuple):
    number: int
    heading: str
    samples: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What kifu makes of a list, with all that the organiser could choose otherwise."""

    entries: list[Entry]
    questions: list[Question]
    chosen: list[ColumnSummary]
    columns: list[ColumnSummary]
    heading_line: int
    first_line: int
    encoding: str | None = None
    encodings: tuple[Option, ...] = ()
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    @property
    def refusal(self) -> Refusal | None:
        """The first thing that the organiser has yet to settle."""
        if self.questions:
            return self.questions[0].refusal
        return next((entry.refusal for entry in self.entries if entry.refusal), None)

    def names(self) -> list[str]:
        """The names to enter. It refuses while anything is unsettled."""
        if refusal := self.refusal:
            raise refusal
        names = [entry.name for entry in self.entries if entry.is_entered]
        if not names:
            raise invalid(_("Every row of the list is left out."), key="roster-all-left-out")
        return names

    def key_of(self, column: ColumnSummary) -> str:
        """How `Choices.columns` can name it."""
        alike = [each for each in self.columns if plain(each.heading) == plain(column.heading)]
        is_clear = len(alike) == 1 and plain(column.heading) and not column.heading.startswith("#")
        return column.heading if is_clear else f"#{column.number}"


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(
            Code.TOO_LARGE,
            _("A list of players may have at most {most:,} bytes.").format(most=MOST_BYTES),
            key="roster-too-large",
        )


def read_file(file: bytes, choices: Choices, most: int) -> Reading:
    """For a text file. `most` is the length of the longest name."""
    require_small(len(file))
    if file.startswith(_OTHER_FILES):
        raise invalid(
            _("This kind of file cannot be read. Save the list as CSV, xlsx or ods, or paste its rows."),
            key="roster-unknown-format",
        )
    decoded = decode(file, choices.encoding)
    reading = read_text(decoded.text, choices, most)
    questions = reading.questions
    # Where every name is plain ASCII, each encoding gives the same players.
    if not decoded.is_sure and not all(entry.name.isascii() for entry in reading.entries):
        sentence = _("The file is not UTF-8, so name its encoding. In the likeliest, {encoding}, it reads {sample}.")
        reason = sentence.format(encoding=decoded.encoding, sample=quoted(decoded.options[0].sample))
        questions = [Question(SignUpTopic.ENCODING, invalid(reason, key="roster-wrong-encoding")), *questions]
    return replace(reading, questions=questions, encoding=decoded.encoding, encodings=decoded.options)


def read_text(text: str, choices: Choices, most: int) -> Reading:
    """For the text of a file."""
    return _read(split(_sound(text), named_headings(choices), typed=False), choices, most)


def read_pasted(text: str, choices: Choices, most: int) -> Reading:
    """For names or rows that someone typed or pasted. They need no heading, and may be numbered as in a chat."""
    lines = _LINE_END.split(_one_to_a_line(_sound(text)))
    filled = {number for number, line in enumerate(lines, 1) if line.strip()}
    bulleted = {number for number in filled if _BULLET.match(lines[number - 1])}
    is_bulleted = len(bulleted) > 1 and 2 * len(bulleted) >= len(filled)
    if is_bulleted:
        lines = [_BULLET.sub("", line) for line in lines]
    table = split("\n".join(lines), named_headings(choices), typed=True)
    unnumbered = frozenset(filled - bulleted if is_bulleted else ())
    return _read(table._replace(unnumbered=unnumbered), choices, most, typed=True)


def _one_to_a_line(text: str) -> str:
    """Takes apart a single line such as "Ida, Tom, Bo", or the recipients of an email."""
    line = text.strip()
    parts = line.split(";" if ";" in line else ",")
    is_series = len(parts) > (1 if ";" in line else 2) and not re.search(r"[\t\r\n]", line)
    if not is_series or any(map(is_data, parts[:HEADING_WITHIN])):
        return text
    return "\n".join(parts)


def read_array(names: Sequence[str], choices: Choices, most: int) -> Reading:
    """For an array of names, which may turn out to be a spreadsheet's rows. Other items are taken at their word."""
    require_small(sum(map(len, names)))
    lines = [_sound(name).replace("\r", " ").replace("\n", " ") for name in names]
    table = split("\n".join(lines), named_headings(choices), typed=True)
    if _holds_rows(table, lines, choices):
        return _read(table, choices, most, typed=True)
    if choices.heading_line is None and not choices.columns:
        choices = replace(choices, heading_line=int(len(lines) > 1 and heading(lines[0]).just_says_name))
    rows = [Row(place, [line]) for place, line in enumerate(lines, 1)]
    return _read(Table(rows, is_array=True), choices, most, typed=True)


def _holds_rows(table: Table, lines: Sequence[str], choices: Choices) -> bool:
    """A name may have a comma or a bar in it, so it takes more than those."""
    if table.delimiter == NO_DELIMITER:
        return False
    if choices.columns or any("\t" in line.strip() or has_email(line) for line in lines):
        return True
    top = find_heading(table.rows)
    return top is not None and len(top.filled) > 1


def read_sheets(sheets: Mapping[str, Sequence[Row]], choices: Choices, most: int) -> Reading:
    """For a workbook's sheets, by their names."""
    tables = {name: table for name, rows in sheets.items() if (table := table_of(rows)).rows}
    if not tables:
        raise invalid(_("The workbook has no rows."), key="roster-empty")
    if choices.sheet is None:
        headed = [name for name, table in tables.items() if _has_names(table, choices)]
        likely = headed or list(tables)
    else:
        likely = [name for name in tables if name.strip().casefold() == choices.sheet.strip().casefold()][:1]
    listed = all_of(quoted(name) for name in likely or tables)
    if not likely:
        sentence = _("The workbook has no sheet {name} with rows in it. It has {sheets}.")
        raise invalid(sentence.format(name=quoted(choices.sheet or ""), sheets=listed), key="roster-no-such-sheet")
    reading = _read(tables[likely[0]], choices, most)
    questions = reading.questions
    if len(likely) > 1:
        reason = _("The sheets {sheets} could each be the list, so say which one is.").format(sheets=listed)
        questions = [Question(SignUpTopic.SHEET, invalid(reason, key="roster-which-sheet")), *questions]
    return replace(reading, questions=questions, sheet=likely[0], sheets=tuple(tables))


def _has_names(table: Table, choices: Choices) -> bool:
    top = find_heading(table.rows, named_headings(choices))
    return top is not None and top is not table.rows[-1]


def _sound(text: str) -> str:
    require_small(len(text))
    return _SURROGATE.sub("\ufffd", text.lstrip("\ufeff"))


def _read(table: Table, choices: Choices, most: int, *, typed: bool = False) -> Reading:
    layout = lay_out(table.rows, choices, typed=typed)
    entries = EntryReader(table, layout, choices, most).entries()
    if not entries:
        raise invalid(
            _("The file has no names under its heading on line {line}.").format(line=layout.first_line),
            key="roster-empty",
        )
    columns = _summaries(layout)
    return Reading(
        entries=entries,
        questions=layout.questions,
        chosen=[columns[column.number - 1] for column in layout.chosen],
        columns=[column for column in columns if column.heading or column.samples],
        heading_line=layout.heading.line if layout.heading else 0,
        first_line=layout.first_line,
    )


def _summaries(layout: Layout) -> list[ColumnSummary]:
    return [
        ColumnSummary(column.number, column.title, tuple(tidy(value, 40) for value in column.values[:_SAMPLES]))
        for column in layout.columns
    ]
