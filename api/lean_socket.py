"""Uvicorn's WebSocket, less the memory that an idle one does not need. A node may hold tens of thousands."""

import asyncio
from collections import deque
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class _Inbox:
    """What uvicorn uses of `asyncio.Queue`, for one reader. An empty queue holds four deques, which is 3 KB."""

    __slots__ = ("_arrival", "_messages")

    def __init__(self) -> None:
        self._messages: deque[Any] | None = None
        """None while there is no message."""
        self._arrival: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return self._messages is None

    def put_nowait(self, message: Any) -> None:
        self._messages = self._messages or deque()
        self._messages.append(message)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> Any:
        while self._messages is None:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        message = self._messages.popleft()
        self._messages = self._messages or None
        return message


class _Flag:
    """What uvicorn uses of `asyncio.Event`, which holds a deque too. It starts out set."""

    __slots__ = ("_event",)

    def __init__(self) -> None:
        self._event: asyncio.Event | None = None
        """None while the flag is set."""

    def clear(self) -> None:
        self._event = self._event or asyncio.Event()

    def set(self) -> None:
        if self._event:
            self._event.set()
            self._event = None

    async def wait(self) -> None:
        if self._event:
            await self._event.wait()


class LeanSocket(WebSocketsSansIOProtocol):
    # Past 30 attributes, each object would get a dictionary of 1.6 KB. A name that uvicorn drops does no harm here.
    __slots__ = """
        config app loop logger root_path asgi_version app_state connections tasks default_headers transport server
        client scheme queue conn writable request response scope
    """.split()  # noqa: SIM905

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.queue = _Inbox()  # type: ignore[assignment]
        self.writable = _Flag()  # type: ignore[assignment]

    def start_keepalive(self) -> None:
        """Uvicorn calls it once it has answered the handshake. The app has its own copy of the headers."""
        super().start_keepalive()
        self.request.headers.clear()
        self.response.headers.clear()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser is a cycle, and a full collection is rare on a node with many sockets.
        self.conn.parser.close()
