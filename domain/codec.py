"""Turns events into the JSON that is stored and hashed, and back."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import msgspec

from domain.canonical import encode
from domain.game import Event


class UnknownEvent(ValueError):
    """An event has a topic that this release, or this game, does not know."""


class RecurringEvent(Event, frozen=True):
    """An event that many matches have, in whole or in part. Cached matches share those objects, to save memory."""

    def shared(self) -> Self:
        """An equal event, made of shared objects.

        Call it only on an event that a codec has read, or read back. True equals 1, and must not come to stand for it.
        """
        raise NotImplementedError


class Codec:
    """Reads and writes one family of events, such as those of a match of one game.

    It reads an event under any of its `former_topics`, runs its `upcasters`, and ignores keys that it has no field for.
    Raises ValueError if two of the events share a topic.
    """

    def __init__(self, event_types: Iterable[type[Event]]) -> None:
        self._types: dict[str, type[Event]] = {}
        for kind in event_types:
            # A subclass has a topic of its own, so it does not inherit the former ones.
            for topic in (kind.topic, *vars(kind).get("former_topics", ())):
                if self._types.setdefault(topic, kind) is not kind:
                    raise ValueError(f"{self._types[topic].__name__} and {kind.__name__} share the topic {topic}")
        self._decoders = {topic: msgspec.json.Decoder(kind) for topic, kind in self._types.items()}
        self._with_upcasters = {topic for topic, kind in self._types.items() if kind.upcasters}

    def encode(self, event: Event) -> bytes:
        """The event as canonical JSON."""
        try:
            return encode(event)
        except TypeError:
            # msgspec sorts only keys that are text, and a tournament's points are keyed by number.
            return encode(msgspec.to_builtins(event, str_keys=True))

    def decode(self, topic: str, data: bytes | msgspec.Raw) -> Event:
        """The event that was stored under this topic. Raises UnknownEvent or msgspec.DecodeError."""
        if topic not in self._decoders:
            raise UnknownEvent(topic)
        if topic in self._with_upcasters:
            data = self.upcast(topic, data)
        return self._decoders[topic].decode(data)

    def convert(self, topic: str, data: Mapping[str, Any]) -> Event:
        """Like `decode`, for JSON that has been parsed already. It leaves `data` as it is."""
        return self.decode(topic, msgspec.json.encode(data))

    def upcast(self, topic: str, data: bytes | msgspec.Raw) -> bytes:
        """Stored JSON in today's shape. Raises as `decode` does, also when an upcaster fails."""
        if topic not in self._types:
            raise UnknownEvent(topic)
        fields = msgspec.json.decode(data, type=dict[str, Any])
        try:
            for upcaster in self._types[topic].upcasters:
                fields = upcaster(fields)
            return msgspec.json.encode(fields)
        except Exception as error:  # An upcaster is a game's own code, and a record may hand it anything.
            raise msgspec.ValidationError(f"An upcaster of {topic} failed: {error!r}") from error
