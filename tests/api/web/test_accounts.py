"""Keeping an account, and getting it back in a browser that has been cleared."""

import json

import pytest
from playwright.sync_api import expect

from tests.api.web.visitor import PHONE
from tests.harness import TOKYO, Client, play_on, refusal
from tests.services.players.logins import NEW_PASSWORD, PASSWORD, unique, with_login

pytestmark = pytest.mark.long


def cleared(visitor, path):
    visitor.page.evaluate("localStorage.clear()")
    visitor.page.goto("about:blank")
    return visitor.go(path)


def type_password(visitor, label, password):
    visitor.page.get_by_label(label, exact=True).fill(password)


def choose_login(visitor, handle):
    """Returns the recovery code."""
    visitor.fill("Handle", handle)
    type_password(visitor, "Password", PASSWORD)
    visitor.click("Save")
    code = visitor.page.get_by_role("textbox", name="Your recovery code").input_value()
    visitor.click("I have saved it")
    return code


def has_match(visitor, id):
    expect(visitor.page.locator(f'a[href="#/match/{id}"]').first).to_be_visible()


def test_a_guest_keeps_the_account_after_a_game_and_gets_it_back_both_ways(visit, sqlite_server):
    aki, handle = sqlite_server.player("Aki"), unique("aki")
    id = aki.post("/v1/matches", game=TOKYO, seats=1, private=True)["id"]
    play_on(id, [aki])
    visitor = visit(f"match/{id}", aki, viewport=PHONE)
    visitor.click("Keep my account")
    code = choose_login(visitor, handle)
    expect(visitor.region("Keep your account")).to_be_hidden()

    cleared(visitor, "account").fill("Handle", handle.upper())
    type_password(visitor, "Password", "wrong")
    visitor.click("Sign in")
    visitor.sees("The handle or the password is wrong.")
    visitor.forgive("401")
    type_password(visitor, "Password", PASSWORD)
    visitor.click("Sign in")
    has_match(visitor, id)

    cleared(visitor, "account").page.get_by_role("link", name="I forgot my password").click()
    visitor.fill("Recovery code", code)
    visitor.fill("Handle", handle)
    visitor.fill("New password", NEW_PASSWORD)
    visitor.click("Set the password")
    assert visitor.page.get_by_role("textbox", name="Your recovery code").input_value() not in ("", code)
    visitor.page.get_by_role("link", name="I have saved it").click()
    has_match(visitor, id)
    assert visitor.overflow() <= 0 and refusal(aki.get, "/v1/me").status == 401


def test_a_guest_is_asked_to_keep_the_account_before_signing_out(visit, sqlite_server):
    aki = sqlite_server.player()
    visitor = visit("account", aki)

    visitor.click("Sign out")
    visitor.click("Keep my account", visitor.page.get_by_role("dialog"))
    choose_login(visitor, unique("aki"))

    visitor.sees("New player")
    assert refusal(aki.get, "/v1/me").status == 401


def test_the_admins_link_brings_a_guest_back(visit, sqlite_server):
    aki = sqlite_server.player()
    link = sqlite_server.admin.post(f"/v1/players/{aki.id}/recovery-link")["link"]
    visitor = visit(link.removeprefix("/#/"))

    visitor.fill("Handle", unique("aki"))
    visitor.fill("New password", PASSWORD)
    visitor.click("Set the password")

    visitor.sees("Welcome back")
    assert Client(sqlite_server, visitor.token()).get("/v1/me")["id"] == aki.id


def test_a_player_renames_exports_and_closes(visit, sqlite_server):
    aki = with_login(sqlite_server)
    visitor = visit("account", aki, viewport=PHONE)

    visitor.click("Change name")
    visitor.fill("Your name", "<b>Ben</b>")
    visitor.click("Save")
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("<b>Ben</b>")
    with visitor.page.expect_download() as downloading:
        visitor.click("Download my data")
    assert json.loads(downloading.value.path().read_bytes())["account"]["handle"] == aki.handle
    visitor.click("Close my account")
    type_password(visitor, "Password", PASSWORD)
    visitor.click("Close my account", visitor.page.get_by_role("dialog"))

    visitor.sees("New player")
    assert sqlite_server.anonymous.get(f"/v1/players/{aki.id}")["name"] == "(erased)"


def test_the_account_page_lifts_a_block(visit, sqlite_server):
    aki = sqlite_server.player()
    aki.post(f"/v1/players/{sqlite_server.player('Pest').id}/block")
    visitor = visit("account", aki)

    visitor.click("Unblock")

    expect(visitor.region("Blocked players")).to_be_hidden()
    assert aki.get("/v1/me/blocks")["players"] == []


def test_a_token_is_made_listed_and_revoked(visit, sqlite_server):
    visitor = visit("apps", sqlite_server.player(), viewport=PHONE)

    visitor.click("Make a token")
    visitor.fill("What it is for", "My bot")
    visitor.click("Make it")
    bot = Client(sqlite_server, visitor.page.get_by_role("textbox", name="The new token").input_value())
    visitor.click("Done")
    visitor.sees("Can play as you.")
    assert refusal(bot.get, "/v1/me/tokens").code == "FORBIDDEN"
    visitor.click("Revoke")

    expect(visitor.page.get_by_text("My bot")).to_be_hidden()
    assert refusal(bot.get, "/v1/me").status == 401
