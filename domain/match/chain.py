"""An event in its place in a match's hash chain. docs/records.md gives the format."""

import re
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import force_setattr

from domain.canonical import digest, encode
from domain.game import Event

NO_HASH = "0" * 64

_are_hexadecimal = re.compile("[0-9a-f]{32} [0-9a-f]{64}").fullmatch


class Entry(msgspec.Struct, frozen=True, gc=False):
    """It is given its salt and its hash as text, and gives them back as text."""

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
    _salt: str | int
    _hash: str | int

    def __post_init__(self) -> None:
        # A node caches entries by the hundred thousand, so it keeps both as one number, in a third of the room.
        # A record or a damaged row may hold any other text, which must stay as it is.
        salt, hash = self._salt, self._hash
        if isinstance(salt, str) and isinstance(hash, str) and _are_hexadecimal(f"{salt} {hash}"):
            both = int(salt + hash, 16)
            force_setattr(self, "_salt", both)
            force_setattr(self, "_hash", both)

    @property
    def salt(self) -> str:
        return self._salt if isinstance(self._salt, str) else self._salt.to_bytes(48)[:16].hex()

    @property
    def hash(self) -> str:
        return self._hash if isinstance(self._hash, str) else self._hash.to_bytes(48)[16:].hex()


@lru_cache(maxsize=4096, typed=True)
def shared_move(notation: str | None) -> str | None:
    """One object for the many entries that have this move."""
    return notation


def link(previous: str, salt: str, body: dict[str, Any]) -> str:
    return digest(f"{previous}{salt}".encode() + encode(body))
