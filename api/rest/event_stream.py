"""A subscription as server-sent events."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractContextManager, aclosing
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from api.rest.problem import problem, refuse
from api.wire import encode, refusal_for

_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]


def _event_id(item: Any) -> bytes:
    """What `after` takes to resume behind this item."""
    return str(item.cursor if hasattr(item, "cursor") else item.version).encode()


class EventStream(Response):
    def __init__(
        self,
        items: AsyncGenerator[Any],
        numbered: bool,
        quota: AbstractContextManager[None],
        heartbeat: float,
        encode_item: Callable[[Any], bytes] = encode,
    ) -> None:
        self._encode_item = encode_item
        self._items = items
        self._numbered = numbered
        self._quota = quota
        self._heartbeat = heartbeat
        self._started = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(data: bytes, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": data, "more_body": more})

        async def pump() -> None:
            with self._quota:
                async with aclosing(self._items) as items:
                    async for item in items:
                        # The first item shows that the caller is let in. Before it, a refusal is a plain problem.
                        if not self._started:
                            await send({"type": "http.response.start", "status": 200, "headers": list(_HEADERS)})
                            self._started = True
                            if scope["method"] == "HEAD":
                                return
                            await write(b"retry: 1000\n\n")
                        if item is not None:
                            number = b"id: %s\n" % _event_id(item) if self._numbered else b""
                            await write(b"%sdata: %s\n\n" % (number, self._encode_item(item)))

        pumping, listening = asyncio.create_task(pump()), asyncio.create_task(hang_up(receive))
        try:
            while not (
                await asyncio.wait([pumping, listening], timeout=self._heartbeat, return_when="FIRST_COMPLETED")
            )[0]:
                if self._started:
                    await write(b": heartbeat\n\n")
            error = pumping.exception() if pumping.done() else None
            if isinstance(error, Exception) and not self._started:
                await refuse(refusal_for(error))(scope, receive, send)
            elif isinstance(error, Exception):
                await write(b"event: refusal\ndata: %s\n\n" % encode(problem(refusal_for(error))), more=False)
            elif self._started:
                await write(b"", more=False)
        finally:
            pumping.cancel()
            listening.cancel()


async def hang_up(receive: Receive) -> None:
    """Returns once the client has gone."""
    while (await receive())["type"] != "http.disconnect":
        pass
