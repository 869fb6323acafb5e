"""Players who have a handle and a password."""

import secrets

from tests.harness import Client

PASSWORD = "correct horse"
NEW_PASSWORD = "battery staple"


def unique(stem):
    """Shared servers keep every handle and name of the whole run."""
    return f"{stem}{secrets.token_hex(5)}"


def with_login(server, handle=None, name="Aki"):
    player = server.player(name)
    made = player.post("/v1/me/account", handle=handle or unique("aki"), password=PASSWORD)
    player.handle, player.recovery_code = made["handle"], made["recoveryCode"]
    return player


def signed_in(server, handle, password=PASSWORD):
    made = server.anonymous.post("/v1/sessions", handle=handle, password=password)
    return Client(server, made["token"], made["id"])


def found(server, search, **paging):
    return [edge["node"] for edge in server.anonymous.get("/v1/players", search=search, **paging)["edges"]]
