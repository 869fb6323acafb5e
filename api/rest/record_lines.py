"""Many records as one download, with one record on each line."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from api.large_json import encoded_record
from services.history.records import RecordDownload
from services.work.threads import WorkThreads

NDJSON = "application/x-ndjson"


async def record_lines(download: RecordDownload, work: WorkThreads) -> AsyncGenerator[bytes]:
    """The first chunk is empty, and shows that the caller was let in."""
    async with aclosing(download.records) as records:
        await anext(records)
        yield b""
        async for record in records:
            # JSON may begin with spaces. They keep a proxy from taking a paced download for a dead one.
            yield await encoded_record(record, work) + b"\n" if record else b" "
