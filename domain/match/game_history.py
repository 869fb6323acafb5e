"""Which of a game's events stood at each version of a match."""

from array import array
from collections.abc import Collection, Hashable, Iterator
from typing import Any


class GameHistory:
    """A tree in which each node is a game event, and its parent is the one that stood before it.

    An undo starts a new branch, so reading never passes over undone events. Node 0 is the root, and is no event.
    The tree lives in arrays, so that a copy is three blocks of memory.
    """

    __slots__ = ("_newest", "_parents", "_versions", "summaries")

    def __init__(self) -> None:
        self._versions = array("I", [0])
        self._parents = array("I", [0])
        self._newest = array("I", [0])
        """For each version of the match, the node of the newest game event that stood then."""
        self.summaries: dict[Hashable, Any] = {}
        """A cache for `EarlierInMatch`, which all copies share."""

    def add_game_event(self) -> None:
        self._newest.append(self._add_node(len(self._newest), self._newest[-1]))

    def add_match_event(self) -> None:
        self._newest.append(self._newest[-1])

    def undo(self, versions: Collection[int]) -> None:
        """The newest event cancels these versions. A later one may survive, as a rival's sealed move does."""
        first, node, survivors = min(versions), self._newest[-1], []
        while node and (version := self._versions[node]) >= first:
            if version not in versions:
                survivors.append(version)
            node = self._parents[node]
        for version in reversed(survivors):
            node = self._add_node(version, node)
        self._newest[-1] = node

    def standing_at(self, version: int) -> Iterator[tuple[int, bool]]:
        """The versions of the game's events that stood when the match had this version, newest first.

        Each comes with whether it is undisturbed: all that stood when it happened still stood.
        """
        node = self._newest[version]
        while node:
            standing = self._versions[node]
            yield standing, self._newest[standing] == node
            node = self._parents[node]

    def copy(self) -> "GameHistory":
        twin = GameHistory.__new__(GameHistory)
        twin._versions, twin._parents, twin._newest = self._versions[:], self._parents[:], self._newest[:]
        twin.summaries = self.summaries
        return twin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameHistory) and self._tree() == other._tree()

    def _tree(self) -> tuple[object, ...]:
        return self._versions, self._parents, self._newest

    def _add_node(self, version: int, parent: int) -> int:
        self._versions.append(version)
        self._parents.append(parent)
        return len(self._versions) - 1
