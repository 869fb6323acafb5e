"""Encodes large values as JSON in a thread. One call of the encoder lets no other thread run, so no call gets much."""

from collections.abc import Sequence
from typing import Any

import msgspec

from api.wire import encode
from domain.match.record import Record
from services.work.threads import WorkThreads

_ITEMS_AT_ONCE = 500


def encoded_in_parts(value: Any) -> msgspec.Raw:
    """The same bytes as `encode` gives, made by many short calls."""
    if isinstance(value, dict):
        return msgspec.Raw(encode({key: encoded_in_parts(each) for key, each in value.items()}))
    if isinstance(value, list):
        return _encoded_items(value)
    return msgspec.Raw(encode(value))


async def encoded_record(record: Record, work: WorkThreads) -> bytes:
    """The same bytes as `encode` gives. A long record is encoded beside the event loop."""
    if len(record.events) <= _ITEMS_AT_ONCE:
        return encode(record)
    return await work.run(_record_in_parts, record)


def _record_in_parts(record: Record) -> bytes:
    parts = {"moves": _encoded_items(record.moves), "events": _encoded_items(record.events)}
    return encode(msgspec.structs.replace(record, **parts))


def _encoded_items(items: Sequence[Any]) -> msgspec.Raw:
    parts = (encode(items[start : start + _ITEMS_AT_ONCE])[1:-1] for start in range(0, len(items), _ITEMS_AT_ONCE))
    return msgspec.Raw(b"[%s]" % b",".join(parts))
