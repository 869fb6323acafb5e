"""Signing out, shutting others out, and not losing an account on the way."""

import pytest
from playwright.sync_api import expect

from tests.api.oauth.apps import App
from tests.api.web.visitor import PHONE
from tests.backends import eventually
from tests.harness import Client, refusal
from tests.services.players.logins import NEW_PASSWORD, PASSWORD, with_login

pytestmark = pytest.mark.long


def change_password(visitor, password):
    visitor.click("Change handle or password")
    visitor.fill("Current password", PASSWORD)
    visitor.fill("New password", password)
    visitor.click("Save")
    visitor.click("I have saved it")


def test_a_new_password_shuts_out_a_copy_of_this_browsers_token(visit, sqlite_server):
    copy = with_login(sqlite_server)
    visitor = visit("account", copy)

    change_password(visitor, NEW_PASSWORD)

    eventually(lambda: visitor.token() != copy.token)
    own = Client(sqlite_server, visitor.token())
    eventually(lambda: len(own.get("/v1/me/tokens")["tokens"]) == 1)
    assert refusal(copy.get, "/v1/me").status == 401
    visitor.sees("You sign in as")


def test_a_token_that_can_only_read_can_sign_out(visit, sqlite_server):
    reader = Client(sqlite_server, with_login(sqlite_server).post("/v1/me/tokens", readOnly=True)["token"])
    visitor = visit("account", reader)

    visitor.click("Sign out")

    visitor.sees("New player")


def test_a_recovery_link_warns_a_guest_whose_sign_in_it_replaces(visit, sqlite_server):
    guest, lost = sqlite_server.player("Second try"), sqlite_server.player()
    link = sqlite_server.admin.post(f"/v1/players/{lost.id}/recovery-link")["link"]

    visitor = visit(link.removeprefix("/#/"), guest, viewport=PHONE)

    visitor.sees("Second try. If that is another account")
    expect(visitor.page.get_by_role("textbox", name="Your token")).to_have_value(guest.token)


def test_a_webhook_that_a_revoked_app_left_is_shown_and_deleted(visit, host):
    aki = host.player()
    url = f"{host.url}/healthz?{'long' * 30}"
    App(host, scope="webhooks").sign_in(aki).post("/v1/me/webhooks", url=url)
    visitor = visit("apps", aki, url=host.url, viewport=PHONE)

    visitor.click("Revoke")
    visitor.sees("No app is connected.")
    expect(visitor.region("Webhooks")).to_contain_text(url)
    assert visitor.overflow() <= 0
    visitor.click("Delete")

    expect(visitor.region("Webhooks")).to_be_hidden()
    assert aki.get("/v1/me/webhooks")["webhooks"] == []
