"""Moves that play back, and sounds, in real Chromium."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.api.web.visitor import IN_A_HURRY
from tests.api.web.yokohama_scenes import opened
from tests.harness import LONDON

pytestmark = pytest.mark.long

WITH_MOTION = IN_A_HURRY | {"motion": True}

_RECORD = """() => {
  const seen = (window.seen = { boards: [], captions: [], statuses: [], offeredEarly: false, moved: [], notes: [] });
  const note = (list, value) => value && list.at(-1) !== value && list.push(value);
  new MutationObserver(() => {
    note(seen.boards, Number(document.querySelector(".match").dataset.version));
    const caption = document.querySelector(".bar .caption > :last-child")?.textContent;
    note(seen.captions, caption);
    note(seen.statuses, caption && document.querySelector(".status").textContent);
    seen.offeredEarly ||= Boolean(caption && document.querySelector("[data-offer]"));
  }).observe(document.querySelector("main"), { subtree: true, attributes: true, childList: true, characterData: true });
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...given) {
    seen.moved.push(this.closest(".motions") ? this.classList[0] : this.tagName);
    return animate.apply(this, given);
  };
  OscillatorNode.prototype.stop = function () { seen.notes.push(this.frequency.value); };
}"""

# From inside the page, so that a slow machine cannot miss the button.
_SKIP = """() => {
  const skip = [...document.querySelectorAll(".bar button")].find(({ textContent }) => textContent === "Skip");
  skip?.click();
  return skip;
}"""


def seen(visitor, what):
    return visitor.page.evaluate("what => seen[what]", what)


def watching(visit, id, player, preferences=WITH_MOTION):
    """A visitor whose page has caught up, and from now on records what it shows."""
    visitor = visit(f"match/{id}", player, preferences=preferences)
    version = player.match(id)["version"]
    visitor.reaches(version)
    expect(visitor.page.locator(".log-step").last).to_have_text(str(version))
    visitor.page.evaluate(_RECORD)
    return visitor


@contextmanager
def all_at_once(visitor):
    """The page hears of these moves together, as of a bot's."""
    waiting = []
    visitor.page.route("**/events?*", lambda route: waiting.append(route))
    yield
    while not waiting:
        visitor.page.wait_for_timeout(10)
    visitor.page.unroute_all()


def city(server, **terms):
    """A game of Yokohama at the start of its second round: its id, who is to play, and who waits."""
    id, players = opened(server, 2, [], **terms)
    for player in players:
        take_turn(id, player)
    return id, *players


def take_turn(id, player):
    """Places assistants, moves the President and ends the turn. Gives the version after each move."""
    versions = []
    while moves := player.legal(id):
        wanted = (
            move for verb in ("place", "enter", "move", "end turn", "") for move in moves if move.startswith(verb)
        )
        versions.append(player.play(id, next(wanted))["version"])
    return versions


def test_a_rivals_turn_plays_step_by_step_can_be_skipped_and_is_not_replayed_on_loading(visit, sqlite_server):
    id, rival, player = city(sqlite_server)
    visitor = watching(visit, id, player)

    with all_at_once(visitor):
        versions = take_turn(id, rival)

    visitor.reaches(versions[-1])
    assert [each for each in seen(visitor, "boards") if each >= versions[0]] == versions
    texts = [event["text"] for event in player.events(id) if event["version"] in versions[:-1]]
    assert (seen(visitor, "captions"), seen(visitor, "statuses")) == (texts, ["Your turn"])
    assert "flying" in seen(visitor, "moved") and not seen(visitor, "offeredEarly")
    assert seen(visitor, "notes") == []
    expect(visitor.page.locator(f".yk-trace.seat-{rival.match(id)['you']['seat']}").first).to_be_visible()

    take_turn(id, player)
    visitor.reaches(player.match(id)["version"])
    with all_at_once(visitor):
        versions = take_turn(id, rival)
    visitor.page.wait_for_function(_SKIP)
    visitor.reaches(versions[-1])
    assert versions[-2] not in seen(visitor, "boards")

    visitor.page.reload()
    expect(visitor.page.locator(".log-step").last).to_have_text(str(versions[-1]))
    assert visitor.page.locator(".match").get_attribute("data-version") == str(versions[-1])
    assert visitor.page.locator(".motions > *, .caption").count() == 0


def test_undone_moves_and_boards_that_do_not_come_are_left_out(visit, sqlite_server):
    id, rival, player = city(sqlite_server)
    visitor = watching(visit, id, player)
    with all_at_once(visitor):
        for _ in range(2):
            last = rival.play(id, next(move for move in rival.legal(id) if move.startswith("place")))["version"]
        undone = rival.post(f"/v1/matches/{id}/undo")["version"]

    visitor.reaches(undone)
    assert last not in seen(visitor, "boards") and seen(visitor, "moved") == []

    visitor.page.route(
        "**/v1/matches/*?*at=*", lambda route: route.fulfill(body="null", content_type="application/json")
    )
    visitor.reaches(take_turn(id, rival)[-1])
    expect(visitor.page.locator("[data-offer]").first).to_be_visible()


def test_the_board_is_never_held_back_on_a_running_clock_and_the_sounds_follow_the_game(visit, sqlite_server):
    id, rival, player = city(sqlite_server, clock={"kind": "BANK", "seconds": 600})
    visitor = watching(visit, id, player, WITH_MOTION | {"sounds": True})
    visitor.status.click()

    last = take_turn(id, rival)[-1]

    expect(visitor.status).to_have_text("Your turn")
    assert visitor.page.locator(".match").get_attribute("data-version") == str(last)
    assert seen(visitor, "notes")[-2:] == [587, 880]

    # As if all but ten seconds had gone by.
    visitor.page.evaluate("() => { const { now } = Date; Date.now = () => now() + 590_000; }")
    visitor.page.wait_for_function("() => seen.notes.at(-1) === 988")
    rival.post(f"/v1/matches/{id}/resign")
    visitor.sees("You win!")
    assert seen(visitor, "notes")[-1] == 1047


def test_nothing_moves_or_waits_for_a_visitor_whose_system_asks_for_less_motion(visit, sqlite_server):
    id, rival, player = city(sqlite_server)
    visitor = watching(visit, id, player)
    visitor.page.emulate_media(reduced_motion="reduce")
    try:
        visitor.reaches(take_turn(id, rival)[-1])
        assert seen(visitor, "moved") == seen(visitor, "captions") == []
    finally:
        visitor.page.emulate_media(reduced_motion="null")


def test_tunnels_draw_themselves_in_play_and_when_a_replay_steps_on(visit, sqlite_server):
    id, players = sqlite_server.match(LONDON, deal={"rounds": [["street-joker"]]})
    visitor = watching(visit, id, players[0])

    for player in players:
        version = player.play(id, next(move for move in player.legal(id) if move != "pass"))["version"]

    visitor.page.wait_for_function("() => seen.moved.includes('path')")
    assert seen(visitor, "captions") == []
    visitor.page.get_by_label("Replay", exact=True).fill(str(version - 2))
    visitor.reaches(version - 2)
    visitor.page.evaluate("() => { seen.moved = []; }")
    visitor.click("One step on")
    visitor.page.wait_for_function("() => seen.moved.includes('path')")
