"""Makes a name of each row, and decides whether it is entered."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.forms import one_line
from domain.language import _, pgettext
from domain.refusal import Refusal, invalid, quoted
from domain.sign_up import cells, spelling, statuses, titles
from domain.sign_up.choices import Choices
from domain.sign_up.headings import Holds, heading
from domain.sign_up.layout import Layout, no_such_line
from domain.sign_up.statuses import Absence, Finding
from domain.sign_up.table import NO_DELIMITER, Row, Table, plain, too_long
from domain.tournament.terms import MOST_PLAYERS

_TOTALS = cells.vocabulary("""
    total totals subtotal grandtotal totale totaal totalt summe gesamt razem celkem yhteensä итого всего
    合計 合计 합계
""")
_BLANK = "\t;|, `\xa0\u3000"
_OPTIONAL_PARTS = (Holds.INFIX, Holds.SECOND_FAMILY_NAME)
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")
_REMARK = re.compile(r"[(\[（]([^()\[\]]{2,40})[)\]）]$| [-–] ([^-–]{2,40})$")
_PLACEHOLDER = re.compile(r"[-–—?.]+|n/a|tb[acd]|anonymous|#(?:n/a|ref!|value!|name\?|div/0!)", re.IGNORECASE)
# A line that ends in a colon is a subtitle. One with a semicolon or two commas is several people, or several cells.
_NOT_ONE_NAME = re.compile(r'[:：]$|; ?[A-Z]|,.*,(?! ?[JS]r\b)|^Open-Ended Response$|^\{"')
_UNTICKED = ("", "FALSE", "False")
_LONGEST_CELL = 300


class Note(NamedTuple):
    key: str
    text: str


@dataclass
class Entry:
    """One row of a list, and what becomes of it."""

    line: int
    name: str
    notes: list[Note] = field(default_factory=list)
    is_entered: bool = True
    can_be_kept: bool = True
    refusal: Refusal | None = None
    """What the list is refused with until this row is kept, corrected or left out."""

    def leave_out(self, note: Note, *, unless: bool) -> None:
        self.notes.append(note)
        self.is_entered &= unless

    def doubt(self, refusal: Refusal, *, unless: bool) -> None:
        """A row that is out for a clear reason needs no answer."""
        if self.is_entered and not unless:
            self.refusal = refusal
        self.leave_out(Note(refusal.key, refusal.reason), unless=unless)

    def bar(self, refusal: Refusal) -> None:
        self.doubt(refusal, unless=False)
        self.can_be_kept = False


class EntryReader:
    """Reads a table's rows under one layout. `most` is the length of the longest name."""

    def __init__(self, table: Table, layout: Layout, choices: Choices, most: int) -> None:
        self._layout = layout
        self._choices = choices
        self._delimiter = table.delimiter
        self._most = most
        # Translators: a position in a list of names.
        self._place = pgettext("list", "place {number}") if table.is_array else _("line {number}")
        self._by_place = table.is_array
        self._follows_hunches = not (table.is_array or layout.chosen[0].is_from_a_program)
        self._titles = titles.lines_of_titles(table, layout, choices) if self._follows_hunches else set()
        self._indexes = [column.number - 1 for column in layout.chosen]
        self._findings = {
            index: found
            for index, column in enumerate(layout.columns)
            if index not in self._indexes and (found := self._findings_in(column.title, index))
        }
        self._first_column = next((index for index, each in enumerate(layout.columns) if each.title or each.values), 0)
        self._first_lines: dict[str, int] = {}

    def entries(self) -> list[Entry]:
        rows = list(self._players())
        if len(rows) > MOST_PLAYERS:
            raise too_long()
        choices = self._choices
        if unknown := {*choices.keep, *choices.leave_out, *choices.corrections} - {row.line for row, _section in rows}:
            raise no_such_line(min(unknown))
        return [self._entry(row, section) for row, section in rows]

    def _findings_in(self, title: str, index: int) -> dict[str, Finding]:
        column = (row.cell(index) for row in self._layout.body)
        return statuses.findings(title, column, doubts_unknown=self._follows_hunches)

    def _players(self) -> Iterator[tuple[Row, Finding | None]]:
        """Each row that stands for someone, with the subtitle above it if that is one such as "Waiting list"."""
        top, section = self._layout.heading, None
        headings = top and plain("".join(top.cells))
        for row in self._layout.body:
            filled = row.filled
            if not filled:
                # Only an array of names still has its empty rows.
                yield row, section
            elif top and len(filled) == len(top.filled) and plain("".join(row.cells)) == headings:
                continue
            elif len(filled) == 1 and not self._by_place and (absence := _subtitle(filled[0])):
                section = Finding(absence, filled[0].strip())
            elif not self._is_filler(row):
                yield row, section

    def _is_filler(self, row: Row) -> bool:
        """An empty row, one with only its number or unticked boxes, or a total."""
        if self._by_place:
            return False
        said = {index: bare for index, cell in enumerate(row.cells) if (bare := cell.strip(_BLANK)) not in _UNTICKED}
        first = self._first_column
        if not said or (set(said) == {first} and said[first].rstrip(".").isdecimal() and first not in self._indexes):
            return True
        label, *figures = said.values()
        is_total = "".join(filter(str.isalpha, cells.folded(label[:30]))) in _TOTALS
        return is_total and not any(char.isalpha() for cell in figures for char in cell)

    def _entry(self, row: Row, section: Finding | None) -> Entry:
        choices = self._choices
        correction = choices.corrections.get(row.line)
        parts = [row.cell(index) for index in self._indexes] if correction is None else [correction]
        entry = Entry(row.line, "", is_entered=row.line not in choices.leave_out)
        is_kept = row.line in choices.keep
        text = self._cleaned(parts, entry)
        for finding in self._against(row, text, section):
            _weigh(entry, finding, is_kept=is_kept)
        try:
            entry.name = self._name(text, row.line)
        except Refusal as refusal:
            entry.name = cells.tidy(text, 2 * self._most)
            entry.bar(refusal)
            return entry
        if correction is None and not self._by_place:
            for doubt in self._doubts(row, entry.name):
                entry.doubt(doubt, unless=is_kept)
        self._require_first(entry)
        return entry

    def _cleaned(self, parts: Sequence[str], entry: Entry) -> str:
        sent = [part[:_LONGEST_CELL] for part in parts]
        mended = list(map(spelling.mended, sent))
        if mended != sent:
            entry.notes.append(Note("roster-name-mended", _("Its letters were garbled, and have been put right.")))
        text = _FORMULA_GUARD.sub("", " ".join(mended).strip())
        name = cells.without_contacts(text)
        if name != text:
            note = _("An email address or a phone number beside the name is left out.")
            entry.notes.append(Note("roster-contact-dropped", note))
        return name

    def _against(self, row: Row, name: str, section: Finding | None) -> list[Finding]:
        """The clearest reason, if any, to think that this person does not play."""
        found = [section, *(column.get(row.cell(index)) for index, column in self._findings.items())]
        if not self._by_place and (remark := _REMARK.search(name)) and statuses.casts_doubt(remark[1] or remark[2]):
            found.append(Finding(Absence.UNCLEAR, remark[1] or remark[2]))
        return sorted(filter(None, found), key=lambda finding: finding.absence is Absence.UNCLEAR)[:1]

    def _name(self, text: str, line: int) -> str:
        """Refuses a text that can never be a player's name."""
        if "\n" in text and not self._by_place:
            raise invalid(
                _("The name on line {number} runs over several lines. Look for a stray quote.").format(number=line),
                key="roster-name-spans-lines",
            )
        if not text and not self._by_place:
            raise invalid(
                _("Line {number} has no name. Fill it in, or delete the row.").format(number=line),
                key="roster-name-missing",
            )
        where = self._place.format(number=line)
        if cells.has_email(text):
            raise invalid(
                _("The name at {where} is an email address, which everyone would see.").format(where=where),
                key="roster-name-is-email",
            )
        if spelling.is_garbled(text):
            raise invalid(
                _("The name at {where} has garbled letters. Type it again.").format(where=where),
                key="roster-name-garbled",
            )
        # Translators: {where} is like "line 5".
        return one_line(" ".join(text.split()), _("The name at {where}").format(where=where), self._most)

    def _doubts(self, row: Row, name: str) -> Iterator[Refusal]:
        top, chosen = self._layout.heading, self._layout.chosen
        where = self._place.format(number=row.line)
        if top and self._delimiter != NO_DELIMITER and any(cell.strip() for cell in row.cells[len(top.cells) :]):
            sentence = _("Line {number} has more cells than the heading. Quote a name that holds {delimiter}.")
            yield invalid(sentence.format(number=row.line, delimiter=repr(self._delimiter)), key="roster-extra-cells")
        needed = [row.cell(column.number - 1) for column in chosen if column.heading.holds not in _OPTIONAL_PARTS]
        if len(needed) > 1 and not all(any(map(str.isalpha, part)) for part in needed):
            sentence = _("The name at {where} may be only half a name. Keep it, complete it or leave it out.")
            yield invalid(sentence.format(where=where), key="roster-half-name")
        if row.line in self._titles or _is_no_name(name) or (self._follows_hunches and _is_stand_in(name)):
            sentence = _("{name} at {where} does not look like a name. Keep it, correct it or leave it out.")
            yield invalid(sentence.format(name=quoted(name), where=where), key="roster-not-a-name")
        elif spelling.may_be_garbled(name):
            sentence = _("{name} at {where} may have garbled letters. Keep it, correct it or leave it out.")
            yield invalid(sentence.format(name=quoted(name), where=where), key="roster-name-may-be-garbled")

    def _require_first(self, entry: Entry) -> None:
        """Two of the same name could not be told apart in the standings."""
        if first := self._first_lines.get(entry.name.casefold()):
            sentence = _("{name} is at both {first} and {second}. Delete one, or tell the two apart.")
            one, other = (self._place.format(number=line) for line in (first, entry.line))
            reason = sentence.format(name=quoted(entry.name), first=one, second=other)
            entry.bar(invalid(reason, key="roster-name-twice"))
        elif entry.is_entered:
            self._first_lines[entry.name.casefold()] = entry.line


