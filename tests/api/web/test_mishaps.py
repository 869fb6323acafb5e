"""What used to cost people games: replays, double taps, a lost connection and the clock."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.api.web.visitor import IN_A_HURRY, PHONE
from tests.api.web.yokohama_scenes import opened, play
from tests.backends import eventually
from tests.harness import TOKYO, play_on

pytestmark = pytest.mark.long

CAREFUL = IN_A_HURRY | {"confirmMoves": True}
BANK = {"kind": "BANK", "seconds": 600, "onTimeout": "FORFEIT"}
LONG_ROUND = {"rounds": [["street-joker", "street-circle", "street-square", "street-triangle", "street-pentagon"]]}


def moves_of(player, id):
    """Those of the first seat."""
    return [event["move"] for event in player.events(id) if event["move"] and event["seat"] == 0]


def own_clock(visitor):
    return visitor.page.locator(".seats .own").get_by_role("timer")


def tap_twice(visitor, button, until):
    """The second tap falls once the page has changed. The guard's timers stand meanwhile, for a slow machine."""
    button.hover()
    box, page = button.bounding_box(), visitor.page
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.evaluate("""() => {
      const { setTimeout: real } = window, held = [], at = performance.now();
      performance.now = () => at;
      window.setTimeout = (run, wait, ...rest) => wait > 100 && wait < 600 ? -held.push(run) : real(run, wait, ...rest);
      window.goOn = () => { delete performance.now; window.setTimeout = real; held.forEach((run) => run()); };
    }""")
    page.mouse.click(*spot)
    until()
    page.mouse.click(spot[0] + 2, spot[1] - 2)
    page.evaluate("goOn()")
    page.locator('.match[aria-busy="false"]').wait_for()


def test_a_replay_shows_the_real_turn_and_clock_and_accepting_a_takeback_leaves_it(visit, sqlite_server):
    id, (aki, ben) = sqlite_server.match(TOKYO, takebacks=True, clock=BANK)
    start = aki.match(id)["version"]
    play_on(id, [aki, ben], moves=2)
    aki.post(f"/v1/matches/{id}/takeback")
    rival = visit(f"match/{id}", ben, viewport=PHONE)

    rival.click("See that step")
    rival.reaches(start)
    expect(rival.status).to_have_text("Your turn")
    expect(rival.page).to_have_title(re.compile("^Your turn"))
    expect(rival.page.locator(".bar")).to_contain_text(f"Replay: step {start} of")
    expect(rival.button("Back to now")).to_be_in_viewport(ratio=1)
    expect(own_clock(rival)).not_to_have_text(own_clock(rival).inner_text())

    rival.click("Accept")
    expect(rival.button("Back to now")).to_have_count(0)
    expect(rival.button("Pass")).to_be_visible()
    rival.reaches(ben.match(id)["version"])
    expect(rival.status).to_have_text("Your turn")


def test_a_double_tap_on_pass_passes_one_turn(visit, sqlite_server):
    id, (aki,) = sqlite_server.match(TOKYO, 1, deal=LONG_ROUND)
    visitor = visit(f"match/{id}", aki, viewport=PHONE)
    version = aki.match(id)["version"]

    def next_turn():
        visitor.page.locator(f'.match:not([data-version="{version}"])[aria-busy="false"]').wait_for()
        expect(visitor.button("Pass")).to_be_visible()

    tap_twice(visitor, visitor.button("Pass"), next_turn)
    assert moves_of(aki, id) == ["pass"]

    version = aki.match(id)["version"]
    visitor.button("Pass").focus()
    visitor.page.keyboard.press("Tab")
    visitor.page.keyboard.press("Shift+Tab")
    visitor.page.keyboard.down("Enter")
    next_turn()
    visitor.page.keyboard.down("Enter")
    visitor.page.keyboard.up("Enter")
    visitor.reaches(aki.match(id)["version"])
    assert moves_of(aki, id) == ["pass", "pass"]


def test_a_double_tap_neither_ends_a_turn_nor_reaches_what_lay_under_a_dialog(visit, sqlite_server):
    id, (aki, ben) = opened(sqlite_server, 2, ["laboratory", "employment-agency"])
    play(id, aki, "enter laboratory, end turn")
    play(id, ben, "enter bank, end turn")
    play(id, aki, "place employment-agency, move employment-agency")
    visitor = visit(f"match/{id}", aki)
    label = next(move["label"] for move in aki.match(id)["you"]["legalMoves"] if move["notation"] == "done")

    tap_twice(visitor, visitor.button(label).last, visitor.button("Confirm").wait_for)
    visitor.sees("You can still bring a piece from your warehouse.")
    tap_twice(visitor, visitor.button("Confirm"), visitor.button("End your turn").wait_for)
    assert moves_of(aki, id)[-1] == "done"

    def shield_is_in(parent):
        return lambda: expect(visitor.page.locator(f"{parent} > .tap-shield")).to_have_count(1)

    visitor.open("Menu")
    tap_twice(visitor, visitor.button("Resign"), shield_is_in("dialog"))
    tap_twice(visitor, visitor.button("Cancel"), shield_is_in("body"))
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)
    assert "end turn" in aki.legal(id)


