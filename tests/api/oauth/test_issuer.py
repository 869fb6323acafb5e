"""kifu's own address: under a path, and behind a proxy."""

from types import SimpleNamespace

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount, Route
from starlette.testclient import TestClient

from kifu.server import CannotStart, create_app
from services.oauth.public_url import read_public_url
from tests.api.oauth.apps import App, error_of, query_of
from tests.harness import Client
from tests.system.test_deploy import caddy

METADATA = "/.well-known/oauth-authorization-server"


def assert_every_address_starts_with(issuer, http):
    site = SimpleNamespace(http=http)
    aki, app = Client(site, Client(site).post("/v1/players", name="Aki")["token"]), App(site)
    metadata = http.get(METADATA).json()
    page = http.get(f"/oauth/authorize?{app.request}", follow_redirects=False).headers["location"]
    answer = query_of(aki.post("/v1/oauth/request/approve", request=app.request)["redirectTo"])

    assert metadata["issuer"] == answer["iss"] == issuer
    assert {value for name, value in metadata.items() if name.endswith("_endpoint")} == {
        f"{issuer}/oauth/{name}" for name in ("authorize", "token", "device", "revoke")
    }
    assert page == f"{issuer}/#/authorize?{app.request}"
    assert app.start_device()["verification_uri"] == f"{issuer}/#/device"
    assert app.trade(answer["code"]).status_code == 200


def test_under_a_path(tmp_path):
    kifu = create_app(database=tmp_path / "kifu.db")
    host = Starlette(routes=[Mount("/games", kifu)], lifespan=kifu.lifespan)
    with TestClient(host, "https://club.example:8443/games") as http:
        assert_every_address_starts_with("https://club.example:8443/games", http)


def test_the_public_url_outranks_the_request_and_a_host_can_serve_the_metadata_at_its_root(tmp_path):
    kifu = create_app(database=tmp_path / "kifu.db", public_url="https://club.example/games/")
    host = Starlette(routes=[Mount("/games", kifu), Route(METADATA + "/{rest}", kifu)], lifespan=kifu.lifespan)
    with TestClient(host, "http://node/games") as http:
        assert_every_address_starts_with("https://club.example/games", http)
        assert http.get(f"http://node{METADATA}/games").json() == http.get(METADATA).json()
        assert http.get(f"http://node{METADATA}/other").status_code == 404


@pytest.mark.long
def test_only_a_trusted_proxy_sets_the_scheme(strict, sqlite_server, visitor):
    headers = {"Host": "kifu.example", "X-Forwarded-Proto": "https"}

    assert visitor(strict[0]).send("GET", METADATA, headers).json()["issuer"] == "https://kifu.example"
    assert sqlite_server.http.get(METADATA, headers=headers).json()["issuer"] == "http://kifu.example"
    assert error_of(sqlite_server.http.get(METADATA, headers={"Host": "kifu.example/@"})) == "invalid_request"


@pytest.mark.parametrize(
    ("setting", "address"),
    [
        ("HTTPS://Kifu.Example:443/", "https://kifu.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://bücher.example/kōbe/", "https://xn--bcher-kva.example/k%C5%8Dbe"),
    ],
)
def test_a_public_url_is_written_as_a_browser_would(setting, address):
    assert read_public_url(setting) == address


@pytest.mark.parametrize(
    "setting",
    [
        "kifu.example",
        "ftp://a",
        "https://",
        "https://u:p@a",
        "https://a/?",
        "https://a/#/",
        "http://a:x",
        "http://a b",
        "http://a:99999",
    ],
)
def test_a_public_url_that_cannot_work_stops_the_start(start_node, setting):
    with pytest.raises(CannotStart, match="Write --public-url like"):
        start_node(public_url=setting)


@pytest.mark.long
def test_behind_the_deployments_proxy_in_front_of_two_nodes(own_nodes, tmp_path):
    with caddy(tmp_path, [node.port for node in own_nodes]) as proxy:
        assert_every_address_starts_with(f"http://127.0.0.1:{proxy.port}", proxy.http)

    assert "code_challenge" not in proxy.log.read_text()
