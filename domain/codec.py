"""Turns events into the JSON that is stored and hashed, and back."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from domain.canonical import encode
from domain.game import Event


class UnknownEvent(ValueError):
    """An event has a topic that this release, or this game, does not know."""


class Codec:
    """Reads and writes one family of events, such as those of a match of one game."""

    def __init__(self, event_types: Iterable[type[Event]]) -> None:
        self._types = {each.topic: each for each in event_types}
        self._decoders = {topic: msgspec.json.Decoder(each) for topic, each in self._types.items()}

    def encode(self, event: Event) -> bytes:
        """The event as canonical JSON."""
        return encode(event)

    def decode(self, topic: str, data: bytes | msgspec.Raw) -> Event:
        """The event that was stored under this topic. Raises UnknownEvent or msgspec.DecodeError."""
        if topic not in self._decoders:
            raise UnknownEvent(topic)
        return self._decoders[topic].decode(data)

    def convert(self, topic: str, data: Mapping[str, Any]) -> Event:
        """Like `decode`, for JSON that has been parsed already."""
        if topic not in self._types:
            raise UnknownEvent(topic)
        return msgspec.convert(data, self._types[topic])
