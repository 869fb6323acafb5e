"""The organiser's desk and a tournament's form, in real Chromium on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.api.web.desk import Desk
from tests.api.web.readable import assert_readable
from tests.api.web.visitor import PHONE
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long

MARKUP = '<img src=x onerror="alert(1)"><b>Aki</b>'
BANK = {"kind": "BANK", "seconds": 600}


def open_desk(visit, event, player=None, title="Organiser"):
    return Desk(visit(f"tournament/{event.id}?tab=desk", player or event.host, viewport=PHONE), title)


def name_of(event, player):
    return event.standing(player)["player"]["name"]


def test_the_form_creates_a_tournament_and_edits_it_without_losing_a_setting(visit, sqlite_server):
    host = sqlite_server.player("Host")
    visitor = visit("new-tournament", host, viewport=PHONE)
    desk, label = Desk(visitor), visitor.page.get_by_label
    no_clock = visitor.page.get_by_text("With no clock")
    label("Name", exact=True).fill(MARKUP)
    expect(no_clock).to_have_count(0)
    label("Time limit").select_option("")
    expect(no_clock).to_be_visible()
    label("Time limit").select_option("BANK")
    visitor.fill("Minutes", "12.5")
    visitor.page.locator("[name=game]").select_option("yokohama")
    label("Final table").select_option("3")
    label("Check-in").check()
    label("Take latecomers").uncheck()
    visitor.fill("Starts by itself at", "2099-05-04T10:30")
    visitor.page.get_by_text("Points and the game’s options").click()
    visitor.fill("Round limit", "0")
    visitor.click("Create the tournament")
    expect(visitor.page.locator(".problem")).to_contain_text("“Round limit”")
    visitor.forgive("422")
    visitor.fill("Round limit", "7")
    visitor.fill("At a table of 4", "4 2 1")
    visitor.click("Create the tournament")
    visitor.sees("Give 4 numbers")
    visitor.fill("At a table of 4", "4, 2, 0,5, 0")
    assert_readable(visitor)
    visitor.click("Create the tournament")
    visitor.sees("First, add the players.")
    path = f"/v1/tournaments/{visitor.page.url.rpartition('/')[2]}"
    made = host.get(path)
    assert (made["name"], made["finalTable"], made["checkIn"], made["lateJoins"]) == (MARKUP, 3, True, False)
    assert (made["clock"]["seconds"], made["points"][2], made["options"]["maxRounds"]) == (750, [4, 2, 0.5, 0], 7)

    def edit():
        desk.click("Setup")
        visitor.page.get_by_role("link", name="Edit the settings").click()
        expect(label("Name", exact=True)).to_have_value(MARKUP)

    def save():
        visitor.click("Save the settings")
        expect(desk.panel).to_be_visible()
        return host.get(path)

    edit()
    assert save() == made
    edit()
    label("Format").select_option("KNOCKOUT")
    label("Who goes on").select_option("1")
    changed = save()
    assert (changed["format"], changed["advance"], changed["finalTable"]) == ("KNOCKOUT", 1, None)
    assert (changed["clock"], changed["startsAt"]) == (made["clock"], made["startsAt"])


def test_an_organiser_gets_from_a_list_to_the_first_round(visit, sqlite_server):
    event = Event(sqlite_server, players=0, start=False, checkIn=True, manualRounds=True, inviteOnly=True)
    guest = sqlite_server.player("Quillon")
    desk = open_desk(visit, event)
    desk.click("Add players")
    desk.visitor.fill("Paste names or rows", "Aki\nBen\nCho\nZoë")
    desk.visitor.click("Preview")
    desk.answer("Enter 4 players")
    expect(desk.dialog).to_contain_text("Not yet used: 4 of 4")
    assert_readable(desk.visitor)
    desk.answer("Close")
    desk.click("Add bots")
    desk.answer("Add the bots")
    desk.click("Admit an account")
    desk.pick("Player to admit", "Quillon")
    desk.answer("Admit")
    event.enter(guest)

    desk.click("Check in Aki", "Check in Ben", "Check in Quillon")
    expect(desk.panel).to_contain_text("Checked in: 4 of 6")
    assert_readable(desk.visitor)
    desk.click("Start the tournament")
    expect(desk.dialog).to_contain_text("seated with 4 players")
    expect(desk.dialog).to_contain_text(re.compile(r"left out \(2\): .Cho. and .Zoë"))
    expect(desk.dialog).to_contain_text(re.compile(r"not opened their link \(2\): .Aki. and .Ben"))
    expect(desk.dialog).to_contain_text("There is no clock")
    desk.answer("Start")

    first, second = (desk.panel.get_by_role("group", name=f"Table {n}").get_by_role("button").first for n in (1, 2))
    one, other = first.inner_text(), second.inner_text()
    first.click()
    second.click()
    expect(first).to_have_text(other)
    expect(second).to_have_text(one)
    assert_readable(desk.visitor)

    desk.click("Announce")
    desk.panel.get_by_label("Announcement", exact=True).fill(MARKUP)
    desk.click("Tell everyone")
    expect(desk.panel.get_by_label("Announcement", exact=True)).to_have_value("")
    assert [each["text"] for each in event.read()["announcements"]] == [MARKUP]
    desk.click("Remove")
    desk.answer("Remove")
    assert event.read()["announcements"] == []

    assert desk.open_player("Zoë") == ["Bring back", "New link", "Disqualify"]
    desk.answer("Bring back")
    desk.answer("Bring back")
    desk.click("Start round 1")
    desk.answer("Start")
    expect(desk.cards).to_have_count(2)
    assert len(event.read()["rounds"][0]["byes"]) == 1


def test_an_organiser_settles_a_round_from_its_tables(visit, sqlite_server):
    event = Event(sqlite_server, players=9, tableSize=3, clock=BANK)
    (one, (present, *absent)), (two, (leaving, *_)), (three, (rude, *_, caller)) = event.tables()
    present.play(one, "pass")
    desk = open_desk(visit, event)
    expect(desk.cards.first).to_contain_text("Line 1 of 4")
    expect(desk.cards.first.get_by_role("timer")).to_have_count(2)

    caller.post(f"/v1/matches/{three}/call")
    expect(desk.cards.first).to_contain_text(re.compile("Table 3.*Calls a referee"))
    expect(desk.panel).to_contain_text("1 table has called a referee.")
    assert_readable(desk.visitor)
    desk.open_table(3)
    assert_readable(desk.visitor)
    desk.visitor.click("Close the call")
    desk.answer("Close the call")
    expect(desk.dialog).not_to_contain_text("Calls a referee")
    desk.answer("Close")

    desk.click("Pause all")
    expect(desk.dialog).to_contain_text("stop at 3 tables")
    desk.visitor.click("A break")
    desk.answer("Pause")
    expect(desk.cards.filter(has_text="Paused")).to_have_count(3)
    desk.click("Resume all")
    desk.answer("Resume")
    expect(desk.cards.filter(has_text="Paused")).to_have_count(0)
    assert desk.visitor.overflow() == 0

    desk.open_table(1)
    desk.visitor.click("Mark no-shows")
    expect(desk.dialog.get_by_role("checkbox")).to_have_count(2)
    for player in absent:
        desk.dialog.get_by_label(name_of(event, player)).check()
    desk.answer("Mark as no-shows")
    expect(desk.dialog).to_contain_text("Walkover")
    desk.answer("Close")
    assert [event.history(player) for player in absent] == [[("ABSENT", 0)]] * 2

    desk.open_player(name_of(event, leaving))
    desk.answer("Withdraw after this game")
    desk.answer("Withdraw")
    assert event.standing(leaving)["status"] == "WITHDRAWN"
    assert not event.host.match(two)["seats"][0]["resigned"]

    event.rule(two, 1, 2, 3)
    event.rule(three, 1, 2, 3)
    desk.panel.get_by_label("Round at the desk").select_option("1")
    expect(desk.cards).to_have_count(3)
    desk.open_table(3)
    desk.visitor.click("Correct the result")
    desk.dialog.get_by_label("Place").first.select_option("3")
    desk.visitor.click("Continue")
    desk.visitor.click("A penalty")
    desk.answer("Confirm the result")
    expect(desk.dialog.locator(".desk-seat").first).to_contain_text("2nd")
    desk.answer("Close")

    match, (caller, *_) = event.tables()[0]
    caller.post(f"/v1/matches/{match}/call")
    desk.click("1 table has called a referee.")
    expect(desk.panel.get_by_label("Round at the desk")).to_have_value("2")
    expect(desk.cards.first).to_contain_text("Calls a referee")

    desk.click("Setup", "Call off the tournament")
    expect(desk.dialog).to_contain_text("Play stops at 2 tables")
    desk.visitor.click("No time is left")
    desk.answer("Call it off")
    assert [label for label in desk.open_player(name_of(event, rude)) if "table" not in label] == ["Disqualify"]
    desk.answer("Disqualify")
    desk.visitor.click("Cheating")
    desk.answer("Disqualify")
    assert event.standing(rude)["status"] == "DISQUALIFIED"


def test_a_named_referee_rules_while_the_organiser_plays(visit, sqlite_server):
    event = Event(sqlite_server, players=3, start=False, private=True)
    referee = sqlite_server.player("Ysolde")
    host = open_desk(visit, event)
    host.click("Setup", "Name referees")
    host.pick("Referee to add", "Ysolde")
    host.answer("Save the referees")
    event.enter(event.host)
    event.do("start")
    other = next(number for number, (_, seated) in enumerate(event.tables(), 1) if event.host not in seated)

    host.open_table(other)
    expect(host.dialog.locator(".desk-actions > *")).to_have_text(["Mark no-shows"])
    expect(host.dialog).not_to_contain_text("Line 1")

    desk = open_desk(visit, event, referee, "Referee")
    expect(desk.panel.get_by_role("group", name="Parts").get_by_role("button")).to_have_text(
        ["Tables", "Players", "Announce"]
    )
    desk.open_table(other)
    desk.visitor.click("Pause", desk.dialog)
    desk.visitor.click("A dispute")
    desk.answer("Pause")
    expect(host.dialog).to_contain_text("Paused")

    player = visit(f"tournament/{event.id}", next(iter(event.players.values())))
    expect(player.region("Standings")).to_be_visible()
    expect(player.page.locator(".desk")).to_have_count(0)
