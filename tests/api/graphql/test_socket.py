"""The edges of the graphql-transport-ws protocol."""

import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.harness import Socket

INIT = {"type": "connection_init"}
WATCH = "subscription ($id: ID!) { match(id: $id) { version } }"


def subscribe(id, query="{ __typename }", /, **variables):
    return {"id": id, "type": "subscribe", "payload": {"query": query, "variables": variables}}


def opened(server, protocols=("graphql-transport-ws",), **options):
    return connect(f"ws://127.0.0.1:{server.port}/graphql", subprotocols=protocols, proxy=None, **options)


def send(connection, *messages):
    for message in messages:
        connection.send(message if isinstance(message, str | bytes) else json.dumps(message))


def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            connection.recv(30)
    return closed.value.rcvd.code


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        ([subscribe("1")], 4401),
        ([INIT, INIT], 4429),
        ([INIT | {"payload": "Bearer token"}], 4400),
        ([INIT | {"payload": {"authorization": "Bearer wrong"}}], 4403),
        ([INIT | {"payload": {"authorization": 7}}], 4403),
        (["{"], 4400),
        ([b"\xff"], 4400),
        ([INIT, "[]"], 4400),
        ([INIT, {"type": "start", "id": "1"}], 4400),
        ([INIT, {"type": ["ping"]}], 4400),
        ([INIT, {"type": "next", "id": "1", "payload": {}}], 4400),
        ([INIT, subscribe(1)], 4400),
        ([INIT, {"type": "subscribe", "id": "1"}], 4400),
        ([INIT, subscribe("1", 7)], 4400),
        ([INIT, {"type": "complete"}], 4400),
    ],
)
def test_a_breach_of_the_protocol_closes_with_its_code(sqlite_server, messages, code):
    with opened(sqlite_server) as connection:
        send(connection, *messages)
        assert close_code(connection) == code


@pytest.mark.parametrize("protocols", [None, ["graphql-ws"]])
def test_another_subprotocol_is_refused(sqlite_server, protocols):
    with opened(sqlite_server, protocols) as connection:
        assert close_code(connection) == 4406


def test_a_ping_gets_a_pong_even_before_init_and_stray_messages_are_ignored(sqlite_server):
    with opened(sqlite_server) as connection:
        send(connection, {"type": "ping"}, INIT, {"type": "pong"}, {"type": "complete", "id": "9"}, {"type": "ping"})
        assert [Socket(connection).message()["type"] for _ in range(3)] == ["pong", "connection_ack", "pong"]


@pytest.mark.parametrize("place", ["authorization", "Authorization", "headers", "handshake"])
def test_a_token_counts_wherever_clients_put_it(sqlite_server, place):
    aki = sqlite_server.player()
    payload = {"headers": {"headers": aki.headers}, "handshake": None}.get(place, {place: f"Bearer {aki.token}"})
    with opened(sqlite_server, additional_headers=aki.headers if place == "handshake" else None) as connection:
        send(connection, INIT | {"payload": payload}, subscribe("1", "{ me { id } }"))
        socket = Socket(connection)
        assert (socket.message(), socket.next()) == ({"type": "connection_ack"}, {"id": aki.id})


def test_a_mutation_gets_one_result_and_completes_and_its_id_is_free_again(sqlite_server):
    id, (aki, _) = sqlite_server.match()
    play = subscribe('"é"', 'mutation ($id: ID!) { play(matchId: $id, move: "pass") { refusal { code } } }', id=id)
    with aki.socket() as socket:
        for refusal in (None, {"code": "NOT_YOUR_TURN"}):
            send(socket.connection, play)
            assert (socket.next(), socket.message()) == ({"refusal": refusal}, {"id": '"é"', "type": "complete"})


def test_complete_stops_only_that_subscription_and_a_running_id_cannot_be_reused(sqlite_server):
    id, (aki, ben) = sqlite_server.match()
    with aki.socket() as socket:
        send(socket.connection, subscribe("a", WATCH, id=id), subscribe("b", WATCH, id=id))
        assert {socket.message()["id"] for _ in range(2)} == {"a", "b"}
        send(socket.connection, {"type": "complete", "id": "a"}, {"type": "ping"})
        assert socket.message() == {"type": "pong"}
        for player in (ben, aki):
            player.play(id, "pass")
            assert socket.message()["id"] == "b"

        send(socket.connection, subscribe("a", WATCH, id=id))
        assert socket.message()["id"] == "a"
        send(socket.connection, subscribe("a", WATCH, id=id))
        assert close_code(socket.connection) == 4409


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("subscription {", "INVALID_INPUT"),
        (WATCH, "INVALID_INPUT"),
        ("subscription { a: myTurn { id } b: myTurn { id } }", "INVALID_INPUT"),
        ("subscription { __typename }", "INVALID_INPUT"),
        ("subscription { myTurn @skip(if: true) { id } }", "INVALID_INPUT"),
        ('subscription { matchEvents(id: "none", after: -1) { version } }', "INVALID_INPUT"),
        ('subscription { match(id: "none") { id } }', "NOT_FOUND"),
        ("subscription { myTurn { id } }", "UNAUTHENTICATED"),
    ],
)
def test_a_refused_operation_gets_one_coded_error_and_the_socket_lives(sqlite_server, query, code):
    with sqlite_server.anonymous.socket() as socket:
        id = socket.subscribe(query)
        message = socket.message()
        assert (message["id"], message["type"], message["payload"][0]["extensions"]["code"]) == (id, "error", code)
        send(socket.connection, subscribe(id))
        assert socket.next() == "Query"
