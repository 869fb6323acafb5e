"""What surrounds a game: the screen's layout, takebacks, hints and the address."""

import pytest
from playwright.sync_api import expect

from tests.api.web.looks import serious_findings, small_text
from tests.api.web.visitor import IN_A_HURRY, LAPTOP, PHONE
from tests.api.web.yokohama_scenes import opened
from tests.harness import TOKYO
from tests.services.chat.talk import say

pytestmark = pytest.mark.long


@pytest.mark.parametrize(
    ("viewport", "theme", "least"),
    [(LAPTOP, "light", (1260, 640)), (PHONE, "dark", (365, 470))],
    ids=["laptop", "phone"],
)
def test_all_is_on_one_screen_and_nothing_moves_the_board(visit, sqlite_server, viewport, theme, least):
    id, players = opened(sqlite_server, 4, ["laboratory"], takebacks=True, clock={"kind": "BANK", "seconds": 7200})
    for player in players:
        player.post("/v1/me/name", name="W" * 64)
    visitor = visit(f"match/{id}", players[1], viewport=viewport, preferences=IN_A_HURRY | {"theme": theme})
    page, stage = visitor.page, visitor.page.locator(".stage")
    expect(visitor.status).to_contain_text("Waiting for")
    before = stage.bounding_box()
    assert before["width"] >= least[0] and before["height"] >= least[1]

    for move in ("enter laboratory", "end turn"):
        players[0].play(id, move)
    players[0].post(f"/v1/matches/{id}/takeback", reason="R" * 100)
    say(players[2], id, "Good luck")
    players[3].post("/v1/matches", game=TOKYO, seats=2, invited=[players[1].id])
    for news in (visitor.button("Accept"), visitor.button("Chat, 1 new message"), visitor.button("Dismiss")):
        expect(news).to_be_in_viewport(ratio=1)
    visitor.sees("1 move goes back")

    assert stage.bounding_box() == before
    assert visitor.overflow() == page.evaluate("document.documentElement.scrollHeight - innerHeight") == 0
    for part in (*page.get_by_role("timer").all(), visitor.status, page.get_by_label("Replay", exact=True)):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert serious_findings(page) == small_text(page) == []

    visitor.click("Put aside")
    expect(visitor.button("Accept")).to_be_hidden()
    visitor.click("Chat, 1 new message")
    expect(page.get_by_text("Good luck")).to_be_in_viewport()
    visitor.open("Menu")
    assert stage.bounding_box() == before
    assert serious_findings(page) == small_text(page) == []
    page.keyboard.press("Escape")
    visitor.click("Show 1 note")
    expect(visitor.button("Accept")).to_be_visible()


def test_a_takeback_goes_to_the_start_of_the_turn_and_the_asker_hears_how_it_ended(visit, sqlite_server):
    id, (aki, ben) = opened(sqlite_server, 2, ["laboratory"], takebacks=True)
    start = aki.match(id)["view"]
    for move in ("enter laboratory", "end turn"):
        aki.play(id, move)
    asker, rival = visit(f"match/{id}", aki), visit(f"match/{id}", ben, viewport=PHONE)
    dialog, told = asker.page.get_by_role("dialog"), asker.region("Takeback")

    asker.choose("Ask for a takeback")
    expect(dialog.get_by_label("The start of my turn")).to_be_checked()
    expect(dialog.get_by_role("listitem")).to_have_count(2)
    dialog.get_by_label("Just before my last move").check()
    expect(dialog.get_by_role("listitem")).to_have_count(1)
    asker.fill("Reason", "<i>slipped</i>")
    asker.click("Ask")
    expect(rival.region("Takeback")).to_contain_text("<i>slipped</i>")
    expect(rival.region("Takeback")).to_contain_text("1 move goes back")
    rival.click("Decline")
    expect(told).to_contain_text("declined your takeback")

    aki.post(f"/v1/matches/{id}/takeback")
    ben.play(id, ben.legal(id)[0])
    expect(told).to_contain_text("lapsed")

    asker.choose("Ask for a takeback")
    asker.click("Ask")
    expect(rival.region("Takeback").get_by_role("listitem")).to_have_count(3)
    expect(rival.region("Takeback")).not_to_contain_text("has been seen")
    rival.click("Accept")
    expect(told).to_contain_text("was accepted")
    assert aki.match(id)["view"] == start


def test_a_takeback_warns_of_a_card_that_was_seen(visit, sqlite_server):
    id, (aki,) = sqlite_server.match(TOKYO, 1, takebacks=True)
    start = aki.match(id)
    for _ in range(2):
        aki.play(id, "pass")
    visitor = visit(f"match/{id}", aki)
    visitor.page.get_by_label("Replay", exact=True).fill(str(start["version"]))

    visitor.click("Take back to here")

    expect(visitor.page.get_by_role("dialog")).to_contain_text("2 moves go back")
    visitor.sees("The same cards will come again.")
    visitor.click("Ask")
    expect(visitor.button("Pass")).to_be_visible()
    assert aki.match(id)["view"] == start["view"]


def test_a_hint_shows_once_and_can_be_had_again(visit, sqlite_server):
    id, (aki,) = sqlite_server.match(TOKYO, 1)
    visitor = visit(f"match/{id}", aki, viewport=PHONE, preferences=IN_A_HURRY | {"hints": True})
    hint = visitor.region("Hint")
    first = hint.locator("p").inner_text()

    visitor.click("Got it")
    expect(hint.filter(has_text=first)).to_have_count(0)
    visitor.page.reload()
    expect(visitor.status).to_have_text("Your turn")
    expect(hint.filter(has_text=first)).to_have_count(0)

    visitor.click("Show the hints again", visitor.open("How to play"))
    expect(hint).to_contain_text(first)
    visitor.click("No more hints", visitor.open("How to play"))
    visitor.click("Close")
    expect(hint).to_have_count(0)


def test_the_address_of_a_private_match_is_its_invitation(visit, sqlite_server):
    aki = sqlite_server.player()
    id = aki.post("/v1/matches", game=TOKYO, seats=2, private=True)["id"]
    host = visit(f"match/{id}", aki)
    expect(host.page).to_have_url(host.page.get_by_label("Invite link").input_value())

    friend = visit(host.page.url.partition("#/")[2], sqlite_server.player("Ben"))
    friend.click("Take a seat")

    expect(friend.status).to_have_text("Your turn")


def test_the_menu_names_a_round_limit_only_if_it_is_unusual(visit, sqlite_server):
    for options, said in (({}, "Rules: Standard"), ({"maxRounds": 7}, "Round limit: 7 · Rules: Standard")):
        id, (player, _) = opened(sqlite_server, 2, ["laboratory"], takebacks=True, options=options)
        expect(visit(f"match/{id}", player).open("Menu").get_by_text("Rules: ")).to_have_text(said)
