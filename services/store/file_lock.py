"""The lock that gives an SQLite file to one server."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from services.settings import CannotStart


@contextmanager
def locked(location: str, advice: str) -> Iterator[None]:
    """Hold the lock of a store's file. If a server has it, raise CannotStart with the advice."""
    lock = FileLock(f"{Path(location).expanduser().resolve()}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise CannotStart(f"Another kifu is serving {location}. {advice}") from None
    except OSError as error:
        raise CannotStart(f"Cannot write beside {location} ({error.strerror}). Name another folder.") from None
    try:
        yield
    finally:
        lock.release()
