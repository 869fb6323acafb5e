"""How a match's events are stored."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec

from domain.canonical import encode
from domain.game import Event, Game
from domain.match.chain import Entry
from domain.match.events import topics
from domain.match.record import RecordedEvent
from domain.match.state import MatchState
from domain.match.terms import Status
from services.store.database import Row
from services.store.folds import Appended

KIND = "match:"


class Summary(msgspec.Struct, array_like=True, gc=False):
    """Where an append left its match, so that no projection needs a game's rules."""

    status: Status
    waiting_for: tuple[int, ...]
    due: int | None
    players: tuple[str | None, ...] | None
    """Only when the players or the status changed."""


class StoredEntry(msgspec.Struct, array_like=True, gc=False):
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


read_entry = msgspec.json.Decoder(StoredEntry).decode


@cache
def _decoders(game: Game[Any]) -> dict[str, msgspec.json.Decoder[Event]]:
    return {topic: msgspec.json.Decoder(kind) for topic, kind in topics(game).items()}


def to_rows(before: MatchState, after: MatchState) -> Appended:
    reseated = before.seats is not after.seats or before.status is not after.status or not before.version
    summary = Summary(after.status, after.waiting_for, after.due, after.players if reseated else None)
    rows = []
    for e in after.entries[before.version :]:
        last = summary if e.version == after.version else None
        stored = StoredEntry(e.at, e.actor, e.step, e.seat, e.move, e.salt, e.hash, msgspec.Raw(encode(e.event)), last)
        rows.append((e.event.topic, msgspec.json.encode(stored)))
    return rows


def to_entries(game: Game[Any], after: int, rows: Sequence[Row]) -> list[Entry]:
    decoders, entries = _decoders(game), []
    for version, row in enumerate(rows, after + 1):
        s = read_entry(row["state"])
        event = decoders[row["topic"]].decode(s.data)
        entries.append(Entry(version, event, s.at, s.actor, s.step, s.seat, s.move, s.salt, s.hash))
    return entries


def to_recorded(rows: Sequence[Row]) -> list[RecordedEvent]:
    """From the stored bytes, which are what was hashed, whatever today's event classes look like."""
    stored = ((row["topic"], read_entry(row["state"])) for row in rows)
    return [
        RecordedEvent(n, topic, s.at, s.actor, s.step, s.seat, s.move, msgspec.json.decode(s.data), s.salt, s.hash)
        for n, (topic, s) in enumerate(stored, 1)
    ]
