"""The director and a tournament's writers get on, whatever else the node is doing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from services.matches.repository import stream_of
from tests.backends import eventually
from tests.services.tournaments.event import Event


def test_a_table_is_counted_though_the_cache_has_yet_to_hear_of_its_end(start_node, monkeypatch):
    node = start_node()
    event = Event(node, players=2, rounds=1)
    [(match, (aki, _))] = event.tables()
    with monkeypatch.context() as patch:
        cache = node.services.repository.cache
        stale = node.call(cache.get, stream_of(match))
        # As between a commit and the moment when the event loop learns of it.
        patch.setattr("services.store.stream_edit.StreamEdit._announce", lambda *arguments: None)
        aki.post(f"/v1/matches/{match}/resign")
        assert node.call(cache.get, stream_of(match)) is stale

    eventually(lambda: event.read()["status"] == "FINISHED")


@contextmanager
def busy_with_long_work(node, owner):
    async def work(started):
        async with node.services.log.work.turn(owner):
            started.set()
            await asyncio.Event().wait()

    started = asyncio.Event()
    working = node.http.portal.start_task_soon(work, started)
    node.call(started.wait)
    yield
    working.cancel()


def test_a_player_with_long_work_waiting_does_not_hold_a_large_tournament(start_node, monkeypatch):
    monkeypatch.setattr("services.tournaments.store._ENTRANTS_ON_THE_LOOP", 0)
    node = start_node()
    event, hog = Event(node, players=1, start=False), node.player()

    with ThreadPoolExecutor(1) as thread, busy_with_long_work(node, hog.id):
        joining = thread.submit(event.enter, hog)
        eventually(lambda: len(event.read()["standings"]) == 2)
        event.enter(node.player())

    assert joining.result() and len(event.read()["standings"]) == 3
