"""Queries and mutations over HTTP."""

from typing import Any

from starlette import requests
from starlette.responses import Response

from api.graphql.executor import Executor, Rejected, Request
from api.graphql.fields import Context, coded
from api.operation import Kind
from api.wire import STATUSES, address_of, encode, read_body, read_object, refusal_for, refusal_headers, with_root_path
from domain.forms import read_form
from domain.refusal import Code, Refusal, invalid
from services.bootstrap import Services

_HEADERS = {"Cache-Control": "no-store"}


async def serve_request(app: Services, executor: Executor, http: requests.Request) -> Response:
    try:
        caller = await app.access.caller(http.headers.get("authorization"), address_of(http))
        context = Context(app, with_root_path(caller, http), http.headers.get("idempotency-key"))
        body = await _execute(executor, context, http)
    except Exception as error:
        refusal = refusal_for(error)
        status = 400 if refusal.code is Code.INVALID_INPUT else STATUSES[refusal.code]
        body = encode({"errors": [coded(refusal).formatted]})
        return Response(body, status, _HEADERS | refusal_headers(refusal), "application/json")
    # A field that meets a rate is refused inside a reply with status 200.
    wait = {"Retry-After": str(context.retry_after)} if context.retry_after else {}
    return Response(body, 200, _HEADERS | wait, "application/json")


async def _execute(executor: Executor, context: Context, http: requests.Request) -> bytes:
    """The body of a reply with status 200."""
    async with context.app.throttle.reading(context.caller.player, context.caller.address):
        request = read_form(Request, await _sent(http), "the request")
    try:
        plan = await executor.metered_plan(request, context)
        if plan.kind is Kind.SUBSCRIPTION:
            raise invalid("A subscription needs a WebSocket to /graphql, with the graphql-transport-ws protocol.")
        if plan.kind is Kind.MUTATION and http.method != "POST":
            raise Refusal(Code.METHOD_NOT_ALLOWED, "Send a mutation with POST.")
        return await executor.execute(plan, context)
    except Rejected as rejected:
        return encode({"errors": rejected.errors})


async def _sent(http: requests.Request) -> dict[str, Any]:
    if http.method == "POST":
        return read_object(await read_body(http))
    return {**http.query_params, "variables": read_object(http.query_params.get("variables", "").encode())}
