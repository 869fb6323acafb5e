"""Server-sent events, "my turn", and calls from another origin."""

from itertools import islice

import pytest

from tests.api.documents import follow, unaliased
from tests.harness import TOKYO, play_on, refusal

ORIGIN = "https://client.example"


def items(stream, count):
    return list(islice((message for message in stream if "data" in message), count))


def test_the_stream_sends_each_event_once_in_order_with_its_version_as_id(server):
    id, players = server.match()
    with players[1].stream(f"/v1/matches/{id}/stream") as stream:
        version = play_on(id, players, 9)["version"]
        messages = items(stream, version)

    assert [message["data"] for message in messages] == players[1].events(id)
    assert [message["id"] for message in messages] == [str(number) for number in range(1, version + 1)]


def test_a_stream_resumes_from_last_event_id_which_overrides_after(server):
    id, players = server.match()
    path, had = f"/v1/matches/{id}/stream", players[0].match(id)["version"]
    missed = play_on(id, players, 4)["version"] - had

    with server.anonymous.stream(path, {"Last-Event-ID": str(had)}, after=1) as stream:
        players[0].play(id, "pass")
        assert [message["data"] for message in items(stream, missed + 1)] == server.anonymous.events(id)[had:]
    for last in ("999", "seven", "-1"):
        assert refusal(server.anonymous.send, "GET", path, {"Last-Event-ID": last}).code == "INVALID_INPUT"


def test_match_events_resume_over_a_socket_on_another_node(nodes):
    id, players = nodes[0].match()
    with nodes[1].anonymous.socket() as socket:
        follow(socket, "matchEvents", id=id, after=3)
        version = play_on(id, players, 8)["version"]

        assert [unaliased(socket.next()) for _ in range(version - 3)] == nodes[0].anonymous.events(id)[3:]


def test_watch_sends_the_current_view_and_then_each_newer_one(server):
    id, (aki, ben) = server.match()
    with aki.stream(f"/v1/matches/{id}/watch") as stream:
        assert items(stream, 1) == [{"data": aki.match(id)}]
        ben.play(id, "pass")
        assert items(stream, 1) == [{"data": aki.match(id)}]


def test_a_ticket_opens_a_stream_as_its_player_and_can_do_nothing_else(server):
    id, (aki, _) = server.match(private=True)
    aki.play(id, "pass")
    ticket, path = aki.post("/v1/tickets")["ticket"], f"/v1/matches/{id}"
    events = aki.events(id)

    with server.anonymous.stream(f"{path}/stream", ticket=ticket) as stream:
        assert items(stream, len(events))[-1]["data"]["move"] == "pass"
    as_token = {"Authorization": f"Bearer {ticket}"}
    assert refusal(server.anonymous.send, "POST", f"{path}/resign", as_token).code == "UNAUTHENTICATED"
    assert refusal(server.anonymous.post, f"{path}/resign?ticket={ticket}").code == "INVALID_INPUT"
    for wrong in (ticket[:-5], aki.token):
        assert refusal(server.anonymous.get, f"{path}/stream", ticket=wrong).code == "UNAUTHENTICATED"


def test_a_stream_ends_with_a_refusal_when_its_reader_leaves_a_private_match(server):
    aki, ben = server.player(), server.player()
    match = aki.post("/v1/matches", game=TOKYO, seats=3, private=True)
    path = f"/v1/matches/{match['id']}"
    version = ben.post(f"{path}/join", inviteCode=match["inviteCode"])["version"]
    with ben.stream(f"{path}/stream", after=version) as stream:
        ben.post(f"{path}/leave")
        assert [(each["event"], each["data"]["code"]) for each in items(stream, 2)] == [("refusal", "NOT_FOUND")]


def test_head_on_a_stream_ends_and_frees_its_connection(sqlite_server):
    id, (aki, _) = sqlite_server.match()
    assert aki.send("HEAD", f"/v1/matches/{id}/stream").headers["content-type"] == "text/event-stream"
    assert aki.send("GET", "/v1/me", timeout=10).json()["id"] == aki.id


def test_a_quiet_stream_has_heartbeats_and_ends_when_the_server_stops(start_server):
    server = start_server(heartbeat=0.1)
    id, (aki, _) = server.match()
    with aki.stream(f"/v1/matches/{id}/stream", after=aki.match(id)["version"]) as stream:
        assert list(islice(stream, 2)) == [{"comment": "heartbeat"}] * 2
        server.stop()
        assert [message["data"]["code"] for message in items(stream, 2)] == ["UNAVAILABLE"]


@pytest.fixture(params=["one node", "two nodes"])
def ends(request):
    """The node that is played on, and the node that is listened to."""
    if request.param == "one node":
        return [request.getfixturevalue("sqlite_server")] * 2
    return request.getfixturevalue("nodes")


def test_my_turn_tells_each_decision_once_across_all_of_a_players_matches(ends):
    first, (aki, ben) = ends[0].match()
    with aki.on(ends[1]).socket() as socket:

        def is_told_of(id):
            told = socket.next()
            return (told["id"], told["you"]["decision"]) == (id, aki.match(id)["you"]["decision"])

        follow(socket, "myTurn")
        assert is_told_of(first)
        second = aki.post("/v1/matches", game=TOKYO, seats=2)["id"]
        ben.play(first, "pass")
        ben.post(f"/v1/matches/{second}/join")
        assert is_told_of(second)
        aki.play(first, "pass")
        assert is_told_of(first)
        aki.play(second, "pass")
        ben.play(second, "pass")
        assert is_told_of(second)
        # A move sent during a pause is refused, so the client must hear of the same decision again.
        for ruling in ("pause", "resume"):
            ends[0].admin.post(f"/v1/matches/{first}/{ruling}", reason="Tea")
        assert is_told_of(first)


def test_my_turn_needs_a_token(sqlite_server):
    assert refusal(sqlite_server.anonymous.get, "/v1/me/turns").code == "UNAUTHENTICATED"


@pytest.mark.parametrize("path", ["/v1/matches", "/graphql", "/v1/me/turns"])
def test_another_origin_may_send_a_token_and_a_key(sqlite_server, path):
    wanted = "authorization, content-type, idempotency-key, last-event-id"
    asking = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": wanted}

    allowed = sqlite_server.anonymous.send("OPTIONS", path, asking).headers

    assert (allowed["access-control-allow-origin"], allowed["access-control-allow-headers"]) == ("*", wanted)
    assert "access-control-allow-credentials" not in allowed


def test_another_origin_may_read_replies_refusals_and_streams_and_open_a_socket(sqlite_server):
    id, (aki, _) = sqlite_server.match()
    for path in ("/v1/games", "/v1/me", "/nowhere", "/graphql?query={games{id}}", f"/v1/matches/{id}/stream"):
        with sqlite_server.http.stream("GET", path, headers={"Origin": ORIGIN}) as reply:
            assert reply.headers["access-control-allow-origin"] == "*"
    with aki.socket(origin=ORIGIN) as socket:
        follow(socket, "match", id=id)
        assert socket.next()["you"]["seat"] == 0
