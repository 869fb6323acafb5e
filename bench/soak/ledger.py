"""What the soak's clients were told. The audit compares it with the log."""

import threading
from collections import Counter
from dataclasses import dataclass, field

UNDO = "(undo)"


@dataclass(frozen=True)
class Acknowledged:
    """A move or an undo that a node has confirmed."""

    match: str
    player: str
    move: str
    """Its notation, or UNDO."""
    after: int
    """The version that the player saw before sending it."""
    receipts: tuple[tuple[int, str | None], ...]
    """The version and the receipt of each reply. A repeat adds one, and an undo has no receipt."""


@dataclass
class Ledger:
    """Many threads add to it."""

    acknowledged: list[Acknowledged] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    _counting: threading.Lock = field(default_factory=threading.Lock)

    def count(self, name: str) -> None:
        with self._counting:
            self.counts[name] += 1
