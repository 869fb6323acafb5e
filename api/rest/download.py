"""A reply whose body is made while it is sent."""

import asyncio
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from api.rest.event_stream import hang_up
from api.rest.problem import refuse
from api.wire import refusal_for


class Download(Response):
    """A failure before the first byte is sent as a refusal.

    A later one cuts the download off without the end of its body, which every HTTP client reports.
    """

    def __init__(self, chunks: AsyncGenerator[bytes], headers: Mapping[str, str], media_type: str) -> None:
        self._chunks = chunks
        named = {**headers, "Content-Type": media_type, "X-Accel-Buffering": "no"}
        self._header_pairs = [(name.lower().encode(), value.encode()) for name, value in named.items()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sending = asyncio.create_task(self._send_all(scope, receive, send))
        listening = asyncio.create_task(hang_up(receive))
        try:
            await asyncio.wait([sending, listening], return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
        finally:
            sending.cancel()
            listening.cancel()

    async def _send_all(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._chunks) as chunks:
            try:
                chunk = await anext(chunks)
            except Exception as error:
                await refuse(refusal_for(error))(scope, receive, send)
                return
            await send({"type": "http.response.start", "status": 200, "headers": self._header_pairs})
            try:
                while scope["method"] != "HEAD":
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                    chunk = await anext(chunks)
            except StopAsyncIteration:
                pass
            except Exception as error:
                # It is counted, and logged if it is a fault of ours.
                refusal_for(error)
                return
        await send({"type": "http.response.body", "body": b""})
