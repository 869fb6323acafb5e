"""The authorization code flow."""

from functools import partial

import pytest
from authlib.integrations.httpx_client import OAuth2Client

from services import limits
from services.oauth import app_tokens, consent, grants
from services.players.scopes import MEANINGS, Scope
from tests.api.oauth.apps import App, error_of, query_of
from tests.harness import TOKYO, Client, at_once, kifu, refusal
from tests.system.pair import two_nodes

YEAR = 365 * 24 * 3600


def tokens_of_apps(player):
    return [token for token in player.get("/v1/me/tokens")["tokens"] if token["byApp"]]


def is_revoked(client):
    return client.server.http.get("/v1/me", headers=client.headers).status_code == 401


def test_authlib_signs_in_plays_and_revokes(server):
    aki, verifier = server.player(), "v" * 50
    metadata = server.anonymous.get("/.well-known/oauth-authorization-server")
    options = {"scope": "play", "redirect_uri": "http://127.0.0.1:7777/done", "code_challenge_method": "S256"}
    with OAuth2Client("Authlib", trust_env=False, **options) as client:
        address, state = client.create_authorization_url(metadata["authorization_endpoint"], code_verifier=verifier)
        page, _, request = server.http.get(address).headers["location"].partition("?")
        answer = aki.post("/v1/oauth/request/approve", request=request)["redirectTo"]
        token = client.fetch_token(
            metadata["token_endpoint"], authorization_response=answer, state=state, code_verifier=verifier
        )

        assert page == f"{server.url}/#/authorize"
        assert query_of(answer)["iss"] == metadata["issuer"] == server.url
        assert (token["token_type"], token["scope"], token["expires_in"]) == ("Bearer", "play", YEAR)
        match = client.post(f"{server.url}/v1/matches", json={"game": TOKYO, "seats": 2}).json()
        assert match["seats"][0]["player"]["id"] == aki.id
        assert client.get(f"{server.url}/v1/me/tokens").status_code == 403
        assert [token["name"] for token in tokens_of_apps(aki)] == ["http://127.0.0.1:7777 (Authlib)"]

        assert client.revoke_token(metadata["revocation_endpoint"], token["access_token"]).status_code == 200
        assert client.get(f"{server.url}/v1/me").status_code == 401


def test_the_description_has_the_origin_and_the_scopes_in_words(sqlite_server):
    app = App(sqlite_server, scope=" Chat,PLAY ", client_id=" <b>Tiles</b> ")

    assert sqlite_server.player().get("/v1/oauth/request", request=app.request) == {
        "kind": "WEBSITE",
        "origin": "https://tiles.example",
        "clientId": "<b>Tiles</b>",
        "scopes": [{"name": scope, "meaning": MEANINGS[scope]} for scope in (Scope.PLAY, Scope.CHAT)],
    }


def test_with_no_scope_an_app_can_read_for_a_year(start_node):
    node = start_node()
    aki = node.player()
    reader = App(node, scope=None).sign_in(aki)

    assert [(token["name"], token["scopes"]) for token in tokens_of_apps(aki)] == [("https://tiles.example", ["read"])]
    assert refusal(reader.post, "/v1/matches", game=TOKYO, seats=2).code == "FORBIDDEN"
    node.clock.advance(YEAR - 1)
    assert not is_revoked(reader)
    node.clock.advance(1)
    assert is_revoked(reader)


@pytest.mark.parametrize("answer", ["approveApp", "denyApp"])
def test_either_answer_keeps_the_state_and_the_query_and_names_the_issuer(sqlite_server, answer):
    state = " a&b=c#d+é% "
    app, aki = App(sqlite_server, state=state, redirect_uri="https://tiles.example/?tab=2"), sqlite_server.player()
    with aki.socket() as socket:
        socket.subscribe(
            f"mutation ($r: String!) {{ {answer}(request: $r) {{ oAuthRedirect {{ redirectTo }} }} }}", r=app.request
        )
        sent = query_of(socket.next()["oAuthRedirect"]["redirectTo"])

    assert (sent["tab"], sent["state"], sent["iss"]) == ("2", state, sqlite_server.url)
    assert ("code" in sent, sent.get("error")) == ((True, None) if answer == "approveApp" else (False, "access_denied"))


def test_a_second_use_revokes_what_the_code_gave_and_nothing_else(server):
    aki, app = server.player(), App(server)
    other, code = app.sign_in(aki), app.code_from(aki)
    first = app.holder(app.trade(code))

    assert [error_of(app.trade(code)) for _ in range(2)] == ["invalid_grant"] * 2
    assert is_revoked(first) and not is_revoked(other)


@pytest.fixture(params=["redis", pytest.param("no redis", marks=pytest.mark.long)])
def pair(request, postgres):
    if request.param == "redis":
        yield request.getfixturevalue("nodes")
    else:
        with two_nodes(postgres.new_database()) as started:
            yield started


