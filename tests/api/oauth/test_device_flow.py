"""The device flow."""

from functools import partial

import pytest
from authlib.integrations.httpx_client import OAuth2Client, OAuthError

from services.oauth import exchange, grants
from tests.api.oauth.apps import DEVICE_GRANT, App, error_of
from tests.harness import at_once, refusal


def test_authlib_polls_one_node_while_the_player_answers_on_another(nodes):
    aki, started = nodes[1].player(), App(nodes[0]).start_device()
    code = started["user_code"]
    assert started["verification_uri_complete"] == f"{nodes[0].url}/#/device?code={code}"
    with OAuth2Client("Tile Viewer", trust_env=False) as client:
        form = {"grant_type": DEVICE_GRANT, "device_code": started["device_code"]}
        with pytest.raises(OAuthError, match="authorization_pending"):
            client.fetch_token(f"{nodes[0].url}/oauth/token", **form)
        asked = aki.get("/v1/oauth/device", userCode=code)
        aki.post("/v1/oauth/device/approve", userCode=code)

        assert (asked["kind"], asked["origin"], asked["clientId"]) == ("DEVICE", None, "Tile Viewer")
        assert client.fetch_token(f"{nodes[0].url}/oauth/token", **form)["scope"] == "play"
        assert client.get(f"{nodes[0].url}/v1/me").json()["id"] == aki.id
        assert aki.get("/v1/me/tokens")["tokens"][-1]["name"] == "Device: Tile Viewer"


def test_an_early_poll_is_slowed_and_the_code_expires(start_node, database):
    node = start_node(database)
    aki, app = node.player(), App(node)
    started, approved = app.start_device(), app.start_device()
    aki.post("/v1/oauth/device/approve", userCode=approved["user_code"])
    errors = []
    for wait in (0, 1, started["interval"] - 1, started["expires_in"] - started["interval"] - 1, 1):
        node.clock.advance(wait)
        errors.append(error_of(app.poll(started)))

    pending = "authorization_pending"
    assert errors == [pending, "slow_down", pending, pending, "expired_token"]
    assert error_of(app.poll(approved)) == "expired_token"
    assert refusal(aki.post, "/v1/oauth/device/approve", userCode=started["user_code"]).code == "NOT_FOUND"


def test_the_first_answer_stands(server):
    aki, app = server.player(), App(server)
    started = app.start_device()
    code = {"userCode": started["user_code"]}

    assert aki.post("/v1/oauth/device/deny", **code) == aki.post("/v1/oauth/device/deny", **code)
    assert refusal(aki.post, "/v1/oauth/device/approve", **code).code == "WRONG_STATUS"
    assert refusal(aki.get, "/v1/oauth/device", **code).code == "WRONG_STATUS"
    assert error_of(app.poll(started)) == "access_denied"


def test_of_players_who_approve_at_once_only_the_one_who_gets_the_device_is_told_so(nodes):
    players, app = [node.player() for node in nodes * 2], App(nodes[0])
    started = app.start_device()
    replies = at_once(
        [partial(each.post, "/v1/oauth/device/approve", userCode=started["user_code"]) for each in players]
    )

    (winner,) = (player for player, reply in zip(players, replies, strict=True) if reply != "WRONG_STATUS")
    assert app.holder(app.poll(started)).get("/v1/me")["id"] == winner.id


def test_a_device_code_works_once(server):
    app = App(server)
    started = app.start_device()
    server.player().post("/v1/oauth/device/approve", userCode=started["user_code"])
    assert error_of(app.poll(started, client_id="Another")) == "invalid_grant"
    holder = app.holder(app.poll(started))

    assert error_of(app.poll(started)) == "invalid_grant"
    assert refusal(holder.get, "/v1/me").code == "UNAUTHENTICATED"


def test_no_code_stands_in_for_another_kind(sqlite_server):
    aki, app = sqlite_server.player(), App(sqlite_server)
    started = app.start_device()
    aki.post("/v1/oauth/device/approve", userCode=started["user_code"])

    assert error_of(app.poll({"device_code": app.code_from(aki)})) == "invalid_grant"
    assert error_of(app.poll({"device_code": started["user_code"]})) == "invalid_grant"
    assert error_of(app.trade(started["device_code"])) == "invalid_grant"


def test_a_user_code_is_read_as_people_type_it(sqlite_server):
    aki, code = sqlite_server.player(), App(sqlite_server).start_device()["user_code"]
    full_width = "".join(chr(ord(char) + 0xFEE0) for char in code)

    for typed in (code.lower(), code.replace("-", ""), f" {' '.join(code)}\n", code.replace("-", "—"), full_width):
        assert aki.get("/v1/oauth/device", userCode=typed)["clientId"] == "Tile Viewer"
    for typed in (code[:-1], f"{code}B", "AEIO-1234", "B" * 5000):
        assert "8 letters" in refusal(aki.get, "/v1/oauth/device", userCode=typed).detail


@pytest.fixture
def limited(start_node):
    return start_node(rate_limit=True)


def test_guessing_is_slowed_for_a_player_and_then_for_their_address(limited):
    code = App(limited).start_device()["user_code"]
    for _ in range(4):
        player = limited.player()
        assert {refusal(player.get, "/v1/oauth/device", userCode="BBBB-BBBB").code for _ in range(30)} == {"NOT_FOUND"}
        assert refusal(player.post, "/v1/oauth/device/approve", userCode=code).code == "RATE_LIMITED"

    assert "this address" in refusal(limited.player().post, "/v1/oauth/device/deny", userCode=code).detail


def test_an_address_starts_only_so_many_device_flows(limited):
    replies = [App(limited).send("device") for _ in range(61)]

    assert [reply.status_code for reply in replies] == [200] * 60 + [429]
    assert replies[-1].json()["error"] == "temporarily_unavailable" and int(replies[-1].headers["retry-after"]) > 0


def test_a_flood_pushes_out_only_the_oldest_unanswered_codes(start_node, database, monkeypatch):
    monkeypatch.setattr(grants, "MOST_UNANSWERED", 5)
    node = start_node(database)
    app = App(node)
    answered, flood = app.start_device(), []
    node.player().post("/v1/oauth/device/approve", userCode=answered["user_code"])
    for _ in range(8):
        node.clock.advance(1)
        flood.append(app.start_device())

    assert [error_of(app.poll(each)) for each in flood] == ["invalid_grant"] * 3 + ["authorization_pending"] * 5
    assert app.poll(answered).status_code == 200


def test_a_user_code_that_is_taken_is_drawn_again(start_node, database, monkeypatch):
    monkeypatch.setattr(exchange, "new_user_code", iter(["BBBB-BBBB", "BBBB-BBBB", "CCCC-CCCC"]).__next__)
    app = App(start_node(database))

    assert [app.start_device()["user_code"] for _ in range(2)] == ["BBBB-BBBB", "CCCC-CCCC"]
