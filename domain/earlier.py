"""The events before one whose payload a game is building."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any, TypeVar

Summary = TypeVar("Summary")


class Earlier(Iterator[Any]):
    """One reader's data of the events that stood before, newest first.

    Iterate for what is near. For what may lie any distance back, ask for a `summary`.
    """

    def __init__(self, newest_first: Iterable[Any]) -> None:
        self._all = list(newest_first)
        self._unread = iter(self._all)

    @staticmethod
    def of(earlier: Iterator[Any]) -> "Earlier":
        """A server passes an Earlier to `Game.payload`. A test may pass any iterator."""
        return earlier if isinstance(earlier, Earlier) else Earlier(earlier)

    def __next__(self) -> Any:
        return next(self._unread)

    def summary(self, add: Callable[[Summary, Any], Summary], start: Summary) -> Summary:
        """Fold all the events, oldest first, however many have been iterated.

        A server keeps some of the steps, so the cost does not grow with the match. For that, `add` must be a
        module's pure function that always gets the same `start`, and a summary must hold no translated text.
        """
        return reduce(add, reversed(self._all), start)
