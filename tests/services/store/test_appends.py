"""Appends commit in groups, and none waits for more than it must."""

import asyncio
import threading
from contextlib import closing

from eventsourcing.persistence import StoredEvent

from services.store.database import open_database
from services.store.event_store import EventStore
from services.store.events import tip_of


def events(stream, count=1):
    return [StoredEvent(stream, version, "Noted", b"{}") for version in range(1, count + 1)]


def hold_appends_to(stream, store, monkeypatch):
    """An append to this stream alone waits until the returned event is set."""
    release, insert = threading.Event(), store.database.insert

    def held(rows, predecessors):
        if {row.originator_id for row in rows} == {stream}:
            assert release.wait(60)
        insert(rows, predecessors)

    monkeypatch.setattr(store.database, "insert", held)
    return release


def test_an_append_is_answered_as_soon_as_its_half_of_a_group_is_stored(database, monkeypatch):
    async def run(store):
        assert await store.append(events("taken"))
        release = hold_appends_to("taken", store, monkeypatch)
        fresh, conflicting = store.append(events("fresh")), store.append(events("taken"))
        assert await fresh and not conflicting.done()
        release.set()
        assert not await conflicting

    with closing(EventStore(open_database(database), shared=False)) as store:
        asyncio.run(run(store))


def test_a_large_append_holds_up_no_move_on_postgres(postgres, monkeypatch):
    async def run(store):
        release = hold_appends_to("large", store, monkeypatch)
        large, small = store.append(events("large", 1000)), store.append(events("small"))
        assert await small and not large.done()
        release.set()
        assert await large and not await store.append(events("large", 1000))
        assert await store.head("large") == 1000

    with closing(EventStore(open_database(postgres.new_database()), shared=True)) as store:
        asyncio.run(run(store))


def test_each_append_of_a_group_is_stored_only_after_the_events_that_it_names(database):
    tip = tip_of(1, b"{}")
    predecessors = {
        "follows both": [("a", tip), ("b", tip), ("a", tip)],
        "follows other bytes": [("a", tip), ("b", tip_of(1, b"[]"))],
        "follows a missing version": [("a", tip_of(2, b"{}"))],
        "follows a missing stream": [("c", tip)],
    }

    async def run(store):
        assert await store.append(events("a") + events("b"))
        stored = await asyncio.gather(*(store.append(events(name), each) for name, each in predecessors.items()))
        return stored, [await store.head(name) for name in predecessors]

    with closing(EventStore(open_database(database), shared=False)) as store:
        assert asyncio.run(run(store)) == ([True, False, False, False], [1, 0, 0, 0])
