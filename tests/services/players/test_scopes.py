"""Scoped tokens, and what every token says of itself. The table of roles has each scope against each operation."""

from functools import partial

import pytest

from tests.backends import eventually
from tests.harness import TOKYO, Client, play_on, refusal


def scoped(player, *scopes, **more):
    return Client(player.server, player.post("/v1/me/tokens", scopes=list(scopes), **more)["token"], player.id)


def listed(player):
    return {token["name"]: token for token in player.get("/v1/me/tokens")["tokens"]}


def test_play_is_enough_for_a_whole_game(server):
    app = scoped(server.player(), "play")

    id = app.post("/v1/matches", game=TOKYO, seats=1, private=True)["id"]

    assert play_on(id, [app])["status"] == "FINISHED" and app.get(f"/v1/matches/{id}/record")["id"] == id
    assert [edge["node"]["id"] for edge in app.get("/v1/me/matches")["edges"]] == [id]


@pytest.mark.parametrize("scope", ["chat", "tournaments", "webhooks"])
def test_a_token_that_may_not_read_sees_no_hand_even_through_a_ticket(sqlite_server, scope):
    id, (aki, _) = sqlite_server.match()
    app = scoped(aki, scope)
    ticket = app.post("/v1/tickets")["ticket"]

    with sqlite_server.anonymous.stream(f"/v1/matches/{id}/watch", ticket=ticket) as views:
        assert next(views)["data"]["you"] is None
    assert app.match(id)["you"] is None and scoped(aki, "read").match(id)["you"]["seat"] == 0
    assert refusal(sqlite_server.anonymous.get, "/v1/me/turns", ticket=ticket).code == "FORBIDDEN"


def test_scopes_are_read_as_people_type_them(sqlite_server):
    make = partial(sqlite_server.player().post, "/v1/me/tokens")

    assert make(scopes=[" Chat", "PLAY, read play"])["scopes"] == ["read", "play", "chat"]
    assert "no scope 'admin'" in refusal(make, scopes=["admin"]).detail.replace('"', "'")
    assert "at least one scope" in refusal(make, scopes=[]).detail


def test_a_token_expires_and_so_does_all_that_it_made(start_node):
    node = start_node()
    aki = node.player()
    brief = Client(node, aki.post("/v1/me/tokens", name="Brief", expiresInSeconds=60)["token"])
    child = Client(node, brief.post("/v1/me/tokens", name="Child", expiresInSeconds=3600)["token"])
    rotated = Client(node, brief.post("/v1/me/tokens/rotate")["token"])
    node.clock.advance(59)
    assert set(listed(rotated)) == set(listed(child)) == {None, "Brief", "Child"}

    node.clock.advance(1)

    assert [refusal(each.get, "/v1/me").status for each in (child, rotated)] == [401, 401]
    assert set(listed(aki)) == {None}


def test_an_expiry_ends_an_open_subscription(sqlite_server):
    id, (aki, _) = sqlite_server.match()

    with scoped(aki, "read", expiresInSeconds=2).stream(f"/v1/matches/{id}/watch") as views:
        assert [message["data"].get("code") for message in views if "data" in message] == [None, "UNAUTHENTICATED"]


def test_a_last_use_on_one_node_shows_on_another(nodes):
    aki = nodes[0].player()
    app = scoped(aki, "read", name="Viewer").on(nodes[1])
    assert listed(aki)["Viewer"]["lastUsedAt"] is None

    app.get("/v1/me")

    eventually(lambda: listed(aki)["Viewer"]["lastUsedAt"])
    assert {name: token["current"] for name, token in listed(aki).items()} == {None: True, "Viewer": False}


def test_a_last_use_moves_on_once_a_minute(start_node):
    node = start_node()
    aki = node.player()
    first = listed(aki)[None]["lastUsedAt"]

    node.clock.advance(59)
    assert listed(aki)[None]["lastUsedAt"] == first
    node.clock.advance(1)
    assert listed(aki)[None]["lastUsedAt"] > first
