"""Finds the rows that may be a title or a footer, by how they differ from the rows around them."""

from collections.abc import Sequence
from itertools import pairwise

from domain.sign_up.cells import folded, vocabulary, words
from domain.sign_up.choices import Choices
from domain.sign_up.headings import Holds, heading
from domain.sign_up.layout import Layout
from domain.sign_up.table import Row, Table

_ROWS_COMPARED = 10
_LONGEST_TITLE = 200
_EVENTS = vocabulary("open cup league championship tournament tournoi torneo turnier night list players participants")
_PARTICLES = vocabulary(
    "van von der den de del della di da das do dos du la le los y e ter ten te zu af al el bin binti"
)
# "Suma" is a total in Polish, and a given name in India.
_LAST_WORDS = ("suma", "sum", "count")


def lines_of_titles(table: Table, layout: Layout, choices: Choices) -> set[int]:
    body = layout.body
    lines = {*table.unnumbered, *_subtitles(layout)}
    if body and folded(body[-1].filled[0]).strip() in _LAST_WORDS:
        lines.add(body[-1].line)
    if len(body) > 2 and not layout.heading and choices.heading_line is None and not table.unnumbered:
        lines |= _unlike_names(body)
    return lines


def _subtitles(layout: Layout) -> set[int]:
    """Those alone in a row of a wider table: after an empty row, or with words such as "Group A"."""
    top, body = layout.heading, layout.body
    lone = {row.line: row.filled[0] for row in body if len(row.filled) == 1}
    lines: set[int] = set()
    if top and len(top.filled) > 1:
        headings = {line: heading(cell) for line, cell in lone.items()}
        lines = {line for line, found in headings.items() if found.is_plain and found.holds is Holds.OTHER}
    if 2 * len(lone) < len(body):
        lines |= {row.line for above, row in pairwise(body) if row.line in lone and row.line > above.line + 1}
    return lines


def _unlike_names(body: Sequence[Row]) -> set[int]:
    """In a list without headings: rows at its top, or after an empty row, with a trait that the others lack."""
    leading = {body[0].line} | {row.line for above, row in pairwise(body) if row.line > above.line + 1}
    others = [" ".join(row.filled) for row in body if row.line not in leading][:_ROWS_COMPARED]
    if not others:
        return set()
    telling = [trait for trait in (_has_a_number, _names_an_event, _is_a_phrase) if not any(map(trait, others))]
    lone = (row for row in body if row.line in leading and len(row.filled) == 1)
    lines = {row.line for row in lone if any(trait(row.filled[0][:_LONGEST_TITLE]) for trait in telling)}
    first, second, third = body[:3]
    is_set_apart = second.line in leading and third.line not in leading
    is_one_word = len(" ".join(first.cells).split()) == 1 and len(others) > 2 and all(" " in each for each in others)
    return lines | {first.line} if is_set_apart or is_one_word else lines


def _has_a_number(text: str) -> bool:
    return any(word.isdecimal() for word in text.split()[1:])


def _names_an_event(text: str) -> bool:
    return not _EVENTS.isdisjoint(words(text)[1:])


def _is_a_phrase(text: str) -> bool:
    """Three words or more, with a small one that names do not have."""
    said = text.split()
    return len(said) > 2 and any(word.isalpha() and word.islower() and word not in _PARTICLES for word in said[1:])
