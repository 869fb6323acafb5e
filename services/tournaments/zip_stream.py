"""Writes a zip file from front to back, so that it can be sent while it is made."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_READABLE_FILE = 0o100644 << 16
_FIRST_DATE = (1980, 1, 1, 0, 0, 0)


Write = Callable[[bytes], None]


class _Sink(io.RawIOBase):
    """It cannot seek, so `zipfile` never goes back to a header."""

    def __init__(self) -> None:
        self.unsent = bytearray()

    def write(self, data: Any) -> int:
        self.unsent += data
        return len(data)

    def flush(self) -> None:
        """An abandoned ZipFile flushes when it is collected, which may be after this sink has closed."""


class ZipStream:
    """One thread at a time may use it. No reader takes its bytes for a zip file until `finish` has been called."""

    def __init__(self, dated: int) -> None:
        """Every file gets that time, in milliseconds since 1970, so that the same files give the same bytes."""
        self._date = max(_FIRST_DATE, datetime.fromtimestamp(dated / 1000, UTC).timetuple()[:6])
        self._sink = _Sink()
        self._zip = ZipFile(self._sink, "w")
        self.digests: dict[str, str] = {}
        """The SHA-256 of each file so far, by name."""

    @contextmanager
    def open(self, name: str) -> Iterator[Write]:
        """Add a file in parts."""
        entry = ZipInfo(name, self._date)
        entry.compress_type = ZIP_DEFLATED
        entry.external_attr = _READABLE_FILE
        hashed = hashlib.sha256()
        with self._zip.open(entry, "w") as file:

            def write(data: bytes) -> None:
                hashed.update(data)
                file.write(data)

            yield write
        self.digests[name] = hashed.hexdigest()

    def add(self, name: str, data: bytes) -> None:
        with self.open(name) as write:
            write(data)

    def finish(self) -> None:
        self._zip.close()

    def take(self, *, keep: int = 0, most: int | None = None) -> bytes:
        """Remove and return the oldest bytes: at most `most`, and none of the newest `keep`."""
        unsent = self._sink.unsent
        ready = max(0, len(unsent) - keep)
        taken = bytes(unsent[: ready if most is None else min(ready, most)])
        del unsent[: len(taken)]
        return taken
