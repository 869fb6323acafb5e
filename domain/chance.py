"""Every card, die and token of a match, computed from its seed. docs/records.md gives the format."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from hashlib import sha256

Script = Mapping[str, Sequence[str]]
"""What a deal fixes for each label, in order: a deck's top cards, a throw's faces as text, or a bag's tokens."""

# It keeps the bias of a remainder below 2**-192.
_MOST_OUTCOMES = 2**64


def commitment(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def framed(text: str) -> bytes:
    data = text.encode()
    return len(data).to_bytes(4, "big") + data


class Chance:
    """A game's only source of randomness.

    An outcome depends on the seed, the entropy and its label alone, so a rollback meets the same cards and faces.
    A deck keeps one label until it is reshuffled. Each throw of dice and each draw from a bag needs a new label.
    """

    def __init__(self, seed: str, entropy: Iterable[str] = (), script: Script | None = None) -> None:
        self._seed = bytes.fromhex(seed)
        self._entropy = tuple(entropy)
        self._script = script or {}
        self.drawn: dict[str, list[str]] = {}
        """Every outcome so far, by label. Given as a script, it repeats them under any seed."""

    @cached_property
    def _key(self) -> bytes:
        """Every move is handed a Chance, and most draw nothing."""
        return sha256(self._seed + b"".join(map(framed, self._entropy))).digest()

    def draw(self, deck: str, unseen: Iterable[str]) -> str:
        """The first of the unseen cards in the deck's order. A reshuffled deck takes a new label."""
        cards = set(unseen)
        card = next((top for top in self._script.get(deck, ()) if top in cards), None)
        if card is None:
            prefix = self._key + framed(deck)
            card = min([(sha256(prefix + framed(each)).digest(), each) for each in cards])[1]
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

    def roll(self, label: str, sides: int, count: int = 1) -> tuple[int, ...]:
        """Throw `count` dice. Each shows a face from 1 to `sides`. The same label gives the same faces."""
        if not 1 <= sides <= _MOST_OUTCOMES:
            raise ValueError(f"A die has 1 to 2**64 sides, not {sides}.")
        if count < 0:
            raise ValueError(f"Cannot throw {count} dice.")
        faces = []
        for index in range(count):
            fixed = self._fixed(label, index)
            if fixed is not None and fixed.isdecimal() and 1 <= int(fixed) <= sides:
                faces.append(int(fixed))
            else:
                faces.append(1 + self._number(label, "die", index) % sides)
        self._note(label, [str(face) for face in faces])
        return tuple(faces)

    def draw_from_bag(self, label: str, bag: Iterable[str] | Mapping[str, int], count: int = 1) -> tuple[str, ...]:
        """Take `count` tokens, and put none back. The same label and the same bag give the same tokens.

        `bag` lists every token, with repeats, or maps each kind of token to how many there are.
        """
        left = Counter(bag)
        if any(not isinstance(number, int) or number < 0 for number in left.values()) or left.total() > _MOST_OUTCOMES:
            raise ValueError("A bag holds a whole number of each token, from 0, and at most 2**64 in all.")
        if not 0 <= count <= left.total():
            raise ValueError(f"Cannot take {count} tokens from a bag of {left.total()}.")
        tokens = []
        for index in range(count):
            token = self._fixed(label, index)
            if token is None or not left[token]:
                token = _token_at(left, self._number(label, "bag", index) % left.total())
            left[token] -= 1
            tokens.append(token)
        self._note(label, tokens)
        return tuple(tokens)

    def _fixed(self, label: str, index: int) -> str | None:
        scripted = self._script.get(label, ())
        return scripted[index] if index < len(scripted) else None

    def _number(self, label: str, kind: str, index: int) -> int:
        hashed = sha256(self._key + framed(label) + framed(kind) + framed(str(index)))
        return int.from_bytes(hashed.digest(), "big")

    def _note(self, label: str, outcomes: Sequence[str]) -> None:
        """A script fixes faces and tokens by their place, so a repeat under one label must not add places."""
        self.drawn.setdefault(label, [])[: len(outcomes)] = outcomes


def _token_at(bag: Mapping[str, int], place: int) -> str:
    """The token at this place, from 0, when the bag's tokens are sorted."""
    for token in sorted(bag):
        place -= bag[token]
        if place < 0:
            break
    return token
