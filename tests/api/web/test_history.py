"""Profiles, the lobby's lists and the admin's page, in real Chromium."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.api.web.visitor import PHONE
from tests.harness import LONDON, TOKYO, refusal
from tests.services import damage
from tests.services.history.matches import finished, ids, rule, started

pytestmark = pytest.mark.long

MARKUP = "<img src=x onerror=alert(1)>"


def entries(visitor, region):
    return visitor.region(region).locator(".entries li")


def saved_records(visitor):
    with visitor.page.expect_download() as download:
        visitor.click("Download the records")
    return ids(map(json.loads, Path(download.value.path()).read_bytes().splitlines()))


def test_a_search_leads_to_a_profile_with_a_chart_wins_matches_and_records(visit, start_server):
    server = start_server()
    aki, ben = server.player(f"Aki {MARKUP}"), server.player("Ben")
    aki.post("/v1/me/account", handle="tunneller", password="seven green trams")
    played = [finished(aki, ben) for _ in range(22)] + [finished(ben, aki)]
    rule(server.admin, played[-1], (1, 61), (2, 47))
    finished(aki, ben, game=LONDON, private=True, rated=False)
    visitor = visit("players", url=server.url, viewport=PHONE)

    visitor.fill("Name, handle or id", " TUNNEL")
    visitor.click("Search")
    visitor.page.get_by_role("link", name=MARKUP).click()

    expect(visitor.page.get_by_role("heading", level=1)).to_have_text(f"Aki {MARKUP}")
    expect(visitor.region("Games and wins").locator("td")).to_have_text(["Next Station Tokyo", "23", "22"])
    (rating,) = aki.get(f"/v1/players/{aki.id}/ratings")["ratings"]
    chart = visitor.page.get_by_role("img", name=f"from 1500 to {rating['displayRating']} in 23 rated games")
    expect(chart.locator("circle")).to_have_count(23)
    matches = entries(visitor, "Public matches")
    expect(matches).to_have_count(20)
    for text in ("61", "47", "Lost"):
        expect(matches.first).to_contain_text(text)
    visitor.click("Show more")
    expect(matches).to_have_count(23)
    expect(visitor.button("Show more")).to_have_count(0)
    assert saved_records(visitor) == played
    assert visitor.overflow() == 0
    visitor.page.go_back()
    visitor.sees("@tunneller")


def test_a_download_goes_on_after_its_server_was_killed(visit, start_server):
    server = start_server(rate_limit="on", work_rate="100/hour")
    aki, ben = server.player(), server.player()
    played = [finished(aki, ben), finished(aki, ben)]
    visitor = visit(f"player/{aki.id}", url=server.url)

    with visitor.page.expect_download() as download:
        visitor.click("Download the records")
        visitor.sees("1 so far")
        server.kill()
        server.start()

    assert ids(map(json.loads, Path(download.value.path()).read_bytes().splitlines())) == played
    visitor.forgive("net::ERR_")


def test_a_name_in_the_ratings_leads_to_a_profile_where_one_can_block(visit, start_server):
    server = start_server()
    aki, ben = server.player("Aki"), server.player("Ben")
    finished(aki, ben)
    visitor = visit("ratings", aki, url=server.url)

    visitor.page.get_by_role("link", name="Ben").click()
    visitor.click("Block")

    visitor.sees("You have blocked this player")
    assert ids(aki.get("/v1/me/blocks")["players"]) == [ben.id]
    visitor.page.reload()
    visitor.click("Unblock")
    visitor.page.get_by_text("Invite to a game").click()
    assert aki.get("/v1/me/blocks")["players"] == []
    visitor.page.get_by_role("link", name="Next Station London", exact=True).click()
    visitor.click("Create the match")
    visitor.page.wait_for_url("**/match/*")
    (edge,) = aki.get("/v1/me/matches", status="OPEN")["edges"]
    assert edge["node"]["seats"][1]["keptFor"]["id"] == ben.id


def test_the_lobby_keeps_a_live_game_pages_to_the_end_and_offers_no_kept_seat(visit, start_server):
    server = start_server()
    aki, ben, cho = map(server.player, ("Aki", "Ben", "Cho"))
    aki.play(started(aki, ben, game=LONDON), "pass")
    for _ in range(21):
        finished(aki, ben)
        cho.post("/v1/matches", game=TOKYO, seats=2)
    ben.post("/v1/matches", game=TOKYO, seats=2, invited=[cho.id])
    visitor = visit("", aki, url=server.url, viewport=PHONE)
    mine, tables = entries(visitor, "Your matches"), entries(visitor, "Open tables")

    expect(mine.first).to_contain_text("Waiting for \u2068Ben")
    expect(mine.last).to_contain_text("Won")
    for count in (21, 22):
        visitor.click("Show more", visitor.region("Your matches"))
        expect(mine).to_have_count(count)
    expect(tables).to_have_count(21)
    expect(visitor.region("Open tables")).not_to_contain_text("Ben")

    finished(ben, aki)
    expect(mine.nth(1)).to_contain_text("Lost")
    expect(mine).to_have_count(23)
    assert visitor.overflow() == 0


def test_the_admin_finds_bans_and_recovers_a_player(visit, start_server):
    server = start_server()
    aki = server.player("Aki")
    visit("admin", aki, url=server.url).sees("This page is for the server's admin")
    admin = visit("admin", server.admin, url=server.url, viewport=PHONE)
    admin.fill("Name, handle or id", "aki")
    admin.click("Search")
    admin.region("Players").get_by_role("link", name="Aki").click()

    admin.click("Ban")
    admin.fill("Reason", MARKUP)
    admin.click("Ban", admin.page.get_by_role("dialog"))
    admin.sees(MARKUP)
    assert MARKUP in refusal(aki.get, "/v1/me").detail
    admin.click("Unban")
    admin.click("Issue a recovery link")
    admin.click("Issue the link")

    link = admin.page.get_by_label("The recovery link").input_value()
    assert link.startswith(f"{server.url}/#/recover") and admin.overflow() == 0
    recovered = server.anonymous.post(
        "/v1/sessions/recovery-link", code=link, handle="aki", password="seven green trams"
    )
    assert recovered["id"] == aki.id


def test_the_admin_sees_live_matches_streams_set_aside_and_the_feed(visit, start_server):
    server = start_server()
    aki, ben = server.player("Aki"), server.player("Ben")
    bad, _ = finished(aki, ben), started(aki, ben, private=True)
    aki.get("/v1/me/matches")
    server.stop()
    damage.cut(server.database, f"match:{bad}", 2)
    server.start()
    refusal(aki.match, bad)
    server.admin.post(f"/v1/players/{ben.id}/ban", reason="Spam")
    admin = visit("admin/matches", server.admin, url=server.url, viewport=PHONE)

    expect(entries(admin, "Live matches")).to_contain_text(["Private"])
    admin.page.get_by_role("link", name="Set aside").click()
    admin.page.get_by_role("link", name=f"match:{bad}").click()
    expect(entries(admin, "Feed").first).to_contain_text("MatchFinished This event cannot be read.")
    admin.fill("Stream or id", "")
    admin.fill("Type of event", "player banned")
    admin.click("Show the events")

    expect(entries(admin, "Feed")).to_have_count(1)
    admin.sees("Reason: Spam")
    assert admin.overflow() == 0
