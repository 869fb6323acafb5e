"""One event from a pasted list to the podium, in real Chromium, on two nodes with PostgreSQL.

The organiser does everything through the pages, from a phone on one node. Players and projector are on the other.
"""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.api.web.desk import Desk
from tests.api.web.hands import click_move
from tests.api.web.scanner import scanned
from tests.api.web.visitor import PHONE, PROJECTOR
from tests.harness import TOKYO, Client

pytestmark = pytest.mark.long

ZOE, BEN, LATE = "Zoë Martin", "Ben Okafor", "Gus Lindqvist"
NAMES = (ZOE, BEN, "Aki Tanaka", "Cho Min-jun", "Dana Wiśniewska", "Eli Haddad", LATE)
PASTED = "Name\tEmail\n" + "".join(f"{name}\tguest{number}@example.org\n" for number, name in enumerate(NAMES))


class Room:
    """The event's screens, and its players at their own keyboards."""

    def __init__(self, visit, nodes):
        self._visit, (self.desk_node, self.node) = visit, nodes
        self.screens, self.players, self.phones, self.hidden = [], {}, {}, set()
        self.host = self.open("tournaments", self.desk_node)
        self.desk = Desk(self.host)

    def open(self, path, node, viewport=PHONE, player=None):
        self.screens.append(self._visit(path, player, url=node.url, viewport=viewport))
        return self.screens[-1]

    def read(self):
        return self.node.anonymous.get(f"/v1/tournaments/{self.id}")

    def sign_in(self, token):
        me = Client(self.node, token).get("/v1/me")
        self.players[me["name"]] = Client(self.node, token, me["id"])
        self.hidden |= {token, me["id"][:6]}

    def scan(self, slip, name):
        """The link names the organiser's node. The phone opens it on the other, as a proxy might have it do."""
        site, _, path = scanned(slip).partition("/#/")
        assert site == self.desk_node.url
        phone = self.phones[name] = self.open(path, self.node)
        expect(phone.page.get_by_role("heading", level=1)).to_have_text("Harbour open")
        expect(phone.page.get_by_role("heading", level=2)).to_contain_text(name)
        self.check_screens()
        phone.click("Accept the invitation")
        phone.click("Check in")
        phone.sees("You are checked in.")
        self.sign_in(phone.token())

    def tables(self):
        """The latest round's number, match and names for each table."""
        names = {player.id: name for name, player in self.players.items()}
        tables = self.read()["rounds"][-1]["tables"]
        return [(each["number"], each["matchId"], [names[id] for id in each["playerIds"]]) for each in tables]

    def play_out(self, match, names):
        """The first name builds, and so beats the others, who pass."""
        builder, *others = (self.players[name] for name in names)
        while builder.match(match)["status"] == "ACTIVE":
            for player in (builder, *others):
                if moves := player.legal(match):
                    player.play(match, next((move for move in moves if player is builder and move != "pass"), "pass"))

    def points(self):
        return {each["player"]["name"]: each["points"] for each in self.read()["standings"]}

    def check_screens(self):
        """No screen shows an id or a token, or is too wide. The commitment and the seed are meant to be seen."""
        for screen in self.screens:
            text = re.sub(r"(?:[0-9a-f]{8}\s?){8}", "", screen.page.locator("body").inner_text())
            assert [each for each in self.hidden if each in text] == []
            assert re.findall(r"[0-9a-f]{8}|\w{24}|@example", text) == []
            assert screen.overflow() == 0


def host_a_tournament(room):
    host, label = room.host, room.host.page.get_by_label
    host.page.get_by_role("link", name="Host a tournament").click()
    label("Name", exact=True).fill("Harbour open")
    host.page.locator("[name=game]").select_option(TOKYO)
    label("Seats at a table").select_option("2")
    label("Rounds", exact=True).fill("2")
    label("Check-in").check()
    room.check_screens()
    host.click("Create the tournament")
    host.give_name("Harbour club")
    host.sees("First, add the players.")
    room.id = host.page.url.rpartition("/")[2]
    room.hidden |= {room.id[:6], host.token(), room.read()["organiser"]["id"][:6]}
    room.projector = room.open(f"tournament/{room.id}?projector", room.node, PROJECTOR)
    assert scanned(room.projector.page.locator("svg.qr")) == f"{room.node.url}/#/tournament/{room.id}"
    room.check_screens()


