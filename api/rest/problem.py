"""A refusal as an RFC 9457 problem."""

from http import HTTPStatus
from typing import Annotated

from starlette.responses import Response

from api.wire import STATUSES, encode, refusal_headers
from domain.refusal import Code, Refusal
from domain.shape import Shape, doc

PROBLEM = "application/problem+json"


class Problem(Shape, frozen=True):
    """Why a request was refused. Nothing was stored."""

    type: Annotated[str, doc("Always about:blank. Branch on `code`.")]
    title: Annotated[str, doc("The name of the HTTP status.")]
    status: Annotated[int, doc("The HTTP status.")]
    code: Annotated[Code, doc("A stable code.")]
    detail: Annotated[str, doc("A sentence that names the cause.")]
    rule: Annotated[str | None, doc("The rule that an illegal move breaks.")]
    key: Annotated[str, doc("Names the cause more closely than `code`. It is the same in every language.")]
    field: Annotated[str | None, doc("The argument that cannot be used, such as `clock.seconds`, if it is known.")] = (
        None
    )
    least: Annotated[float | None, doc("The least that `field` may be, if it is a number out of range.")] = None
    most: Annotated[float | None, doc("The most that `field` may be, if it is a number out of range.")] = None


def problem(refusal: Refusal) -> Problem:
    status = STATUSES[refusal.code]
    return Problem(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        code=refusal.code,
        detail=refusal.reason,
        rule=refusal.rule,
        key=refusal.key,
        field=refusal.argument.field,
        least=refusal.argument.least,
        most=refusal.argument.most,
    )


def refuse(refusal: Refusal) -> Response:
    body = problem(refusal)
    return Response(encode(body), body.status, refusal_headers(refusal), PROBLEM)
