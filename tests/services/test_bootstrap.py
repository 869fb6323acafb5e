"""The bootstrap takes a clock and an id source, and the app runs under Starlette's TestClient."""

from random import Random

from services.ambient import Ids, iso
from tests.harness import play_on
from tests.in_process import MovedClock


class SeededIds(Ids):
    def __init__(self):
        self._random = Random(1)

    def id(self):
        return self._random.randbytes(10).hex()

    def salt(self):
        return self._random.randbytes(16).hex()

    def seed(self):
        return self._random.randbytes(32).hex()


def test_the_same_clock_and_ids_give_the_same_match(start_node, tmp_path):
    clock, records = MovedClock(), []
    clock.advance(-400 * 86400)
    for name in ("one.db", "other.db"):
        node = start_node(tmp_path / name, clock=clock, ids=SeededIds())
        id, players = node.match()
        play_on(id, players)
        records.append(players[0].get(f"/v1/matches/{id}/record"))

    assert records[0] == records[1]
    assert {event["at"] for event in records[0]["events"]} == {clock.now()}
    assert node.anonymous.get("/v1/time") == {"now": iso(clock.now())}
