"""From a printed slip to a seat in the event."""

import pytest
from playwright.sync_api import expect

from tests.api.web.readable import assert_readable
from tests.api.web.scanner import scanned
from tests.api.web.visitor import PHONE
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long

LONG_NAME = "Maximiliane Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh"[:64]


def test_a_scanned_slip_names_the_player_and_leads_back_to_the_event(visit, sqlite_server):
    event = Event(sqlite_server, players=0, start=False)
    event.do("invites", names=["Zoë <b>", LONG_NAME, *(f"Player {number:02}" for number in range(55))])
    host = visit(f"slips/{event.id}", event.host, viewport=PHONE, preferences={"theme": "dark"})
    expect(host.button("Print 57 slips")).to_be_visible()
    assert_readable(host)
    host.page.emulate_media(media="print")
    expect(host.page.locator("html")).to_have_css("color-scheme", "light")
    expect(host.page.locator("header.site")).to_be_hidden()
    last = host.page.locator(".slip").last
    expect(last).to_contain_text("Zoë <b>")
    expect(last).to_have_css("color", "rgb(0, 0, 0)")
    expect(last).to_have_css("background-color", "rgb(255, 255, 255)")
    site, _, page = scanned(last).partition("/#/")
    host.page.emulate_media(media="null")
    assert site == sqlite_server.url

    zoe = visit(page, viewport=PHONE)
    zoe.sees("Club night")
    expect(zoe.page.get_by_role("heading", level=2)).to_contain_text("Zoë <b>")
    zoe.click("Accept the invitation")
    zoe.page.wait_for_url(f"**/#/tournament/{event.id}")
    zoe.go("")
    zoe.go(page)
    zoe.page.wait_for_url(f"**/#/tournament/{event.id}")

    stranger = visit(page)
    stranger.sees("This link has been used")
    expect(stranger.button("Accept the invitation")).to_have_count(0)
    stranger.page.get_by_role("link", name="See the tournament").click()
    stranger.page.wait_for_url(f"**/#/tournament/{event.id}")


def test_a_guest_is_warned_before_an_invite_signs_them_out(visit, sqlite_server):
    event = Event(sqlite_server, players=0, start=False)
    (invite,) = event.do("invites", names=["Ida"])["invites"]
    host = visit(f"invite/{invite['code']}", event.host, viewport=PHONE)
    host.sees("who has no password")
    expect(host.button("Add a password first")).to_be_visible()
    assert_readable(host)
    assert event.host.token not in host.page.content()
