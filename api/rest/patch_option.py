"""The `patch` parameter. Only REST has it, because a GraphQL client selects the fields that it needs."""

from typing import Annotated, Any, Literal

from msgspec import UNSET

from api.operation import Operation
from api.operations.matches import watch_match
from domain.shape import Form, Shape, doc


class PatchOption(Form, frozen=True):
    patch: Annotated[
        bool,
        doc(
            "Send the whole Match first, and then each change as an RFC 6902 patch to the result so far: an array of "
            "JsonPatchOperation. A reconnect starts with the whole Match again."
        ),
    ] = False


class JsonPatchOperation(Shape, frozen=True):
    """One step of an RFC 6902 patch, on a stream that was opened with `patch`."""

    op: Annotated[Literal["add", "remove", "replace"], doc("What to do.")]
    path: Annotated[str, doc("Where, as a JSON pointer.")]
    value: Annotated[Any, doc("The new value. A `remove` has none.")] = UNSET


def takes_patch(operation: Operation) -> bool:
    return operation.handler is watch_match
