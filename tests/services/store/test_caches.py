"""A node's caches are bounded, lose nothing when they overflow, and keep nothing that the store has dropped."""

import asyncio
import gc
from contextlib import closing
from weakref import WeakSet

from services.hub import Hub
from services.players.account import PlayerUnbanned
from services.players.names import Names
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


def test_a_name_is_forgotten_even_if_the_caller_who_erases_it_goes_away(tmp_path):
    async def name_afterwards(log):
        names = Names(log)
        await names.add({"aki": "Aki"})
        assert (await names.one("aki")).name == "Aki"
        # The caller goes at the worst time: the store has begun to delete, and has not answered.
        with log.database.transaction() as sql:
            sql.run("UPDATE meta SET value = value")
            erasing = asyncio.create_task(names.erase_for_good("aki"))
            await asyncio.sleep(0.05)
            erasing.cancel()
        await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
        assert await log.write(lambda sql: sql.rows("SELECT name FROM names")) == []
        return (await names.one("aki")).name

    with closing(Log(open_database(str(tmp_path / "kifu.db")), shared=False)) as log:
        log.database.prepare()
        assert asyncio.run(name_afterwards(log)) == "(erased)"


def test_more_names_than_one_read_takes(tmp_path):
    given = {f"player-{n}": f"Name {n}" for n in range(1201)}

    async def read(names):
        await names.add(given)
        return {id: player.name for id, player in (await names.of(given)).items()}

    with closing(Log(open_database(str(tmp_path / "kifu.db")), shared=False)) as log:
        log.database.prepare()
        assert asyncio.run(read(Names(log))) == given
