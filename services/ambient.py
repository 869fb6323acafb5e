"""The time and the randomness that the domain takes as arguments."""

import os
import re
import time
from datetime import UTC, datetime

_ID = re.compile(r"[a-z0-9][a-z0-9_.:-]{0,159}")


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def iso(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def new_id() -> str:
    return os.urandom(10).hex()


def new_salt() -> str:
    return os.urandom(16).hex()


def new_seed() -> str:
    return os.urandom(32).hex()


def tidy_id(sent: str) -> str:
    """An id as pasted. Text that can be no id becomes one that nothing has, and so never reaches the store."""
    tidied = sent.strip().lower()
    return tidied if _ID.fullmatch(tidied) else "-"
