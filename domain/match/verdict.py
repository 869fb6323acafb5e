"""What checking a record comes to."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from domain.refusal import Refusal


class Unsound(Exception):
    """The first thing that is wrong with a record."""


class Verdict(msgspec.Struct):
    passed: list[str] = []
    skipped: list[str] = []
    notes: list[str] = []


@contextmanager
def blamed(version: int) -> Iterator[None]:
    try:
        yield
    except Unsound:
        raise
    except Refusal as refusal:
        rule = f" (rule {refusal.rule})" if refusal.rule else ""
        raise Unsound(f"event {version} is not allowed{rule}: {refusal.reason}") from None
    except Exception as error:  # A forged event can break a fold in any way, since folds trust their events.
        raise Unsound(f"event {version} makes no sense here: {error!r}") from None
