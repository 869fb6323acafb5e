"""Many records as one download, with one record on each line."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from api.large_json import encoded_record
from api.rest.problem import refuse
from api.wire import refusal_for
from services.history.records import RecordDownload
from services.work.threads import WorkThreads

NDJSON = "application/x-ndjson"


class RecordLines(Response):
    """A download that fails half way is cut off without the end of its body, which every HTTP client reports."""

    def __init__(self, download: RecordDownload, headers: Mapping[str, str], work: WorkThreads) -> None:
        self._records = download.records
        self._work = work
        named = {**headers, "Content-Type": NDJSON, "X-Accel-Buffering": "no"}
        self._header_pairs = [(name.lower().encode(), value.encode()) for name, value in named.items()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sending = asyncio.create_task(self._send_all(scope, receive, send))
        listening = asyncio.create_task(_hang_up(receive))
        try:
            await asyncio.wait([sending, listening], return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
        finally:
            sending.cancel()
            listening.cancel()

    async def _send_all(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._records) as records:
            try:
                await anext(records)
            except Exception as error:
                await refuse(refusal_for(error))(scope, receive, send)
                return
            await send({"type": "http.response.start", "status": 200, "headers": self._header_pairs})
            try:
                while scope["method"] != "HEAD":
                    record = await anext(records)
                    # JSON may begin with spaces. They keep a proxy from taking a paced download for a dead one.
                    line = await encoded_record(record, self._work) + b"\n" if record else b" "
                    await send({"type": "http.response.body", "body": line, "more_body": True})
            except StopAsyncIteration:
                pass
            except Exception as error:
                # It is counted, and logged if it is a fault of ours. A client that resumes is told the cause.
                refusal_for(error)
                return
        await send({"type": "http.response.body", "body": b""})


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
