"""An app that speaks OAuth by hand, so that a test can get any part of it wrong."""

import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.harness import Client

DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"


def query_of(address):
    return dict(parse_qsl(urlsplit(address).query))


def error_of(reply):
    assert reply.status_code == 400 and reply.headers["cache-control"] == "no-store", reply.text
    return reply.json()["error"]


def without_none(parameters):
    return {name: value for name, value in parameters.items() if value is not None}


class App:
    """Keywords replace the parameters of its requests. None leaves one out. Nothing is sent to its redirect_uri."""

    def __init__(self, server, **parameters):
        self.server = server
        self.verifier = secrets.token_urlsafe(32)
        self.parameters = {
            "response_type": "code",
            "client_id": "Tile Viewer",
            "redirect_uri": "https://tiles.example/done",
            "scope": "play",
            "state": "s1",
            "code_challenge": urlsafe_b64encode(sha256(self.verifier.encode()).digest()).decode().rstrip("="),
            "code_challenge_method": "S256",
        } | parameters
        self.request = urlencode(without_none(self.parameters))

    def send(self, endpoint, through=None, **form):
        form = without_none({"client_id": self.parameters["client_id"]} | form)
        return (through or self.server).http.post(f"/oauth/{endpoint}", data=form)

    def code_from(self, player, key=None):
        return query_of(player.post("/v1/oauth/request/approve", key, request=self.request)["redirectTo"])["code"]

    def trade(self, code, **changes):
        form = {"code": code, "code_verifier": self.verifier, "redirect_uri": self.parameters["redirect_uri"]}
        return self.send("token", **{"grant_type": "authorization_code"} | form | changes)

    def holder(self, reply):
        """A client with the token in a reply."""
        assert reply.status_code == 200, reply.text
        return Client(self.server, reply.json()["access_token"])

    def sign_in(self, player):
        return self.holder(self.trade(self.code_from(player)))

    def start_device(self):
        return self.send("device", scope=self.parameters["scope"]).json()

    def poll(self, started, **changes):
        return self.send("token", **{"grant_type": DEVICE_GRANT, "device_code": started["device_code"]} | changes)
