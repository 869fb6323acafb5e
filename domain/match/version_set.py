"""A set of a match's versions that is quick to copy, however long the match is."""

from collections.abc import Iterable, Iterator, Set
from itertools import compress, count


class VersionSet(Set[int]):
    """It holds one byte for each version up to the highest, so a copy is one block of memory."""

    __slots__ = ("_flags", "_size")

    def __init__(self, versions: Iterable[int] = ()) -> None:
        self._flags = bytearray()
        self._size = 0
        self.update(versions)

    def update(self, versions: Iterable[int]) -> None:
        for version in versions:
            if version >= len(self._flags):
                self._flags.extend(bytes(version + 1 - len(self._flags)))
            self._size += not self._flags[version]
            self._flags[version] = True

    def copy(self) -> "VersionSet":
        twin = VersionSet.__new__(VersionSet)
        twin._flags = self._flags.copy()
        twin._size = self._size
        return twin

    def __contains__(self, version: object) -> bool:
        return isinstance(version, int) and 0 <= version < len(self._flags) and bool(self._flags[version])

    def __iter__(self) -> Iterator[int]:
        return compress(count(), self._flags)

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"VersionSet({list(self)})"
