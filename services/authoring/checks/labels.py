"""Finds a label that is used again, and so gives an outcome that is no longer random."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from services.authoring.checks.faults import Broken
from services.authoring.checks.tracing import Source, Step, Use


class Redraw(NamedTuple):
    """A card was drawn while it was still in its deck from an earlier draw."""

    decks: str
    """The label without its numbers, so that `round-1` and `round-2` are judged together."""
    was_a_peek: bool
    """The card left the deck later. The game had looked at the top card, and did not use the deck as a die."""
    fault: Broken


def check_labels(steps: Sequence[Step]) -> list[Redraw]:
    """Raise Broken for a label that is surely misused in this match. Return the redraws, which may be honest."""
    by_label: dict[str, list[tuple[int, Use]]] = {}
    for number, step in enumerate(steps):
        for use in step.uses:
            if use.outcomes:
                by_label.setdefault(use.label, []).append((number, use))
    redraws: list[Redraw] = []
    for label, uses in by_label.items():
        if all(use.source is Source.DECK for _, use in uses):
            redraws += _redraws(label, uses)
        elif len(uses) > 1:
            (_, first), (number, second) = uses[:2]
            raise Broken(
                "labels",
                f"The label {label!r} is used for {first.source}, and again for {second.source}. An outcome depends on "
                "its label alone, so give each throw and each draw from a bag a new one, such as f'turn-{turn}'.",
                after=number,
            )
    return redraws


def _redraws(label: str, uses: Sequence[tuple[int, Use]]) -> Iterator[Redraw]:
    drawn: set[str] = set()
    gone: set[str] = set()
    repeats: list[tuple[int, str]] = []
    for number, use in uses:
        (card,) = use.outcomes
        if card in gone and len(use.possible) > 1:
            raise Broken(
                "labels",
                f"The card {card!r} went back into the deck {label!r}, and came out in its old order. "
                "Give a reshuffled deck a new label.",
                after=number,
            )
        if card in drawn and len(use.possible) > 1:
            repeats.append((number, card))
        gone |= drawn - use.possible
        drawn.add(card)
    for number, card in repeats:
        reason = (
            f"`chance.draw` gave {card!r} again under the label {label!r}, and always will. Use `chance.roll` with a "
            "new label for each throw of a die, take a drawn card out of its deck, and relabel a reshuffled deck."
        )
        yield Redraw(re.sub(r"\d+", "", label), card in gone, Broken("labels", reason, after=number))
