"""The time and the randomness that the domain takes as arguments."""

import hmac
import os
import re
import time

from domain.instant import iso as iso

_ID = re.compile(r"[a-z0-9][a-z0-9_.:-]{0,159}")

_SALTS_AT_ONCE = 256
_unused_salts: list[str] = []
if hasattr(os, "register_at_fork"):
    # Or a child process would hand out its parent's salts.
    os.register_at_fork(after_in_child=_unused_salts.clear)


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def new_id() -> str:
    return os.urandom(10).hex()


def derived_id(secret: str, label: str) -> str:
    """Like `new_id`, but the same on every node that has the store's secret."""
    return hmac.digest(secret.encode(), label.encode(), "sha256").hex()[:20]


def new_salt() -> str:
    """32 random hexadecimal digits, in any thread."""
    try:
        return _unused_salts.pop()
    except IndexError:
        # Each `urandom` drops the GIL and takes it straight back. A thread that does so for every event of a long
        # fork keeps the others from ever asking for their turn.
        first, *rest = os.urandom(16 * _SALTS_AT_ONCE).hex(" ", 16).split()
        _unused_salts.extend(rest)
        return first


def new_seed() -> str:
    return os.urandom(32).hex()


class Clock:
    """The time that kifu goes by. A test can pass one of its own to `open_services`, and move it."""

    def now(self) -> int:
        """Milliseconds since 1970."""
        return now()


class Ids:
    """The source of ids, salts and seeds. A test can pass a predictable one to `open_services`."""

    def id(self) -> str:
        """20 hexadecimal digits."""
        return new_id()

    def salt(self) -> str:
        """32 hexadecimal digits."""
        return new_salt()

    def seed(self) -> str:
        """64 hexadecimal digits."""
        return new_seed()


SYSTEM_CLOCK = Clock()
RANDOM_IDS = Ids()


def tidy_id(sent: str) -> str:
    """An id as pasted. Text that can be no id becomes one that nothing has, and so never reaches the store."""
    tidied = sent.strip().lower()
    return tidied if _ID.fullmatch(tidied) else "-"
