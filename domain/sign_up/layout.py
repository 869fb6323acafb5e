"""Settles a table's heading row, and then its columns."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.language import _
from domain.refusal import Refusal, invalid, quoted
from domain.sign_up.cells import is_data, tidy
from domain.sign_up.choices import Choices, Question, SignUpTopic
from domain.sign_up.columns import (
    Column,
    by_content,
    by_heading,
    columns_of,
    named_column,
    named_headings,
    no_such_column,
)
from domain.sign_up.headings import Holds, heading
from domain.sign_up.table import HEADING_WITHIN, Row, find_heading, is_value


class Layout(NamedTuple):
    heading: Row | None
    first_line: int
    """The line of the headings, or else the one that would most likely hold them."""
    body: Sequence[Row]
    columns: list[Column]
    chosen: list[Column]
    questions: list[Question]


def lay_out(rows: Sequence[Row], choices: Choices, *, typed: bool) -> Layout:
    """What `choices` leave open is worked out. Each guess that may be wrong comes with a question."""
    if not rows:
        raise _no_heading()
    if choices.heading_line is None:
        top, heading_doubt = _guess_heading(rows, named_headings(choices), typed=typed)
    else:
        top, heading_doubt = _row_at(rows, choices.heading_line), None
    body = [row for row in rows if row.line > top.line] if top else rows
    columns = columns_of(top, body)
    if choices.columns:
        chosen, column_doubt = [named_column(columns, name) for name in dict.fromkeys(choices.columns)], None
    else:
        chosen, column_doubt = by_heading(columns[: len(top.cells) if top else 0]) or by_content(columns)
    doubts = ((SignUpTopic.HEADING_LINE, heading_doubt), (SignUpTopic.COLUMNS, column_doubt))
    questions = [Question(topic, doubt) for topic, doubt in doubts if doubt]
    return Layout(top, (top or _first_wide(rows)).line, body, columns, chosen, questions)


def _no_heading() -> Refusal:
    return invalid(
        _("No column is headed `name`. Put that heading above the names, or say which column has them."),
        key="roster-no-heading",
    )


def _row_at(rows: Sequence[Row], line: int) -> Row | None:
    found = next((row for row in rows if row.line == line), None)
    if line and not found:
        raise no_such_line(line)
    return found


def no_such_line(line: int) -> Refusal:
    return invalid(_("The list has no row on line {number}.").format(number=line), key="roster-no-such-line")


def _first_wide(rows: Sequence[Row]) -> Row:
    """The first row that is no title."""
    top = rows[:HEADING_WITHIN]
    wide = [row for row in top if len(row.filled) > 1]
    return wide[0] if 2 * len(wide) > len(top) else rows[0]


def _guess_heading(rows: Sequence[Row], named: Sequence[str], *, typed: bool) -> tuple[Row | None, Refusal | None]:
    if found := find_heading(rows, named):
        return found, None if named or not _stands_among_players(found, rows) else _is_it_a_heading(found)
    if named:
        raise no_such_column(named[0])
    first = _first_wide(rows)
    below = [row for row in rows[:HEADING_WITHIN] if row.line > first.line]
    has_data = any(map(is_data, first.cells))
    if has_data and first is rows[0]:
        return None, None
    unique = [cell for column, cell in enumerate(first.cells) if not is_value(first, column, below[:5])]
    headings = [found for found in map(heading, unique) if not found.may_be_a_name]
    if len(first.filled) == 1:
        is_heading = bool(below) and any(found.is_for_names for found in headings)
        if typed and not is_heading:
            return None, None
    else:
        data_below = bool(below) and all(any(map(is_data, row.cells)) for row in below[:3])
        is_heading = not has_data and (data_below or any(found.holds is not Holds.UNKNOWN for found in headings))
    return first if is_heading else None, _is_it_a_heading(first)


def _stands_among_players(found: Row, rows: Sequence[Row]) -> bool:
    """As the word "Player" may, in a list that has no headings."""
    known = [each.holds for each in map(heading, found.cells) if each.is_plain]
    alike_above = [row for row in rows[: rows.index(found)] if len(row.filled) >= len(found.filled)]
    return known == [Holds.PLAYER] and len(alike_above) > (len(found.filled) == 1)


def _is_it_a_heading(row: Row) -> Refusal:
    sentence = _("No column is headed “name”, so say whether line {number}, {text}, holds headings or a player.")
    text = quoted(tidy(", ".join(row.filled), 40))
    return invalid(sentence.format(number=row.line, text=text), key="roster-no-heading")
