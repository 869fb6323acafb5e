"""A lane's threads answer in order, skip what nobody waits for, and end with their lane."""

import asyncio
import threading
from contextlib import closing
from functools import partial

import pytest

from services.store.lane_threads import LaneThreads


@pytest.fixture
def threads():
    with closing(LaneThreads("test-lane", 1)) as made:
        yield made


def test_a_call_gives_its_result_or_its_error_and_the_thread_goes_on(threads):
    async def story():
        calls = [threads.call(partial(int, text)) for text in ("1", "one", "2")]
        return await asyncio.gather(*calls, return_exceptions=True)

    first, error, last = asyncio.run(story())

    assert (first, type(error), last) == (1, ValueError, 2)


def test_a_call_that_is_given_up_runs_only_if_it_had_begun(threads, caplog):
    begun, release, done = threading.Event(), threading.Event(), []

    def hold():
        begun.set()
        assert release.wait(30)
        done.append("running")

    async def story():
        running, waiting = threads.call(hold), threads.call(partial(done.append, "waiting"))
        assert begun.wait(30)
        running.cancel()
        waiting.cancel()
        release.set()
        await threads.call(partial(done.append, "later"))

    asyncio.run(story())

    assert done == ["running", "later"] and not caplog.records


def test_closing_waits_for_calls_whose_loop_has_gone_and_refuses_new_ones(threads):
    release, done = threading.Event(), []

    async def call(work):
        threads.call(work)

    asyncio.run(call(partial(release.wait, 30)))
    asyncio.run(call(partial(done.append, "queued")))
    release.set()
    threads.close()

    assert done == ["queued"] and not any(thread.name.startswith("test-lane") for thread in threading.enumerate())
    with pytest.raises(RuntimeError, match="closed"):
        asyncio.run(call(int))


def test_a_lane_works_after_the_system_has_once_refused_it_a_thread(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    async def call_twice(threads):
        with monkeypatch.context() as patch, pytest.raises(RuntimeError, match="can't start"):
            patch.setattr(threading.Thread, "start", refuse)
            threads.call(lambda: 1)
        return await asyncio.wait_for(threads.call(lambda: 2), 30)

    with closing(LaneThreads("test", 2)) as threads:
        assert asyncio.run(call_twice(threads)) == 2
