"""A batch waits for more asks only while they keep coming."""

import asyncio

import pytest

from services.work.batcher import Batcher


def batch_sizes(asks_in_each_pass, **options):
    sizes = []

    async def serve(asks):
        sizes.append(len(asks))
        return asks

    async def story():
        batcher, answers = Batcher(serve, **options), []
        for count in asks_in_each_pass:
            answers += [batcher.ask(len(answers) + number) for number in range(count)]
            await asyncio.sleep(0)
        assert await asyncio.gather(*answers) == list(range(len(answers)))

    asyncio.run(story())
    return sizes


@pytest.mark.parametrize(
    ("asks_in_each_pass", "options", "sizes"),
    [
        ([2, 1, 2], {}, [2, 1, 2]),
        ([2, 1, 2], {"enough": 10}, [5]),
        ([2, 1, 0, 2], {"enough": 10}, [3, 2]),
        ([2, 2, 2, 2, 2], {"enough": 4}, [4, 4, 2]),
        ([7], {"enough": 2, "most": 5}, [5, 2]),
    ],
)
def test_a_batch_starts_when_it_has_enough_or_a_pass_adds_nothing(asks_in_each_pass, options, sizes):
    assert batch_sizes(asks_in_each_pass, **options) == sizes
