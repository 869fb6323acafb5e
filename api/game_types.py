"""Checks that games' types can stand in both schemas, beside the server's and each other's."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import msgspec
from msgspec import inspect

from api.contract import graphql_text, openapi_text
from api.graphql.fields import payload_of
from api.logs import logger
from api.operation import Kind
from api.operations import OPERATIONS
from api.rest.patch_option import JsonPatchOperation
from api.rest.problem import Problem
from domain.forms import type_info
from domain.game import Game, MoveDetails, View
from domain.game_payloads import declared_payload_types
from domain.match.payloads import MATCH_PAYLOAD_TYPES
from domain.shape import named_types, union_name
from services.settings import CannotStart

_GRAPHQL_NAMES = ("Query", "Mutation", "Subscription", "JSON", "ID", "String", "Int", "Float", "Boolean")
_SCALARS = (inspect.IntType, inspect.FloatType, inspect.BoolType, inspect.StrType, inspect.AnyType)


def require_servable(games: Collection[Game[Any]]) -> None:
    """Raise CannotStart, with a sentence for the game's author, if a game's types would break a schema."""
    owners: dict[str, tuple[type | None, str]] = {name: (kind, "the server") for name, kind in _server_types()}
    for game in games:
        try:
            kinds = _game_types(game)
        except (TypeError, NameError) as error:
            raise CannotStart(f"The game {game.id} has a type that kifu cannot serve: {error}.") from None
        for kind in kinds:
            first, owner = owners.setdefault(kind.__name__, (kind, f"the game {game.id}"))
            if first is not kind:
                prefix = re.sub(r"[\W_]", "", game.id.title())
                raise CannotStart(
                    f"The game {game.id} has a type called {kind.__name__}, and {owner} has another of that name. "
                    f"Rename {kind.__module__}.{kind.__qualname__}, for example to {prefix}{kind.__name__}."
                )
        for name in _union_names(kinds):
            first, owner = owners.setdefault(name, (None, f"the game {game.id}"))
            if first is not None:
                raise CannotStart(f"The game {game.id} has a union called {name}, and {owner} has a type of that name.")


def servable(games: Iterable[Game[Any]]) -> list[Game[Any]]:
    """The games that `require_servable` accepts together. Each other one gets a warning in the log."""
    accepted: list[Game[Any]] = []
    for game in games:
        try:
            require_servable([*accepted, game])
        except CannotStart as error:
            logger.warning("%s Until then, /openapi.json leaves out its types.", error)
        else:
            accepted.append(game)
    return accepted


def require_schemas(games: Collection[Game[Any]]) -> None:
    """Like `require_servable`, and then build both schemas in full, which takes longer."""
    require_servable(games)
    for name, build in (("GraphQL", graphql_text), ("OpenAPI", openapi_text)):
        try:
            build(games)
        except Exception as error:
            raise CannotStart(f"The {name} schema cannot be built with this game's types: {error!r}.") from error


def _server_types() -> Iterator[tuple[str, type | None]]:
    """Each type name of the server's own, with its class if a game may use that very class too."""
    payloads = [payload_of(each.output) for each in OPERATIONS if each.kind is Kind.MUTATION]
    replies = [*(each.output for each in OPERATIONS), *payloads]
    for kind in named_types([*replies, *MATCH_PAYLOAD_TYPES, Problem, JsonPatchOperation]):
        yield kind.__name__, kind
    for kind in named_types(field.type for each in OPERATIONS for field in msgspec.structs.fields(each.form)):
        yield kind.__name__, kind
        if issubclass(kind, msgspec.Struct):
            yield f"{kind.__name__}Input", None
    for name in _GRAPHQL_NAMES:
        yield name, None


def _game_types(game: Game[Any]) -> list[type]:
    """The classes that the game adds to the schemas. Raises TypeError for one that a schema cannot describe."""
    for attribute, base in (("view_type", View), ("details_type", MoveDetails)):
        declared = getattr(game, attribute)
        if not (isinstance(declared, type) and issubclass(declared, base)) or declared is base:
            raise TypeError(f"its `{attribute}` must be a subclass of {base.__name__}")
    kinds = named_types([game.view_type, game.details_type, *declared_payload_types(game)])
    for kind in kinds:
        info = type_info(kind)
        if not isinstance(info, inspect.StructType):
            continue
        if not info.fields:
            raise TypeError(f"{kind.__name__} has no field, and a GraphQL type needs one")
        for field in info.fields:
            if not _is_servable(field.type):
                raise TypeError(
                    f"{kind.__name__}.{field.name} must be an int, float, str, bool, StrEnum or Shape, "
                    "a tuple[X, ...] of those, or X | None"
                )
    return kinds


def _union_names(kinds: Iterable[type]) -> Iterator[str]:
    """The names that `union` gives in the fields of these classes."""
    structs = (info for info in map(type_info, kinds) if isinstance(info, inspect.StructType))
    pending = [field.type for struct in structs for field in struct.fields]
    while pending:
        match kind := pending.pop():
            case inspect.Metadata() if name := union_name(kind):
                yield name
            case inspect.Metadata():
                pending.append(kind.type)
            case inspect.UnionType():
                pending += kind.types
            case inspect.CollectionType():
                pending.append(kind.item_type)


def _is_servable(kind: inspect.Type) -> bool:
    match kind:
        case inspect.Metadata():
            return bool(union_name(kind)) or _is_servable(kind.type)
        case inspect.UnionType():
            members = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
            return len(members) == 1 and _is_servable(members[0])
        case inspect.CollectionType():
            return _is_servable(kind.item_type)
    return isinstance(kind, (*_SCALARS, inspect.DictType, inspect.EnumType, inspect.StructType))
