"""What the endpoints take and refuse. No test here follows a redirect."""

import re

import pytest

from tests.api.oauth.apps import App, error_of
from tests.harness import refusal

ORIGINS = {
    "https://Tiles.Example:443": "https://tiles.example",
    "https://tiles.example:8443/é?a=b": "https://tiles.example:8443",
    "https://tiles.example/@other.example": "https://tiles.example",
    "https://tiles.example?@other.example": "https://tiles.example",
    "https://tіles.example/": "https://xn--tles-l9d.example",
    "https://faß。example/": "https://xn--fa-hia.example",
    "http://localhost:3000/done": "http://localhost:3000",
    "http://127.0.0.1:51004/": "http://127.0.0.1:51004",
    "http://[0:0:0:0:0:0:0:1]:80/": "http://[::1]",
    "com.example.tiles:/done": "com.example.tiles:",
    "Com.Example.Tiles://done": "com.example.tiles:",
}
UNUSABLE = [
    "javascript:void(0)",
    "JavaScript://tiles.example/%0A",
    "java\tscript:void(0)",
    "data:text/html,x",
    "file:///done",
    "blob:https://tiles.example/x",
    "intent://tiles.example/",
    "microsoft-edge:https://tiles.example/",
    "web+tiles:/done",
    "tiles.example:8080/done",
    "//tiles.example/",
    "https:tiles.example",
    "https:///tiles.example",
    "http://tiles.example/",
    "http://localhost.tiles.example/",
    "http://127.0.0.1.tiles.example/",
    "http://192.0.2.1/",
    "https://0x7f.1/",
    "https://2130706433/",
    "https://kifu.example@tiles.example/",
    "com.example.tiles://user@done",
    "https://tiles.example\\.kifu.example/",
    "https://tiles.example／.kifu.example/",
    "https://tiles%2eexample/",
    "https://tiles.example:0/",
    "https://tiles.example:65536/",
    "https://tiles.example/#",
    "https://tiles.example/\r\nA: b",
    "https://tiles.example/?code=",
    "https://tiles.example/" + "x" * 2000,
]


@pytest.fixture(scope="module")
def aki(sqlite_server):
    return sqlite_server.player()


@pytest.mark.parametrize(("sent", "origin"), ORIGINS.items())
def test_the_code_goes_to_the_origin_that_is_shown(sqlite_server, aki, sent, origin):
    app = App(sqlite_server, redirect_uri=sent)
    address = aki.post("/v1/oauth/request/approve", request=app.request)["redirectTo"]

    assert aki.get("/v1/oauth/request", request=app.request)["origin"] == origin
    assert address.startswith(f"{origin}/") and address.isascii()
    assert app.trade(app.code_from(aki)).status_code == 200


@pytest.mark.parametrize(
    ("changes", "error", "cause"),
    [
        *(({"redirect_uri": address}, "invalid_request", "redirect_uri") for address in [*UNUSABLE, None]),
        ({"response_type": "token"}, "unsupported_response_type", "must be code"),
        ({"response_mode": "fragment"}, "invalid_request", "response_mode"),
        ({"code_challenge": None}, "invalid_request", "lacks code_challenge"),
        ({"code_challenge": "x" * 43 + "="}, "invalid_request", "no padding"),
        ({"code_challenge_method": "plain"}, "invalid_request", "S256"),
        ({"code_challenge_method": None}, "invalid_request", "S256"),
        ({"client_id": " "}, "invalid_request", "lacks client_id"),
        ({"client_id": "kifu\u202e"}, "invalid_request", "control characters"),
        ({"client_id": "x" * 201}, "invalid_request", "at most 200"),
        ({"scope": 'play "全部"'}, "invalid_scope", "no scope"),
        ({"state": "x" * 9000}, "invalid_request", "at most 8192"),
        ({"state": b"\xff"}, "invalid_request", "UTF-8"),
    ],
    ids=lambda value: ascii(value)[:60],
)
def test_a_faulty_request_is_refused_and_leads_nowhere(sqlite_server, aki, changes, error, cause):
    request = App(sqlite_server, **changes).request
    reply = sqlite_server.http.get(f"/oauth/authorize?{request}")
    in_a_browser = sqlite_server.http.get(f"/oauth/authorize?{request}", headers={"Accept": "text/html"})

    assert error_of(reply) == error and "location" not in reply.headers
    assert re.fullmatch(r"[ !#-\[\]-~]+", reply.json()["error_description"])
    assert in_a_browser.is_error or in_a_browser.headers["location"].startswith(f"{sqlite_server.url}/#/authorize?")
    for answer in ("approve", "deny"):
        refused = refusal(aki.post, f"/v1/oauth/request/{answer}", request=request)
        assert refused.code == "INVALID_INPUT" and cause in refused.detail


def test_two_addresses_in_one_request_are_refused(sqlite_server, aki):
    request = f"{App(sqlite_server).request}&redirect_uri=https://other.example"

    assert "more than once" in refusal(aki.get, "/v1/oauth/request", request=request).detail


@pytest.mark.parametrize("endpoint", ["token", "device", "revoke"])
def test_each_form_endpoint_is_open_to_any_origin_and_names_a_bad_body(server, endpoint):
    path, origin = f"/oauth/{endpoint}", {"Origin": "https://tiles.example"}
    preflight = server.http.options(path, headers=origin | {"Access-Control-Request-Method": "POST"})
    as_json = server.http.post(path, json={"client_id": "x"}, headers=origin)

    assert preflight.headers["access-control-allow-origin"] == as_json.headers["access-control-allow-origin"] == "*"
    assert error_of(as_json) == "invalid_request" and "x-www-form-urlencoded" in as_json.text
    for body in (b"", b"\xff", b"client_id=%00", b"a=b&" * 3000):
        assert error_of(server.http.post(path, content=body)) == "invalid_request"


def test_a_client_id_may_come_as_a_user_name(sqlite_server, aki):
    started = sqlite_server.http.post("/oauth/device", auth=("Tile+Viewer", "")).json()

    assert aki.get("/v1/oauth/device", userCode=started["user_code"])["clientId"] == "Tile Viewer"
    assert error_of(sqlite_server.http.post("/oauth/device", headers={"Authorization": "Basic x"})) == "invalid_request"


def test_every_route_counts_against_the_request_rate(start_node):
    http = start_node(rate_limit=True, request_rate="5/hour").http
    gets = [http.get(path) for path in ("/.well-known/oauth-authorization-server", "/oauth/authorize")]
    posts = [http.post(f"/oauth/{endpoint}") for endpoint in ("token", "device", "revoke", "token")]

    assert [reply.status_code for reply in gets + posts] == [200, 400, 400, 400, 400, 429]
