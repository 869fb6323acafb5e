"""Invitations, rematches, quick match and presence, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.api.web.visitor import PHONE
from tests.harness import TOKYO
from tests.services.meeting.calls import act, invite

pytestmark = pytest.mark.long

MARKUP = "<img src=x onerror=alert(1)> " + "W" * 30


def seat(visitor, index):
    return visitor.page.get_by_role("list", name="Seats").get_by_role("listitem").nth(index)


def match_id(visitor):
    return visitor.page.url.rpartition("/")[2]


def test_a_friend_is_invited_by_name_to_an_unrated_match_and_accepts_in_the_lobby(visit, sqlite_server):
    aki, friend = sqlite_server.player(MARKUP), sqlite_server.player("Quillon Ōta")
    host = visit(f"new/{TOKYO}", aki, viewport=PHONE)
    host.fill("Invite players", "nobody-has-this-name")
    host.sees("No other player has that name")
    host.fill("Invite players", " QUILLON ota")
    host.click("Create the match")
    host.sees("Pick a player from the list")
    host.page.get_by_role("button", name=re.compile("^Quillon Ōta")).click()
    host.page.get_by_label("Rated").uncheck()
    expect(host.button("Remove Quillon Ōta")).to_be_visible()
    host.click("Create the match")
    expect(host.region("Waiting for an answer")).to_contain_text("Quillon Ōta")
    expect(seat(host, 1)).to_contain_text("invited")

    guest = visit("", friend, viewport=PHONE)
    expect(guest.region("Invitations")).to_contain_text(MARKUP)
    expect(guest.region("Invitations")).to_contain_text("Unrated")
    assert guest.overflow() == host.overflow() == 0
    guest.click("Accept")

    for visitor in (host, guest):
        expect(visitor.status).to_have_text("Your turn")
    expect(host.open("Menu").locator(f'a[href="#/player/{friend.id}"]')).to_be_visible()
    expect(seat(host, 1)).to_contain_text("online")
    guest.go("")
    expect(seat(host, 1)).to_contain_text("away")


def test_an_invitation_is_declined_at_the_table_or_in_the_lobby_and_the_host_sees_it(visit, sqlite_server):
    aki, ben = sqlite_server.player("Aki"), sqlite_server.player("Ben")
    first, second = invite(aki, ben, private=True), invite(aki, ben)
    host, guest = visit(f"match/{first['id']}", aki, viewport=PHONE), visit(f"match/{first['id']}", ben, viewport=PHONE)

    guest.sees("You are invited")
    guest.click("Decline", guest.region("You are invited"))

    expect(host.region("This match will not be played")).to_contain_text(re.compile("Ben.? declined the invitation"))
    guest.go("").click("Decline", guest.region("Invitations"))
    expect(guest.button("Accept")).to_be_hidden()
    assert aki.match(second["id"])["status"] == "ABORTED"


def test_a_rematch_is_offered_declined_offered_back_and_accepted(visit, sqlite_server):
    id, players = sqlite_server.match()
    one, other = (visit(f"match/{id}", player, viewport=PHONE) for player in players)
    act(players[1], id, "resign")

    one.click("Rematch")
    one.sees("Waiting for an answer")
    other.sees("wants a rematch")
    other.click("Decline", other.region("Rematch"))
    one.page.get_by_role("link", name="Back to the last game").click()
    one.sees("declined the rematch")
    expect(one.button("Rematch")).to_have_count(0)
    other.click("Rematch")
    one.click("Accept the rematch")

    for visitor in (one, other):
        expect(visitor.status).to_have_text("Your turn")
    assert match_id(one) == match_id(other) != id
    expect(seat(one, 1)).to_contain_text("you")


def test_a_newcomer_seeks_cancels_seeks_again_and_is_matched(visit, start_server):
    server = start_server()
    one, other = visit(url=server.url, viewport=PHONE), visit(player=server.player(), url=server.url)

    def quick_match(visitor):
        visitor.click("Quick match", visitor.page.get_by_role("region", name=re.compile("Tokyo")))

    quick_match(one)
    one.give_name("Chie")
    one.sees("Searching for a rival")
    cancelled = match_id(one)
    one.click("Cancel the search")
    one.sees("Pick a game")
    one.go(f"match/{cancelled}").click("Search again")
    one.sees("Searching for a rival")
    quick_match(other)

    for visitor in (one, other):
        expect(visitor.status).to_have_text("Your turn")
    assert match_id(one) == match_id(other) != cancelled
