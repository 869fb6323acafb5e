"""A node rests briefly after losing its store, and never once the store has answered again."""

import asyncio
import threading
from contextlib import closing

import pytest

from domain.refusal import Code, Refusal
from services.store import lanes
from services.store.database import open_database
from services.store.lanes import Lane, StoreHealth

ONE = "SELECT 1 AS one"


@pytest.fixture
def lane(postgres, monkeypatch):
    # Longer than any test, so that no rest ends by itself.
    monkeypatch.setattr(lanes, "_REST_AFTER_OUTAGE", 3600)
    with (
        closing(open_database(postgres.new_database())) as database,
        closing(Lane(database, StoreHealth(database), name="test", threads=2)) as made,
    ):
        yield made


async def start_waiting(lane, statement):
    """Begin a call that reaches the store only when told to. Returns the function that tells it, and awaits it."""
    begun, told = threading.Event(), threading.Event()

    def work():
        begun.set()
        assert told.wait(30)
        return lane.database.rows(statement)

    call = asyncio.create_task(lane.read(work))
    assert await asyncio.to_thread(begun.wait, 30)

    async def finish():
        told.set()
        return await call

    return finish


async def start_losing_a_connection(lane):
    finish = await start_waiting(lane, "SELECT pg_terminate_backend(pg_backend_pid())")

    async def lose():
        with pytest.raises(Refusal) as refused:
            await finish()
        assert refused.value.code == Code.UNAVAILABLE

    return lose


def test_after_a_lost_connection_new_calls_are_refused_until_an_earlier_one_is_answered(lane):
    async def story():
        finish_earlier = await start_waiting(lane, ONE)
        lose = await start_losing_a_connection(lane)
        await lose()
        with pytest.raises(Refusal):
            await lane.rows(ONE)

        await finish_earlier()

        return await lane.rows(ONE)

    assert asyncio.run(story()) == [{"one": 1}]


def test_the_failure_of_a_call_from_before_the_latest_answer_refuses_no_other(lane):
    async def story():
        lose = await start_losing_a_connection(lane)
        await lane.rows(ONE)

        await lose()

        return await lane.rows(ONE)

    assert asyncio.run(story()) == [{"one": 1}]
