"""The `patch` parameter. Only REST has it, because a GraphQL client selects the fields that it needs."""

from typing import Annotated

from api.operation import Operation
from api.operations.matches import watch_match
from domain.shape import Form, doc


class PatchOption(Form, frozen=True):
    patch: Annotated[
        bool,
        doc(
            "Send the whole Match first, and then each change as an RFC 6902 patch to the result so far. "
            "A reconnect starts with the whole Match again."
        ),
    ] = False


def takes_patch(operation: Operation) -> bool:
    return operation.handler is watch_match
