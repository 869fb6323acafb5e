"""Owners take turns, however long one's queue is."""

import asyncio

from services.work.fair_queue import FairQueue
from services.work.gate import Gate


def test_a_newcomer_is_served_before_the_rest_of_a_long_queue():
    served = []

    async def main():
        queue = FairQueue(slots=1, per_owner=1)

        async def job(owner):
            async with queue.slot(owner):
                served.append(owner)
                await asyncio.sleep(0)

        await asyncio.gather(*map(job, "aaaaaabcb"))

    asyncio.run(main())

    assert "".join(served) == "aabcabaaa"


def test_waiters_that_give_up_leave_their_slots_to_others():
    async def main():
        queue = FairQueue(slots=1, per_owner=1)
        await queue.acquire("holder")
        granted, waiting, patient = (asyncio.create_task(queue.acquire(owner)) for owner in "abc")
        await asyncio.sleep(0)

        queue.release("holder")
        granted.cancel()
        waiting.cancel()

        await asyncio.wait([patient], timeout=30)
        return patient.done()

    assert asyncio.run(main())


def test_a_flood_of_small_requests_lets_another_owner_in():
    done = []

    async def main():
        gate = Gate()

        async def request(owner):
            passage = await gate.enter(owner)
            done.append(owner)
            passage.leave()

        await asyncio.gather(*map(request, ["flood"] * 1000 + ["other"]))

    asyncio.run(main())

    assert done.index("other") == 4 and len(done) == 1001
