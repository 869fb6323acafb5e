"""The graphql-transport-ws protocol. Strawberry's own handler would execute each frame anew for every socket."""

import asyncio
from contextlib import aclosing, suppress
from typing import Any

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

from api.graphql.executor import Executor, Rejected, Request
from api.graphql.fields import Context, coded
from api.language import chosen_language, close_reason
from api.operation import Kind, counted
from api.wire import address_of, encode, read_object, refusal_for, with_root_path
from domain.forms import read_form
from domain.language import set_language
from domain.refusal import Code, Refusal
from services import limits
from services.bootstrap import Services
from services.players.access import unknown_token
from services.players.caller import Caller

PROTOCOL = "graphql-transport-ws"

_INIT_SECONDS = 10
# What a server raises for a socket that is closed. The receiving loop hears of that too, and cleans up.
_GONE = (RuntimeError, OSError, WebSocketDisconnect)
_RESTARTING, _TRY_LATER = 1012, 1013
_CLOSES = {Code.UNAVAILABLE: _TRY_LATER, Code.RATE_LIMITED: 4429, Code.INVALID_INPUT: 4400, Code.INTERNAL: 4500}


class _Close(Exception):
    def __init__(self, code: int, reason: str) -> None:
        self.code = code
        self.reason = reason


def _authorization(payload: Any) -> Any:
    """Many clients nest it under `headers`. To ignore it there would quietly make a player a spectator."""
    if not isinstance(payload, dict):
        return None
    given = {name.lower(): value for name, value in payload.items()}
    return given.get("authorization") or _authorization(given.get("headers"))


class Session:
    """One socket. It speaks ASGI itself, because each layer between would be a call for every frame."""

    def __init__(self, app: Services, executor: Executor, scope: Scope, receive: Receive, send: Send) -> None:
        self._app = app
        self._executor = executor
        self._scope = scope
        self._receive = receive
        self._tell = send
        self._caller: Caller | None = None
        self._closed = False
        self._running: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        speaks = PROTOCOL in self._scope.get("subprotocols", ())
        if (await self._receive())["type"] != "websocket.connect":
            return
        await self._tell({"type": "websocket.accept", "subprotocol": PROTOCOL if speaks else None, "headers": []})
        try:
            if not speaks:
                raise _Close(4406, f"Use the {PROTOCOL} subprotocol.")
            if caller := await self._initialised():
                with self._app.throttle.socket(caller.player, caller.address):
                    await self._send(b'{"type":"connection_ack"}')
                    while await self._take_message():
                        pass
        except TimeoutError:
            await self._close(4408, "Connection initialisation timeout")
        except _Close as close:
            await self._close(close.code, close.reason)
        except Exception as error:
            refusal = refusal_for(error)
            await self._close(_CLOSES.get(refusal.code, 4403), f"{refusal.code}: {refusal.reason}")
        finally:
            # A cancelled task's traceback leads back here. Kept, it would tie the whole socket into a cycle.
            while self._running:
                self._running.popitem()[1].cancel()

    async def _initialised(self) -> Caller | None:
        """The caller, once `connection_init` has named them. None if the socket closes first."""
        async with asyncio.timeout(_INIT_SECONDS):
            while self._caller is None and await self._take_message():
                pass
        return self._caller

    async def _take_message(self) -> bool:
        """False once the socket is closed."""
        received = await self._receive()
        if received["type"] != "websocket.receive":
            return False
        message = read_object(received.get("bytes") or (received.get("text") or "").encode())
        id, payload = message.get("id"), message.get("payload")
        match message.get("type"):
            case "connection_init":
                await self._initialise(payload)
            case "ping":
                await self._send(b'{"type":"pong"}')
            case "pong":
                pass
            case "subscribe" if isinstance(id, str) and len(id) <= 200:
                await self._start(id, read_form(Request, payload, "the payload"))
            case "complete" if isinstance(id, str):
                if task := self._running.pop(id, None):
                    task.cancel()
            case _:
                raise _Close(4400, f"{Code.INVALID_INPUT}: That is not a {PROTOCOL} message.")
        return True

    async def _initialise(self, payload: Any) -> None:
        if self._caller:
            raise _Close(4429, "Too many initialisation requests")
        if not isinstance(payload, dict | None):
            raise _Close(4400, f"{Code.INVALID_INPUT}: The payload of connection_init must be an object.")
        if payload and (language := chosen_language(payload.get("lang"))):
            set_language(language)
        connection = HTTPConnection(self._scope)
        authorization = _authorization(payload) or connection.headers.get("authorization")
        caller = await self._app.access.caller(str(authorization or ""), address_of(connection))
        if caller.spent:
            raise unknown_token()
        self._caller = with_root_path(caller, connection)
        # Nothing reads them again, and a socket may stay for hours.
        self._scope["headers"] = []

    async def _start(self, id: str, request: Request) -> None:
        if self._caller is None:
            raise _Close(4401, "Unauthorized")
        if id in self._running:
            raise _Close(4409, f"Subscriber for {id} already exists")
        if len(self._running) >= limits.SUBSCRIPTIONS_PER_SOCKET:
            reason = f"A socket may run at most {limits.SUBSCRIPTIONS_PER_SOCKET} operations at once."
            refusal = Refusal(Code.RATE_LIMITED, reason, key="too-many-operations")
            await self._send_error(id, [coded(counted(refusal)).formatted])
            return
        self._running[id] = asyncio.create_task(self._operate(id, request, self._caller))

    async def _operate(self, id: str, request: Request, caller: Caller) -> None:
        start = b'{"id":%s,"type":"next","payload":' % encode(id)
        errors: list[Any] = []
        try:
            context = Context(self._app, caller)
            plan = await self._executor.metered_plan(request, context)
            if plan.kind is Kind.SUBSCRIPTION:
                async with aclosing(self._executor.subscribe(plan, context)) as results:
                    async for result in results:
                        await self._send(b"%s%s}" % (start, result))
                        del result  # An idle socket should not hold its last frame.
            else:
                await self._app.access.recheck(caller)
                await self._send(b"%s%s}" % (start, await self._executor.execute(plan, context)))
        except Rejected as rejected:
            errors = rejected.errors
        except Exception as error:
            errors = [coded(refusal_for(error)).formatted]
        if not errors:
            await self._send(b'{"id":%s,"type":"complete"}' % encode(id))
        elif errors[0].get("extensions", {}).get("code") == Code.UNAVAILABLE:
            # An error would end the subscription for good. After these closes, stock clients reconnect.
            await self._close(_RESTARTING if self._app.hub.closed else _TRY_LATER, f"{Code.UNAVAILABLE}: Reconnect.")
        else:
            await self._send_error(id, errors)
        # Only now, so that operations whose last frame waits for a slow reader count against the limit.
        self._running.pop(id, None)

    async def _send_error(self, id: str, errors: list[Any]) -> None:
        await self._send(encode({"id": id, "type": "error", "payload": errors}))

    async def _send(self, frame: bytes) -> None:
        if self._closed:
            return
        try:  # noqa: SIM105 (`suppress` is three calls)
            await self._tell({"type": "websocket.send", "text": frame.decode()})
        except _GONE:
            pass

    async def _close(self, code: int, reason: str) -> None:
        if self._closed:
            return
        self._closed = True
        with suppress(*_GONE):
            await self._tell({"type": "websocket.close", "code": code, "reason": close_reason(reason)})
