"""The short code that a device shows and a person types."""

import secrets
import unicodedata

from domain.language import _
from domain.refusal import invalid

# With no vowels it spells no word, and has no letter that looks like a digit. RFC 8628, section 6.1.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_LENGTH = 8


def new_user_code() -> str:
    return _with_dash("".join(secrets.choice(_LETTERS) for _ in range(_LENGTH)))


def read_user_code(typed: str) -> str:
    """The code as the device shows it. Case, width, spaces and punctuation do not count."""
    plain = unicodedata.normalize("NFKC", typed).upper() if len(typed) <= 100 else ""
    letters = "".join(filter(str.isalnum, plain))
    if len(letters) != _LENGTH or not set(letters).issubset(_LETTERS):
        raise invalid(
            _("A code has {length} letters and no vowels or digits, like BCDF-GHJK.").format(length=_LENGTH),
            key="bad-user-code",
        )
    return _with_dash(letters)


def _with_dash(letters: str) -> str:
    return f"{letters[:4]}-{letters[4:]}"