def test_a_move_that_cannot_be_undone_is_shown_first(visit, sqlite_server):
    id, (aki, ben) = sqlite_server.match(TOKYO, deal=LONG_ROUND)
    visitor = visit(f"match/{id}", aki, preferences=CAREFUL)

    tap_twice(visitor, visitor.button("Pass"), visitor.button("Confirm").wait_for)
    expect(visitor.status).to_have_text("Play this move?")
    visitor.sees("It is final once everyone has answered.")
    visitor.click("Cancel")
    visitor.click("Pass")
    visitor.button("Confirm").wait_for()
    visitor.reaches(ben.play(id, "pass")["version"])
    assert moves_of(aki, id) == []

    visitor.page.get_by_label("Don't ask again").check()
    visitor.click("Confirm")
    visitor.click("Pass")
    expect(visitor.status).to_contain_text("Waiting for")
    assert moves_of(aki, id) == ["pass", "pass"]


def test_a_move_that_can_be_undone_is_played_at_once(visit, sqlite_server):
    id, (aki, _) = opened(sqlite_server, 2, ["laboratory"])
    visitor = visit(f"match/{id}", aki, preferences=CAREFUL)
    label = next(each["label"] for each in aki.match(id)["you"]["legalMoves"] if "laboratory" in each["notation"])

    visitor.button(label).last.click()
    visitor.click("End your turn")

    visitor.sees("It is final once the next player moves.")
    assert moves_of(aki, id)[-1] == "enter laboratory"
    visitor.page.keyboard.press("Escape")
    expect(visitor.status).to_have_text("Your turn")


def test_a_move_made_offline_shows_that_it_is_waiting(visit, sqlite_server):
    id, (aki,) = sqlite_server.match(TOKYO, 1)
    visitor = visit(f"match/{id}", aki, viewport=PHONE)
    visitor.button("Pass").wait_for()
    visitor.page.context.set_offline(True)
    try:
        visitor.click("Pass")
        expect(visitor.status).to_have_text("Your move is waiting")
        expect(visitor.page.locator(".bar .move")).to_have_text("Pass")
        expect(visitor.page.locator("[data-offer]")).to_have_count(0)
        assert moves_of(aki, id) == []
    finally:
        visitor.page.context.set_offline(False)

    expect(visitor.status).to_have_text("Your turn")
    assert moves_of(aki, id) == ["pass"]
    visitor.forgive("ERR_INTERNET_DISCONNECTED")


def test_the_clock_is_in_sight_and_low_time_says_what_will_happen(visit, sqlite_server):
    id, (aki, _) = sqlite_server.match(TOKYO, clock=BANK)
    visitor = visit(f"match/{id}", aki, viewport=PHONE)
    expect(own_clock(visitor)).to_be_in_viewport(ratio=1)
    expect(own_clock(visitor)).not_to_contain_class("low")
    own_clock(visitor).click()
    visitor.sees("A player whose time runs out loses the game.")

    visitor.page.evaluate("() => { const { now } = Date; Date.now = () => now() + 545_000; }")

    expect(own_clock(visitor)).to_contain_class("low")
    expect(visitor.page.locator(".bar")).to_contain_text("At 0:00 you lose the game.")


def test_a_time_out_is_called_one_with_the_clock_at_zero(visit, sqlite_server):
    id, (aki, _) = sqlite_server.match(TOKYO, clock={"kind": "PER_MOVE", "seconds": 1, "onTimeout": "FORFEIT"})
    visitor = visit(f"match/{id}", aki)

    expect(visitor.page.locator(".seats .own")).to_contain_text("timed out")
    expect(own_clock(visitor)).to_have_text("0:00")
    expect(visitor.region("Log")).to_contain_text("forfeits")
    expect(visitor.page.locator(".match")).not_to_contain_text("resign")


def test_a_player_is_told_of_the_move_that_was_played_for_them(visit, sqlite_server):
    id, (aki,) = sqlite_server.match(TOKYO, 1, clock={"kind": "PER_MOVE", "seconds": 1})
    eventually(lambda: moves_of(aki, id))
    sqlite_server.admin.post(f"/v1/matches/{id}/time", seconds=600, reason="A late start")
    visitor = visit(f"match/{id}", aki)

    expect(visitor.region("Time-out")).to_contain_text("a default move was played for you")
    visitor.click("Pass")
    expect(visitor.region("Time-out")).to_have_count(0)


def test_a_daily_says_so_and_warns_before_and_after_midnight(node, visit):
    aki, ben = node.player(), node.player("Ben")
    path = f"/v1/games/{TOKYO}/challenge"
    left = datetime.fromisoformat(aki.get(path)["endsAt"]) - datetime.now(UTC)
    node.clock.advance(int(left.total_seconds()) + 24 * 3600 - 1800)
    late, done = aki.post(path)["id"], ben.post(path)["id"]
    ben.post(f"/v1/matches/{done}/resign")
    slow, quick = visit(f"match/{late}", aki, url=node.url, viewport=PHONE), visit(f"match/{done}", ben, url=node.url)

    expect(slow.page.locator(".heading")).to_contain_text("Daily challenge")
    expect(slow.region("Daily challenge")).to_contain_text(re.compile(r"ends in \d\d:\d\d, at midnight UTC"))
    slow.click("Hide")
    expect(quick.region("Daily challenge")).to_contain_text("Your place so far: 1st of 1")
    quick.open("Menu")
    expect(quick.button("Download the record").or_(quick.button("Check this game"))).to_have_count(0)

    node.clock.advance(3600)
    expect(slow.region("Daily challenge")).to_contain_text("no longer counts")
    expect(quick.button("Download the record")).to_be_visible()
    aki.post(f"/v1/matches/{late}/resign")
    expect(slow.region("Daily challenge")).to_contain_text("not finished by midnight UTC")
