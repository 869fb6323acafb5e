"""In a file of its own, because FastAPI needs a later Starlette than the lowest that kifu takes."""

from fastapi import FastAPI
from fastapi.testclient import TestClient

from kifu.server import create_app


def test_kifu_and_its_host_each_serve_their_own_routes(tmp_path):
    kifu = create_app(database=tmp_path / "kifu.db")
    host = FastAPI(title="The club", lifespan=kifu.lifespan)
    host.mount("/games", kifu)

    with TestClient(host) as client:
        assert (tmp_path / "kifu.db").exists()
        assert client.get("/openapi.json").json()["info"]["title"] == "The club"
        assert client.get("/games/openapi.json").json()["servers"] == [{"url": "/games"}]
        assert "<title>kifu</title>" in client.get("/games").text
        assert client.post("/games/v1/players", json={"name": "Aki"}).status_code == 201
        assert client.get("/games/v1/me").json()["code"] == "UNAUTHENTICATED"
