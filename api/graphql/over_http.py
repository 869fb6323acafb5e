"""Queries and mutations over HTTP."""

from typing import Any

from starlette import requests
from starlette.responses import Response

from api.graphql.executor import Executor, Rejected, Request
from api.graphql.fields import Context, coded
from api.operation import Kind
from api.wire import STATUS_HEADERS, STATUSES, address_of, encode, read_body, read_object, refusal_for, with_root_path
from domain.forms import read_form
from domain.refusal import Code, Refusal, invalid
from services.bootstrap import Services

_HEADERS = {"Cache-Control": "no-store"}


async def serve_request(app: Services, executor: Executor, http: requests.Request) -> Response:
    try:
        caller = await app.access.caller(http.headers.get("authorization"), address_of(http))
        context = Context(app, with_root_path(caller, http), http.headers.get("idempotency-key"))
        async with app.throttle.reading(caller.player, caller.address):
            request = read_form(Request, await _sent(http), "the request")
        plan = await executor.metered_plan(request, context)
        if plan.kind is Kind.SUBSCRIPTION:
            raise invalid("A subscription needs a WebSocket to /graphql, with the graphql-transport-ws protocol.")
        if plan.kind is Kind.MUTATION and http.method != "POST":
            raise Refusal(Code.METHOD_NOT_ALLOWED, "Send a mutation with POST.")
        status, body = 200, await executor.execute(plan, context)
    except Rejected as rejected:
        status, body = 200, encode({"errors": rejected.errors})
    except Exception as error:
        refusal = refusal_for(error)
        status = 400 if refusal.code is Code.INVALID_INPUT else STATUSES[refusal.code]
        body = encode({"errors": [coded(refusal).formatted]})
    return Response(body, status, _HEADERS | STATUS_HEADERS.get(status, {}), "application/json")


async def _sent(http: requests.Request) -> dict[str, Any]:
    if http.method == "POST":
        return read_object(await read_body(http))
    return {**http.query_params, "variables": read_object(http.query_params.get("variables", "").encode())}
