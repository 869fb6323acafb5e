"""Says where a recorded value first departs from the right one, in the record's own field names."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from domain.canonical import encode

_LONGEST = 80


def first_difference(found: object, expected: object) -> str | None:
    found, expected = msgspec.json.decode(encode([found, expected]))
    return next(_differences(found, expected, ""), None)


def stray_field(sent: Any, read: Any) -> str | None:
    """The first key in parsed JSON for which the struct that was read from it has no field, at any depth."""
    parts: Iterable[tuple[Any, Any]]
    if sent is read or not isinstance(sent, dict | list):
        return None
    if isinstance(read, msgspec.Struct) and isinstance(sent, dict):
        fields = dict(zip(read.__struct_encode_fields__, msgspec.structs.astuple(read), strict=True))
        for name in sent:
            if name not in fields and name != read.__struct_config__.tag_field:
                return str(name)
        parts = ((value, fields.get(name)) for name, value in sent.items())
    elif isinstance(read, dict) and isinstance(sent, dict):
        parts = zip(sent.values(), read.values(), strict=False)
    elif isinstance(read, list | tuple):
        parts = zip(sent, read, strict=False)
    else:
        return None
    for part, part_read in parts:
        if (name := stray_field(part, part_read)) is not None:
            return name
    return None


def _differences(found: Any, expected: Any, path: str) -> Iterator[str]:
    if isinstance(found, dict) and isinstance(expected, dict):
        for name in expected | found:
            field = f"{path}.{name}" if path else name
            if name not in found:
                yield f"`{field}` is missing, and should be {_spelt(expected[name])}"
            elif name not in expected:
                yield f"`{field}` should be left out"
            else:
                yield from _differences(found[name], expected[name], field)
    elif isinstance(found, list) and isinstance(expected, list):
        for index, (ours, theirs) in enumerate(zip(found, expected, strict=False)):
            yield from _differences(ours, theirs, f"{path}[{index}]")
        if len(found) != len(expected):
            yield f"`{path}` has a length of {len(found)}, not {len(expected)}"
    elif encode(found) != encode(expected):
        yield f"`{path}` is {_spelt(found)}, not {_spelt(expected)}"


def _spelt(value: object) -> str:
    text = encode(value).decode()
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
