"""The values in which the store speaks to the rest of kifu."""

from hashlib import sha256
from typing import NewType

import msgspec

Cursor = NewType("Cursor", int)
"""A place in the whole log. Cursors can be kept and compared. They have gaps, so their differences count nothing."""

START = Cursor(0)


class NewEvent(msgspec.Struct, frozen=True, gc=False):
    """An encoded event that is yet to be appended."""

    topic: str
    data: bytes


class StreamEvent(msgspec.Struct, frozen=True, gc=False):
    """An encoded event in its stream."""

    stream: str
    version: int
    topic: str
    data: bytes


class LoggedEvent(StreamEvent, frozen=True):
    """An encoded event with its place in the whole log."""

    cursor: Cursor


class Tip(msgspec.Struct, frozen=True, gc=False):
    """Names the last event of a stream. Each event holds a hash of the one before, so it names all of them."""

    version: int
    digest: str

    def contradicts(self, earlier: "Tip") -> bool:
        """Whether a stream that ends here has certainly lost the event that was its tip earlier."""
        return self.version <= earlier.version and self != earlier


NO_TIP = Tip(0, "")


def tip_of(version: int, data: bytes) -> Tip:
    return Tip(version, sha256(data).hexdigest())


def as_bytes(stored: object) -> bytes:
    """A damaged row may hold text or nothing. It must reach its decoder all the same, which sets its stream aside."""
    return stored if isinstance(stored, bytes) else str(stored or "").encode()
