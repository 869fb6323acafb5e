"""The payloads of a game's events: those that it declares, or else ones that are derived from its event types."""

import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, cast

import msgspec

from domain.derived_shapes import ShapeDeriver
from domain.game import Event, EventPayload, Game, GameFault
from domain.shape import named_types

logger = logging.getLogger("kifu")


def declared_payload_types(game: Game[Any]) -> tuple[type[EventPayload], ...]:
    """Empty for a game that declares none, or that uses the name `payload_types` for something else."""
    given = game.payload_types
    if not isinstance(given, tuple | list):
        return ()
    return tuple(each for each in given if isinstance(each, type) and issubclass(each, EventPayload))


class GamePayloads:
    """Builds the payloads of one game."""

    def __init__(self, game: Game[Any]) -> None:
        self.declared = declared_payload_types(game)
        self._game = game
        self._failed: set[str] = set()
        self._derive(taken=())

    @property
    def types(self) -> list[type[EventPayload]]:
        """Every type that `build` returns."""
        derived = [*self._derived.values(), self.untyped] if self._derived else []
        return [*self.declared, *(each.type for each in derived)]

    def avoid(self, taken: set[str]) -> None:
        """Rename the derived types if one of their names is taken. Then add their names to `taken`."""
        if not taken.isdisjoint(self._names):
            self._derive(taken)
        taken.update(self._names)

    def build(self, event: Event, data: Any, earlier: Iterator[Any]) -> EventPayload:
        """The payload for the `data` that a viewer gets of an event. It raises if the game's `payload` is at fault."""
        if type(event) in self._derived:
            return cast(EventPayload, self._convert(event, data))
        payload = self._game.payload(data, earlier)
        if payload is None or type(payload) not in self.declared:
            raise GameFault(f"`payload` gave a {type(payload).__name__}, which is not in `payload_types`")
        return cast(EventPayload, _read_back(payload, type(payload)))

    def build_or_none(self, event: Event, data: Any, earlier: Iterator[Any]) -> EventPayload | None:
        """Like `build`, but a fault costs only this payload. The log gets the first fault of each topic."""
        try:
            return self.build(event, data, earlier)
        except Exception:
            if event.topic not in self._failed:
                self._failed.add(event.topic)
                logger.exception("The game %s gives no payload for %s.", self._game.id, event.topic)
            return None

    def _derive(self, taken: Collection[str]) -> None:
        deriver = ShapeDeriver(self._game, taken)
        covered = _covered_events(self._game) if self.declared else ()
        self._derived = {kind: deriver.event(kind) for kind in self._game.event_types if kind not in covered}
        self.untyped = deriver.untyped()
        self._names = deriver.names

    def _convert(self, event: Event, data: Any) -> Any:
        """Data is typed if it is a declared event, or has this event's fields, and its values fit them."""
        kind = type(data) if type(data) in self._derived else type(event)
        if getattr(data, "__struct_encode_fields__", None) == kind.__struct_encode_fields__:
            # A redacted copy may hold None where the event has a card.
            with suppress(Exception):
                return self._derived[kind].convert(_read_back(data, kind))
        return self.untyped.convert((event.topic, data))


@cache
def payloads_of(game: Game[Any]) -> GamePayloads:
    return GamePayloads(game)


def payload_types(games: Collection[Game[Any]], beside: Iterable[Any]) -> list[type[EventPayload]]:
    """The payload types of games that share a schema. No derived type takes a name that they or `beside` use."""
    own = (kind for game in games for kind in (game.view_type, game.details_type, *declared_payload_types(game)))
    taken = {kind.__name__ for kind in named_types([*beside, *own])}
    for game in games:
        payloads_of(game).avoid(taken)
    return [kind for game in games for kind in payloads_of(game).types]


def _covered_events(game: Game[Any]) -> Collection[type[Event]]:
    """The events of the class that declares the payloads. A subclass may add events that it knows nothing of."""
    declaring = next(each for each in (game, *type(game).__mro__) if "payload_types" in getattr(each, "__dict__", ()))
    events = getattr(declaring, "event_types", None)
    return events if isinstance(events, Collection) else game.event_types


def _read_back(value: Any, kind: type[msgspec.Struct]) -> Any:
    """msgspec checks no field when a struct is made. This raises unless each value has its declared type."""
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)
