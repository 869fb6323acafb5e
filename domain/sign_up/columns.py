"""Chooses the columns that make up a name."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from domain.language import _
from domain.refusal import Refusal, invalid, quoted
from domain.sign_up import heading_words
from domain.sign_up.cells import is_data, is_wide, tidy, vocabulary, words
from domain.sign_up.choices import Choices
from domain.sign_up.headings import Heading, Holds, heading
from domain.sign_up.statuses import is_answer
from domain.sign_up.table import Row, plain

_ROWS_JUDGED = 100
_PARTICLES = vocabulary("van de der den het t ter ten te in op von zu")
_NUMBER = re.compile(r"#(\d{1,4})")


class Column(NamedTuple):
    number: int
    """From 1."""
    title: str
    heading: Heading
    cells: list[str]
    """Those of the first rows, in step with every other column's."""

    @property
    def values(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def mostly(self, test: Callable[[str], bool]) -> bool:
        values = self.values
        return 2 * sum(map(test, values)) > len(values)

    @property
    def could_be_names(self) -> bool:
        return bool(self.values) and not self.mostly(is_data) and not self.mostly(is_answer)

    @property
    def is_from_a_program(self) -> bool:
        """Programs write the heading just so, and cannot answer questions. A mere hunch must not stop their lists."""
        return self.title == "name"

    @property
    def mentions_a_name(self) -> bool:
        return "name" in self.title.lower() or not heading_words.NAME.isdisjoint(words(self.title))

    @property
    def is_single_words(self) -> bool:
        return self.mostly(lambda cell: " " not in cell)


def named_headings(choices: Choices) -> list[str]:
    return [column for column in choices.columns if not _NUMBER.fullmatch(column)]


def columns_of(top: Row | None, body: Sequence[Row]) -> list[Column]:
    judged = body[:_ROWS_JUDGED]
    titles = top or Row(0, ())
    width = max(len(row.cells) for row in (titles, *judged))
    columns = [
        Column(
            number=index + 1,
            title=tidy(titles.cell(index), 200),
            heading=heading(titles.cell(index)),
            cells=[row.cell(index).strip() for row in judged],
        )
        for index in range(width)
    ]
    return [column._replace(heading=Heading(Holds.INFIX)) if _holds_particles(column) else column for column in columns]


def _holds_particles(column: Column) -> bool:
    """The heading above "van der" is abbreviated in too many ways."""
    is_unknown = column.heading.holds is Holds.UNKNOWN
    return is_unknown and column.mostly(lambda cell: cell.islower() and _PARTICLES.issuperset(words(cell)))


def named_column(columns: Sequence[Column], name: str) -> Column:
    if number := _NUMBER.fullmatch(name):
        found = [column for column in columns if column.number == int(number[1])]
    else:
        found = [column for column in columns if column.title and plain(column.title) == plain(name)]
    if not found:
        raise no_such_column(name)
    return found[0]


def no_such_column(name: str) -> Refusal:
    return invalid(_("The list has no column {name}.").format(name=quoted(name)), key="roster-no-heading")


Choice = tuple[list[Column], Refusal | None]


def by_heading(columns: Sequence[Column]) -> Choice | None:
    """The best columns, with the doubt about them if there is one. None if no heading is for names."""
    headed = [column for column in columns if column.heading.is_for_names and column.could_be_names]
    plainly = [column for column in headed if column.heading.is_plain]
    # An export may also name whoever paid, so columns that say that they are the player's come first.
    players_own = [column for column in plainly if column.heading.of_player]
    options = [*_whole_names(players_own, plainly), *_whole_names(plainly, plainly)]
    for holds in (Holds.PLAYER, Holds.NICKNAME, Holds.USER_NAME, Holds.GIVEN_NAME):
        options += [[column] for column in plainly if column.heading.holds is holds]
    if options:
        # A column that most people left empty gives way to one that they filled in.
        chosen = next((each for each in options if 2 * len(each[0].values) >= len(each[0].cells)), options[0])
        return chosen, _doubt_about(chosen, columns)
    if guess := next(_whole_names(headed, headed), headed[:1]):
        return guess, _which_columns(guess)
    return None


def _whole_names(columns: Sequence[Column], partners: Sequence[Column]) -> Iterator[list[Column]]:
    """The ways to make a whole name from the columns, the best first. The other half may be one of `partners`."""

    def holding(holds: Holds, among: Sequence[Column] = columns) -> list[Column]:
        return [column for column in among if column.heading.holds is holds]

    def pair(given: Column, family: Column) -> list[Column]:
        # Chinese, Japanese and Korean put the family name first.
        if is_wide(family.title) and is_wide(family.values[0]):
            return [family, given]
        return [given, *holding(Holds.INFIX, partners)[:1], family, *holding(Holds.SECOND_FAMILY_NAME, partners)[:1]]

    yield from ([column] for column in holding(Holds.WHOLE_NAME))
    for given, family in zip(holding(Holds.GIVEN_NAME), holding(Holds.FAMILY_NAME), strict=False):
        yield pair(given, family)
    for name in holding(Holds.NAME):
        givens = holding(Holds.GIVEN_NAME) or holding(Holds.GIVEN_NAME, partners)
        families = holding(Holds.FAMILY_NAME) or holding(Holds.FAMILY_NAME, partners)
        # Beside whole names, a bare "Last" or "Family" is about something else.
        is_aside = families and not name.is_single_words and heading_words.LAST.issuperset(words(families[0].title))
        if (families and (givens or is_aside)) or any(_includes(name, half) for half in (*givens[:1], *families[:1])):
            yield [name]
        elif givens or families:
            yield pair(givens[0], name) if givens else pair(name, families[0])
        else:
            yield [name]


def _includes(whole: Column, half: Column) -> bool:
    pairs = [(one, other) for one, other in zip(whole.cells, half.cells, strict=True) if one and other]
    return 2 * sum(set(words(other)) < set(words(one)) for one, other in pairs) > len(pairs)


def _doubt_about(chosen: list[Column], columns: Sequence[Column]) -> Refusal | None:
    first = chosen[0]
    others = [column for column in columns if column not in chosen and column.could_be_names]
    for other in others:
        # As with "Player 1" and "Player 2".
        if other.heading[:3] == first.heading[:3] and other.cells != first.cells and not first.is_from_a_program:
            return _which_columns(chosen)
    if len(chosen) > 1:
        # In Brazil, "Nome" is the whole name and "Apelido" is a nickname.
        is_whole = first.heading.holds is Holds.NAME and not first.is_single_words
        return _which_columns(chosen) if is_whole and "apelido" in words(chosen[1].title) else None
    if first.heading.holds in (Holds.NAME, Holds.GIVEN_NAME) and first.is_single_words:
        halves = [other for other in others if _may_be_other_half(other, first)]
        # The family names may have a column that is still empty.
        partner = (Holds.FAMILY_NAME, Holds.GIVEN_NAME if first.heading.holds is Holds.NAME else Holds.NAME)
        half = next(iter(halves + [other for other in columns if other.heading.holds in partner]), None)
        if half:
            sentence = _("The column {one} may hold only half of each name. Say whether {other} belongs to it.")
            return invalid(sentence.format(one=_label(first), other=_label(half)), key="roster-half-names")
    # "Name" may be whoever filled in the form for the player.
    if first.heading.holds is Holds.NAME and not first.heading.of_player and not first.is_from_a_program:
        players = (other for other in others if other.heading.holds is Holds.PLAYER and other.cells != first.cells)
        if any(map(_looks_like_whole_names, players)):
            return _which_columns(chosen)
    # A user name is a poor choice where a column that kifu does not know has people's names.
    if first.heading.holds is Holds.USER_NAME and any(_looks_like_whole_names(other) for other in others):
        return _which_columns(chosen)
    return None


def _may_be_other_half(other: Column, first: Column) -> bool:
    if first.is_from_a_program and other.title and not other.mentions_a_name:
        return False
    is_unknown = other.heading.holds in (Holds.UNKNOWN, Holds.NAME)
    # Chinese, Japanese and Korean write a whole name as one word.
    is_whole = first.mostly(lambda cell: is_wide(cell) and len(cell) > 2)
    return is_unknown and not is_whole and _is_varied(other) and other.mostly(_is_one_capitalised_word)


def _is_one_capitalised_word(cell: str) -> bool:
    is_letter = len(cell) == 1 and cell.isascii()
    return cell.replace("-", "").replace("'", "").replace(" ", "", 1).isalpha() and not (cell.islower() or is_letter)


def _is_varied(column: Column) -> bool:
    return 2 * len(set(column.values)) > len(column.cells)


def _looks_like_whole_names(column: Column) -> bool:
    def is_whole_name(cell: str) -> bool:
        return 1 < len(cell.split()) < 5 and not cell.split()[-1].islower()

    return column.heading.holds is not Holds.OTHER and _is_varied(column) and column.mostly(is_whole_name)


def by_content(columns: Sequence[Column]) -> Choice:
    """For a table in which no heading is for names."""
    texts = [column for column in columns if column.could_be_names]
    if len(columns) == 1 or (len(texts) == 1 and not texts[0].title):
        return texts or list(columns), None
    likely = [column for column in texts if column.heading.holds is not Holds.OTHER and _is_varied(column)]
    # A shop's export may name only the buyer.
    likely = likely or [column for column in texts if column.mentions_a_name]
    guess = (likely or texts or list(columns))[:1]
    if len(likely) > 1 and likely[0].is_single_words:
        is_pair = likely[1].number == likely[0].number + 1 and not _looks_like_whole_names(likely[1])
        guess = likely[:2] if is_pair else [next(filter(_looks_like_whole_names, likely), likely[0])]
    sentence = _("No column is headed “name”, so say which columns hold the names. The likeliest: {columns}.")
    return guess, invalid(sentence.format(columns=_labels(guess)), key="roster-no-heading")


def _which_columns(guess: Sequence[Column]) -> Refusal:
    sentence = _("The headings leave it open which columns hold the players’ names. The likeliest: {columns}.")
    return invalid(sentence.format(columns=_labels(guess)), key="roster-which-columns")


def _labels(columns: Sequence[Column]) -> str:
    return " + ".join(map(_label, columns))


def _label(column: Column) -> str:
    return quoted(column.title) if column.title else _("column {number}").format(number=column.number)
