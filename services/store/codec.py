"""How the events of players, tournaments and the like are stored. `match_codec` does the same for matches.

An event is its JSON, as `domain.codec` writes and upcasts it. From store format 2 on, every event but a stream's
first also has the key `follows`: the start of the SHA-256 of the event before it.
"""

from collections.abc import Iterable

import msgspec

from domain.codec import Codec
from domain.game import Event
from services.store.events import NewEvent, StreamEvent, Tip, tip_of

_LINK_LENGTH = 16


class _Link(msgspec.Struct):
    follows: str | None = None


class StreamCodec:
    def __init__(self, event_types: Iterable[type[Event]]) -> None:
        self._codec = Codec(event_types)

    def encode(self, events: Iterable[Event], tip: Tip) -> list[NewEvent]:
        """The events as they are stored after this tip."""
        encoded = []
        for event in events:
            data = self._codec.encode(event)
            if tip.version:
                data = _linked(data, tip)
            encoded.append(NewEvent(event.topic, data))
            tip = tip_of(tip.version + 1, data)
        return encoded

    def decode(self, stored: StreamEvent) -> Event:
        return self._codec.decode(stored.topic, stored.data)


def _linked(data: bytes, previous: Tip) -> bytes:
    link = b'"follows":"%s"}' % previous.digest[:_LINK_LENGTH].encode()
    return b"{" + link if data == b"{}" else data[:-1] + b"," + link


def follows(event: StreamEvent, previous: Tip) -> bool:
    """Whether the event was stored after this one. An event of format 1 does not say, and passes."""
    link = msgspec.json.decode(event.data, type=_Link).follows
    return link is None or link == previous.digest[:_LINK_LENGTH]
