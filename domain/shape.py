"""Shapes: the described structs from which both APIs generate their types.

A field of a shape is an int, float, str, bool, a StrEnum whose values equal its names, another shape, a
`tuple[X, ...]` of those, `X | None`, or a `union`. Every shape has a docstring and every field a `doc`.
"""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect

from domain.forms import type_info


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


def union_name(kind: inspect.Type) -> str | None:
    """The name that `union` gave to this type. A title on any other type is only a title."""
    match kind:
        case inspect.Metadata(type=inspect.UnionType() as choice, extra_json_schema={"title": str(name)}):
            members = [each for each in choice.types if not isinstance(each, inspect.NoneType)]
            if len(members) > 1 and all(isinstance(each, inspect.StructType) for each in members):
                return name
    return None


def named_types(annotations: Iterable[Any]) -> list[type]:
    """The structs and enums that the annotations name, at any depth."""
    found: dict[type, None] = {}
    pending = [type_info(annotation) for annotation in annotations]
    while pending:
        match kind := pending.pop():
            case inspect.Metadata():
                pending.append(kind.type)
            case inspect.UnionType():
                pending += kind.types
            case inspect.CollectionType():
                pending.append(kind.item_type)
            case inspect.DictType():
                pending += [kind.key_type, kind.value_type]
            case inspect.EnumType():
                found[kind.cls] = None
            case inspect.StructType() if kind.cls not in found:
                found[kind.cls] = None
                pending += [field.type for field in kind.fields]
    return list(found)
