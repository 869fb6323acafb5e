"""Runs many small jobs a few at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# Enough to share commits, and few enough that moves elsewhere get their turn.
_AT_ONCE = 16


async def in_batches(work: Callable[[Item], Awaitable[Answer]], items: Iterable[Item]) -> list[Answer]:
    """The work's answer for each item, in order."""
    waiting = list(items)
    answers: list[Answer] = []
    for start in range(0, len(waiting), _AT_ONCE):
        answers += await asyncio.gather(*map(work, waiting[start : start + _AT_ONCE]))
        # Work that found all it needs in a cache has not let anyone else run.
        await asyncio.sleep(0)
    return answers
