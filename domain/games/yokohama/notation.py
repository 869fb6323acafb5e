"""How a typed move is matched with a listed one."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

from domain.games.yokohama.terms import Bundle, in_item_order
from domain.language import _
from domain.refusal import invalid

LONGEST_MOVE = 200
_WORD = re.compile(r"[^\W\d_]+|\d+")
_PAYING = re.compile(r"with|pay(?:ing)?")
_AMOUNT = re.compile(r"<\d*>[^<]*|[^<]+")
_FILLERS = frozenset({"a", "an", "and", "at", "from", "my", "on", "the", "to", "your"})
_SPELLINGS = {"centre": "center", "fulfill": "fulfil", "imports": "import", "walk": "move"}
# Each noun goes only with its own verbs: `place president` must not place an assistant.
_IMPLIED = re.compile(
    r"(?:(?<=^place)|(?<=^takeback))assistant|(?:(?<=^move)|(?<=^jump)|(?<=^recall))president|(?<=^send)foreign"
)


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """What is left of a move or an id without case, separators, leading zeros, filler words and implied nouns."""
    if len(text) > LONGEST_MOVE:
        raise invalid(
            _("A move or an id has at most {count} characters.").format(count=LONGEST_MOVE), key="move-too-long"
        )
    words = _WORD.findall(normalize("NFKC", text).casefold())
    joined = "".join(
        f"<{word.lstrip('0')}>" if word.isdigit() else _SPELLINGS.get(word, word)
        for word in words
        if word not in _FILLERS
    )
    return _IMPLIED.sub("", joined)


def with_numbers(text: str, ids: Iterable[str]) -> str:
    """`silk mill` as `silk mill-1`, when no other of these ids shares that name."""
    numbers: dict[str, list[str]] = {}
    for each in ids:
        name, _, number = each.rpartition("-")
        if number.isdigit():
            numbers.setdefault(name, []).append(number)
    for name, (number, *others) in numbers.items():
        if not others:
            text = re.sub(name.replace("-", r"[\W_]*") + r"(?![\W_]*\d)", rf"\g<0>-{number}", text, flags=re.I)
    return text


def with_payment(cost: Bundle) -> str:
    """`with 2 yen and 1 import`. It is notation, so it is never translated."""
    *others, last = (f"{count} {item if count != 1 else item.removesuffix('s')}" for item, count in in_item_order(cost))
    return f"with {', '.join(others)} and {last}" if others else f"with {last}"


@lru_cache(maxsize=64)
def with_imports(count: int) -> str:
    return with_payment({"imports": count})


def split_payment(text: str) -> tuple[str, list[str] | None]:
    """The key of what is done, and the sorted keys of the amounts after `with` or `pay`. Zeros count for nothing."""
    action, *payment = _PAYING.split(key(text), maxsplit=1)
    if not any(payment):
        return action, None
    return action, sorted(amount for amount in _AMOUNT.findall(payment[0]) if not amount.startswith("<>"))
