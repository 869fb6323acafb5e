"""The cache that holds matches, accounts and tournaments is bounded, and loses nothing when it overflows."""

import asyncio
import gc
from contextlib import closing
from weakref import WeakSet

from services.hub import Hub
from services.players.account import PlayerUnbanned
from services.store.database import open_database
from services.store.log import Log
from services.store.streams import Streams


def test_states_give_way_and_are_folded_again(tmp_path):
    alive = WeakSet()

    class Count:
        def __init__(self, before, _event):
            self.events = before.events + 1 if before else 1
            alive.add(self)

    async def overflow(log):
        streams = Streams(log, Hub(), "count", [PlayerUnbanned], Count, most_events=200)
        lengths = {f"s{n}": 300 if n == 7 else 1 + n % 3 for n in range(60)}
        for id, length in [*lengths.items()] * 2:
            await streams.change(id, lambda _, length=length: [PlayerUnbanned(0)] * length)

        assert {id: (await streams.get(id)).events / 2 for id in lengths} == lengths
        gc.collect()
        assert 0 < len(alive) <= 10

    with closing(Log(open_database(str(tmp_path / "kifu.db")), shared=False)) as log:
        asyncio.run(overflow(log))
