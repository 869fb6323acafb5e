import asyncio

import msgspec
import pytest

from api.large_json import GAP, encoded_in_parts, encoded_record, with_gaps_filled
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


@pytest.mark.parametrize("length", [1, 2_000_000])
def test_a_nul_in_a_users_text_is_no_gap(length):
    outline = encode({"name": "\0", "one": GAP, "other": GAP})
    parts = [encode("x" * length), encode(["\0"])]

    filled = asyncio.run(with_gaps_filled(outline, parts, WorkThreads()))

    assert filled == encode({"name": "\0", "one": "x" * length, "other": ["\0"]})


def test_aliases_of_a_record_keep_their_places_among_other_fields(server):
    ids = []
    for _ in range(2):
        id, players = server.match(TOKYO, seats=1)
        play_on(id, players)
        ids.append(id)
    query = '{ a: record(matchId: "%s") me { id } b: record(matchId: "%s") }' % tuple(ids)  # noqa: UP031

    data = players[0].graphql(query)["data"]

    one, other = (players[0].get(f"/v1/matches/{id}/record") for id in ids)
    assert list(data.items()) == [("a", one), ("me", {"id": players[0].id}), ("b", other)]
