"""Compares what one viewer learns in two courses of a match."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

import msgspec

from domain.canonical import encode
from domain.chance import Chance
from domain.game import Game, Viewer
from domain.match.difference import first_difference
from domain.match.finality import finality
from domain.refusal import Refusal
from services.authoring.checks.near_misses import NONSENSE
from services.authoring.checks.tracing import Step


class Difference(NamedTuple):
    """Something that a viewer is given, and that is not the same in the two courses."""

    where: str
    real: Any
    other: Any
    topic: str | None = None
    """Set when it is an event."""

    def __str__(self) -> str:
        detail = first_difference(self.real, self.other)
        return f"{self.where} ({detail.replace('`` is', 'it is')})" if detail else self.where


def _first(candidates: Iterator[Difference]) -> Difference | None:
    return next((each for each in candidates if encode(each.real) != encode(each.other)), None)


def in_events(game: Game[Any], viewer: Viewer, real: Step, other: Step) -> Difference | None:
    """The two steps must have as many events as each other."""

    def candidates() -> Iterator[Difference]:
        for ours, theirs in zip(real.events, other.events, strict=True):
            topic = ours.topic
            yield Difference("the type of an event", topic, theirs.topic, topic)
            shown, other_shown = game.view_event(ours, viewer), game.view_event(theirs, viewer)
            yield Difference(f"the data of {topic}", shown.data, other_shown.data, topic)
            yield Difference(f"the text of {topic}", shown.text, other_shown.text, topic)
            yield Difference(f"the seat of {topic}", shown.seat, other_shown.seat, topic)

    return _first(candidates())


def in_view(game: Game[Any], viewer: Viewer, real: Any, other: Any) -> Difference | None:
    """Between two states. The scores count as part of every view."""
    view = Difference("the view", game.view(real, viewer), game.view(other, viewer))
    return _first(iter([view, Difference("`scores`", game.scores(real), game.scores(other))]))


def in_moves(game: Game[Any], seat: int, real: Any, other: Any, tried: Sequence[str]) -> Difference | None:
    """Between two states: the seat's legal moves, and what it gets for trying some of them, or nonsense."""

    def candidates() -> Iterator[Difference]:
        yield Difference("the legal moves", list(game.legal_moves(real, seat)), list(game.legal_moves(other, seat)))
        for move in tried:
            previews = (_preview(game, state, seat, move) for state in (real, other))
            yield Difference(f"the preview of {move!r}", next(previews), next(previews))
        yield Difference("the reason for a refusal", _refusal(game, real, seat), _refusal(game, other, seat))

    return _first(candidates()) if seat in game.to_act(real) else None


def _preview(game: Game[Any], state: Any, seat: int, move: str) -> dict[str, Any]:
    """What a server replies to a preview. It leaves a sealed move unresolved."""
    events = game.preview(state, seat, move)
    after = reduce(game.evolve, events[:1] if events and events[0].sealed else events, state)
    return {
        "view": game.view(after, Viewer(seat)),
        "score": game.scores(after)[seat],
        "finality": finality(game, state, seat, move),
    }


def _refusal(game: Game[Any], state: Any, seat: int) -> str | None:
    try:
        game.decide(state, seat, NONSENSE, Chance(""))
    except Refusal as refusal:
        return refusal.reason
    return None


def changed_words(real: Any, other: Any) -> tuple[set[str], set[str]]:
    """The words and numbers that each of two values has more often than the other."""
    ours, theirs = (Counter(_words(msgspec.json.decode(encode(value)))) for value in (real, other))
    return set(ours - theirs), set(theirs - ours)


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _words(each)
    elif value is not None:
        yield from re.findall(r"\d+|[^\W\d_]+|[^\w\s-]", str(value).lower())
