"""The quick ways to PostgreSQL and Redis agree with the plain ones."""

import asyncio
import uuid
from contextlib import closing, suppress

import pytest
from eventsourcing.persistence import IntegrityError, StoredEvent

from domain.refusal import Refusal
from services.rates import Rate
from services.relay import connect
from services.store.database import open_database

EVENTS = [
    StoredEvent("match:b", 1, "First", bytes(range(256))),
    StoredEvent("match:a", 1, 'It\'s \\ 100% "横浜"', b""),
    *(StoredEvent("match:b", version, "Next", b'{"a": "%s\\\'"}' * 50) for version in range(2, 300)),
]


def test_one_statement_stores_what_the_recorder_would(postgres):
    with closing(open_database(postgres.new_database(), create=True)) as quick:
        quick.insert(EVENTS)
        with pytest.raises(IntegrityError):
            quick.insert([StoredEvent("match:c", 1, "Lost with its batch", b"{}"), EVENTS[0]])
        stored = quick.recorder.select_notifications(1, 1000)
    with closing(open_database(postgres.new_database(), create=True)) as plain:
        plain.recorder.insert_events(EVENTS)

        assert stored == plain.recorder.select_notifications(1, 1000) and len(stored) == len(EVENTS)


def test_hits_reported_in_twenties_still_meet_the_shared_limit(redis):
    async def allowed():
        async with connect(redis.url) as client:
            prefix, passed = uuid.uuid4().hex, 0
            workers = [Rate("requests", "1500/hour", client, prefix) for _ in range(2)]
            for hit in range(1600):
                with suppress(Refusal):
                    await workers[hit % 2].hit("aki")
                    passed += 1
            return passed

    assert asyncio.run(allowed()) == 1500
