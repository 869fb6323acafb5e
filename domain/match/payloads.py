"""A match's events as typed payloads, built only from what the reader may see."""

from collections.abc import Iterator
from typing import Annotated

import msgspec

from domain.game import EventPayload
from domain.match import events
from domain.match.chain import Entry
from domain.match.sight import Sight
from domain.match.state import MatchState
from domain.shape import doc


class PlayerLeftEvent(EventPayload, frozen=True):
    """A player gave up a seat before the start."""

    seat: Annotated[int, doc("The seat, which is free again.")]


MATCH_PAYLOAD_TYPES: tuple[type[EventPayload], ...] = (PlayerLeftEvent,)


def payload(match: MatchState, entry: Entry, sight: Sight, data: msgspec.Struct | None) -> EventPayload | None:
    """`data` is what `shown` gave this reader for the entry."""
    if data is None:
        return None
    if isinstance(entry.event, events.MatchEvent):
        return PlayerLeftEvent(data.seat) if isinstance(data, events.PlayerLeft) else None
    return match.game.payload(data, _earlier(match, entry, sight))


def _earlier(match: MatchState, entry: Entry, sight: Sight) -> Iterator[msgspec.Struct]:
    """The data of the game's events that stood when this one happened, newest first."""
    undone: set[int] = set()
    for index in reversed(range(entry.version - 1)):
        before = match.entries[index]
        if isinstance(before.event, events.MovesUndone):
            undone.update(before.event.versions)
        elif before.version not in undone and not isinstance(before.event, events.MatchEvent):
            data = match.game.view_event(before.event, sight.viewer).data
            if data is not None:
                yield data