def test_of_two_nodes_that_race_for_a_code_at_most_one_gives_a_token_and_it_is_revoked(pair):
    aki, app, winners = pair[0].player(), App(pair[0]), 0
    for _ in range(8):
        code = app.code_from(aki)
        replies = at_once([partial(app.trade, code, through=node) for node in pair * 2])
        won = [reply for reply in replies if reply.is_success]
        winners += len(won)

        assert len(won) <= 1 and {error_of(reply) for reply in replies if reply not in won} == {"invalid_grant"}
        assert all(is_revoked(app.holder(reply).on(node)) for reply in won for node in pair)
    assert winners and tokens_of_apps(aki) == []
    assert app.holder(app.trade(app.code_from(aki), through=pair[1])).get("/v1/me")["id"] == aki.id


@pytest.mark.parametrize(
    ("changes", "error", "cause"),
    [
        ({"code_verifier": "w" * 43}, "invalid_grant", "does not match"),
        ({"code_verifier": "é" * 43}, "invalid_grant", "43 to 128"),
        ({"code_verifier": None}, "invalid_request", "lacks code_verifier"),
        ({"client_id": "Another"}, "invalid_grant", "another client_id"),
        ({"client_id": None}, "invalid_request", "lacks client_id"),
        ({"redirect_uri": "https://tiles.example/other"}, "invalid_grant", "redirect_uri"),
        ({"grant_type": "refresh_token"}, "unsupported_grant_type", "refresh_token"),
        ({"grant_type": ["authorization_code"] * 2}, "invalid_request", "more than once"),
    ],
)
def test_a_wrong_request_neither_spends_a_code_nor_revokes_its_token(sqlite_server, changes, error, cause):
    app = App(sqlite_server)
    code = app.code_from(sqlite_server.player())
    refused = app.trade(code, **changes)
    holder = app.holder(app.trade(code, redirect_uri=None))

    assert error_of(refused) == error_of(app.trade(code, **changes)) == error
    assert cause in refused.json()["error_description"] and not is_revoked(holder)


def test_a_code_expires_and_a_late_second_use_still_revokes(start_node, database):
    node = start_node(database)
    aki, app = node.player(), App(node)
    used, unused = app.code_from(aki), app.code_from(aki)
    node.clock.advance(consent.CODE_SECONDS - 1)
    holder = app.holder(app.trade(used))
    node.clock.advance(1)
    assert "expired" in app.trade(unused).json()["error_description"]

    node.clock.advance(grants.KEPT_SECONDS)
    node.call(node.services.grants.sweep)
    assert error_of(app.trade(used)) == "invalid_grant" and is_revoked(holder)
    node.clock.advance(1)
    node.call(node.services.grants.sweep)
    assert node.call(node.services.log.rows, "SELECT * FROM oauth_grants") == []


@pytest.mark.parametrize("flow", ["code", "device"])
@pytest.mark.parametrize("end", ["revoked", "banned", "closed"])
def test_an_approval_dies_with_the_sign_in_that_gave_it(server, flow, end):
    aki, app = server.player(), App(server)
    made = aki.post("/v1/me/tokens")
    browser = Client(server, made["token"])
    if flow == "code":
        redeem = partial(app.trade, app.code_from(browser))
    else:
        started = app.start_device()
        browser.post("/v1/oauth/device/approve", userCode=started["user_code"])
        redeem = partial(app.poll, started)
    if end == "revoked":
        aki.post(f"/v1/me/tokens/{made['id']}/revoke")
    elif end == "banned":
        server.admin.post(f"/v1/players/{aki.id}/ban", reason="Rudeness")
    else:
        aki.post("/v1/me/close")

    refused = redeem()
    assert error_of(refused) == "invalid_grant" and "Rudeness" not in refused.text


def test_an_app_gets_no_longer_than_the_token_that_approved_it(start_node):
    node = start_node()
    app, brief = App(node), Client(node, node.player().post("/v1/me/tokens", expiresInSeconds=60)["token"])
    early, late = app.code_from(brief), app.code_from(brief)
    reply = app.trade(early)
    node.clock.advance(60)

    assert reply.json()["expires_in"] == 60 and is_revoked(app.holder(reply))
    assert error_of(app.trade(late)) == "invalid_grant"


def test_an_approval_repeated_with_its_key_gives_the_same_code(server):
    aki, app = server.player(), App(server)

    assert app.code_from(aki, "key") == app.code_from(aki, "key") != app.code_from(aki)
    assert app.trade(app.code_from(aki, "key")).status_code == 200
    assert "another request" in refusal(App(server, scope="chat").code_from, aki, "key").detail


