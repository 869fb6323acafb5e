"""Idempotency keys. Each is a stream of one event, so the store itself lets only one request have it."""

import msgspec
from eventsourcing.persistence import StoredEvent

from domain.refusal import invalid
from services.store.event_store import EventStore
from services.store.events import StreamEvent

KEY_PREFIX = "key:"


class Key(msgspec.Struct, frozen=True):
    stream: str
    fingerprint: str
    """A hash of the request, to tell a repeat from another request with the same key."""


class KeyUsed(msgspec.Struct):
    fingerprint: str
    subject: str
    """The stream that the request changed."""


def use_of(key: Key, subject: str) -> StoredEvent:
    """The event to append together with the request's own."""
    return StoredEvent(key.stream, 1, "KeyUsed", msgspec.json.encode(KeyUsed(key.fingerprint, subject)))


def decode_use(stored: StreamEvent) -> KeyUsed:
    return msgspec.json.decode(stored.data, type=KeyUsed)


async def subject_of(store: EventStore, key: Key) -> str | None:
    """The stream that the key's first request changed, or None for a new key. Refuses another request's key."""
    stored = await store.read_stream(key.stream)
    if not stored:
        return None
    try:
        used = decode_use(stored[0])
    except msgspec.DecodeError as error:
        raise store.set_aside.refuse(key.stream, error) from None
    if used.fingerprint != key.fingerprint:
        raise invalid("This idempotency key was already used for another request.", key="idempotency-key-reused")
    return used.subject
