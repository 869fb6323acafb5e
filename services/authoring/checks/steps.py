"""Checks one step: its events can be stored and shown, and the functions that make and fold them are pure."""

from collections.abc import Sequence
from typing import Any

import msgspec

from domain.canonical import encode
from domain.codec import Codec
from domain.game import Event, Game, Shown
from services.authoring.checks.faults import Broken, blaming
from services.authoring.checks.positions import check_views, readings, require_same, viewers
from services.authoring.checks.tracing import Action, Step, TracedChance, take_step

_IMPURE = "It must not change its arguments, or use any randomness but `chance`"


def spelt(events: Sequence[Event]) -> bytes:
    return encode([{event.topic: event} for event in events])


def stored(game: Game[Any], codec: Codec, event: Event) -> Event:
    """The event as a server reads it back from its store."""
    if type(event) not in game.event_types:
        raise Broken("events", f"{type(event).__name__} is not in `event_types`, so a server could not read it back.")
    with blaming(f"Storing {event.topic} and reading it back", "events"):
        data = codec.encode(event)
        read = codec.decode(event.topic, data)
    if _has_float(msgspec.json.decode(data)):
        raise Broken("events", f"{event.topic} holds a float, which has no single spelling to hash. Use whole numbers.")
    require_same(codec.encode(read), data, "events", f"{event.topic} changes when it is stored and read back")
    return read


def _has_float(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return any(map(_has_float, value)) if isinstance(value, list) else isinstance(value, float)


def careful_step(game: Game[Any], state: Any, seats: int, action: Action, seed: str, entropy: Sequence[str]) -> Step:
    """Take a step. Call each function twice, and check that neither its answer nor the old state has changed."""

    def decide() -> tuple[Event, ...]:
        return action.events(game, state, TracedChance(seed, entropy))

    before = readings(game, state, seats)
    require_same(readings(game, state, seats), before, "purity", f"Reading a state twice gives two answers. {_IMPURE}")
    events = decide()
    expected = spelt(events)
    with blaming(f"Deciding {action} a second time", "purity"):
        require_same(spelt(decide()), expected, "purity", f"Deciding {action} twice gives other events. {_IMPURE}")
    require_same(readings(game, state, seats), before, "purity", f"Deciding {action} changes the state it was given")
    current, reading = state, before
    for event in events:
        current, reading = _evolve_twice(game, current, reading, seats, event)
        _check_shown(game, seats, event)
    require_same(spelt(events), expected, "purity", "`evolve` or `view_event` changes the event it was given")
    with blaming(f"After `evolve`, the old state has changed. Deciding {action} again", "purity"):
        step = take_step(game, state, action, TracedChance(seed, entropy))
    require_same(spelt(step.events), expected, "purity", f"After `evolve`, {action} gives other events. {_IMPURE}")
    return step


def _evolve_twice(game: Game[Any], state: Any, reading: bytes, seats: int, event: Event) -> tuple[Any, bytes]:
    """The next state and its readings. `reading` holds the readings of `state`."""
    after = game.evolve(state, event)
    with blaming(f"Reading the state just after {event.topic}, which a client may ask for,"):
        check_views(game, after, seats)
        expected = readings(game, after, seats)
    require_same(readings(game, state, seats), reading, "purity", f"`evolve` changes the old state at {event.topic}")
    with blaming(f"Folding {event.topic} into the same state a second time", "purity"):
        again = readings(game, game.evolve(state, event), seats)
    require_same(again, expected, "purity", f"Folding {event.topic} twice gives two states. {_IMPURE}")
    return after, expected


def _check_shown(game: Game[Any], seats: int, event: Event) -> None:
    for viewer in viewers(seats):
        shown = game.view_event(event, viewer)
        if not (isinstance(shown, Shown) and isinstance(shown.text, str) and shown.seat in (None, *range(seats))):
            raise Broken("types", f"`view_event` must give a Shown with a text, and a seat or None, not {shown!r}.")
        again = game.view_event(event, viewer)
        require_same(encode(again), encode(shown), "purity", f"`view_event` shows {event.topic} in two ways")
