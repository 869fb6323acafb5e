"""Tokens, tickets, bans and erasure."""

from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from services.store.database import KEPT_TABLES, open_database
from tests.api.cli.commands import succeeds
from tests.backends import eventually
from tests.harness import TOKYO, YOKOHAMA, Client, refusal

WATCH = "subscription ($id: ID!) { match(id: $id) { version } }"


def another_token(player, **limits):
    made = player.post("/v1/me/tokens", **limits)
    return Client(player.server, made["token"], player.id), made["id"]


@contextmanager
def ending_with(code, client, id):
    """What happens in the block must end a subscription, a stream, and a stream opened with a ticket."""
    path, ticket = f"/v1/matches/{id}/watch", client.post("/v1/tickets")["ticket"]
    with (
        client.socket() as socket,
        client.stream(path) as by_header,
        client.server.anonymous.stream(path, ticket=ticket) as by_ticket,
    ):
        socket.subscribe(WATCH, id=id)
        assert socket.next() and next(by_header)["data"]["you"] and next(by_ticket)["data"]["you"]
        yield
        assert socket.message()["payload"][0]["extensions"]["code"] == code
        for stream in (by_header, by_ticket):
            assert [message["data"]["code"] for message in stream if "data" in message] == [code]
        for document in (WATCH, 'mutation ($id: ID!) { play(matchId: $id, move: "pass") { match { id } } }'):
            socket.subscribe(document, id=id)
            assert socket.message()["payload"][0]["extensions"]["code"] == code
    assert refusal(client.get, "/v1/me").code == code
    assert refusal(client.server.anonymous.get, path, ticket=ticket).code == code
    with pytest.raises(ConnectionClosed, match=f"4403.*{code}"), client.socket():
        pass


def test_the_store_holds_no_token(server):
    aki = server.player()
    tokens = [aki.token, aki.post("/v1/me/tokens", key="once")["token"], server.admin.token]
    server.admin.get("/v1/me")

    with closing(open_database(server.database, create=False)) as store:
        rows = [row for table in KEPT_TABLES for row in store.rows(f"SELECT * FROM {table}")]
        rows += store.rows("SELECT * FROM stored_events WHERE originator_id NOT LIKE ?", "match:%")
    everything = repr([dict(row) for row in rows])

    assert aki.id in everything and not any(token[-24:] in everything for token in tokens)
    assert [token["token"] for token in aki.get("/v1/me/tokens")["tokens"]] == [None, None]


def test_a_token_is_read_as_people_send_it_and_no_other_passes(server):
    aki, ben = server.player(), server.player()
    assert server.anonymous.send("GET", "/v1/me", {"Authorization": f"bearer   {aki.token}"}).json()["id"] == aki.id

    for wrong in (aki.token[:-1], aki.token.replace(aki.id, ben.id), aki.token.replace(aki.id, "admin"), "kifu_", "x"):
        assert refusal(Client(server, wrong).get, "/v1/games").status == 401


def test_a_revoked_token_ends_its_subscriptions_on_another_node(nodes):
    id, (aki, _) = nodes[0].match()
    client, token_id = another_token(aki)

    with aki.on(nodes[1]).socket() as untouched:
        untouched.subscribe(WATCH, id=id)
        untouched.next()
        with ending_with("UNAUTHENTICATED", client.on(nodes[1]), id):
            aki.post(f"/v1/me/tokens/{token_id}/revoke")

        assert aki.play(id, "pass")["version"] == untouched.next()["version"]


def test_rotation_replaces_a_token(nodes):
    id, (aki, _) = nodes[0].match()

    with ending_with("UNAUTHENTICATED", aki.on(nodes[1]), id):
        new = Client(nodes[1], aki.post("/v1/me/tokens/rotate")["token"])

    assert new.play(id, "pass")["you"]["seat"] == 0 and len(new.get("/v1/me/tokens")["tokens"]) == 1


def test_a_rotation_whose_reply_was_lost_can_be_repeated_and_nothing_else(nodes):
    aki = nodes[0].player()
    new = aki.post("/v1/me/tokens/rotate", key="lost")

    assert aki.on(nodes[1]).post("/v1/me/tokens/rotate", key="lost") == new
    assert Client(nodes[1], new["token"]).get("/v1/me")["id"] == aki.id
    for path, key in (("/v1/me/tokens/rotate", "other"), ("/v1/me/tokens/rotate", None), ("/v1/tickets", "lost")):
        assert refusal(aki.post, path, key=key).status == 401
    assert refusal(aki.get, "/v1/me").status == 401
    with pytest.raises(ConnectionClosed, match="4403"), aki.socket():
        pass


