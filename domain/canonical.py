"""One spelling for each JSON value, so that a hash survives being saved by any tool."""

from hashlib import sha256
from typing import Any

import msgspec

encode = msgspec.json.Encoder(order="sorted").encode


def whole_numbers(value: Any) -> Any:
    """JSON has one kind of number: 3.0 is 3."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if isinstance(value, dict):
        return {key: whole_numbers(each) for key, each in value.items()}
    if isinstance(value, list):
        return [whole_numbers(each) for each in value]
    return value


def canonical(document: bytes) -> bytes:
    return encode(whole_numbers(msgspec.json.decode(document)))


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()
