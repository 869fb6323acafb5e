"""The consent pages, and the example app that comes to them from another origin."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from services.players.scopes import MEANINGS
from tests.api.oauth.apps import App, error_of
from tests.api.oauth.test_requests import ORIGINS
from tests.api.web.visitor import PHONE
from tests.docs.npm import built

pytestmark = pytest.mark.long


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as files:
        threading.Thread(target=files.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{files.server_port}"
        finally:
            files.shutdown()


@pytest.fixture(scope="module")
def example(request):
    """The origin of examples/web-app."""
    with serving(built(request.config.cache, "web-app", ["app.js", "sign-in.js", "index.html"])) as origin:
        yield origin


def start_signing_in(visitor, example):
    visitor.page.goto(example)
    visitor.fill("Server", visitor.url)
    visitor.click("Sign in with kifu")


def authorize(visitor, app):
    visitor.page.goto(f"{visitor.url}/oauth/authorize?{app.request}")
    return visitor


def test_a_newcomer_signs_in_to_the_example_app_plays_a_game_and_revokes_it(visit, host, example):
    aki = visit(url=host.url, viewport=PHONE)
    start_signing_in(aki, example)
    aki.give_name("Aki")
    expect(aki.page.locator(".recipient strong")).to_have_text(example)
    aki.sees("“kifu example app”. That name is unverified")
    aki.sees(MEANINGS["play"])
    aki.sees("Signed in as Aki")
    aki.click("Allow")

    aki.page.get_by_label("Game").select_option("sticks")
    assert aki.page.url == f"{example}/"
    aki.click("Play against a bot")
    move = aki.page.locator("#moves button:enabled").first
    end = aki.page.get_by_text("FINISHED. Scores:")
    moves = 0
    while move.or_(end).wait_for() or not end.is_visible():
        move.click()
        moves += 1
    assert moves >= 3

    aki.click("Play against a bot")
    aki.sees("Your move.")
    with aki.page.context.new_page() as account:
        account.goto(f"{host.url}/#/apps")
        row = account.get_by_role("listitem").filter(has_text=f"{example} (kifu example app)")
        aki.click("Revoke", within=row)
        # The app sends nothing meanwhile, so only the end of its subscription can tell it.
        aki.sees("This app's access has ended.")


def test_the_example_app_hears_a_denial_and_signs_out_by_revocation(visit, host, example):
    player = host.player()
    aki = visit(player=player, url=host.url)
    start_signing_in(aki, example)
    aki.click("Deny")
    aki.sees("The player said no.")

    start_signing_in(aki, example)
    aki.click("Allow")
    aki.button("Sign out").wait_for()
    assert len(player.get("/v1/me/tokens")["tokens"]) == 2
    aki.click("Sign out")
    aki.sees("Signed out.")
    assert len(player.get("/v1/me/tokens")["tokens"]) == 1


def test_a_returning_player_signs_in_by_password_without_losing_the_request(visit, host, example):
    player = host.player("Chie")
    handle, password = f"c{player.id[:10]}", "a long walk to Tokyo"
    player.post("/v1/me/account", handle=handle, password=password)
    chie = visit(url=host.url)
    start_signing_in(chie, example)
    expect(chie.page.get_by_role("link", name="I forgot my password")).to_have_attribute("target", "_blank")
    chie.fill("Handle", handle)
    chie.fill("Password", password)
    chie.page.keyboard.press("Enter")
    chie.click("Allow")

    expect(chie.page.locator("#player")).to_have_text("Chie")


def test_a_look_alike_host_shows_whole_in_punycode_and_an_apps_name_stays_text(visit, sqlite_server):
    host = f"kifu.example.{'x' * 60}.tіles.example"
    name = "<img src=x>" + "W" * 180
    app = App(sqlite_server, redirect_uri=f"https://{host}/", client_id=name, scope=" ".join(MEANINGS))
    aki = authorize(visit(player=sqlite_server.player(), viewport=PHONE), app)

    expect(aki.page.locator(".recipient strong")).to_have_text(f"https://{host.encode('idna').decode()}")
    expect(aki.page.locator(".scopes li")).to_have_text(list(MEANINGS.values()))
    aki.sees(name)
    assert aki.overflow() == 0


def test_the_browser_reads_each_address_as_the_page_shows_it(visit, sqlite_server):
    aki, page = sqlite_server.player(), visit().page
    for sent, origin in ORIGINS.items():
        address = aki.post("/v1/oauth/request/deny", request=App(sqlite_server, redirect_uri=sent).request)[
            "redirectTo"
        ]
        read = page.evaluate("address => [new URL(address).origin, new URL(address).protocol]", address)
        assert origin in read


def test_a_faulty_request_is_explained_and_the_visitor_stays(visit, sqlite_server):
    aki = authorize(visit(player=sqlite_server.player()), App(sqlite_server, scope="everything"))

    aki.sees("There is no scope 'everything'")
    assert aki.page.url.startswith(sqlite_server.url) and aki.button("Allow").count() == 0
    aki.forgive("422")


def test_another_site_cannot_frame_the_page(visit, sqlite_server, tmp_path):
    address = f"{sqlite_server.url}/oauth/authorize?{App(sqlite_server).request}"
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,"><iframe src="{address}"></iframe>')
    aki = visit(player=sqlite_server.player())
    with serving(tmp_path) as origin:
        aki.page.goto(origin)

    assert aki.page.frames[1].url.startswith("chrome-error:")
    assert sqlite_server.http.get("/").headers["x-frame-options"] == "DENY"
    aki.forgive("frame-ancestors")


def test_allow_waits_a_moment_each_time_that_the_window_comes_forward(visit, sqlite_server):
    aki = authorize(visit(player=sqlite_server.player()), App(sqlite_server))
    expect(aki.button("Allow")).to_be_enabled()

    assert aki.button("Allow").evaluate("allow => dispatchEvent(new Event('focus')) && allow.disabled")
    expect(aki.button("Allow")).to_be_enabled()


def test_a_newcomer_mistypes_a_devices_code_and_then_allows_it(visit, sqlite_server):
    app = App(sqlite_server)
    started = app.start_device()
    aki = visit("device", viewport=PHONE)
    aki.give_name("Aki")
    aki.fill("Code", "bbbb bbbb")
    aki.click("Next")
    aki.sees("That code is wrong or has expired.")
    aki.forgive("404")
    aki.fill("Code", started["user_code"].lower().replace("-", " "))
    aki.click("Next")
    aki.sees(started["user_code"])
    aki.click("Allow")

    aki.sees("The device is allowed")
    assert app.holder(app.poll(started)).get("/v1/me")["name"] == "Aki"


def test_a_devices_link_fills_in_the_code_and_still_asks(visit, sqlite_server):
    app = App(sqlite_server)
    started = app.start_device()
    aki = visit(player=sqlite_server.player())
    aki.page.goto(started["verification_uri_complete"])
    aki.click("Deny")
    aki.sees("The device is denied")
    aki.page.reload()

    aki.sees("That code has been answered already.")
    aki.forgive("409")
    assert error_of(app.poll(started)) == "access_denied"


def test_the_scopes_are_listed_in_the_language_that_the_app_asks_for(visit, sqlite_server):
    app, player = App(sqlite_server), sqlite_server.player()
    (french,) = player.get("/v1/oauth/request", request=app.request, lang="fr")["scopes"]
    assert french["meaning"] not in MEANINGS.values()

    visitor = visit("", player)
    visitor.page.goto(f"{visitor.url}/oauth/authorize?{app.request}&lang=fr-CA")

    expect(visitor.page.locator('.scopes[lang="fr"]')).to_have_text(french["meaning"])
