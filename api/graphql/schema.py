"""The strawberry schema: a root field for each operation."""

import dataclasses
import inspect
from collections.abc import AsyncGenerator, Iterable, Sequence
from contextlib import aclosing
from typing import Annotated, Any, get_origin

import msgspec
import strawberry
from strawberry.tools import create_type

from api.graphql.fields import KEY_ARGUMENT, payload_of, resolve
from api.graphql.identity import DEPRECATED_ARGUMENTS
from api.graphql.node import with_node
from api.graphql.types import Types, description, fields_of
from api.idempotency import describe_key
from api.operation import Kind, Operation, camel
from domain.game import Game

_ROOTS = {
    Kind.QUERY: "Reads. What is not found is null, and `extensions.absent` says why. Other refusals are coded errors.",
    Kind.MUTATION: "Changes. Each replies once it is durable, or with a refusal.",
    Kind.SUBSCRIPTION: "Live updates, over a WebSocket with graphql-transport-ws.",
}


class _Schema(strawberry.Schema):
    def process_errors(self, errors: Any, execution_context: Any = None) -> None:
        """Strawberry would log each error with its query, which may hold a sealed move."""


def build_schema(operations: Sequence[Operation], games: Iterable[Game[Any]]) -> strawberry.Schema:
    types = Types(games)
    query, mutation, subscription = (
        create_type(
            kind.name.title(),
            [_field(each, types) for each in with_node(operations) if each.kind is kind],
            description=text,
        )
        for kind, text in _ROOTS.items()
    )
    return _Schema(query, mutation, subscription)


def _as_sent(value: Any) -> Any:
    """Strawberry's input objects as the JSON that a REST client would send."""
    if dataclasses.is_dataclass(value):
        return _arguments(vars(value))
    return [_as_sent(each) for each in value] if isinstance(value, list) else msgspec.to_builtins(value)


def _arguments(given: dict[str, Any]) -> dict[str, Any]:
    return {camel(name): _as_sent(value) for name, value in given.items() if value is not strawberry.UNSET}


def _parameter(
    name: str, kind: Any, text: str | None, required: bool, deprecation: str | None = None
) -> inspect.Parameter:
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if required else strawberry.UNSET,
        annotation=Annotated[kind, strawberry.argument(description=text, deprecation_reason=deprecation)],
    )


def _field(operation: Operation, types: Types) -> Any:
    async def answer(info: Any, **given: Any) -> Any:
        return await resolve(operation, info.context, _arguments(given))

    async def follow(info: Any, **given: Any) -> AsyncGenerator[Any]:
        async with aclosing(await answer(info, **given)) as items:
            async for item in items:
                if item is not None:
                    yield item

    parameters = [inspect.Parameter("info", inspect.Parameter.KEYWORD_ONLY, annotation=strawberry.Info)]
    for field in fields_of(operation.form):
        instead = DEPRECATED_ARGUMENTS.get((operation.name, field.encode_name))
        parameters.append(_parameter(field.name, types.argument(field), description(field), field.required, instead))
    if operation.kind is Kind.MUTATION:
        parameters.append(_parameter(KEY_ARGUMENT, str | None, describe_key(operation), required=False))
        output = types.output(payload_of(operation.output))
    elif operation.kind is Kind.SUBSCRIPTION or get_origin(operation.output) is tuple:
        output = types.output(operation.output)
    else:
        output = types.output(operation.output) | None
    resolver: Any = follow if operation.kind is Kind.SUBSCRIPTION else answer
    resolver.__signature__, resolver.__name__ = inspect.Signature(parameters), operation.id
    make: Any = strawberry.subscription if operation.kind is Kind.SUBSCRIPTION else strawberry.field
    return make(resolver=resolver, name=operation.name, description=operation.description, graphql_type=output)
