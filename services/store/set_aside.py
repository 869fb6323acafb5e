"""Streams that cannot be read. Each one is named in the log and counted, and harms nothing else."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import LRUCache, TTLCache

from domain.refusal import Code, Refusal
from services import metrics

logger = logging.getLogger("kifu")

_MOST_REMEMBERED = 100_000
# Soon enough for a host who has mended a row, and rarely enough that a long fold is not repeated for each request.
_RETRY_DAMAGED_SECONDS = 5
_RETRY_HUNG_SECONDS = 300


class StreamSetAside(Refusal):
    """Refuses a request for a stream that cannot be read."""

    def __init__(self, stream: str) -> None:
        kind = stream.partition(":")[0]
        reason = f"This {kind} cannot be read, and is set aside. The server's log names it."
        super().__init__(Code.INTERNAL, reason, key="stream-set-aside")


def is_unreadable(refusal: Refusal) -> bool:
    """Whether a read was refused because the stream is set aside, or is of a game that this node does not load."""
    return refusal.code in (Code.NOT_FOUND, Code.INTERNAL)


class SetAside:
    def __init__(self) -> None:
        self._named: LRUCache[str, bool] = LRUCache(_MOST_REMEMBERED)
        self._damaged: TTLCache[str, bool] = TTLCache(_MOST_REMEMBERED, _RETRY_DAMAGED_SECONDS)
        self._hung: TTLCache[str, bool] = TTLCache(_MOST_REMEMBERED, _RETRY_HUNG_SECONDS)
        self._any_refused = False
        self.listeners: list[Callable[[str, str], None]] = []
        """Told the stream and the cause of every report, on the event loop."""

    def report(self, stream: str, cause: str) -> None:
        """Log and count the stream, once in the life of this process. `cause` must quote no stored data."""
        if stream not in self._named:
            self._named[stream] = True
            metrics.STREAMS_SET_ASIDE.inc()
            logger.error(
                "The stream %s is set aside: %s. Run `kifu check`.", stream, cause, extra={"fields": {"stream": stream}}
            )
        for listener in self.listeners:
            listener(stream, cause)

    def refuse(self, stream: str, error: Exception) -> StreamSetAside:
        """Report the stream, and refuse requests for it for a while. A TimeoutError means that its game hung."""
        hung = isinstance(error, TimeoutError)
        self.report(stream, "its game's code hangs" if hung else f"reading it fails with {type(error).__name__}")
        (self._hung if hung else self._damaged)[stream] = True
        self._any_refused = True
        return StreamSetAside(stream)

    def require_readable(self, stream: str) -> None:
        if self._any_refused and (stream in self._damaged or stream in self._hung):
            raise StreamSetAside(stream)

    @contextmanager
    def going_on_without(self, stream: str, doing: str) -> Iterator[None]:
        """For work on many streams. If the block fails because of this one, it is reported and the error is dropped."""
        try:
            yield
        except Refusal as refusal:
            if not is_unreadable(refusal):
                raise
        except Exception as error:
            self.report(stream, f"{doing} fails with {type(error).__name__}")
