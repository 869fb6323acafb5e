"""Seats that show who is connected."""

from contextlib import ExitStack

import pytest

from tests.backends import eventually
from tests.harness import TOKYO, Client
from tests.services.meeting.calls import act, invite, own_terms, people, seated
from tests.system.pair import two_nodes

WATCH = """subscription ($id: ID!, $presence: Boolean!) {
  match(id: $id, presence: $presence) { version seats { connected } }
}"""


def marks(match):
    return [seat["connected"] for seat in match["seats"]]


def connected(player, id):
    return marks(player.match(id, presence=True))


def views(messages):
    return (message["data"] for message in messages if "data" in message)


@pytest.mark.parametrize("route", ["watch", "stream"])
def test_a_player_is_connected_until_their_last_subscription_ends(server, route):
    id, (one, other) = server.match()
    path = f"/v1/matches/{id}/{route}"

    with one.stream(path), server.player().stream(path):
        with one.stream(path):
            assert connected(other, id) == [True, False]
        assert connected(server.anonymous, id) == [True, False]
        assert marks(other.match(id)) == [None, None]

    assert eventually(lambda: connected(other, id) == [False, False])


def test_only_a_watch_that_asks_gets_frames_for_presence(server):
    id, (one, other) = server.match()

    with server.anonymous.socket() as asking, server.anonymous.socket() as plain:
        asking.subscribe(WATCH, id=id, presence=True)
        plain.subscribe(WATCH, id=id, presence=False)
        version = plain.next()["version"]
        assert marks(asking.next()) == [False, False]
        with other.stream(f"/v1/matches/{id}/stream"):
            assert asking.next() == {"version": version, "seats": [{"connected": False}, {"connected": True}]}
        assert marks(asking.next()) == [False, False]
        one.play(id, "pass")

        assert plain.next() == {"version": version + 1, "seats": [{"connected": None}] * 2}
        assert asking.next()["version"] == version + 1


def test_a_watcher_who_takes_a_seat_is_connected_and_bots_and_free_seats_have_no_mark(sqlite_server):
    host, guest = people(sqlite_server, 2)
    match = invite(host, guest, seats=4, bots=["RANDOM"])

    with guest.stream(f"/v1/matches/{match['id']}/watch", presence=True) as messages:
        assert marks(next(views(messages))) == [False, None, None, None]
        act(guest, match, "join")
        assert marks(next(views(messages))) == [False, None, None, True]


def test_a_watch_with_presence_ends_when_its_token_is_revoked(sqlite_server):
    id, (one, other) = sqlite_server.match()
    token = one.post("/v1/me/tokens")

    with Client(sqlite_server, token["token"]).socket() as socket:
        socket.subscribe(WATCH, id=id, presence=True)
        assert marks(socket.next()) == [True, False]
        one.post(f"/v1/me/tokens/{token['id']}/revoke")
        assert eventually(lambda: connected(other, id) == [False, False])


def test_presence_crosses_nodes(nodes):
    id, (one, other) = nodes[0].match()

    with other.on(nodes[1]).stream(f"/v1/matches/{id}/watch", presence=True) as messages:
        assert marks(next(views(messages))) == [False, True]
        with one.stream(f"/v1/matches/{id}/stream"):
            assert marks(next(views(messages))) == [True, True]
            assert connected(one, id) == [True, True]
        assert marks(next(views(messages))) == [False, True]


@pytest.mark.long
def test_without_redis_a_killed_node_leaves_nobody_connected_or_seated(postgres, start_node):
    database, terms = postgres.new_database(), own_terms()
    with two_nodes(database) as (doomed, survivor), ExitStack() as streams:
        lost, staying, *late = people(survivor, 4)
        tables = [lost.post("/v1/seeks", **terms), staying.post("/v1/seeks", game=TOKYO, seats=2)]
        watcher = streams.enter_context(survivor.anonymous.socket())
        watcher.subscribe(WATCH, id=tables[0]["id"], presence=True)
        assert marks(watcher.next()) == [False, None]
        streams.enter_context(staying.stream(f"/v1/matches/{tables[1]['id']}/stream"))
        streams.enter_context(lost.on(doomed).stream(f"/v1/matches/{tables[0]['id']}/stream"))
        assert marks(watcher.next()) == [True, None]

        doomed.kill()

        assert marks(watcher.next()) == [False, None]
        later = start_node(database)
        later.clock.advance(60)
        assert seated(late[0].on(later).post("/v1/seeks", **terms)) == [late[0].id, None]
        assert seated(late[1].on(later).post("/v1/seeks", game=TOKYO, seats=2)) == [staying.id, late[1].id]


@pytest.mark.long
def test_a_node_tells_its_players_again_after_the_store_has_lost_them(postgres, start_node, start_server):
    database = postgres.new_database()
    server, other = start_server(database), start_node(database)
    id, (player, _) = server.match()

    with player.stream(f"/v1/matches/{id}/stream"):
        assert eventually(lambda: connected(other.anonymous, id) == [True, False])
        for table in ("presence", "presence_nodes"):
            other.call(other.services.log.run, f"DELETE FROM {table}")

        assert eventually(lambda: connected(other.anonymous, id) == [True, False])
