"""Every draw of a match, computed from its seed. docs/records.md gives the format."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

Script = Mapping[str, Sequence[str]]
"""For each deck's label, the cards that a deal puts on top, in order."""


def commitment(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def _framed(text: str) -> bytes:
    data = text.encode()
    return len(data).to_bytes(4, "big") + data


class Chance:
    """A deck's order depends on the seed, the entropy and its label alone, so a rollback meets the same cards."""

    def __init__(self, seed: str, entropy: Iterable[str] = (), script: Script | None = None) -> None:
        self._key = sha256(bytes.fromhex(seed) + b"".join(map(_framed, entropy))).digest()
        self._script = script or {}
        self.drawn: dict[str, list[str]] = {}

    def draw(self, deck: str, unseen: Iterable[str]) -> str:
        """The first of the unseen cards in the deck's order. A reshuffled deck takes a new label."""
        cards = set(unseen)
        card = next((top for top in self._script.get(deck, ()) if top in cards), None)
        if card is None:
            prefix = self._key + _framed(deck)
            card = min(cards, key=lambda each: sha256(prefix + _framed(each)).digest())
        self.drawn.setdefault(deck, []).append(card)
        return card

    def deal(self, deck: str, unseen: Iterable[str], count: int) -> tuple[str, ...]:
        """The first `count` unseen cards."""
        cards = set(unseen)
        dealt = []
        for _ in range(count):
            dealt.append(self.draw(deck, cards))
            cards.remove(dealt[-1])
        return tuple(dealt)
