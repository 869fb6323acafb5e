"""Which gaps between heartbeats are outages. The store is real, and the test moves the system's time."""

import asyncio
from contextlib import closing

import pytest

from services.ambient import SYSTEM_CLOCK
from services.matches import uptime
from services.store.database import open_database
from services.store.event_store import EventStore
from tests.in_process import MovedClock


@pytest.mark.parametrize(
    ("has_just_started", "gap", "is_outage"),
    [(True, 750, False), (True, 751, True), (False, 751, False), (False, 2000, False), (False, 2001, True)],
)
def test_a_short_gap_is_an_outage_only_if_the_node_started_in_it(
    database, monkeypatch, has_just_started, gap, is_outage
):
    time = MovedClock()
    monkeypatch.setattr(uptime, "now", time.now)

    async def first_beat_of_a_second_node(store):
        one, other = uptime.Uptime(store, SYSTEM_CLOCK), uptime.Uptime(store, SYSTEM_CLOCK)
        time.advance(60)
        await one.beat()
        time.advance(gap / 1000)
        if has_just_started:
            other = uptime.Uptime(store, SYSTEM_CLOCK)
        return await other.beat()

    with closing(EventStore(open_database(database), shared=True)) as store:
        outages = asyncio.run(first_beat_of_a_second_node(store))

    assert outages == ([(time.now() - gap, time.now())] if is_outage else [])