def enter_the_list(room):
    host, desk = room.host, room.desk
    desk.click("Add players")
    host.fill("Paste names or rows", PASTED)
    host.click("Preview")
    desk.answer("Enter 7 players")
    expect(desk.dialog).to_contain_text("Not yet used: 7 of 7")
    room.check_screens()
    with host.page.expect_download() as download:
        host.click("Download as CSV")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    links = {row["name"]: row["link"] for row in rows}
    assert tuple(links) == NAMES
    for name in NAMES[2:]:
        room.sign_in(room.node.anonymous.post("/v1/invites/redeem", code=links[name])["token"])

    host.page.get_by_role("link", name="Slips to print").click()
    expect(host.button("Print 2 slips")).to_be_visible()
    room.scan(host.page.locator(".slip", has_text=ZOE), ZOE)
    host.page.get_by_role("link", name="Back to the tournament").click()

    # Ben has lost his slip.
    desk.open_player(BEN)
    room.check_screens()
    desk.answer("New link")
    room.check_screens()
    desk.answer("Make a new link")
    room.scan(desk.dialog.locator(".slip"), BEN)
    desk.answer("Done")
    assert room.node.anonymous.post("/v1/invites/details", code=links[BEN])["status"] == "REPLACED"


def name_a_referee(room):
    """The picker shows the start of an id only to tell namesakes apart."""
    desk, (referee, *twins) = room.desk, map(room.node.player, ("Ysolde", "Twin", "twin"))
    room.hidden.add(referee.id[:6])
    desk.click("Setup", "Name referees")
    room.host.fill("Referee to add", "Twin")
    found = desk.dialog.get_by_role("group", name="Players found").locator("small")
    expect(found).to_have_count(2)
    assert set(found.all_inner_texts()) == {f"#{twin.id[:6]}" for twin in twins}
    desk.pick("Referee to add", "Ysolde")
    room.check_screens()
    desk.answer("Save the referees")


def start(room):
    desk = room.desk
    desk.click("Players")
    desk.panel.get_by_label("Search the entrants").clear()
    desk.click(*(f"Check in {name}" for name in NAMES[2:-1]))
    expect(desk.panel).to_contain_text("Checked in: 6 of 7")
    room.check_screens()
    desk.click("Start the tournament")
    expect(desk.dialog).to_contain_text(re.compile(rf"left out \(1\): .{LATE}"))
    room.check_screens()
    desk.answer("Start")
    expect(desk.panel).to_contain_text("Round 1: 0 of 3 tables over.")
    desk.click("Tables")
    expect(desk.cards).to_have_count(3)
    for phone in room.phones.values():
        expect(phone.page.get_by_role("link", name="Go to your table")).to_be_visible()
    room.check_screens()


def mark_a_no_show(room, number, name):
    desk = room.desk
    desk.open_table(number)
    room.host.click("Mark no-shows")
    desk.dialog.get_by_label(name).check()
    room.check_screens()
    desk.answer("Mark as no-shows")
    expect(desk.dialog).to_contain_text("Walkover")
    expect(desk.dialog).not_to_contain_text("score")
    desk.answer("Close")
    room.projector.sees("Walkover")


def answer_a_call_with_a_rollback(room, number, match):
    host, desk, phone, zoe = room.host, room.desk, room.phones[ZOE], room.players[ZOE]
    phone.page.get_by_role("link", name="Go to your table").click()
    before = zoe.match(match)
    slip = click_move(phone, zoe, match, lambda legal: max(legal, key=lambda each: len(each["details"]["tunnels"])))
    phone.choose("Call a referee")
    expect(desk.cards.first).to_contain_text(re.compile(f"Table {number}.*Calls a referee"))
    room.check_screens()
    desk.open_table(number)
    room.check_screens()
    host.click("Roll back", desk.dialog)
    expect(desk.dialog.get_by_role("list", name="Moves that go")).to_contain_text(ZOE)
    host.click("A slip of the finger")
    room.check_screens()
    desk.answer("Roll back")
    expect(phone.region("Rulings")).to_contain_text("A slip of the finger")
    assert zoe.match(match)["view"] == before["view"] and slip["notation"] in zoe.legal(match)
    host.click("Close the call", desk.dialog)
    desk.answer("Close the call")
    desk.answer("Close")
    expect(phone.region("Call for a referee")).to_have_count(0)
    room.check_screens()


