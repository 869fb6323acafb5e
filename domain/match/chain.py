"""An event in its place in a match's hash chain. docs/records.md gives the format."""

from typing import Any

import msgspec

from domain.canonical import digest, encode
from domain.game import Event

NO_HASH = "0" * 64


class Entry(msgspec.Struct, frozen=True, gc=False):
    version: int
    event: Event
    at: int
    """Milliseconds since 1970."""
    actor: str | None
    """The player who caused it. None for the server and its bots."""
    step: int
    """The version that began its move or resignation. 0 for an event that is part of neither."""
    seat: int | None
    move: str | None
    """With `seat`, set on the first event of a move."""
    salt: str
    hash: str


def link(previous: str, salt: str, body: dict[str, Any]) -> str:
    return digest(f"{previous}{salt}".encode() + encode(body))
