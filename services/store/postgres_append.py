"""Appends to PostgreSQL in one round trip, where eventsourcing's recorder takes three and most of a move's CPU.

It takes the same table lock, so positions still commit in order, and it holds the lock across no round trip.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
import psycopg
from eventsourcing.persistence import StoredEvent

# Statements sent together are one transaction. That needs the parameter bound by the client.
_APPEND = """SET LOCAL lock_timeout = '10s';
LOCK TABLE stored_events IN EXCLUSIVE MODE;
INSERT INTO stored_events (originator_id, originator_version, topic, state)
SELECT event->>0, (event->>1)::bigint, event->>2, decode(event->>3, 'base64')
FROM jsonb_array_elements(%s) WITH ORDINALITY AS sent(event, place) ORDER BY place"""


def append(connection: psycopg.Connection[Any], events: Sequence[StoredEvent]) -> None:
    rows = msgspec.json.encode([(e.originator_id, e.originator_version, e.topic, e.state) for e in events])
    with psycopg.ClientCursor(connection) as cursor:
        cursor.execute(_APPEND, [rows.decode()])
