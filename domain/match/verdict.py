"""What checking a record comes to."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import msgspec

from domain.refusal import Refusal

T = TypeVar("T")


class Unsound(Exception):
    """The first thing that is wrong with a record."""


class NotChecked(Unsound):
    """The record may be sound, but this release or this machine cannot tell."""


class TwoStories(Unsound):
    """One server has signed two things about a match that cannot both be true."""

    def __init__(self, conflict: str, advice: Sequence[str]) -> None:
        super().__init__(f"PROOF that the server told two stories: {conflict}")
        self.advice = advice


class Verdict(msgspec.Struct):
    passed: list[str] = []
    skipped: list[str] = []
    notes: list[str] = []


def within_limits(work: Callable[[], T]) -> T:
    """Do some work on a record. Raises NotChecked if memory runs out, and Unsound if the stack does."""
    try:
        return work()
    except RecursionError:
        raise Unsound("the record is nested too deeply") from None
    except MemoryError:
        pass
    # Out here the traceback is gone, and so is the memory that its frames held.
    raise NotChecked("there is not enough memory for this file")


@contextmanager
def blamed(version: int) -> Iterator[None]:
    try:
        yield
    except (Unsound, MemoryError):
        raise
    except Refusal as refusal:
        rule = f" (rule {refusal.rule})" if refusal.rule else ""
        raise Unsound(f"event {version} is not allowed{rule}: {refusal.reason}") from None
    except Exception as error:  # A forged event can break a fold in any way, since folds trust their events.
        raise Unsound(f"event {version} makes no sense here: {error!r}") from None
