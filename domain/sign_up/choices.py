"""What an organiser may decide about a list, and what kifu asks them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from domain.refusal import Refusal

MOST_BYTES = 700_000


@dataclass(frozen=True, kw_only=True)
class Choices:
    """Whatever is left out, kifu works out."""

    encoding: str | None = None
    sheet: str | None = None
    heading_line: int | None = None
    """0 says that there are no headings."""
    columns: tuple[str, ...] = ()
    """Each is a heading, or a number from 1 as in `#2`."""
    keep: frozenset[int] = frozenset()
    leave_out: frozenset[int] = frozenset()
    corrections: Mapping[int, str] = field(default_factory=dict)
    """From a line to the name that replaces its own."""


class SignUpTopic(StrEnum):
    """The choice that answers a question about a sign-up list."""

    ENCODING = "ENCODING"
    SHEET = "SHEET"
    HEADING_LINE = "HEADING_LINE"
    COLUMNS = "COLUMNS"


class Question(NamedTuple):
    topic: SignUpTopic
    refusal: Refusal
    """What the list is refused with until the question is answered."""