@pytest.mark.long
def test_authorising_again_and_again_drops_the_apps_own_unused_tokens(start_node):
    node = start_node()
    aki = node.player()
    other_app, in_use = App(node).sign_in(aki), App(node, redirect_uri="http://127.0.0.1/").sign_in(aki)
    for port in range(2000, 2005 + limits.TOKENS_PER_PLAYER):
        node.clock.advance(60)
        in_use.get("/v1/me")
        newest = App(node, redirect_uri=f"http://127.0.0.1:{port}/").sign_in(aki)

    assert len(tokens_of_apps(aki)) == app_tokens.TOKENS_FOR_ONE_APP + 1
    assert not any(map(is_revoked, (other_app, in_use, newest)))


def test_many_apps_leave_room_for_the_players_own_tokens(start_node):
    node = start_node()
    aki = node.player()
    names = [f"https://app{number}.example" for number in range(app_tokens.TOKENS_FOR_ALL_APPS + 2)]
    for name in names:
        App(node, redirect_uri=name).sign_in(aki)

    assert [token["name"] for token in tokens_of_apps(aki)] == names[2:]


def test_at_the_limit_of_tokens_an_app_replaces_only_its_own(start_node):
    node = start_node()
    aki, app = node.player(), App(node)
    first = app.sign_in(aki)
    for _ in range(limits.TOKENS_PER_PLAYER - 2):
        aki.post("/v1/me/tokens")
    second, newcomer = app.sign_in(aki), App(node, redirect_uri="https://new.example")

    assert "must revoke one" in newcomer.trade(newcomer.code_from(aki)).json()["error_description"]
    assert is_revoked(first) and not is_revoked(second)


def test_revocation_ends_a_subscription_on_another_node_and_may_be_repeated(nodes):
    id, (aki, _) = nodes[0].match()
    app = App(nodes[0])
    holder = app.sign_in(aki)
    with holder.on(nodes[1]).socket() as socket:
        socket.subscribe("subscription ($id: ID!) { match(id: $id) { status } }", id=id)
        assert socket.next() == {"status": "ACTIVE"}
        statuses = [app.send("revoke", token=holder.token).status_code for _ in range(2)]

        assert statuses == [200, 200] and socket.message()["payload"][0]["extensions"]["code"] == "UNAUTHENTICATED"


def test_revocation_takes_only_an_apps_token(server):
    aki, app = server.player(), App(server)
    holder = app.sign_in(aki)
    unknown = ["x", "kifu_", "kifu_\x00_é", holder.token[:-1], server.admin.token]

    assert [app.send("revoke", token=token).status_code for token in unknown] == [200] * len(unknown)
    assert error_of(app.send("revoke", token=aki.token)) == "unsupported_token_type"
    assert not is_revoked(aki) and not is_revoked(holder)


def test_a_player_keeps_a_bounded_number_of_rows_which_are_exported_and_erased(start_node, monkeypatch):
    monkeypatch.setattr(grants, "MOST_FOR_A_PLAYER", 3)
    node = start_node()
    aki, personal_data = node.player(), node.services.personal_data
    for number in range(5):
        node.clock.advance(1)
        App(node, client_id=f"App {number}").code_from(aki)

    exported = node.call(personal_data.export, aki.id)["appRequests"]
    assert [each["clientId"] for each in exported] == ["App 2", "App 3", "App 4"]
    node.call(personal_data.erase, aki.id)
    assert node.call(node.services.log.rows, "SELECT * FROM oauth_grants") == []


def test_no_code_verifier_or_token_reaches_the_log_or_the_store(start_server, tmp_path):
    server = start_server(log_level="debug")
    aki, app = server.player(), App(server)
    server.http.get(f"/oauth/authorize?{app.request}")
    code, started = app.code_from(aki, "key"), app.start_device()
    aki.get("/v1/oauth/device", userCode=started["user_code"])
    aki.post("/v1/oauth/device/approve", "other key", userCode=started["user_code"])
    tokens = [app.holder(reply).token for reply in (app.trade(code), app.poll(started))]
    app.trade(code)
    app.send("revoke", token=tokens[1])
    server.kill()

    kept = server.log() + "".join(file.read_text("latin-1") for file in tmp_path.glob("kifu.db*"))
    secrets = [code, app.verifier, started["device_code"], started["user_code"], *tokens]
    assert "/oauth/token" in kept and "Tile Viewer" in kept
    assert [secret for secret in secrets if secret in kept] == []


@pytest.mark.long
def test_a_store_with_spent_codes_passes_the_check(start_node, database):
    node = start_node(database)
    app = App(node)
    code = app.code_from(node.player(), "key")
    assert [app.trade(code).status_code for _ in range(2)] == [200, 400]

    checked = kifu("check", "--database", database)
    assert checked.returncode == 0, checked.stdout + checked.stderr
