"""Encodes large values as JSON in a thread. One call of the encoder lets no other thread run, so no call gets much."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import msgspec

from api.wire import encode
from domain.match.record import Record
from services.work.threads import WorkThreads

_ITEMS_AT_ONCE = 500
_BYTES_ON_THE_LOOP = 1 << 20

# It marks the place of a part that is encoded already. JSON has no NUL of its own.
GAP = msgspec.Raw(b"\0")


def encoded_in_parts(value: Any) -> msgspec.Raw:
    """The same bytes as `encode` gives, made by many short calls."""
    if isinstance(value, dict):
        return msgspec.Raw(encode({key: encoded_in_parts(each) for key, each in value.items()}))
    if isinstance(value, list):
        return msgspec.Raw(_encoded_items(value))
    return msgspec.Raw(encode(value))


async def encoded_record(record: Record, work: WorkThreads) -> bytes:
    """The same bytes as `encode` gives. A long record is encoded beside the event loop."""
    if len(record.events) <= _ITEMS_AT_ONCE:
        return encode(record)
    return await work.run(_record_in_parts, record)


async def with_gaps_filled(outline: bytes, parts: Sequence[bytes], work: WorkThreads) -> bytes:
    """Encoded JSON with the next of the parts in the place of each GAP."""
    if sum(map(len, parts)) <= _BYTES_ON_THE_LOOP:
        return _fill_gaps(outline, parts)
    return await work.run(_fill_gaps, outline, parts)


def _fill_gaps(outline: bytes, parts: Sequence[bytes]) -> bytes:
    # Unlike the encoder, a large join lets other threads run while it copies.
    between = outline.split(bytes(GAP))
    return b"".join(chain.from_iterable(zip(between, [*parts, b""], strict=True)))


def _record_in_parts(record: Record) -> bytes:
    outline = encode(msgspec.structs.replace(record, moves=GAP, events=GAP))
    return _fill_gaps(outline, [_encoded_items(record.moves), _encoded_items(record.events)])


def _encoded_items(items: Sequence[Any]) -> bytes:
    parts = (encode(items[start : start + _ITEMS_AT_ONCE])[1:-1] for start in range(0, len(items), _ITEMS_AT_ONCE))
    return b"".join([b"[", b",".join(parts), b"]"])
