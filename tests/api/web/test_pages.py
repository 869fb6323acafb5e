"""The lobby, signing in, tournaments, the daily challenge and the ratings, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.api.web.visitor import PHONE
from tests.harness import LONDON, TOKYO, Client, play_on

pytestmark = pytest.mark.long

MARKUP = '<img src=x onerror="alert(1)"><b>Aki</b>'


def id_in(visitor, page):
    visitor.page.wait_for_url(f"**/#/{page}/*")
    return visitor.page.url.rpartition("/")[2]


def test_a_newcomer_is_playing_after_a_click_and_a_name(visit):
    visitor = visit(viewport=PHONE)
    visitor.click("Play a bot", visitor.region("Next Station Tokyo"))
    assert visitor.overflow() == 0
    visitor.give_name("Aki")
    visitor.click("Pass")
    expect(visitor.open("Log")).to_contain_text(re.compile("turn 2", re.IGNORECASE))
    visitor.open("Menu").locator('a[href="#/"]').click()
    expect(visitor.region("Your matches")).to_contain_text("Your turn")


def test_a_friend_joins_by_the_link_and_a_name_that_is_html_stays_text(visit):
    host = visit(f"new/{LONDON}")
    host.page.get_by_label("Seats").select_option("3")
    host.page.get_by_label("Private").check()
    host.page.get_by_label("Objectives").check()
    host.page.get_by_label("Time limit").select_option("BANK")
    host.fill("Minutes", "0")
    host.click("Create the match")
    host.give_name(MARKUP)
    expect(host.page.locator("main .problem")).to_have_text("Set “Minutes” to 1 or more.")
    host.forgive("422")
    host.fill("Minutes", "90")
    host.click("Create the match")
    host.click("Add a random bot")

    friend = visit(host.page.get_by_label("Invite link").input_value().partition("#/")[2])
    friend.click("Take a seat")
    friend.give_name("Random bot")
    expect(friend.status).to_have_text("Your turn")
    expect(friend.page.locator(".metro-objectives li:visible")).to_have_count(2)
    expect(friend.page.get_by_label("Seats")).to_contain_text(MARKUP)
    expect(friend.open("Log")).to_contain_text(MARKUP)
    expect(friend.page.get_by_label("Seats").get_by_role("listitem").last).to_contain_text(re.compile("^CRandom bot"))
    expect(friend.region("Log")).to_contain_text("Random bot (C)")
    clock = friend.page.get_by_role("timer").last
    expect(clock).to_have_text(re.compile(r"1:29:\d\d"))
    expect(clock).not_to_have_text(clock.inner_text())

    friend.choose("Resign")
    friend.click("Resign", friend.page.get_by_role("dialog"))
    expect(host.page.get_by_label("Seats")).to_contain_text("resigned")
    expect(host.go("").region("Your matches")).to_contain_text(f"{MARKUP[:19]}…")
    assert host.page.locator("main img").count() == friend.page.locator("main img").count() == 0


def test_a_closed_server_takes_a_pasted_token_and_a_game_with_no_drawing_plays(visit, start_server):
    server = start_server(registration="off", games="tests.services.authoring.sticks:Sticks")
    made = server.admin.post("/v1/players", name="Chidi")
    visitor = visit(url=server.url)
    visitor.click("Play a bot", visitor.region("Sticks"))
    visitor.give_name("Chidi")
    expect(visitor.page.get_by_role("dialog")).to_contain_text("closed")
    visitor.forgive("403")
    visitor.page.get_by_text("I have a token").click()
    visitor.fill("Token", f' "Bearer {made["token"]}" ')
    visitor.click("Sign in")
    id, player = id_in(visitor, "match"), Client(server, made["token"])
    while True:
        expect(visitor.status).to_have_text(re.compile("Your turn|Game over"))
        match = player.match(id)
        if match["result"]:
            break
        with visitor.page.expect_response("**/moves") as answered:
            visitor.click(match["you"]["legalMoves"][0]["label"], visitor.region("Your moves"))
        visitor.page.locator(f'.match:not([data-version="{match["version"]}"])[aria-busy="false"]').wait_for()
        assert answered.value.ok
    expect(visitor.region("Score sheet")).to_be_visible()


def test_a_revoked_token_signs_out_and_a_wrong_address_says_so(visit, sqlite_server):
    player = sqlite_server.player()
    visitor = visit("nowhere", player)
    visitor.sees("There is no page at this address.")
    player.post("/v1/me/tokens/rotate")
    visitor.go("").sees("You are signed out")
    expect(visitor.button("Play a bot").first).to_be_visible()
    visitor.forgive("401")


def test_the_daily_challenge_and_the_ratings(visit, start_server):
    server = start_server()
    id, (winner, loser) = server.match(TOKYO)
    loser.post(f"/v1/matches/{id}/resign")
    visitor = visit("ratings", winner, url=server.url)
    expect(visitor.region("Next Station Tokyo").locator("tbody tr")).to_contain_text(["Seat 0You", "Seat 1"])

    visitor.go("daily").sees("Everyone plays the same solo deal")
    visitor.click("Play today's deal", visitor.region("Next Station London"))
    score = play_on(id_in(visitor, "match"), [winner])["result"]["standings"][0]["score"]
    visitor.go("daily").sees(f"You scored {score}: 1st of 1.")
