"""A bounded cache for the path of a move. A read of cachetools' LRUCache takes four Python calls."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """Holds values up to a total weight, and drops the least recently used. Only `peek` suits other threads."""

    def __init__(self, room: int, weigh: Callable[[Value], int] = lambda _: 1) -> None:
        """A value's weight must not change while it is held."""
        self._room = room
        self._weigh = weigh
        self._values: OrderedDict[Key, Value] = OrderedDict()
        self.peek: Callable[[Key], Value | None] = self._values.get
        """The key's value, or None. It does not count as a use."""

    def use(self, key: Key) -> Value | None:
        """The key's value, or None."""
        value = self._values.get(key)
        if value is not None:
            self._values.move_to_end(key)
        return value

    def keep(self, key: Key, value: Value) -> None:
        """The newest value stays, even if it alone weighs more than the room."""
        self.drop(key)
        self._values[key] = value
        self._room -= self._weigh(value)
        while self._room < 0 and len(self._values) > 1:
            self._room += self._weigh(self._values.popitem(last=False)[1])

    def drop(self, key: Key) -> None:
        if (value := self._values.pop(key, None)) is not None:
            self._room += self._weigh(value)

    def __len__(self) -> int:
        return len(self._values)
