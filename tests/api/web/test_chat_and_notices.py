"""Chat on the match page, and the strip of notices on every page."""

import re

import pytest
from playwright.sync_api import expect

from tests.api.web.cable import Cable
from tests.api.web.visitor import PHONE
from tests.api.web.yokohama_scenes import dealt
from tests.harness import TOKYO, YOKOHAMA
from tests.services.chat.talk import say
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long


def lines(visitor):
    return visitor.open("Chat").locator("li p")


def write(visitor, text):
    box = visitor.open("Chat").get_by_role("textbox", name="Message")
    box.fill(text)
    box.press("Enter")
    expect(box).to_have_value("")


def choose(visitor, name, action):
    visitor.button(f"Options for the message from {name}").first.click()
    visitor.click(action, visitor.page.get_by_role("dialog"))


def links(visitor):
    return visitor.region("Notices").get_by_role("link")


def test_a_refused_message_says_why_through_later_moves_and_the_admin_is_marked(visit, sqlite_server):
    id, (aki, ben) = sqlite_server.match()
    ben.post("/v1/me/name", name="The admin")
    for writer in (ben, sqlite_server.admin):
        say(writer, id, "Resign now")
    player = visit(f"match/{id}", aki)
    expect(lines(player)).to_have_text(["The admin Resign now", "The admin Admin Resign now"])

    player.page.get_by_role("textbox", name="Message").fill("\u202eback to front")
    player.click("Send")
    player.sees("no control characters")
    player.reaches(ben.play(id, "pass")["version"])

    player.sees("no control characters")
    player.forgive("422")


def test_players_talk_and_hear_the_spectators_at_the_end(visit, sqlite_server):
    id, (aki, ben) = sqlite_server.match()
    player, fan = visit(f"match/{id}", aki, viewport=PHONE), visit(f"match/{id}", sqlite_server.player("Fan"))
    write(fan, "Go left")
    markup = "<img src=x>" + "w" * 200
    write(player, markup)
    expect(lines(fan)).to_have_text(["Fan Spectator Go left", f"Seat 0 {markup}"])
    expect(lines(player)).to_have_text([f"Seat 0 {markup}"])
    assert player.overflow() == 0

    player.page.get_by_role("textbox", name="Message").fill("half a thou")
    player.reaches(ben.post(f"/v1/matches/{id}/resign")["version"])
    expect(lines(player)).to_have_text(["Fan Spectator Go left", f"Seat 0 {markup}"])
    expect(player.page.get_by_role("textbox", name="Message")).to_have_value("half a thou")


def test_a_player_blocks_and_the_admin_deletes(visit, sqlite_server):
    id, (aki, ben, chie) = sqlite_server.match(seats=3)
    say(ben, id, "rude")
    say(chie, id, "worse")
    player, admin = visit(f"match/{id}", aki), visit(f"match/{id}", sqlite_server.admin)
    choose(player, "Seat 1", "Block")
    expect(lines(player)).to_have_text(["Seat 2 worse"])
    say(ben, id, "again")
    choose(admin, "Seat 2", "Delete")
    write(admin, "Behave")
    expect(lines(admin)).to_have_text(["Seat 1 rude", "Seat 1 again", "The admin Admin Behave"])
    expect(lines(player)).to_have_text(["The admin Admin Behave"])


def test_chat_and_notices_catch_up_after_a_lost_connection(visit, sqlite_server):
    (id, (aki, ben)), cable = sqlite_server.match(), Cable(sqlite_server)
    first = say(ben, id, "one")
    visitor = visit(f"match/{id}", aki, url=cable.url)
    expect(lines(visitor)).to_have_text(["Seat 1 one"])
    with cable.cut():
        say(ben, id, "two")
        sqlite_server.admin.post(f"/v1/matches/{id}/chat/{first['id']}/delete")
        ben.post("/v1/matches", game=TOKYO, seats=2, invited=[aki.id])
    expect(lines(visitor)).to_have_text(["Seat 1 two"])
    expect(links(visitor)).to_contain_text(["invites you"])
    visitor.page.goto("about:blank")
    visitor.forgive_the_cut()
    cable.close()


def test_each_kind_of_notice_shows_on_another_page_and_a_tap_leads_to_its_match(visit, sqlite_server):
    aki, ben = sqlite_server.player("Aki"), sqlite_server.player("Ben")
    visitor = visit("ratings", aki, viewport=PHONE)

    def follow(words, id):
        links(visitor).filter(has_text=words).click()
        expect(visitor.page).to_have_url(re.compile(rf"/#/match/{id}(\?invite=\w+)?$"))
        visitor.page.locator(".match").wait_for()
        expect(links(visitor)).to_have_count(0)
        visitor.go("ratings")

    id = ben.post("/v1/matches", game=TOKYO, seats=2, invited=[aki.id], private=True, takebacks=True)["id"]
    follow("invites you to Next Station", id)
    aki.post(f"/v1/matches/{id}/join")
    follow("Your turn in Next Station", id)
    ben.play(id, "pass")
    ben.post(f"/v1/matches/{id}/takeback")
    follow("asks for a takeback", id)
    ben.post(f"/v1/matches/{id}/resign")
    follow("You won", id)
    id = aki.post(f"/v1/matches/{id}/rematch")["id"]
    ben.post(f"/v1/matches/{id}/decline")
    follow("declined to play", id)
    event = Event(sqlite_server, 1, start=False)
    event.enter(aki)
    event.do("start")
    follow("Your table for round 1", event.tables()[0][0])


def test_the_strip_keeps_what_was_missed_forgets_what_was_dismissed_and_clears_the_board(visit, sqlite_server):
    id, (aki, ben) = dealt(sqlite_server)
    other = ben.post("/v1/matches", game=TOKYO, seats=2)["id"]
    aki.post(f"/v1/matches/{other}/join")
    visitor = visit(f"match/{id}", aki, viewport=PHONE)
    expect(links(visitor)).to_contain_text(["Your turn in Next Station"])
    visitor.page.goto("about:blank")
    ben.post(f"/v1/matches/{other}/resign")
    sqlite_server.player("W" * 64).post("/v1/matches", game=TOKYO, seats=2, invited=[aki.id])

    visitor.go(f"match/{id}").click("1 more")
    expect(links(visitor)).to_contain_text(["invites you", "You won"])
    assert visitor.overflow() == 0
    visitor.click("Less")
    strip = visitor.region("Notices").bounding_box()
    stage, tabs = (visitor.page.locator(part).bounding_box() for part in (".stage", ".dock .tabs"))
    assert stage["y"] + stage["height"] <= strip["y"] + 8 and strip["y"] + strip["height"] <= tabs["y"] + 2

    visitor.click("Dismiss")
    expect(links(visitor)).to_contain_text(["You won"])
    visitor.page.reload()
    ben.post("/v1/matches", game=YOKOHAMA, seats=2, invited=[aki.id])
    expect(links(visitor)).to_contain_text(["invites you to Yokohama"])
    expect(visitor.region("Notices").get_by_role("button")).to_have_count(1)
