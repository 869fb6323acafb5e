"""The pages around the table: how they look, the lobby, the daily challenge, and errors."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.api.web.looks import serious_findings, small_text
from tests.api.web.site_walk import furnish, whole_site
from tests.api.web.visitor import LAPTOP, PHONE
from tests.harness import TOKYO, YOKOHAMA, play_on

pytestmark = pytest.mark.long

CHALLENGE = f"/v1/games/{TOKYO}/challenge"


@pytest.fixture(scope="module")
def resident(sqlite_server):
    return furnish(sqlite_server)


@pytest.mark.parametrize(("viewport", "theme", "language"), [(LAPTOP, "light", "en"), (PHONE, "dark", "fr")])
def test_every_page_can_be_read(visit, sqlite_server, resident, viewport, theme, language):
    preferences = {"theme": theme, "language": language}
    faults = {}
    for name, visitor in whole_site(visit, sqlite_server, resident, viewport=viewport, preferences=preferences):
        found = serious_findings(visitor.page) + small_text(visitor.page)
        faults[name] = found + ["too wide"] * (visitor.overflow() > 0)
    assert {name: found for name, found in faults.items() if found} == {}


def test_the_lobby_says_what_a_game_is_and_leads_through_its_lesson_to_a_solo_game(visit, sqlite_server):
    aki = sqlite_server.player()
    visitor = visit("", aki, viewport=PHONE)
    tokyo, yokohama = visitor.region("Next Station Tokyo"), visitor.region("Yokohama")
    for card in (tokyo, yokohama):
        expect(card.locator(".blurb")).to_have_text(re.compile(r"\w+ \w+.*\."))
    expect(visitor.button("Solo", tokyo)).to_be_visible()
    expect(visitor.button("Solo", yokohama)).to_have_count(0)

    tokyo.get_by_role("link", name="How to play").click()
    visitor.sees("How to play Next Station Tokyo")
    expect(visitor.page.locator(".lesson-body svg").first).to_be_visible()
    visitor.click("Solo")
    visitor.page.wait_for_url("**/#/match/*")
    match = aki.match(visitor.page.url.rpartition("/")[2])
    assert (match["game"], match["status"], len(match["seats"])) == (TOKYO, "ACTIVE", 1)


def test_the_form_explains_the_variants_and_names_a_refused_field_by_its_label(visit, sqlite_server):
    aki = sqlite_server.player()
    visitor = visit(f"new/{YOKOHAMA}", aki)
    problem = visitor.page.locator("main .problem")
    visitor.page.get_by_role("radio", name=re.compile("Rulebook.*the dummies compete")).check()
    visitor.page.get_by_label("Time limit").select_option("BANK")
    for label, typed, good, sentence in [
        ("Minutes", "0", "10", "Set “Minutes” to 1 or more."),
        ("Minutes", "99999", "10", "Set “Minutes” to 43,200 or less."),
        ("Seconds added each turn", "-1", "5", "Set “Seconds added each turn” to 0 or more."),
        ("Round limit", "1001", "50", "Set “Round limit” to 1,000 or less."),
    ]:
        visitor.fill(label, typed)
        visitor.click("Create the match")
        expect(problem).to_have_text(sentence)
        expect(visitor.page.locator("[aria-invalid=true]:focus")).to_have_accessible_name(label)
        visitor.fill(label, good)
    visitor.forgive("422")

    visitor.click("Create the match")
    visitor.page.wait_for_url("**/#/match/*")
    assert aki.match(visitor.page.url.rpartition("/")[2])["options"] == {"variant": "RULEBOOK", "maxRounds": 50}


def test_a_fault_of_the_server_or_of_the_way_to_it_is_told_in_a_players_words(visit, sqlite_server):
    visitor = visit(f"new/{TOKYO}", sqlite_server.player())
    # The library would try again for 20 seconds.
    visitor.page.evaluate("async () => { (await import('./static/core/api.js')).kifu.retrySeconds = 0; }")
    fault = {"code": "INTERNAL", "key": "server-fault", "detail": "KeyError in request 7f3a."}
    for answer, sentence in [
        (lambda route: route.fulfill(status=500, json=fault), "Something went wrong on the server."),
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), "The server is not answering"),
        (lambda route: route.abort(), "Check your connection"),
    ]:
        visitor.page.route("**/v1/matches", answer)
        visitor.click("Create the match")
        expect(visitor.page.locator("main .problem")).to_contain_text(sentence)
    visitor.forgive("Failed to load resource")


def test_the_daily_shows_the_real_place_explains_midnight_and_goes_by_the_servers_day(node, visit):
    # The server is three days ahead of the browser, at noon.
    left = datetime.fromisoformat(node.anonymous.get(CHALLENGE)["endsAt"]) - datetime.now(UTC)
    node.clock.advance(int(left.total_seconds()) + 60 * 3600)
    day = node.anonymous.get(CHALLENGE)["day"]
    players, late = [node.player(name) for name in ("Aki", "Ben")], node.player("Cam")
    play_on(players[0].post(CHALLENGE)["id"], players[:1])
    players[1].post(f"/v1/matches/{players[1].post(CHALLENGE)['id']}/resign")
    late.post(CHALLENGE)
    second = max(players, key=lambda player: player.get(CHALLENGE)["rank"])
    own = second.get(CHALLENGE)

    visitor = visit("daily", second, url=node.url)
    visitor.sees(f"You scored {own['score']}: 2nd of 2.")
    picker = visitor.page.get_by_label("Another day")
    expect(picker).to_have_attribute("max", day)
    picker.fill("2999-01-01")
    assert visitor.page.url.endswith("#/daily")
    visitor.page.get_by_role("link", name="Open your attempt").click()
    expect(visitor.region("Daily challenge")).to_contain_text("2nd of 2")
    expect(visitor.page.locator("main")).not_to_contain_text(re.compile("Place 1|1st"))

    slow = visit("daily", late, url=node.url, viewport=PHONE)
    slow.sees("Go on with your attempt")
    node.clock.advance(13 * 3600)
    slow.page.reload()
    tokyo = slow.region("Next Station Tokyo")
    expect(tokyo).to_contain_text("was not finished by midnight UTC")
    expect(slow.button("Play today's deal", tokyo)).to_be_visible()
    slow.fill("Another day", day)
    expect(tokyo.locator("tbody tr")).to_have_count(2)
    expect(tokyo).to_contain_text("was not finished by midnight UTC")
    expect(slow.button("Play today's deal")).to_have_count(0)
