"""Interrupts a game's code that hangs on the event loop.

It needs a signal handler, so it works only in a process that has called `start_watchdog`, as `kifu serve` does.
"""

import signal
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from services import limits

T = TypeVar("T")

_TICKS_PER_SECOND = 4
_SLOWEST_EVENTS_PER_SECOND = 250


class GameHung(BaseException):
    """Raised inside a game's code when its time is up. It is no Exception, so that the game cannot catch it."""


class _Calls(threading.local):
    """Each thread has its own, and the watchdog looks at the main thread's."""

    def __init__(self) -> None:
        self.stack: list[object] = []


_calls = _Calls()


def watched(function: Callable[..., T], *arguments: Any) -> T:
    """Call a function that runs a game's code. Raises TimeoutError if the watchdog had to interrupt it."""
    stack = _calls.stack
    stack.append(object())
    try:
        return function(*arguments)
    except GameHung as hung:
        raise TimeoutError(f"A game's code ran for over {limits.GAME_SECONDS} s.").with_traceback(
            hung.__traceback__
        ) from None
    finally:
        stack.pop()


def seconds_for(events: int) -> float:
    """How long a game's code may take in a thread, to go through this many events."""
    return limits.LONG_GAME_SECONDS + events / _SLOWEST_EVENTS_PER_SECOND


def start_watchdog() -> None:
    """Watch the main thread from now on. Call it from that thread."""
    if not hasattr(signal, "pthread_kill"):
        return
    stack, main_thread = _calls.stack, threading.get_ident()
    overdue: list[object] = []

    def interrupt(number: int, frame: object) -> None:
        if overdue and stack[:1] == overdue:
            overdue.clear()
            raise GameHung

    def watch() -> None:
        # It counts ticks and not time, so that a process which was suspended blames no game.
        seen: list[object] = []
        ticks = 0
        while True:
            time.sleep(1 / _TICKS_PER_SECOND)
            running = stack[:1]
            ticks = ticks + 1 if running and running == seen else 0
            seen = running
            if ticks >= limits.GAME_SECONDS * _TICKS_PER_SECOND:
                overdue[:] = running
                signal.pthread_kill(main_thread, signal.SIGURG)

    signal.signal(signal.SIGURG, interrupt)
    threading.Thread(target=watch, name="kifu-watchdog", daemon=True).start()
