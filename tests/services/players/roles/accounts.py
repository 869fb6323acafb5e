"""Accounts and sign-in."""

import secrets

from tests.services.players.roles.marks import ANY_SCOPE, ANYONE, NO_SCOPE, OWN_READING, THE_ADMIN

PASSWORD = "a long password"
PLAYERS = "U++++F FFF"
ANYONE_WHO_WRITES = "++++++ F++"


def new_login(_):
    return {"handle": secrets.token_hex(8), "password": PASSWORD}


def someones_login(scene):
    return scene.server.player().post("/v1/me/account", **new_login(scene)) | {"password": PASSWORD}


def someones_link(scene):
    return {"code": scene.admin.post(f"/v1/players/{scene.server.player().id}/recovery-link")["code"]}


ROWS = {
    "myAccount": (OWN_READING, NO_SCOPE, lambda s: {}),
    "setLogin": (PLAYERS, NO_SCOPE, new_login),
    "signIn": (ANYONE_WHO_WRITES, ANY_SCOPE, lambda s: {"handle": someones_login(s)["handle"], "password": PASSWORD}),
    "recoverAccount": (ANYONE_WHO_WRITES, ANY_SCOPE, someones_login),
    "redeemRecoveryLink": (ANYONE_WHO_WRITES, ANY_SCOPE, lambda s: someones_link(s) | new_login(s)),
    "rename": (PLAYERS, NO_SCOPE, lambda s: {"name": "Chie"}),
    "exportAccount": ("U+++++ FFF", NO_SCOPE, lambda s: {}),
    "closeAccount": ("U++++I FFF", NO_SCOPE, lambda s: {}),
    "players": (ANYONE, ANY_SCOPE, lambda s: {"search": "aki", "first": 1}),
    "serverKeys": (ANYONE, ANY_SCOPE, lambda s: {}),
    "playerAccount": (THE_ADMIN, NO_SCOPE, lambda s: {"playerId": s.rival.id}),
    "issueRecoveryLink": (THE_ADMIN, NO_SCOPE, lambda s: {"playerId": s.rival.id}),
    "closePlayer": (THE_ADMIN, NO_SCOPE, lambda s: {"playerId": s.rival.id}),
}
