"""A moment as clients read it."""

from datetime import UTC, datetime
from functools import lru_cache


# Every view of a match repeats the time of its creation, and its deadlines.
@lru_cache(maxsize=4096)
def iso(milliseconds: int) -> str:
    """Milliseconds since 1970 as an RFC 3339 text, in UTC."""
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"
