"""Strawberry types, generated from shapes and forms."""

import inspect as python
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
import strawberry
from msgspec import inspect
from strawberry.scalars import JSON

from api.graphql.identity import DEPRECATED_FIELDS, is_of_a_game, key_for_id, why_not_id
from api.graphql.node import NODE_QUERIES, Node
from api.operation import union_members
from domain.forms import type_info
from domain.game import Game
from domain.game_payloads import declared_payload_types
from domain.match.record import Record
from domain.shape import union_name

_SCALARS = {inspect.IntType: int, inspect.FloatType: float, inspect.BoolType: bool, inspect.StrType: str}


def description(field: inspect.Field) -> str | None:
    kind = field.type
    return (kind.extra_json_schema or {}).get("description") if isinstance(kind, inspect.Metadata) else None


def deprecation(field: inspect.Field) -> str | None:
    """What to use instead, if the field is deprecated."""
    kind = field.type
    return (kind.extra or {}).get("instead") if isinstance(kind, inspect.Metadata) else None


def fields_of(struct: Any) -> tuple[inspect.Field, ...]:
    info = type_info(struct)
    assert isinstance(info, inspect.StructType)
    return info.fields


def _about(kind: type) -> str:
    return " ".join(python.cleandoc(kind.__doc__ or "").split())


class Types:
    def __init__(self, games: Iterable[Game[Any]]) -> None:
        games = list(games)
        self._members = union_members(games)
        # A record is a file, to be saved as it is.
        self._made: dict[tuple[type, bool], Any] = {(Record, False): JSON}
        # Before the interface, which gives way to a game's type called Node.
        for game in games:
            for kind in (game.view_type, game.details_type, *declared_payload_types(game)):
                self.output(kind)

    def output(self, annotation: Any) -> Any:
        return self._of(type_info(annotation), "", sent=False)

    def argument(self, field: inspect.Field) -> Any:
        kind = self._of(field.type, field.name, sent=True)
        return kind if field.required else kind | None

    def _of(self, kind: inspect.Type, name: str, sent: bool) -> Any:
        match kind:
            case inspect.Metadata(
                type=inspect.UnionType() as choice, extra_json_schema={"title": title, "description": about}
            ) if union_name(kind):
                members = (self._of(each, name, sent) for each in choice.types if isinstance(each, inspect.StructType))
                named: Any = Annotated[reduce(or_, members), strawberry.union(title, description=about)]
                return named | None if choice.includes_none else named
            case inspect.Metadata():
                return self._of(kind.type, name, sent)
            case inspect.UnionType():
                (member,) = (each for each in kind.types if not isinstance(each, inspect.NoneType))
                return self._of(member, name, sent) | None
            case inspect.CollectionType():
                return list[self._of(kind.item_type, name, sent)]  # type: ignore[misc]
            case inspect.StrType() if name in ("id", "referees") or name.endswith(("_id", "_ids")):
                return strawberry.ID
            case inspect.DictType():
                return JSON
            case inspect.AnyType():
                return JSON | None
            case inspect.EnumType() | inspect.StructType():
                key = (kind.cls, sent and isinstance(kind, inspect.StructType))
                if key not in self._made:
                    self._made[key] = self._make(*key)
                return self._made[key]
        return _SCALARS[type(kind)]

    def _make(self, cls: Any, sent: bool) -> Any:
        if not issubclass(cls, msgspec.Struct):
            return strawberry.enum(cls, description=_about(cls))
        if cls is Node:
            return self._node_interface()
        if cls in self._members:
            members = reduce(or_, map(self.output, self._members[cls]))
            return Annotated[members, strawberry.union(cls.__name__, description=_about(cls))]
        body: dict[str, Any] = {"__annotations__": {}}
        for field in fields_of(cls):
            body["__annotations__"][field.name] = (
                self.argument(field) if sent else self._of(field.type, field.name, sent)
            )
            default: Any = {"default": strawberry.UNSET} if sent and not field.required else {}
            instead = deprecation(field) or DEPRECATED_FIELDS.get((cls.__name__, field.encode_name))
            body[field.name] = strawberry.field(
                name=field.encode_name, description=description(field), deprecation_reason=instead, **default
            )
        if sent:
            return strawberry.input(type(f"{cls.__name__}Input", (), body), description=_about(cls))
        body["is_type_of"] = classmethod(lambda _, value, info: isinstance(value, cls))
        if is_of_a_game(cls):
            self._replace_id(cls, body)
        interfaces = (self.output(Node),) if cls in NODE_QUERIES else ()
        return strawberry.type(type(cls.__name__, interfaces, body), description=_about(cls))

    def _replace_id(self, cls: type, body: dict[str, Any]) -> None:
        """Deprecate the `id` of a game's type and repeat it as `key`, unless the game has deprecated it itself."""
        fields = {field.encode_name: field for field in fields_of(cls)}
        id = fields.get("id")
        if id is None or deprecation(id):
            return
        key = key_for_id(fields)
        body[id.name].deprecation_reason = why_not_id(key)
        body["key_for_id"] = strawberry.field(
            resolver=lambda root: getattr(root, id.name),
            name=key,
            description=description(id),
            graphql_type=self._of(id.type, key, sent=False),
            metadata={"attribute": id.name},
        )

    def _node_interface(self) -> Any:
        is_taken = any(cls.__name__ == "Node" for cls, _ in self._made)
        body = {
            "__annotations__": {"id": strawberry.ID},
            "id": strawberry.field(description="No other match, tournament or player has it."),
        }
        return strawberry.interface(type("KifuNode" if is_taken else "Node", (), body), description=_about(Node))
