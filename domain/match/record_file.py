"""Reads a record from a file that anyone may have written."""

import json
import re
from typing import Any

import msgspec

from domain.canonical import whole_numbers
from domain.match.difference import stray_field
from domain.match.record import FORMAT, FORMAT_VERSION, Record
from domain.match.verdict import NotChecked, Unsound, within_limits
from domain.refusal import quoted

MOST_BYTES = 200 * 1024 * 1024

# An empty array takes 3 bytes in a file and 64 in memory. A real record has 25 bytes or more to each array or object.
_FREE_CONTAINERS = 1_000_000
_CHARACTERS_PER_CONTAINER = 12
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def read_record(data: bytes | bytearray) -> Record:
    """The record in a file's bytes, however a tool has saved it again. It checks the form: `verify` checks the content.

    Raises Unsound with the cause. That is NotChecked for a newer format, or when memory runs out.
    """
    if len(data) > MOST_BYTES:
        raise Unsound(f"the file is over {MOST_BYTES // 2**20} MB, the limit for a record")
    return within_limits(lambda: as_record(out_of_a_reply(parsed(decoded(data)))))


def decoded(data: bytes | bytearray) -> str:
    """The standard library's reader knows UTF-16 and byte order marks. Old Windows editors save in cp1252."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def parsed(text: str) -> Any:
    """The JSON value of a file's text. Raises Unsound."""
    try:
        _refuse_if_dense(text)
        sent = json.loads(text, object_pairs_hook=_without_repeats, parse_float=lambda n: whole_numbers(float(n)))
        del text
        # The standard library lets half of a surrogate pair through, which nothing could hash.
        msgspec.json.encode(sent)
    except (ValueError, RecursionError) as error:
        raise Unsound(f"the file is not JSON: {error}") from None
    return sent


def _refuse_if_dense(text: str) -> None:
    """Refuse, before parsing it, a file that would take far more memory than a record of its size."""
    most = _FREE_CONTAINERS + len(text) // _CHARACTERS_PER_CONTAINER
    brackets = _brackets(text)
    if brackets > most and brackets - sum(_brackets(found[0]) for found in _JSON_STRING.finditer(text)) > most:
        raise Unsound(f"the file is not a kifu record: it has over {most:,} arrays and objects, too many for its size")


def _brackets(text: str) -> int:
    return text.count("[") + text.count("{")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Two readers might each believe another copy of a repeated key."""
    if len(fields := dict(pairs)) < len(pairs):
        raise Unsound("an object in the file repeats a key")
    return fields


def out_of_a_reply(sent: Any, wanted: str = "a kifu record") -> Any:
    """People save whatever the server answered: GraphQL's wrapping, or a refusal."""
    match sent:
        case {"format": _}:
            pass
        case {"code": str(), "detail": str(reason)} | {"errors": [{"message": str(reason)}, *_]}:
            raise Unsound(f"the file is not {wanted}, but a refusal by the server: {reason[:300].rstrip('.')}")
        case {"data": dict(fields)} if len(sent) == len(fields) == 1:
            (sent,) = fields.values()
    return sent


def as_record(sent: Any) -> Record:
    """The record in parsed JSON. Raises Unsound."""
    if not isinstance(sent, dict) or sent.get("format") != FORMAT:
        raise Unsound("the file is not a kifu record. Get one from /v1/matches/ID/record")
    if isinstance(version := sent.get("formatVersion"), int) and version > FORMAT_VERSION:
        raise NotChecked(f"the record has format {version}, and this kifu reads up to {FORMAT_VERSION}. Upgrade kifu")
    try:
        record = msgspec.convert(sent, Record)
    except msgspec.ValidationError as error:
        raise Unsound(f"the record is malformed: {error}") from None
    if (stray := stray_field(sent, record)) is not None:
        raise Unsound(f"the record has a field {quoted(stray)} that is no part of its format, and that no hash covers")
    if record.format_version < 1:
        raise Unsound(f"the record names format {record.format_version}, which never existed")
    if not record.events:
        raise Unsound("the record has no events")
    return record
