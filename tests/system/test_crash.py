"""The log is the only truth: kill -9, restarts and rebuilds."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

import httpx
import psycopg
import pytest

from tests.backends import eventually
from tests.harness import TOKYO, YOKOHAMA, Server, kifu, play_on, refusal


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def own_server(request, tmp_path_factory):
    if request.param == "sqlite":
        database = tmp_path_factory.mktemp("crash") / "kifu.db"
    else:
        database = request.getfixturevalue("postgres").new_database()
    with closing(Server(database)) as server:
        yield server


def play_until_the_server_dies(id, players, acknowledged):
    chance = Random(0)
    with suppress(httpx.TransportError):
        while True:
            for player in players:
                if legal := player.legal(id):
                    move, key = chance.choice(legal), f"move-{len(acknowledged)}"
                    acknowledged.append((player, move, key, player.play(id, move, key=key)))
            if player.match(id)["result"]:
                return


def listen_until_the_server_dies(id, spectator, pushed):
    with suppress(httpx.TransportError), spectator.stream(f"/v1/matches/{id}/stream") as stream:
        pushed.extend(message["data"] for message in stream if "data" in message)


def test_kill_9_during_play_loses_no_acknowledged_or_pushed_move(own_server):
    server = own_server
    tables = [server.match(TOKYO, 4), server.match(TOKYO, 3), server.match(YOKOHAMA, 2, options={"maxRounds": 12})]
    acknowledged, pushed = ({id: [] for id, _ in tables} for _ in range(2))
    with ThreadPoolExecutor(2 * len(tables)) as pool:
        jobs = [pool.submit(listen_until_the_server_dies, id, server.anonymous, pushed[id]) for id, _ in tables]
        jobs += [pool.submit(play_until_the_server_dies, id, players, acknowledged[id]) for id, players in tables]
        try:
            eventually(lambda: all(len(each) >= 6 for each in (*acknowledged.values(), *pushed.values())))
        finally:
            server.kill()
    for job in jobs:
        job.result()

    server.start()

    assert server.anonymous.get("/v1/matches", status="ACTIVE")["edges"]
    for id, players in tables:
        version = players[0].match(id)["version"]
        stored = [(event["type"], event["at"]) for event in server.anonymous.events(id)]
        assert stored[: len(pushed[id])] == [(event["type"], event["at"]) for event in pushed[id]]
        for player, move, key, reply in acknowledged[id]:
            assert player.match(id, at=reply["version"])["view"] == reply["view"]
            assert player.play(id, move, key=key)["version"] == version
        assert refusal(player.play, id, "another move", key=key).code == "INVALID_INPUT"
        assert play_on(id, players)["status"] == "FINISHED"


@pytest.mark.long
def test_a_restart_and_a_rebuild_give_back_the_live_state_and_the_lists(own_server):
    server = own_server
    tables = [
        (server.match(TOKYO, 3, options={"objectives": True, "powers": "PENCILS"}), 40),
        (server.match(TOKYO, 1, options={"powers": "SPECIAL_STATIONS"}), 100),
        (server.match(YOKOHAMA, 3, options={"variant": "RULEBOOK"}, private=True), 60),
    ]
    for (id, players), moves in tables:
        play_on(id, players, moves)
    server.player().post("/v1/matches", game=TOKYO, seats=2)
    # Order 19 costs four goods, and the store does not keep the order of an event's keys.
    hands = [f"order-{number}" for number in (*range(11, 17), 19, 20)]
    tables.append((server.match(YOKOHAMA, deal={"orders": hands, "firstPlayer": 0}), 0))
    id, (aki, ben) = tables[-1][0]
    for player, move in ((aki, "keep order-19"), (ben, ben.legal(id)[0]), (aki, "fulfil order-19")):
        player.play(id, move)

    def seen():
        return [server.anonymous.get("/v1/matches")] + [
            (player.match(id), player.events(id), [player.get("/v1/me/matches", myTurn=only) for only in (0, 1)])
            for (id, players), _ in tables
            for player in players
        ]

    live = seen()
    server.kill()
    server.start()
    assert seen() == live

    connect = psycopg.connect if "://" in server.database else sqlite3.connect
    with closing(connect(server.database)) as store:
        store.execute("DELETE FROM seatings")
        store.execute("UPDATE matches SET status = 'ABORTED'")
        store.commit()
    assert seen() != live
    rebuilt = kifu("rebuild", "--database", server.database)
    assert rebuilt.returncode == 0, rebuilt.stderr
    assert seen() == live