def _subtitle(cell: str) -> Absence | None:
    """A player may well go by "Void" or "Storno", so cancellations need a clearer subtitle than a waiting list."""
    absence = statuses.absence_named(cell)
    is_clear = absence is Absence.WAITING or len(cell.strip()) > 7 or cell.strip().endswith(":")
    return absence if is_clear else None


def _is_no_name(name: str) -> bool:
    return bool(_NOT_ONE_NAME.search(name)) or cells.has_other_data(name) or heading(name).just_says_name


def _is_stand_in(name: str) -> bool:
    """A word that only holds a player's place, though someone could choose to go by it."""
    found = heading(name)
    return bool(_PLACEHOLDER.fullmatch(name)) or (found.is_for_names and found.is_plain and not found.may_be_a_name)


def _weigh(entry: Entry, finding: Finding, *, is_kept: bool) -> None:
    said = quoted(cells.tidy(finding.cell, 60))
    if finding.absence is Absence.CANCELLED:
        text = _("The list says that this player is not coming: {status}.").format(status=said)
        entry.leave_out(Note("roster-cancelled", text), unless=is_kept)
    elif finding.absence is Absence.WAITING:
        text = _("This player is on the waiting list: {status}.").format(status=said)
        entry.leave_out(Note("roster-waiting-list", text), unless=is_kept)
    else:
        sentence = _("Line {number} says {status}, so this player may not be coming. Keep the row or leave it out.")
        entry.doubt(
            invalid(sentence.format(number=entry.line, status=said), key="roster-unclear-status"), unless=is_kept
        )
