"""The consent pages."""

from tests.api.oauth.apps import App
from tests.services.players.roles.marks import NO_SCOPE

PLAYERS_THEMSELVES = "U++++F FFF"


def request(s):
    return {"request": App(s.server).request}


def user_code(s):
    return {"userCode": App(s.server).start_device()["user_code"]}


ROWS = {
    "appRequest": (PLAYERS_THEMSELVES, NO_SCOPE, request),
    "approveApp": (PLAYERS_THEMSELVES, NO_SCOPE, request),
    "denyApp": (PLAYERS_THEMSELVES, NO_SCOPE, request),
    "deviceRequest": (PLAYERS_THEMSELVES, NO_SCOPE, user_code),
    "approveDevice": (PLAYERS_THEMSELVES, NO_SCOPE, user_code),
    "denyDevice": (PLAYERS_THEMSELVES, NO_SCOPE, user_code),
}