def correct_a_result(room, number, winner, loser):
    """The builder's win is taken away, with the scores left as they were."""
    host, desk = room.host, room.desk
    desk.open_table(number)
    host.click("Correct the result")
    desk.dialog.get_by_role("group", name=winner).get_by_label("Place").select_option("1")
    desk.dialog.get_by_role("group", name=loser).get_by_label("Place").select_option("2")
    host.click("Continue")
    expect(desk.dialog.locator(".ruling-warning").first).to_contain_text("score")
    host.click("A penalty")
    room.check_screens()
    desk.answer("Confirm the result")
    expect(desk.dialog).to_contain_text("Referee’s ruling")
    desk.answer("Close")


def test_an_event_runs_from_a_pasted_list_to_the_podium(visit, own_nodes):
    room = Room(visit, own_nodes)
    host_a_tournament(room)
    enter_the_list(room)
    name_a_referee(room)
    start(room)
    desk, phone = room.desk, room.phones[ZOE]

    own, third, empty = sorted(room.tables(), key=lambda table: (ZOE not in table[2], BEN not in table[2]))
    (rival,), (penalised, promoted), (lucky, absent) = set(own[2]) - {ZOE}, third[2], empty[2]
    mark_a_no_show(room, empty[0], absent)
    answer_a_call_with_a_rollback(room, *own[:2])
    room.play_out(own[1], [ZOE, rival])
    expect(phone.region("What comes next")).to_contain_text("The next round starts as soon as")

    desk.open_player(LATE)
    desk.answer("Bring back")
    desk.answer("Bring back")
    latecomer = room.open(f"tournament/{room.id}", room.node, player=room.players[LATE])
    latecomer.sees("You will play from round 2.")
    room.phones[BEN].go("ratings")
    room.check_screens()

    # Zoë has stayed on her score sheet, and Ben has wandered off.
    room.play_out(third[1], [penalised, promoted])
    expect(desk.panel).to_contain_text("Round 2: 0 of 3 tables over.")
    for name, each in room.phones.items():
        call = each.region("Notices").get_by_role("alert")
        expect(call).to_contain_text("Your table for round 2")
        room.check_screens()
        call.get_by_role("link").click()
        match = next(match for _, match, names in room.tables() if name in names)
        expect(each.page).to_have_url(re.compile(f"match/{match}$"))
        expect(each.status).to_have_text("Your turn")
    expect(latecomer.page.get_by_role("link", name="Go to your table")).to_be_visible()

    points = {ZOE: 5, rival: 1, penalised: 5, promoted: 1, lucky: 5, absent: 0, LATE: 0}
    assert room.points() == points
    desk.click("Tables")
    desk.panel.get_by_label("Round at the desk").select_option("1")
    expect(desk.cards.filter(has_text="Walkover")).to_have_count(1)
    correct_a_result(room, third[0], promoted, penalised)
    points |= {penalised: 1, promoted: 5}
    assert room.points() == points
    room.check_screens()

    for _, match, names in room.tables():
        winner, loser = sorted(names, key=lambda name: (name != ZOE, name == lucky))
        room.play_out(match, [winner, loser])
        points[winner] += 5
        points[loser] += 1
    expect(room.host.region("Podium")).to_be_visible()
    assert room.points() == points
    phone.region("What comes next").get_by_role("link").click()
    phone.sees("You finished 1st of 7.")
    for screen in (room.host, phone, room.projector):
        expect(screen.region("Podium").locator(".medal-1")).to_contain_text(re.compile(f"{ZOE}.*10 points"))
    room.check_screens()
