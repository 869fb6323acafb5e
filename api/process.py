"""Settings of the whole process. Only `kifu serve` may change them: a mounted app's process belongs to its host."""

import asyncio
import ctypes
import gc
import platform
import signal
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from types import FrameType

from starlette.types import ASGIApp, Receive, Scope, Send

from services.bootstrap import Services
from services.work.watchdog import start_watchdog

_M_ARENA_MAX = -8


def owning_the_process(app: ASGIApp, services: Services) -> ASGIApp:
    """The same app, which tunes the process when uvicorn starts it."""

    def tuned(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        # By now uvicorn has set its own signal handlers.
        if scope["type"] == "lifespan":
            _end_streams_on_stop(services)
            _tune_interpreter()
            start_watchdog()
        return app(scope, receive, send)

    return tuned


def _tune_interpreter() -> None:
    # What exists now lives for good. Scanning it at each collection would only add pauses.
    gc.freeze()
    # A move makes many objects and few cycles. So keep the young collections short, and the full ones rare.
    gc.set_threshold(4_000, 1, 150)
    # Long work runs in threads beside the event loop, and each wait for the GIL costs a move this long.
    sys.setswitchinterval(0.0005)
    # glibc would give each of some twenty threads a heap of its own, and none would use what another has freed.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _end_streams_on_stop(services: Services) -> None:
    """Uvicorn waits for open responses before it tells the application, and an event stream never ends by itself."""
    loop = asyncio.get_running_loop()

    def stop(uvicorns: Callable[[int, FrameType | None], object], number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(services.hub.close)
        uvicorns(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(handler := signal.getsignal(number)):
            signal.signal(number, partial(stop, handler))
