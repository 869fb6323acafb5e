"""A subscription that ends with RELOAD_REQUIRED makes the page drop what it holds."""

import json

import pytest

from tests.harness import TOKYO

pytestmark = pytest.mark.long


def test_the_page_goes_back_to_the_version_that_the_server_has(visit, sqlite_server):
    aki = sqlite_server.player()
    match = aki.post("/v1/matches", game=TOKYO, seats=1)
    path = f"/v1/matches/{match['id']}"
    subscriptions = []

    def relay(socket):
        server = socket.connect_to_server()

        def pass_on(text):
            if (message := json.loads(text))["type"] == "subscribe":
                subscriptions.append((socket, message["id"]))
            server.send(text)

        socket.on_message(pass_on)

    visitor = visit(player=aki)
    page = visitor.page
    page.route_web_socket("**/graphql", relay)
    # The first read shows updates that the store has since lost.
    page.route(f"**{path}", lambda route: route.fulfill(json=aki.get(path) | {"version": 99}), times=1)
    page.reload()
    visitor.go(f"match/{match['id']}").reaches(99)
    visitor.sees("Round 1")
    while not subscriptions:
        page.wait_for_timeout(20)

    socket, id = subscriptions[-1]
    error = {"message": "Read it again.", "extensions": {"code": "RELOAD_REQUIRED"}}
    socket.send(json.dumps({"id": id, "type": "error", "payload": [error]}))

    visitor.reaches(match["version"])
    visitor.reaches(aki.play(match["id"], "pass")["version"])
