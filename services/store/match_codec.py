"""How a match's events are stored: each one in an envelope, with its place in the hash chain."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

import msgspec

from domain.codec import Codec, RecurringEvent
from domain.game import Event, Game
from domain.match import events
from domain.match.chain import Entry, shared_move
from domain.match.record import RecordedEvent
from domain.match.state import MatchState
from domain.match.terms import Status
from services.store.events import NewEvent, StreamEvent

MATCH_PREFIX = "match:"

SomeEvent = TypeVar("SomeEvent", bound=events.MatchEvent)


class Summary(msgspec.Struct, array_like=True, gc=False):
    """Where an append left its match, so that no projection needs a game's rules."""

    status: Status
    waiting_for: tuple[int, ...]
    due: int | None
    players: tuple[str | None, ...] | None
    """Only when the players or the status changed."""


class Envelope(msgspec.Struct, array_like=True, gc=False):
    at: int
    actor: str | None
    step: int
    seat: int | None
    move: str | None
    salt: str
    hash: str
    data: msgspec.Raw
    summary: Summary | None
    """On the last event of an append."""


_decode_envelope = msgspec.json.Decoder(Envelope).decode


def match_id_of(stored: StreamEvent) -> str | None:
    """None for an event of any other kind of stream."""
    return stored.stream.removeprefix(MATCH_PREFIX) if stored.stream.startswith(MATCH_PREFIX) else None


def envelope_of(stored: StreamEvent) -> Envelope:
    return _decode_envelope(stored.data)


def event_in(envelope: Envelope, kind: type[SomeEvent]) -> SomeEvent:
    """One of the events that every match has. Reading it needs no game."""
    event = _codec_of_kind(kind).decode(kind.topic, envelope.data)
    assert isinstance(event, kind)
    return event


@cache
def _codec_of_kind(kind: type[Event]) -> Codec:
    return Codec([kind])


def encode_entries(before: MatchState, after: MatchState) -> list[NewEvent]:
    """The events that lead from one state of a match to a later one."""
    codec = events.codec_of(after.game)
    reseated = before.seats is not after.seats or before.status is not after.status or not before.version
    summary = Summary(after.status, after.waiting_for, after.due, after.players if reseated else None)
    encoded = []
    for entry in after.entries[before.version :]:
        envelope = Envelope(
            at=entry.at,
            actor=entry.actor,
            step=entry.step,
            seat=entry.seat,
            move=entry.move,
            salt=entry.salt,
            hash=entry.hash,
            data=msgspec.Raw(codec.encode(entry.event)),
            summary=summary if entry.version == after.version else None,
        )
        encoded.append(NewEvent(entry.event.topic, msgspec.json.encode(envelope)))
    return encoded


def decode_entries(game: Game[Any], stored: Iterable[StreamEvent], players: Iterable[str | None] = ()) -> list[Entry]:
    """Entries that share their equal parts. An actor who is among `players` is that very object."""
    codec = events.codec_of(game)
    actors = {player: player for player in players}
    times: dict[int, int] = {}
    entries = []
    for each in stored:
        envelope = envelope_of(each)
        event = codec.decode(each.topic, envelope.data)
        entry = Entry(
            version=each.version,
            event=event.shared() if isinstance(event, RecurringEvent) else event,
            at=times.setdefault(envelope.at, envelope.at),
            actor=actors.setdefault(envelope.actor, envelope.actor),
            step=envelope.step,
            seat=envelope.seat,
            move=shared_move(envelope.move),
            _salt=envelope.salt,
            _hash=envelope.hash,
        )
        entries.append(entry)
    return entries


def as_recorded(stored: StreamEvent) -> RecordedEvent:
    """The event for a record. Its `data` is the stored JSON, unparsed, because that is what was hashed."""
    envelope = envelope_of(stored)
    data: Any = envelope.data
    return RecordedEvent(
        version=stored.version,
        type=stored.topic,
        at=envelope.at,
        actor=envelope.actor,
        step=envelope.step,
        seat=envelope.seat,
        move=envelope.move,
        data=data,
        salt=envelope.salt,
        hash=envelope.hash,
    )


def matches_its_hash(event: RecordedEvent, previous_hash: str) -> bool:
    return event.hash_after(previous_hash) == event.hash
