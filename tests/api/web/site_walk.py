"""A walk through every page around the table. It finds things by their place, so it works in any language."""

from tests.api.oauth.apps import App
from tests.harness import TOKYO, YOKOHAMA

LONG_NAME = "Wilhelmina " * 5 + "Wilhelmin"


def furnish(server):
    """Gives a player something to see in every list, and returns that player."""
    aki, ben, cam = server.player("Aki"), server.player(LONG_NAME), server.player("Cam")
    clock = {"kind": "BANK", "seconds": 6000, "incrementSeconds": 5}
    ben.post("/v1/matches", game=YOKOHAMA, seats=2, invited=[aki.id], clock=clock)
    ben.post("/v1/matches", game=TOKYO, seats=3)
    for loser in (ben, aki, None):
        id = aki.post("/v1/matches", game=TOKYO, seats=2)["id"]
        ben.post(f"/v1/matches/{id}/join")
        if loser:
            loser.post(f"/v1/matches/{id}/resign")
    for player in (aki, ben):
        player.post(f"/v1/matches/{player.post(f'/v1/games/{TOKYO}/challenge')['id']}/resign")
    aki.post(f"/v1/players/{cam.id}/block")
    aki.post("/v1/me/tokens", name="A bot", scopes=["read", "play"], expiresInSeconds=3600)
    return aki


def _page(visitor, path, ready):
    visitor.go(path).page.locator(f"main {ready}").first.wait_for()
    return path or "lobby"


def _dialog(visitor, name, opener):
    visitor.page.locator(opener).first.click()
    visitor.page.locator("dialog[open]").wait_for()
    yield name
    visitor.page.keyboard.press("Escape")


def as_a_newcomer(visitor):
    """Like the other walks, it gives the name of each sight while that shows."""
    yield "first " + _page(visitor, "", ".game")
    yield from _dialog(visitor, "name", ".starts .primary")
    yield from _dialog(visitor, "settings", "#settings")
    for game in (TOKYO, YOKOHAMA):
        yield _page(visitor, f"learn/{game}", ".learn")
        _page(visitor, f"new/{game}", "form")
        visitor.page.locator("[name=clock]").select_option("BANK")
        yield f"new/{game}"
    yield "first " + _page(visitor, "account", ".way-in")
    yield _page(visitor, "recover", "[name=recoveryCode]")
    yield _page(visitor, "nowhere", "h1 + p + a")


def as_a_player(visitor, server):
    visitor.page.locator("#notices li").first.wait_for()
    yield _page(visitor, "", ".invitations")
    yield _page(visitor, "daily", ".daily-note")
    yield _page(visitor, "players?search=Wil", ".entries li")
    yield _page(visitor, "account", ".with-buttons")
    yield from _dialog(visitor, "password", ".account .primary")
    yield _page(visitor, "apps", ".with-buttons small")
    yield from _dialog(visitor, "token", ".with-buttons + button")
    yield _page(visitor, "device", ".user-code")
    _page(visitor, f"authorize?{App(server).request}", ".answers .primary:enabled")
    yield "authorize"


def as_the_admin(visitor, player):
    _page(visitor, f"admin?player={player.id}", ".links")
    yield "admin"
    yield _page(visitor, "admin/matches", ".entries")
    yield _page(visitor, "admin/set-aside", ".quiet code")
    yield _page(visitor, "admin/feed?stream=none", ".filters")


def whole_site(visit, server, player, **how):
    """Each sight's name, with the visitor who has it before them."""
    walks = (
        (None, as_a_newcomer),
        (player, lambda visitor: as_a_player(visitor, server)),
        (server.admin, lambda visitor: as_the_admin(visitor, player)),
    )
    for who, walk in walks:
        visitor = visit("", who, url=server.url, **how)
        for name in walk(visitor):
            yield name, visitor
