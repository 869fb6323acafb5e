"""Shapes: the described structs from which both APIs generate their types.

A field of a shape is an int, float, str, bool, a StrEnum whose values equal its names, another shape, a
`tuple[X, ...]` of those, `X | None`, or a `union`. Every shape has a docstring and every field a `doc`.
"""

from typing import Any

import msgspec


# Shapes and events are frozen trees. They make no cycle, so the collector need not pause for them.
class Shape(msgspec.Struct, frozen=True, rename="camel", gc=False):
    """Something that a client sees. Its class name is its type name in GraphQL and OpenAPI."""


class Form(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    """Something that a client sends. A misspelt field is refused, never ignored."""


def doc(description: str, **constraints: Any) -> msgspec.Meta:
    """Describe a field: `round: Annotated[int, doc("From 1 to 4.")]`."""
    return msgspec.Meta(description=description, **constraints)


def timestamp(description: str) -> msgspec.Meta:
    """Like `doc`, for a text that is a time in RFC 3339."""
    return msgspec.Meta(description=description, extra_json_schema={"format": "date-time"})


def deprecated(description: str, instead: str) -> msgspec.Meta:
    """Like `doc`, for a field that new clients should avoid. `instead` is a sentence that names what to use."""
    return msgspec.Meta(description=description, extra_json_schema={"deprecated": True}, extra={"instead": instead})


def union(name: str, description: str) -> msgspec.Meta:
    """Names a choice of tagged shapes: `Annotated[Walk | Sail, union("Journey", "How a piece travels.")]`."""
    return msgspec.Meta(title=name, description=description)
