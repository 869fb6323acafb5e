"""Seats and chat on a narrow screen."""

import pytest
from playwright.sync_api import expect

from tests.api.web.visitor import PHONE
from tests.services.meeting.calls import act, own_terms

pytestmark = pytest.mark.long


def test_a_long_name_stays_clear_of_the_clock_and_a_rivals_move_does_not_shift_the_board(visit, sqlite_server):
    players, terms = [sqlite_server.player(name) for name in ("Aki", "Bénédicte de la Tour")], own_terms()
    (id,) = {player.post("/v1/seeks", **terms)["id"] for player in players}
    one, _ = (visit(f"match/{id}", player, viewport=PHONE) for player in players)
    seats = one.page.get_by_role("list", name="Seats")
    rival = seats.get_by_role("listitem").nth(1)
    expect(rival).to_contain_text("to play · online")
    name, clock, before = (each.bounding_box() for each in (rival.locator("bdi"), rival.get_by_role("timer"), seats))

    players[1].play(id, "pass")

    expect(rival).not_to_contain_text("to play")
    assert name["x"] + name["width"] <= clock["x"] or name["y"] + name["height"] <= clock["y"] + 1
    assert seats.bounding_box()["height"] == before["height"]


def test_a_message_that_comes_out_of_sight_is_one_tap_away(visit, sqlite_server):
    id, (aki, ben) = sqlite_server.match()
    act(ben, id, "chat", text="From before")
    player = visit(f"match/{id}", aki, viewport=PHONE)
    expect(player.page.locator(".chat li")).to_have_count(1)

    act(ben, id, "chat", text="Good luck")
    player.click("Chat, 1 new message")

    expect(player.page.get_by_text("Good luck")).to_be_in_viewport()
    expect(player.button("Chat, 1 new message")).to_be_hidden()
