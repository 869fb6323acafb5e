"""Bounds on a connection that uvicorn does not set."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from api.operation import counted
from api.rest.problem import refuse
from domain.refusal import Code, Refusal
from services import limits


class BoundedHttp(HttpToolsProtocol):
    """Refuses an overlong URL and headers, and drops a request that never ends. The stock protocol would wait."""

    _outside_body = 0
    _giving_up: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        # The parser and this protocol hold each other, and nothing else would part them.
        self.loop.call_soon(setattr, self, "parser", None)

    def on_message_complete(self) -> None:
        self._stop_waiting()
        super().on_message_complete()

    def _start_waiting(self) -> None:
        self._giving_up = self._giving_up or self.loop.call_later(limits.REQUEST_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._giving_up:
            self._giving_up.cancel()
            self._giving_up = None

    def on_message_begin(self) -> None:
        self._start_waiting()
        super().on_message_begin()

    def data_received(self, data: bytes) -> None:
        # Even blank lines, which begin no request, stop uvicorn's own timer.
        self._start_waiting()
        self._outside_body += len(data)
        super().data_received(data)
        if self._outside_body > limits.HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("")

    def on_headers_complete(self) -> None:
        # The count may take in the start of the body.
        if self._outside_body > limits.HEADER_BYTES:
            self._outside_body = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
            if self._outside_body > limits.HEADER_BYTES:
                raise OverflowError
        super().on_headers_complete()
        self._outside_body = 0

    def on_body(self, body: bytes) -> None:
        self._outside_body = 0
        super().on_body(body)

    def send_400_response(self, msg: str) -> None:
        """Uvicorn also calls it when a parser's callback raises."""
        if self._outside_body <= limits.HEADER_BYTES:
            super().send_400_response(msg)
            return
        reason = f"A request's URL and headers may have at most {limits.HEADER_BYTES} bytes."
        reply = refuse(counted(Refusal(Code.TOO_LARGE, reason)))
        headers = b"".join(b"%s: %s\r\n" % header for header in reply.raw_headers)
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n%sconnection: close\r\n\r\n%s" % (headers, reply.body))
        self.transport.close()
