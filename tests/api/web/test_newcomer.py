"""A first game on a phone, with confirmation, hints and motion on."""

import pytest
from playwright.sync_api import expect

from tests.api.web.looks import serious_findings, small_text
from tests.api.web.visitor import PHONE
from tests.api.web.yokohama_scenes import dealt
from tests.harness import TOKYO

pytestmark = pytest.mark.long

TABLET = {"width": 768, "height": 1024}


def is_uncovered(control):
    return control.evaluate("""(control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def test_a_hint_covers_neither_the_board_nor_the_drawers_buttons(visit, sqlite_server):
    id, (aki, _) = dealt(sqlite_server)
    visitor = visit(f"match/{id}", aki, viewport=PHONE, preferences={})
    page = visitor.page

    hint, stage = visitor.region("Hint").bounding_box(), page.locator(".stage").bounding_box()

    assert hint["y"] >= stage["y"] + stage["height"] - 1
    assert [is_uncovered(tab) for tab in page.locator(".dock .tab").all()] == [True] * 7
    assert serious_findings(page) == small_text(page) == []


@pytest.mark.parametrize("viewport", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_notice_leaves_the_replay_and_playing_on_in_reach(visit, sqlite_server, viewport):
    id, (aki,) = sqlite_server.match(TOKYO, 1)
    aki.play(id, "pass")
    aki.post(f"/v1/matches/{id}/resign")
    visitor = visit(f"match/{id}", aki, viewport=viewport, preferences={})
    sqlite_server.player().post("/v1/matches", game=TOKYO, seats=2, invited=[aki.id])
    expect(visitor.button("Dismiss")).to_be_visible()
    assert is_uncovered(visitor.button("One step back"))

    visitor.click("Play on from a step…")

    advice = visitor.page.get_by_text("Choose a step with the slider")
    expect(advice).to_be_in_viewport(ratio=1)
    slider, log = visitor.page.get_by_label("Replay", exact=True), visitor.page.locator('.tab[data-key="log"]')
    log.scroll_into_view_if_needed()
    assert all(map(is_uncovered, [slider, log, visitor.button("One step on"), visitor.button("Dismiss")]))

    visitor.click("Play on from here")
    visitor.click("Play on")
    expect(visitor.status).to_have_text("Your turn")
    assert not advice.is_visible()


def test_low_time_does_not_come_between_the_question_and_its_move(visit, sqlite_server):
    id, (aki,) = sqlite_server.match(TOKYO, 1, clock={"kind": "BANK", "seconds": 600})
    visitor = visit(f"match/{id}", aki, viewport=PHONE, preferences={})
    visitor.click("Pass")

    visitor.page.evaluate("() => { const { now } = Date; Date.now = () => now() + 545_000; }")

    expect(visitor.page.locator(".bar")).to_contain_text("At 0:00")
    expect(visitor.page.locator(".bar")).to_contain_text("Play this move? Pass")


def test_an_explanation_stays_while_something_else_scrolls(visit, sqlite_server):
    id, (aki,) = sqlite_server.match(TOKYO, 1, clock={"kind": "BANK", "seconds": 600})
    page = visit(f"match/{id}", aki, preferences={}).page
    page.get_by_role("timer").click()

    page.locator(".log").dispatch_event("scroll")

    assert page.get_by_role("tooltip").is_visible()
