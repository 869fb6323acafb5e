"""What people read for each id and stored key, in the current language. Any of it may be reworded.

An id that is not known here is shown as it is.
"""

from domain.game import ScoreLine, score_key
from domain.games.next_station import keys
from domain.games.next_station.pieces import (
    DOUBLE_DRAW,
    DOUBLE_STATION,
    EXTENSION,
    JOKER,
    METRO_CARDS,
    ROUNDS,
    SWITCH,
    face,
)
from domain.language import _, cached_by_language, pgettext

_table = cached_by_language(maxsize=16)


@_table
def _pencils() -> dict[str, str]:
    return {
        "blue": pgettext("pencil", "blue"),
        "brown": pgettext("pencil", "brown"),
        "green": pgettext("pencil", "green"),
        "pink": pgettext("pencil", "pink"),
        "purple": pgettext("pencil", "purple"),
    }


@_table
def _score_lines() -> dict[str, str]:
    """By the key that clients see."""
    names = {
        keys.line("blue"): pgettext("metro score", "Blue line"),
        keys.line("brown"): pgettext("metro score", "Brown line"),
        keys.line("green"): pgettext("metro score", "Green line"),
        keys.line("pink"): pgettext("metro score", "Pink line"),
        keys.line("purple"): pgettext("metro score", "Purple line"),
        keys.INTERCHANGES: pgettext("metro score", "Interchanges"),
        keys.STAMPS: pgettext("metro score", "Stamps"),
        keys.LOOP_PENALTY: pgettext("metro score", "Loop penalty"),
        keys.TOURIST_SITES: pgettext("metro score", "Tourist sites"),
        keys.OBJECTIVES: pgettext("metro score", "Objectives"),
    }
    return {score_key(stored): name for stored, name in names.items()}


@_table
def _faces() -> dict[str, str]:
    return {
        "circle": pgettext("card face", "circle"),
        "triangle": pgettext("card face", "triangle"),
        "square": pgettext("card face", "square"),
        "pentagon": pgettext("card face", "pentagon"),
        JOKER: pgettext("card face", "joker"),
        # Translators: A railway switch, where a line branches.
        SWITCH: pgettext("card face", "switch"),
    }


@_table
def _symbols() -> dict[str, str]:
    return {
        "circle": pgettext("station symbol", "a circle"),
        "triangle": pgettext("station symbol", "a triangle"),
        "square": pgettext("station symbol", "a square"),
        "pentagon": pgettext("station symbol", "a pentagon"),
    }


@_table
def _powers() -> dict[str, str]:
    return {
        JOKER: pgettext("metro power", "joker"),
        SWITCH: pgettext("metro power", "switch"),
        # Translators: To draw two tunnels, not two cards.
        DOUBLE_DRAW: pgettext("metro power", "double draw"),
        DOUBLE_STATION: pgettext("metro power", "double station"),
        EXTENSION: pgettext("metro power", "extension"),
    }


@_table
def _objectives() -> dict[str, str]:
    return {
        "all-centre-stations": pgettext("metro objective", "The whole centre"),
        "all-districts": pgettext("metro objective", "Every district"),
        "all-loop-stations": pgettext("metro objective", "The whole loop"),
        "all-tourist-sites": pgettext("metro objective", "Every tourist site"),
        "eight-interchanges": pgettext("metro objective", "Eight interchanges"),
        "four-line-interchange": pgettext("metro objective", "Four lines at one station"),
        "four-stamps": pgettext("metro objective", "Four stamps"),
        "six-river-crossings": pgettext("metro objective", "Six river crossings"),
    }


def pencil(id: str) -> str:
    """Its colour: `blue`."""
    return _pencils().get(id, id)


def card_face(id: str) -> str:
    """`circle`, or `joker`."""
    return _faces().get(id, id)


def a_symbol(id: str) -> str:
    """With its article: `a circle`."""
    return _symbols().get(id, id)


def card(id: str) -> str:
    """`metro card (circle)`."""
    text = _("metro card ({face})") if id in METRO_CARDS else _("street card ({face})")
    return text.format(face=card_face(face(id)))


def power(id: str) -> str:
    """`double draw`."""
    return _powers().get(id, id)


def card_name(id: str) -> str:
    return _capitalised(card(id))


def power_name(id: str) -> str:
    return _capitalised(power(id))


def objective_name(key: str) -> str:
    return _objectives().get(key, key)


def progress(round: int) -> str:
    """Each round draws one line. "Round" would be taken for the tournament's."""
    return _("Line {number} of {total}").format(number=round, total=ROUNDS)


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def score_line_name(key: str) -> str:
    """The name for a stored key of `keys`."""
    if name := _score_lines().get(score_key(key)):
        return name
    if key.endswith(keys.LINE_SUFFIX):
        return pgettext("metro score", "{pencil} line").format(pencil=key.removesuffix(keys.LINE_SUFFIX))
    return key


def name_of_shown_line(line: ScoreLine) -> str:
    """The name for a line of an English view. One that is not known here still has its stored key as its name."""
    return _score_lines().get(line.key or "") or score_line_name(line.name)
