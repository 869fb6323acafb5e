"""kifu.server inside a host's own app, under Starlette's TestClient."""

import gc
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

import api.app
from api.games import load_games
from kifu.server import CannotStart, create_app
from services.bootstrap import open_services
from services.settings import Settings
from tests.backends import eventually
from tests.harness import TOKYO
from tests.services.authoring.sticks import Sticks


@pytest.fixture
def database(tmp_path):
    return tmp_path / "kifu.db"


def sign_up(client, prefix):
    token = client.post(f"{prefix}/v1/players", json={"name": "Aki"}).json()["token"]
    client.headers["Authorization"] = f"Bearer {token}"


def process_settings():
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    return handlers, gc.get_threshold(), gc.get_freeze_count() > 10_000, sys.getswitchinterval()


def test_a_nodes_app_starts_under_the_test_client_and_leaves_the_process_alone(database):
    before = process_settings()
    with (
        open_services(Settings(database=str(database)), load_games()) as services,
        TestClient(api.app.create_app(services)) as client,
    ):
        assert client.get("/readyz").status_code == 200
        assert process_settings() == before


def test_it_starts_on_its_first_requests_and_its_bots_move(database):
    host = Starlette(routes=[Mount("/games", create_app(database=database, games=[Sticks()]))])
    with TestClient(host) as client:
        assert not database.exists()
        with ThreadPoolExecutor(4) as threads:
            assert [reply.status_code for reply in threads.map(client.get, ["/games/readyz"] * 4)] == [200] * 4
        sign_up(client, "/games")
        id = client.post("/games/v1/matches", json={"game": "sticks", "seats": 2, "bots": ["STRONG"]}).json()["id"]
        moved = client.post(f"/games/v1/matches/{id}/moves", json={"move": "take 1"}).json()

        eventually(lambda: client.get(f"/games/v1/matches/{id}").json()["version"] > moved["version"])

    with TestClient(create_app(database=database, games=[Sticks])) as client:
        assert client.get(f"/v1/matches/{id}").json()["game"] == "sticks"
        assert "servers" not in client.get("/openapi.json").json()


@pytest.mark.parametrize(("mount", "prefix"), [("/games", "/games"), ("/clubs/{club}/play", "/clubs/k%C5%8Dbe/play")])
def test_every_link_keeps_the_prefix(database, mount, prefix):
    kifu = create_app(database=database)
    host = Starlette(routes=[Mount(mount, kifu)], lifespan=kifu.lifespan)
    with TestClient(host) as client:
        assert database.exists()
        assert "<title>kifu</title>" in client.get(prefix).text
        assert client.get(f"{prefix}/openapi.json").json()["servers"] == [{"url": prefix}]
        sign_up(client, prefix)
        plan = {"name": "Open", "game": TOKYO, "format": "SWISS", "rounds": 1, "tableSize": 2}
        id = client.post(f"{prefix}/v1/tournaments", json=plan).json()["id"]
        (invite,) = client.post(f"{prefix}/v1/tournaments/{id}/invites", json={"names": ["Ben"]}).json()["invites"]
        assert invite["link"] == f"{prefix}/#/invite/{invite['code']}"

        request = {"query": f'{{ invites(tournamentId: "{id}") {{ invites {{ link }} }} }}'}
        expected = {"data": {"invites": {"invites": [{"link": invite["link"]}]}}}
        assert client.post(f"{prefix}/graphql", json=request).json() == expected
        with client.websocket_connect(f"{prefix}/graphql", ["graphql-transport-ws"]) as socket:
            socket.send_json({"type": "connection_init"})
            assert socket.receive_json() == {"type": "connection_ack"}
            socket.send_json({"id": "1", "type": "subscribe", "payload": request})
            assert socket.receive_json()["payload"] == expected
        assert client.post(f"{prefix}/v1/invites/redeem", json={"code": invite["link"]}).json()["name"] == "Ben"


def test_one_sqlite_file_has_one_server_at_a_time(database, caplog):
    second = create_app(database=database)
    with TestClient(Starlette(routes=[Mount("/", second)])) as waiting:
        with TestClient(create_app(database=database)):
            with pytest.raises(CannotStart, match="Another kifu is serving"), TestClient(create_app(database=database)):
                pass
            assert waiting.get("/v1/games").json()["code"] == "UNAVAILABLE"
            assert "Another kifu is serving" in caplog.text
            with pytest.raises(WebSocketDisconnect, check=lambda closed: closed.code == 1013):
                waiting.websocket_connect("/graphql").__enter__()

        assert waiting.get("/v1/games").status_code == 200


def test_it_outlives_an_event_loop(database):
    """Outside a `with` block, the test client runs each request in a new loop."""
    client = TestClient(create_app(database=database))
    sign_up(client, "")

    assert client.get("/v1/me").json()["name"] == "Aki"


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"admin_tokn": "x"}, "no setting `admin_tokn`"),
        ({"port": 80}, "only for `kifu serve`"),
        ({"registration": "off"}, "Expected `bool`.*registration"),
        ({"heartbeat": 0}, "heartbeat"),
        ({"games": Sticks()}, "takes a list"),
        ({"games": [dict]}, "not a Game"),
        ({"games": ["no_such_module:Game"]}, "Cannot load the game"),
        ({"games": [Sticks(), Sticks()]}, "Two games have the id sticks"),
    ],
)
def test_a_setting_that_cannot_work(settings, advice):
    with pytest.raises(CannotStart, match=advice):
        create_app(**settings)


def test_a_stopping_node_closes_a_socket_once_however_many_subscriptions_it_has(database):
    sent = []
    with open_services(Settings(database=str(database)), load_games()) as services:
        kifu = api.app.create_app(services)

        async def host(scope, receive, send):
            async def noting(message):
                sent.append(message["type"])
                await send(message)

            await kifu(scope, receive, noting if scope["type"] == "websocket" else send)

        with TestClient(host) as client:
            sign_up(client, "")
            id = client.post("/v1/matches", json={"game": TOKYO, "seats": 1}).json()["id"]
            with client.websocket_connect("/graphql", ["graphql-transport-ws"]) as socket:
                socket.send_json({"type": "connection_init"})
                assert socket.receive_json()["type"] == "connection_ack"
                for name in "abc":
                    query = f'subscription {{ match(id: "{id}") {{ version }} }}'
                    socket.send_json({"id": name, "type": "subscribe", "payload": {"query": query}})
                    assert socket.receive_json()["type"] == "next"
                client.portal.call(services.hub.close)
                assert socket.receive()["code"] == 1012
                assert client.get("/healthz").status_code == 200

    assert sent.count("websocket.close") == 1
