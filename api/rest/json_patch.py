"""The difference between two shapes, as an RFC 6902 patch with only add, remove and replace."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from api.wire import encode

Change = bytes
"""One operation of a patch, as JSON."""


def json_patch(old: Struct, new: Struct) -> bytes:
    """The patch that turns the JSON of one shape into that of another of its type. It never replaces the root."""
    return b"[%s]" % b",".join(_in_fields(old, new, b""))


def _changes(old: Any, new: Any, path: bytes) -> list[Change]:
    """Changes inside the value, or one that replaces it if that is shorter."""
    if isinstance(new, tuple | list) and isinstance(old, tuple | list):
        inside = _in_items(old, new, path)
    elif isinstance(new, Struct) and type(old) is type(new) and _has_every_field(type(new)):
        inside = _in_fields(old, new, path)
    else:
        return [_replace(path, encode(new))]
    if len(inside) > 1:
        whole = _replace(path, encode(new))
        if len(whole) < sum(map(len, inside)):
            return [whole]
    return inside


def _in_fields(old: Struct, new: Struct, path: bytes) -> list[Change]:
    changes = []
    for step, before, after in zip(_steps(type(new)), astuple(old), astuple(new), strict=True):
        # Most of a view is the very same object as before, and is not looked into.
        if before is not after and before != after:
            changes += _changes(before, after, path + step)
    return changes


def _in_items(old: Sequence[Any], new: Sequence[Any], path: bytes) -> list[Change]:
    if not old or not new:
        return [_replace(path, encode(new))]
    if len(old) == len(new):
        changed = [index for index, item in enumerate(new) if old[index] is not item and old[index] != item]
        if 2 * len(changed) <= len(new):
            return [
                change for index in changed for change in _changes(old[index], new[index], b"%s/%d" % (path, index))
            ]
    return _in_shifted_items(old, new, path)


def _in_shifted_items(old: Sequence[Any], new: Sequence[Any], path: bytes) -> list[Change]:
    """One pass over both lists, which leaves alone the items that stay in the same order."""
    old_json, new_json = [encode(item) for item in old], [encode(item) for item in new]
    old_left, new_left = Counter(old_json), Counter(new_json)
    changes: list[Change] = []
    # The list as patched so far is new[:index] + old[source:].
    source = index = 0
    while source < len(old) and index < len(new):
        before, after, place = old_json[source], new_json[index], b"%s/%d" % (path, index)
        if before == after:
            pass
        elif new_left[before]:
            changes.append(_add(place, after))
            new_left[after] -= 1
            index += 1
            continue
        elif old_left[after]:
            changes.append(_remove(place))
            old_left[before] -= 1
            source += 1
            continue
        else:
            changes += _changes(old[source], new[index], place)
        old_left[before] -= 1
        new_left[after] -= 1
        source += 1
        index += 1
    changes += [_remove(b"%s/%d" % (path, index))] * (len(old) - source)
    changes += [_add(b"%s/%d" % (path, later), new_json[later]) for later in range(index, len(new))]
    return changes


@cache
def _has_every_field(kind: type[Struct]) -> bool:
    """Whether its JSON is always an object with the same keys."""
    return not (kind.__struct_config__.omit_defaults or kind.__struct_config__.array_like)


@cache
def _steps(kind: type[Struct]) -> tuple[bytes, ...]:
    """For each field, its part of a JSON pointer, escaped for a JSON string."""
    escaped = (name.replace("~", "~0").replace("/", "~1") for name in kind.__struct_encode_fields__)
    return tuple(encode(f"/{name}")[1:-1] for name in escaped)


def _add(path: bytes, value: bytes) -> Change:
    return b'{"op":"add","path":"%s","value":%s}' % (path, value)


def _remove(path: bytes) -> Change:
    return b'{"op":"remove","path":"%s"}' % path


def _replace(path: bytes, value: bytes) -> Change:
    return b'{"op":"replace","path":"%s","value":%s}' % (path, value)
