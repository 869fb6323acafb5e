import asyncio

import msgspec
import pytest

from api.large_json import encoded_in_parts, encoded_record
from api.wire import encode
from domain.match.record import Record
from services.work.threads import WorkThreads
from tests.harness import TOKYO, play_on


@pytest.mark.parametrize("length", [0, 1, 500, 501, 1_700])
def test_a_value_in_parts_has_the_same_bytes(length):
    value = {"page": {"items": [{"n": n, "text": "é]"} for n in range(length)], "next": None}}

    assert bytes(encoded_in_parts(value)) == encode(value)


def test_a_long_record_has_the_same_bytes(server):
    id, players = server.match(TOKYO, seats=1)
    play_on(id, players)
    record = msgspec.convert(players[0].get(f"/v1/matches/{id}/record"), Record)
    long = msgspec.structs.replace(record, events=record.events * 20, moves=record.moves * 20)

    assert len(long.events) > 1_000
    assert asyncio.run(encoded_record(long, WorkThreads())) == encode(long)
