"""How a typed move is matched with a listed one."""

import re
from functools import lru_cache
from unicodedata import normalize

from domain.refusal import invalid

LONGEST_MOVE = 200
_WORD = re.compile(r"[^\W\d_]+|\d+")
_PAYING = re.compile(r"with|pay(?:ing)?")
_AMOUNT = re.compile(r"<\d*>[^<]*|[^<]+")
_FILLERS = frozenset({"a", "an", "and", "at", "from", "on", "the", "to"})
_SPELLINGS = {"centre": "center", "fulfill": "fulfil", "imports": "import"}


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """What is left of a move or an id without case, separators, leading zeros and filler words."""
    if len(text) > LONGEST_MOVE:
        raise invalid(f"A move or an id has at most {LONGEST_MOVE} characters.")
    words = _WORD.findall(normalize("NFKC", text).casefold())
    return "".join(
        f"<{word.lstrip('0')}>" if word.isdigit() else _SPELLINGS.get(word, word)
        for word in words
        if word not in _FILLERS
    )


def split_payment(text: str) -> tuple[str, list[str] | None]:
    """The key of what is done, and the sorted keys of the amounts after `with` or `pay`. Zeros count for nothing."""
    action, *payment = _PAYING.split(key(text), maxsplit=1)
    if not any(payment):
        return action, None
    return action, sorted(amount for amount in _AMOUNT.findall(payment[0]) if not amount.startswith("<>"))
