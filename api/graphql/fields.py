"""What a root field does: call its operation, and put a refusal where GraphQL clients look for it."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

import msgspec
from graphql import GraphQLError, Undefined

from api.operation import Kind, Operation
from api.wire import refusal_for
from domain import refusal as domain
from domain.refusal import Code
from domain.shape import Shape, doc
from services.bootstrap import Services
from services.players.caller import Caller

KEY_ARGUMENT = "idempotencyKey"

_PAYLOAD_FIELDS = {"NewPlayer": "player"}


class Refusal(Shape, frozen=True):
    """Why a mutation was refused. Nothing was stored."""

    code: Annotated[Code, doc("A stable code.")]
    detail: Annotated[str, doc("A sentence that names the cause.")]
    rule: Annotated[str | None, doc("The rule that an illegal move breaks.")]
    key: Annotated[str, doc("Names the cause more closely than `code`. It is the same in every language.")]


@cache
def payload_of(output: Any) -> Any:
    name = output.__name__
    field = _PAYLOAD_FIELDS.get(name, name[0].lower() + name[1:])
    fields = [
        (field, Annotated[output | None, doc("The reply. Null if it was refused.")]),
        ("refusal", Annotated[Refusal | None, doc("Null if it succeeded.")]),
    ]
    about = {"__doc__": "A mutation's reply, or why it was refused."}
    return msgspec.defstruct(f"{name}Payload", fields, bases=(Shape,), frozen=True, namespace=about)


def coded(refusal: domain.Refusal) -> GraphQLError:
    extensions = {"code": refusal.code.value, "key": refusal.key} | ({"rule": refusal.rule} if refusal.rule else {})
    return GraphQLError(refusal.reason, extensions=extensions)


class Context(msgspec.Struct):
    app: Services
    caller: Caller
    key: str | None = None
    """The Idempotency-Key header, for a mutation that is given no key of its own."""
    absent: list[dict[str, str]] = []
    """Why a query found nothing. That is a null, not an error."""
    retry_after: int = 0
    """The longest wait that a refusal of this request named, in seconds."""

    def note_wait(self, refusal: domain.Refusal) -> None:
        self.retry_after = max(self.retry_after, refusal.retry_after or 0)


def _given(value: Any) -> Any:
    """Inside a JSON literal, a variable that was not sent leaves its key out, as it does in an input object."""
    if isinstance(value, dict):
        return {
            name: each if isinstance(each, str) else _given(each)
            for name, each in value.items()
            if each is not Undefined
        }
    if isinstance(value, list):
        return [None if each is Undefined else _given(each) for each in value]
    return value


async def resolve(operation: Operation, context: Context, arguments: Mapping[str, Any]) -> Any:
    sent = _given(dict(arguments))
    key = sent.pop(KEY_ARGUMENT, None)
    try:
        reply = await operation.call(context.app, context.caller, sent, context.key if key is None else key)
    except Exception as error:
        refusal = refusal_for(error)
        context.note_wait(refusal)
        if operation.kind is Kind.MUTATION:
            return payload_of(operation.output)(None, Refusal(refusal.code, refusal.reason, refusal.rule, refusal.key))
        nobody = operation.name == "me" and refusal.code is Code.UNAUTHENTICATED
        if operation.kind is Kind.QUERY and (nobody or refusal.code is Code.NOT_FOUND):
            why = {"field": operation.name, "code": refusal.code.value, "detail": refusal.reason, "key": refusal.key}
            context.absent.append(why)
            return None
        raise coded(refusal) from None
    return payload_of(operation.output)(reply, None) if operation.kind is Kind.MUTATION else reply