def test_a_repeated_key_names_the_token_that_it_made(server):
    aki = server.player()
    first, second = (aki.post("/v1/me/tokens", key=key) for key in "AB")
    made = server.admin.post("/v1/players", key=aki.id, name="Ben")

    assert aki.post("/v1/me/tokens", key="A") == first != second
    assert Client(server, second["token"]).post("/v1/me/tokens", key="A") == first | {"token": None}
    assert server.admin.post("/v1/players", key=aki.id, name="Ben") == made
    aki.post(f"/v1/me/tokens/{first['id']}/revoke")
    assert refusal(aki.post, "/v1/me/tokens", key="A").code == "NOT_FOUND"


def test_a_ban_ends_subscriptions_and_can_be_lifted(nodes):
    id, (aki, _) = nodes[0].match()

    with ending_with("FORBIDDEN", aki.on(nodes[1]), id):
        nodes[0].admin.post(f"/v1/players/{aki.id}/ban", reason="Rude names")

    assert "Rude names" in refusal(aki.play, id, "pass").detail
    nodes[0].admin.post(f"/v1/players/{aki.id}/unban")
    assert aki.on(nodes[1]).play(id, "pass")


def test_a_token_for_one_match_is_a_spectator_in_any_other(server):
    id, (aki, ben) = server.match()
    other = aki.post("/v1/matches", game=YOKOHAMA, seats=2)["id"]
    ben.post(f"/v1/matches/{other}/join")
    client, _ = another_token(aki, matchId=f" {id.upper()} ")
    ticket = client.post("/v1/tickets")["ticket"]

    assert client.play(id, "pass")["you"]["seat"] == 0
    assert client.match(other) == server.anonymous.match(other) != aki.match(other)
    assert client.events(other) == server.anonymous.events(other) != aki.events(other)
    with server.anonymous.stream(f"/v1/matches/{other}/watch", ticket=ticket) as messages:
        assert next(messages)["data"] == server.anonymous.match(other)


def test_a_ticket_opens_only_streams(sqlite_server):
    ticket = sqlite_server.player().post("/v1/tickets")["ticket"]

    assert refusal(Client(sqlite_server, ticket).get, "/v1/me").status == 401
    assert refusal(sqlite_server.anonymous.get, "/v1/me", ticket=ticket).status == 401
    assert refusal(sqlite_server.anonymous.get, "/v1/me/turns", ticket=ticket[:-4]).status == 401


def test_an_erased_name_leaves_every_node(nodes):
    id, (aki, _) = nodes[0].match()
    assert "Seat 0" in str(nodes[1].anonymous.events(id)) and "Seat 0" in str(nodes[1].anonymous.match(id))

    assert nodes[0].admin.post(f"/v1/players/{aki.id}/erase")["name"] == "(erased)"

    assert "Seat 0" not in str([aki.match(id), aki.events(id), aki.get("/v1/me/matches")])
    eventually(lambda: nodes[1].anonymous.match(id)["seats"][0]["player"]["name"] == "(erased)")


def test_an_erased_name_is_in_none_of_the_stores_files(hosted):
    name = "Zsófia Unrepeatable 秋"
    aki, ben = hosted.player(name), hosted.player()
    id = aki.post("/v1/matches", key="once", game=TOKYO, seats=2)["id"]
    ben.post(f"/v1/matches/{id}/join")
    ben.post(f"/v1/matches/{id}/resign")
    event = ben.post("/v1/tournaments", name="Club night", game=TOKYO, format="SWISS", rounds=1, tableSize=2)["id"]
    aki.post(f"/v1/tournaments/{event}/join")
    paths = [f"/v1/matches/{id}{end}" for end in ("", "/log", "/record")] + [
        "/v1/me/matches",
        f"/v1/tournaments/{event}",
    ]

    def places():
        files = [path.name for path in Path(hosted.database).parent.iterdir() if name.encode() in path.read_bytes()]
        return files, [path for path in paths if name in ben.send("GET", path).text]

    assert all(places())
    aki.post(f"/v1/players/{aki.id}/erase")
    assert places() == ([], [])


def test_a_closed_server_with_the_admins_token_from_the_command(start_server):
    server = start_server(admin_token="", registration="off")
    for guess in (server.admin, Client(server, "admin")):
        assert refusal(guess.get, "/v1/admin/events").status == 401
    assert "closed" in refusal(server.player).detail

    first = Client(server, succeeds("admin-token", "--database", server.database).strip())
    member = Client(server, first.post("/v1/players", name="Aki")["token"])
    assert refusal(member.post, "/v1/players", name="Ben").status == 403
    second = Client(server, succeeds("admin-token", "--database", server.database).strip())

    assert refusal(first.get, "/v1/admin/events").status == 401
    assert second.get("/v1/admin/events")["edges"]
