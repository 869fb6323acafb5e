"""Checks that each viewer's payloads are of declared types, and come from nothing but that viewer's data."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from domain.canonical import encode
from domain.earlier import Earlier
from domain.game import Event, EventPayload, Game, Viewer
from domain.game_payloads import payloads_of
from services.authoring.checks.faults import Broken, blaming
from services.authoring.checks.positions import name_of, require_same, viewers


class _Told(NamedTuple):
    """An event whose data a viewer got."""

    number: int
    """Its step's place in the match."""
    event: Event
    data: Any


class PayloadCheck:
    """Follows one match. Its methods raise Broken."""

    def __init__(self, game: Game[Any], seats: int) -> None:
        self._game = game
        self._payloads = payloads_of(game)
        self._told: dict[Viewer, list[_Told]] = {viewer: [] for viewer in viewers(seats)}
        self._given: dict[tuple[Viewer, int], EventPayload] = {}
        self.untyped: set[str] = set()
        """The topics with data that fits no derived type."""

    def add(self, number: int, events: Sequence[Event]) -> None:
        """Call it for each step, just after the step was decided."""
        for viewer, told in self._told.items():
            for event in events:
                if (data := self._game.view_event(event, viewer).data) is None:
                    continue
                told.append(_Told(number, event, data))
                payload = self._given[viewer, len(told) - 1] = self._build(viewer, len(told) - 1)
                if type(payload) is self._payloads.untyped.type:
                    self.untyped.add(event.topic)

    def repeat(self) -> None:
        """Build each payload again, after the match. It differs if it reads what another function left behind."""
        for (viewer, index), given in self._given.items():
            number, event, _ = self._told[viewer][index]
            reason = (
                f"The payload of {event.topic} for {name_of(viewer)} comes from more than `data` and `earlier`, "
                "so it may show a secret. It changes when it is built again"
            )
            try:
                require_same(encode(self._build(viewer, index)), encode(given), "secrets", reason)
            except Broken as broken:
                broken.after = number
                raise

    def of_step(self, number: int) -> Iterator[EventPayload]:
        """Every viewer's payloads for one step, built anew in the current language."""
        for viewer, told in self._told.items():
            yield from (self._build(viewer, index) for index, each in enumerate(told) if each.number == number)

    def _build(self, viewer: Viewer, index: int) -> EventPayload:
        told = self._told[viewer]
        _, event, data = told[index]
        earlier = Earlier(map(attrgetter("data"), reversed(told[:index])))
        with blaming(f"The payload of {event.topic} for {name_of(viewer)}", "payloads"):
            return self._payloads.build(event, data, earlier)
