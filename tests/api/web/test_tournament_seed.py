"""A tournament's commitment, entropy and seed, on its page and on the projector, in real Chromium."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.api.web.visitor import PHONE, PROJECTOR
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long

MARKUP = '<img src=x onerror="alert(1)"><b>4</b>'
BOX = "Entropy (optional)"


def start(host, label, entropy):
    host.click(label)
    host.page.get_by_text("Throw dice for the deals").click()
    expect(host.page.get_by_label(BOX)).to_have_value("")
    host.fill(BOX, entropy)
    host.click("Start")


def test_the_room_sees_the_commitment_each_throw_and_at_last_the_seed(visit, sqlite_server):
    event = Event(sqlite_server, start=False, manualRounds=True)
    host = visit(f"tournament/{event.id}", event.host, viewport=PHONE)
    projector = visit(f"tournament/{event.id}?projector", viewport=PROJECTOR)
    shown = projector.region("Deals")
    expect(shown.locator("code")).to_have_text([event.read()["commitment"]])

    host.click("About")
    host.region("Deals").locator("code").click()
    assert host.page.evaluate("String(getSelection())").strip() == event.read()["commitment"]

    host.click("Desk")
    start(host, "Start the tournament", MARKUP)
    expect(shown.get_by_role("listitem")).to_have_text([f"At the start: {MARKUP}"])
    start(host, "Start round 1", "")
    expect(projector.region("Pairings")).to_contain_text("Playing")
    event.finish_round()
    start(host, "Start round 2", "W" * 201)
    host.sees("at most 200 characters")
    host.forgive("422")
    host.fill(BOX, "W" * 200)
    host.click("Start")
    expect(shown.get_by_role("listitem")).to_have_text([f"Round 2: {'W' * 200}", f"At the start: {MARKUP}"])
    expect(shown.locator("code")).to_have_count(1)

    ended = event.finish_round()
    host.click("About")
    for visitor in (host, projector):
        expect(visitor.region("Deals").locator("code")).to_have_text([ended["commitment"], ended["seed"]])
        assert visitor.overflow() == 0
    expect(shown).to_be_in_viewport(ratio=1)
    expect(projector.region("Standings").get_by_role("listitem").last).to_be_in_viewport()


@pytest.mark.parametrize("private", [False, True])
def test_the_page_offers_the_archive_at_the_end(visit, sqlite_server, private):
    event = Event(sqlite_server, players=2, rounds=1, private=private)
    visitor = visit(f"tournament/{event.id}?tab=about", event.host if private else None, viewport=PHONE)
    offer = visitor.page.get_by_text("Download the archive")
    expect(visitor.region("Downloads")).to_be_visible()
    expect(offer).to_have_count(0)
    [(table, _)] = event.tables()
    event.finish_round()

    with visitor.page.expect_download() as started:
        offer.click()

    assert started.value.suggested_filename == f"kifu-tournament-{event.id}.zip"
    with zipfile.ZipFile(started.value.path()) as archive:
        assert any(table in name for name in archive.namelist())

    downloads = visit(f"tournament/{event.id}").region("Downloads")
    expect(downloads).to_contain_text("Standings (CSV)")
    expect(downloads.get_by_text("Download the archive")).to_have_count(0 if private else 1)
