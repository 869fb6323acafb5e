"""A tournament's player is called to each table, and told what comes after it."""

import re

import pytest
from playwright.sync_api import expect

from tests.api.web.cable import Cable
from tests.api.web.visitor import PHONE
from tests.harness import YOKOHAMA
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long

CALLED = re.compile("^● Your table is open · [^●]+$")


def alert(visitor):
    return visitor.region("Notices").get_by_role("alert")


def seat_of(event, player):
    return next(match for match, players in event.tables() if player in players)


def test_a_player_on_the_last_score_sheet_is_called_to_the_next_table(visit, sqlite_server):
    event = Event(sqlite_server, 4, game=YOKOHAMA)
    (first, (_, ben)), (other, _) = event.tables()
    visitor = visit(f"match/{first}", ben, viewport=PHONE)
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("Club night")
    expect(visitor.open("Menu")).to_contain_text("Round 1, table 1")
    visitor.click("Close")
    whole_reads = []
    visitor.page.route(f"**{event.path}", lambda route: whole_reads.append(route) or route.continue_())
    for text in ("Lunch is at one.", "Lunch is at <i>two</i>."):
        event.do("announcements", text=text)
    expect(visitor.region("Announcement")).to_contain_text("Lunch is at <i>two</i>.")

    event.rule(first, 1, 2)
    expect(visitor.region("What comes next")).to_contain_text("The next round starts as soon as")
    expect(visitor.region("Rematch")).to_have_count(0)
    expect(alert(visitor)).to_have_count(0)
    event.rule(other, 1, 2)
    expect(alert(visitor)).to_contain_text("Your table for round 2")
    expect(visitor.region("What comes next")).to_contain_text("Round 2 has begun")
    assert whole_reads == [] and visitor.overflow() == 0

    visitor.page.reload()
    expect(alert(visitor)).to_contain_text("Club night")
    expect(visitor.button("Dismiss", alert(visitor))).to_have_count(0)
    visitor.go("ratings")
    expect(visitor.page).to_have_title(re.compile("Your table is open · Ratings"))
    expect(visitor.page).to_have_title(CALLED)
    expect(alert(visitor)).to_be_in_viewport(ratio=1)
    alert(visitor).get_by_role("link").click()
    second = seat_of(event, ben)
    expect(visitor.page).to_have_url(re.compile(f"match/{second}$"))
    expect(alert(visitor)).to_have_count(0)
    expect(visitor.page).not_to_have_title(CALLED)

    visitor.go("ratings")
    visitor.click("Dismiss", alert(visitor))
    expect(alert(visitor)).to_have_count(0)
    visitor.go(f"match/{second}")
    event.rule(second, 1, 2)
    expect(visitor.region("What comes next")).to_contain_text("This is the last round.")
    event.finish_round()
    expect(visitor.region("What comes next")).to_contain_text("The tournament is over.")


def test_the_alert_needs_neither_a_notice_nor_a_turn_and_ends_with_the_seat(visit, sqlite_server):
    event, cable = Event(sqlite_server, 3, game=YOKOHAMA, tableSize=3, start=False), Cable(sqlite_server)
    sleeper = next(iter(event.players.values()))
    asleep = visit("ratings", sleeper, url=cable.url)
    expect(asleep.page).to_have_title(re.compile("^Ratings"))
    with cable.cut():
        event.do("start")
        id, players = event.tables()[0]
    expect(asleep.page).to_have_title(CALLED)

    # This browser has seen no notice, and a paused table waits for nobody's move.
    event.host.post(f"/v1/matches/{id}/pause", reason="A short break")
    waiting = next(each for each in players if each is not sleeper)
    newcomer = visit("", waiting)
    expect(alert(newcomer)).to_contain_text("Round 1, table 1")
    event.host.post(f"/v1/matches/{id}/resume", reason="Play goes on")
    waiting.post(f"{event.path}/withdraw")
    newcomer.go(f"match/{id}")
    expect(newcomer.region("What comes next")).to_contain_text("You play no more rounds")
    with newcomer.page.expect_response(f"**/v1/matches/{id}"):
        newcomer.go("ratings")
    assert waiting.match(id)["status"] == "ACTIVE"
    expect(newcomer.page).to_have_title(re.compile("^Ratings"))
    expect(alert(newcomer)).to_have_count(0)

    event.rule(id, 1, 2, 3)
    expect(asleep.page.locator(f'.table-alert a[href$="{id}"]')).to_have_count(0)
    asleep.page.goto("about:blank")
    asleep.forgive_the_cut()
    cable.close()
