"""The ASGI application of one node."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from functools import cache, partial
from typing import Any

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Match, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from api.contract import openapi_text
from api.game_types import require_servable, servable
from api.graphql.executor import Executor
from api.graphql.over_http import serve_request
from api.graphql.over_socket import Session
from api.graphql.schema import build_schema
from api.language import ChoosingLanguage
from api.logs import RequestIds
from api.negotiation import Negotiation
from api.oauth.issuer import NotingOrigin
from api.oauth.routes import oauth_routes
from api.operation import counted
from api.operations import OPERATIONS
from api.reference.routes import reference_routes
from api.rest.problem import refuse
from api.rest.routes import rest_routes
from api.secrecy import noting_secrecy
from api.web.routes import web_routes
from api.wire import encode, root_path_of
from domain.game import Game
from domain.refusal import Code, Refusal
from services import metrics
from services.bootstrap import Services

Endpoint = Callable[[Request], Awaitable[Response]]


def create_app(app: Services) -> ASGIApp:
    """Both APIs and the web pages. Its lifespan runs the services. It changes nothing else in the process."""
    games, operations = list(app.games.values()), noting_secrecy(OPERATIONS)
    try:
        executor = Executor(build_schema(OPERATIONS, games), operations)
    except Exception:
        # It names the game at fault, if one is.
        require_servable(games)
        raise

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with app.running():
            yield

    negotiation = Negotiation(app.log.work)
    files = [
        *reference_routes(),
        *web_routes(),
        Route("/openapi.json", _openapi(servable(games))),
        Route("/schema.graphql", _document(lambda: f"{executor.schema}\n", "text/plain")),
    ]
    routes: list[BaseRoute] = [
        negotiation.for_graphql(Route("/graphql", partial(serve_request, app, executor), methods=["GET", "POST"])),
        *rest_routes(app, operations, negotiation),
        *oauth_routes(app),
        *map(negotiation.for_files, files),
        Route("/healthz", _document(lambda: '{"status":"ok"}', "application/json")),
        Route("/readyz", partial(_readiness, app)),
        Route("/metrics", _metrics),
    ]
    starlette = Starlette(routes=routes, lifespan=lifespan, exception_handlers={HTTPException: _no_route})
    # Any origin may call: a token is sent by hand, never by the browser, so there is nothing to ride on.
    everyone = CORSMiddleware(
        ChoosingLanguage(starlette), ["*"], ["GET", "HEAD", "POST"], ["*"], expose_headers=["*"], max_age=7200
    )
    return RequestIds(NotingOrigin(_with_graphql_sockets(everyone, app, executor)), dev=app.settings.dev)


def _with_graphql_sockets(others: ASGIApp, app: Services, executor: Executor) -> ASGIApp:
    """Sockets go round Starlette, whose layers would wrap each frame.

    The layers on their way are plain functions where they can be, because each open socket holds every coroutine.
    """
    sockets = ChoosingLanguage(lambda *connection: Session(app, executor, *connection).run())
    route = WebSocketRoute("/graphql", sockets)

    def serve(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        is_graphql = scope["type"] == "websocket" and route.matches(scope)[0] is Match.FULL
        return (sockets if is_graphql else others)(scope, receive, send)

    return serve


def _document(text: Callable[[], str], media_type: str) -> Endpoint:
    once = cache(text)

    async def endpoint(_: Request) -> Response:
        return Response(once(), media_type=media_type)

    return endpoint


def _openapi(games: Collection[Game[Any]]) -> Endpoint:
    text = cache(partial(openapi_text, games))

    async def endpoint(request: Request) -> Response:
        root_path = root_path_of(request)
        if not root_path:
            return Response(text(), media_type="application/json")
        sections = msgspec.json.decode(text(), type=dict[str, msgspec.Raw])
        return Response(encode({**sections, "servers": [{"url": root_path}]}), media_type="application/json")

    return endpoint


async def _readiness(app: Services, _: Request) -> Response:
    try:
        await app.require_ready()
    except Refusal as refusal:
        return refuse(refusal)
    return JSONResponse({"status": "ready"})


async def _metrics(_: Request) -> Response:
    return Response(metrics.report(), media_type="text/plain; version=0.0.4")


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if error.status_code != 405:
        reason = "There is no such route. /openapi.json lists them."
        return refuse(counted(Refusal(Code.NOT_FOUND, reason, key="no-such-route")))
    reason = f"This route does not take {request.method}."
    response = refuse(counted(Refusal(Code.METHOD_NOT_ALLOWED, reason, key="wrong-method")))
    # A folder of files names no methods of its own.
    response.headers.update(error.headers or {"Allow": "GET, HEAD"})
    return response
