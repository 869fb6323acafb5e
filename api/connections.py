"""What uvicorn leaves undone on an HTTP connection: bounds, and offers of another protocol."""

import asyncio
import sys

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from api.operation import counted
from api.rest.problem import refuse
from domain.refusal import Code, Refusal
from services import limits


class BoundedHttp(HttpToolsProtocol):
    """Refuses an overlong URL and headers, and drops a request that never ends. The stock protocol would wait."""

    _outside_body = 0
    _giving_up: asyncio.TimerHandle | None = None
    _plain_head = b""
    """The head of a request that offered another protocol, without the offer."""
    _head_ends_at = 0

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
        if not self._plain_head:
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
        while self._plain_head and not self.transport.is_closing():
            data, self._plain_head = self._plain_head + data[self._head_ends_at :], b""
            self.parser = type(self.parser)(self)
            super().data_received(data)
        if self._outside_body > limits.HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("")

    def on_headers_complete(self) -> None:
        # The count may take in the start of the body.
        if self._outside_body > limits.HEADER_BYTES:
            self._outside_body = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
            if self._outside_body > limits.HEADER_BYTES:
                raise OverflowError
        self._outside_body = 0
        if self.parser.should_upgrade() and b"upgrade" in dict(self.headers) and not self._should_upgrade():
            self._decline_upgrade()
        else:
            super().on_headers_complete()

    def _decline_upgrade(self) -> None:
        """Java's client offers h2c. The parser skips the body of such a request, so it reads the request again."""
        line = b"%s %s HTTP/%s\r\n" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        headers = b"".join(b"%s: %s\r\n" % header for header in self.headers if header[0] != b"upgrade")
        self._plain_head = line + headers + b"\r\n"

    def _unsupported_upgrade_warning(self) -> None:
        """Uvicorn calls it while it handles the parser's exception, which says where the parser stopped."""
        stopped = sys.exception()
        assert stopped
        self._head_ends_at = stopped.args[0]

    def on_body(self, body: bytes) -> None:
        self._outside_body = 0
        super().on_body(body)

    def send_400_response(self, msg: str) -> None:
        """Uvicorn also calls it when a parser's callback raises."""
        if self._outside_body <= limits.HEADER_BYTES:
            super().send_400_response(msg)
            return
        reason = f"A request's URL and headers may have at most {limits.HEADER_BYTES} bytes."
        reply = refuse(counted(Refusal(Code.TOO_LARGE, reason, key="headers-too-large")))
        headers = b"".join(b"%s: %s\r\n" % header for header in reply.raw_headers)
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n%sconnection: close\r\n\r\n%s" % (headers, reply.body))
        self.transport.close()
