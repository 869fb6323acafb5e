"""What a server signs about a match."""

import msgspec
from msgspec.structs import replace

from domain.canonical import digest, encode
from domain.match.record import SIGNED_FORMAT, Record
from domain.signature import SigningKey


class Receipt(msgspec.Struct, frozen=True):
    """The match's chain had this head at this version."""

    match: str
    version: int
    head: str


class RecordClaims(Receipt, frozen=True):
    """A receipt for the last event of a record, which also covers the rest of the file."""

    record: str


def claims_of(record: Record) -> RecordClaims:
    """What the signature of this record must say."""
    unsigned = replace(record, signature=None)
    return RecordClaims(record.id, len(record.events), record.head, digest(encode(unsigned)))


def signed_record(record: Record, key: SigningKey) -> Record:
    """Its cost grows with the record, so a server calls it off the event loop."""
    marked = replace(record, format_version=max(record.format_version, SIGNED_FORMAT))
    return replace(marked, signature=key.sign(claims_of(marked)))
