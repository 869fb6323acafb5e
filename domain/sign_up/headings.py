"""What one heading says that its column holds."""

import re
from enum import Enum, auto
from typing import NamedTuple

from domain.sign_up import heading_words as known
from domain.sign_up.cells import folded, is_data, is_wide, vocabulary, words


class Holds(Enum):
    WHOLE_NAME = auto()
    NAME = auto()
    """The whole name, or whichever half no other column has."""
    GIVEN_NAME = auto()
    INFIX = auto()
    """The `van der` of a Dutch name."""
    FAMILY_NAME = auto()
    SECOND_FAMILY_NAME = auto()
    PLAYER = auto()
    NICKNAME = auto()
    USER_NAME = auto()
    OTHER = auto()
    UNKNOWN = auto()


class Heading(NamedTuple):
    holds: Holds
    is_plain: bool = True
    """False if it has words that kifu does not know, as in "Your dog's name"."""
    of_player: bool = False
    """It says whose name it is, as in "Attendee name"."""
    may_be_a_name: bool = False
    """Somebody could be called this, as with "Nick" or "Player 1"."""

    @property
    def is_for_names(self) -> bool:
        return self.holds not in (Holds.OTHER, Holds.UNKNOWN)

    @property
    def just_says_name(self) -> bool:
        """Such as "Name" or "Full name", which nobody goes by."""
        return self.holds in (Holds.NAME, Holds.WHOLE_NAME) and self.is_plain and not self.may_be_a_name


UNKNOWN = Heading(Holds.UNKNOWN, is_plain=False)

_NOUNS = known.NAME | known.WHOLE_NAME | known.GIVEN_NAME | known.FAMILY_NAME | known.NICKNAME | known.USER_NAME
_NOT_NAMES = known.OTHER | known.STATUS | known.COMING
_MEANINGFUL = _NOUNS | known.INFIX | known.PLAYER | _NOT_NAMES
_KNOWN = _MEANINGFUL | known.FIRST | known.LAST | known.WHOLE | known.USER | known.SECOND | known.FILLERS
_ALSO_NAMES = vocabulary("nick ad adi nev ime nimi meno nama alias nomi christian first last vardas 名 성")
_TWO_FAMILY_NAMES = vocabulary("apellido cognom")
_AFFIX = re.compile("|".join(known.AFFIXES))
_WIDE_WORDS = sorted((word for word in _KNOWN if is_wide(word) and len(word) > 1), key=lambda word: (-len(word), word))
_WIDE_WORD = re.compile(f"({'|'.join(_WIDE_WORDS)})")
# "Attendee name: Given name", "Name (First)" and "Name (as it should be shown)".
_DETAIL = re.compile(r"([^:(\[（\n]+)[:(\[（\n](.+)", re.DOTALL)
_HALVES = (Holds.GIVEN_NAME, Holds.FAMILY_NAME)


def is_heading_word(word: str) -> bool:
    return len(word) > 1 and not _MEANINGFUL.isdisjoint(_split(folded(word)))


def heading(cell: str) -> Heading:
    if not cell.strip() or is_data(cell):
        return UNKNOWN
    whole = _read(cell)
    parts = _DETAIL.fullmatch(cell[:200])
    if not parts:
        return whole
    main, detail = _read(parts[1]), _read(parts[2])
    if main.holds in (Holds.NAME, Holds.PLAYER) and detail.holds in _HALVES and detail.is_plain:
        return detail._replace(is_plain=main.is_plain, of_player=main.of_player, may_be_a_name=False)
    # "Name (Team)" is no player's name, but "Name (as on your club card)" is.
    is_remark = not detail.is_plain and main.holds is not Holds.PLAYER
    return main if main.is_for_names and is_remark else whole


def words_of_heading(text: str) -> list[str]:
    """Like `words`, but it also takes Chinese, Japanese and Korean apart, and joins the initials of an abbreviation."""
    found = words(text)
    initials = "".join(found)
    is_abbreviation = len(initials) == len(found) and initials in known.WHOLE_NAME
    return [initials] if is_abbreviation else [part for word in found for part in _split(word)]


def _split(word: str) -> list[str]:
    if not is_wide(word) or word in _KNOWN:
        return [word]
    parts = _AFFIX.sub(" ", _WIDE_WORD.sub(r" \1 ", word)).split()
    # Alone, 名 is the given name. After another word it is any name.
    return ["名前" if part == "名" and index else part for index, part in enumerate(parts)]


def _read(text: str) -> Heading:
    parts = words_of_heading(text)
    said = set(parts)
    is_plain = all(word in _KNOWN or word.isdecimal() or (len(word) == 1 and not is_wide(word)) for word in said)
    if not parts or not (is_plain or said & (_MEANINGFUL - known.PLAYER - _ALSO_NAMES)):
        return UNKNOWN
    is_numbered = parts[-1].isdecimal() or (len(parts[-1]) == 1 and parts[-1].isascii())
    return Heading(
        _holds(said),
        is_plain,
        of_player=bool(said & known.PLAYER),
        may_be_a_name=is_numbered or not said & (_MEANINGFUL - _ALSO_NAMES),
    )


def _holds(said: set[str]) -> Holds:
    if said & _NOT_NAMES:
        return Holds.OTHER
    if half := _half_or_both(said):
        return half
    if said & known.WHOLE_NAME or (said & known.WHOLE and said & known.NAME):
        return Holds.WHOLE_NAME
    if said & known.USER_NAME or (said & known.USER and said & known.NAME):
        return Holds.USER_NAME
    plain = ((known.NICKNAME, Holds.NICKNAME), (known.NAME, Holds.NAME), (known.INFIX, Holds.INFIX))
    for nouns, holds in (*plain, (known.PLAYER, Holds.PLAYER)):
        if said & nouns:
            return holds
    return Holds.UNKNOWN


def _half_or_both(said: set[str]) -> Holds | None:
    given, family = said & (known.GIVEN_NAME | known.FIRST), said & (known.FAMILY_NAME | known.LAST)
    if not (given or family):
        return None
    # "First name" is one thing, but "Nom et prénom" and "Nome e cognome" are two.
    adds_name = said & known.NAME and not said & (known.FIRST | known.LAST)
    # Swedish "För- och efternamn" leaves out the noun.
    if (given and family) or adds_name or (family and "for" in said):
        return Holds.WHOLE_NAME
    if said & _TWO_FAMILY_NAMES and said & known.SECOND:
        return Holds.SECOND_FAMILY_NAME
    return Holds.GIVEN_NAME if given else Holds.FAMILY_NAME
