"""Queries and mutations over HTTP."""

from functools import lru_cache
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

_JSON, _GRAPHQL_RESPONSE = "application/json", "application/graphql-response+json"
_MEDIA_TYPES = {_GRAPHQL_RESPONSE: _GRAPHQL_RESPONSE, _JSON: _JSON, "application/*": _JSON, "*/*": _JSON}
_HEADERS = {"Cache-Control": "no-store", "Vary": "Accept"}
_STATUSES = STATUSES | {Code.INVALID_INPUT: 400}
_ACCEPT_CHARACTERS = 500


async def serve_request(app: Services, executor: Executor, http: requests.Request) -> Response:
    media_type = _media_type(http.headers.get("accept", "")[:_ACCEPT_CHARACTERS])
    status = 200
    try:
        caller = await app.access.caller(http.headers.get("authorization"), address_of(http))
        context = Context(app, with_root_path(caller, http), http.headers.get("idempotency-key"))
        body = await _execute(executor, context, http)
    except Rejected as rejected:
        body = encode({"errors": rejected.errors})
        if media_type == _GRAPHQL_RESPONSE:
            # An unknown hash is no kifu code, and keeps 200: older Apollo links take a 400 for a lack of support.
            status = _STATUSES.get(rejected.errors[0]["extensions"]["code"], 200)
    except Exception as error:
        refusal = refusal_for(error)
        allow = {"Allow": "POST"} if refusal.code is Code.METHOD_NOT_ALLOWED else {}
        body = encode({"errors": [coded(refusal).formatted]})
        return Response(body, _STATUSES[refusal.code], _HEADERS | allow | refusal_headers(refusal), media_type)
    # A field that meets a rate is refused inside a reply with status 200.
    wait = {"Retry-After": str(context.retry_after)} if context.retry_after else {}
    return Response(body, status, _HEADERS | wait, media_type)


@lru_cache(100)
def _media_type(accept: str) -> str:
    """Plain JSON, unless the client names the newer type and prefers it. Of two equals, it prefers the first."""
    chosen, best = _JSON, 0.0
    for offer in accept.lower().replace(" ", "").split(","):
        name, *parameters = offer.split(";")
        if name in _MEDIA_TYPES and (quality := _quality(parameters)) > best:
            chosen, best = _MEDIA_TYPES[name], quality
    return chosen


def _quality(parameters: list[str]) -> float:
    try:
        return next((float(each[2:]) for each in parameters if each.startswith("q=")), 1.0)
    except ValueError:
        return 0.0


async def _execute(executor: Executor, context: Context, http: requests.Request) -> bytes:
    """The body of a reply with status 200. Raises Rejected or Refusal."""
    async with context.app.throttle.reading(context.caller.player, context.caller.address):
        request = read_form(Request, await _sent(http), "the request")
    plan = await executor.metered_plan(request, context)
    if plan.kind is Kind.SUBSCRIPTION:
        reason = "A subscription needs a WebSocket to /graphql, with the graphql-transport-ws protocol."
        raise invalid(reason, key="needs-websocket")
    if plan.kind is Kind.MUTATION and http.method != "POST":
        raise Refusal(Code.METHOD_NOT_ALLOWED, "Send a mutation with POST.", key="mutation-needs-post")
    return await executor.execute(plan, context)


async def _sent(http: requests.Request) -> dict[str, Any]:
    if http.method == "POST":
        return read_object(await read_body(http))
    sent: dict[str, Any] = dict(http.query_params)
    for name in ("variables", "extensions"):
        text = sent.get(name, "null")
        sent[name] = None if text == "null" else read_object(text.encode())
    return sent
