"""A handle is the name that a player signs in with. No two look alike."""

import re
import unicodedata

from domain.language import _
from domain.refusal import invalid
from services import limits

SHORTEST_HANDLE = 3

PLAIN_LETTERS = str.maketrans({"ø": "o", "ı": "i", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
"""For the letters that Unicode does not take apart into a plain one and an accent."""

_SEPARATORS = "._-"
_LOOK_ALIKE_LETTERS = str.maketrans("01i", "oll")
_LOOK_ALIKE_PAIRS = {"rn": "m", "vv": "w"}


def handle_key(typed: str) -> str:
    """The same for all the forms of a handle: any letter case, width, accents and separators, and look-alikes."""
    letters = unicodedata.normalize("NFKD", typed).casefold().translate(PLAIN_LETTERS).strip().removeprefix("@")
    key = "".join(char for char in letters if _counts(char)).translate(_LOOK_ALIKE_LETTERS)
    for pair, letter in _LOOK_ALIKE_PAIRS.items():
        key = key.replace(pair, letter)
    return key


def _counts(char: str) -> bool:
    return not (char in _SEPARATORS or char.isspace() or unicodedata.category(char) in ("Mn", "Cf"))


_RESERVED = frozenset(map(handle_key, ["admin", "administrator", "the admin", "kifu", "referee", "moderator"]))


def read_handle(typed: str) -> str:
    """A new handle, as it will be shown. Only Latin letters pass, because each script has look-alikes of the others."""
    handle = unicodedata.normalize("NFKC", typed.lstrip("\ufeff")).strip().removeprefix("@")
    key = handle_key(handle)
    if not SHORTEST_HANDLE <= len(handle) <= limits.HANDLE:
        raise invalid(
            _("A handle must have {least} to {most} characters.").format(least=SHORTEST_HANDLE, most=limits.HANDLE),
            key="handle-length",
        )
    if not (re.fullmatch("[a-z0-9]+", key) and all(char.isalnum() or char in _SEPARATORS for char in handle)):
        raise invalid(
            _("A handle may have Latin letters, digits, dots, dashes and underscores, and no spaces."),
            key="handle-characters",
        )
    if key in _RESERVED:
        raise invalid(_("That handle is reserved. Choose another."), key="handle-reserved")
    return handle
