"""What Next Station's drawing shows and explains, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.api.web.looks import serious_findings, small_text
from tests.api.web.visitor import IN_A_HURRY, LAPTOP, PHONE
from tests.harness import LONDON, TOKYO

pytestmark = pytest.mark.long

METRO = [f"metro-{face}" for face in ("circle", "joker", "triangle", "pentagon", "square")]
OVERFLOWING = """() => [...document.querySelectorAll(".stage, .metro-panels, .metro-notice, .metro-power")]
  .filter((each) => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth)
  .map((each) => each.className)"""


def offer(visitor, name):
    return visitor.page.locator(f'[data-offer="{name}"]')


def test_a_newcomer_on_a_phone_learns_why_the_score_is_negative_and_sees_a_tunnel_before_it_counts(
    visit, sqlite_server
):
    deal = {"pencils": ["purple"], "rounds": [["street-square", "street-joker"]]}
    id, players = sqlite_server.match(TOKYO, deal=deal)
    visitor = visit(f"match/{id}", players[0], viewport=PHONE, preferences={"motion": False})
    page, sheet = visitor.page, visitor.page.locator(".paper .metro-sheet")
    visitor.sees("Why −23? 8 stations of the green loop cost 3 points each until you reach them.")
    expect(sheet.locator(".penalty")).to_have_text(["−3"] * 8)
    visitor.sees("Your line starts at the station of its colour.")
    for part in (sheet, page.locator(".metro-cards-up"), page.locator(".bar")):
        expect(part).to_be_in_viewport(ratio=1)
    place = sheet.bounding_box()
    assert min(offer(visitor, "C4").bounding_box()[side] for side in ("width", "height")) >= 44

    offer(visitor, "C4").click()
    expect(sheet.locator(".pending .track")).to_have_count(1)
    # One more station in the district, and one penalty less.
    expect(sheet.locator(".gain")).to_have_text("+4")
    expect(sheet.locator(".lines .track")).to_have_count(0)
    assert players[0].match(id)["view"]["answered"] == []
    assert sheet.bounding_box() == place
    with page.expect_response("**/moves"):
        visitor.click("Confirm")

    players[1].play(id, players[1].legal(id)[1])
    expect(sheet.locator(".penalty")).to_have_count(7)
    visitor.sees("It also lets you lay a double track")
    assert sheet.bounding_box() == place

    visitor.click("No more hints", visitor.open("How to play"))
    visitor.click("Score")
    page.get_by_role("rowheader", name="Loop penalty").click()
    expect(page.get_by_role("tooltip")).to_contain_text("costs 3 points until one of your lines serves it")
    visitor.click("Cards")
    expect(page.locator(".metro-deck .gone")).to_have_count(2)
    visitor.click("Rivals")
    rival = page.locator("#drawer-game-rivals .metro-sheet")
    expect(rival).to_be_in_viewport(ratio=1)
    expect(rival.locator(".recent")).to_have_attribute("d", rival.locator(".lines .pattern").get_attribute("d"))
    assert small_text(page) == []


def test_a_wasted_power_is_asked_about_even_with_confirmation_off(visit, sqlite_server):
    deal = {"pencils": ["green"], "powers": {"green": "joker"}, "rounds": [["street-square", *METRO]]}
    id, (player,) = sqlite_server.match(LONDON, 1, options={"powers": "PENCILS"}, deal=deal)
    visitor = visit(f"match/{id}", player)
    offer(visitor, "power").click()
    offer(visitor, "D2").click()
    visitor.sees("This tunnel needs no power, and “Joker” works only once.")
    visitor.click("Cancel")

    for _ in range(5):
        player.play(id, "pass")
    visitor.sees("Last turn of the round!")
    visitor.click("Pass")
    visitor.sees("The round ends now, and your unused “Joker” will be lost.")
    visitor.click("Cancel")
    offer(visitor, "power").click()
    with visitor.page.expect_response("**/moves") as answered:
        offer(visitor, "E4").click()
    assert answered.value.request.post_data_json["move"] == "D3-E4 +joker"


@pytest.mark.parametrize(
    ("game", "powers", "viewport", "theme"),
    [(TOKYO, "PENCILS", LAPTOP, "light"), (LONDON, "SPECIAL_STATIONS", PHONE, "dark")],
    ids=[TOKYO, LONDON],
)
def test_a_full_table_fits_to_the_last_turn_and_its_lesson_follows_the_options(
    visit, sqlite_server, game, powers, viewport, theme
):
    options = {"objectives": True, "powers": powers}
    id, players = sqlite_server.match(game, 4 if game == TOKYO else 1, options=options, deal={"rounds": [METRO] * 4})
    for _ in range(19):
        for player in players:
            player.play(id, player.legal(id)[-1])
    visitor = visit(f"match/{id}", players[0], viewport=viewport, preferences=IN_A_HURRY | {"theme": theme})
    page = visitor.page
    visitor.sees("Last turn of the game!")
    expect(visitor.region("This turn")).to_contain_text("Last round")
    assert page.evaluate(OVERFLOWING) == []
    assert small_text(page) + serious_findings(page) == []
    mute = page.locator(":is(.metro-score tr, .metro-card-place, .metro-power, .stamp):not([data-explain*=' '])")
    expect(mute).to_have_count(0)

    visitor.click("How to play")
    lesson = page.locator(".lesson")
    expect(lesson).to_contain_text("two objectives")
    for words, applies in (("below zero", game == TOKYO), ("river", game == LONDON), ("Extension", game == LONDON)):
        assert (words in lesson.inner_text()) == applies
    assert small_text(page) == []


def test_every_motion_of_a_turn_names_something_on_the_table(visit, sqlite_server):
    id, players = sqlite_server.match(LONDON, deal={"rounds": [["street-joker"]]})
    for player in players:
        player.play(id, player.legal(id)[-1])
    match = players[0].match(id)
    visitor = visit(f"match/{id}", players[0])
    visitor.reaches(match["version"])
    motions = visitor.page.evaluate(
        """async ([events, view]) => {
          const { motions } = await import("/static/games/next-station/index.js");
          return events.flatMap((event) => motions(event, view)).map(({ token, ...anchors }) => anchors);
        }""",
        [players[0].events(id), match["view"]],
    )
    assert len([motion for motion in motions if "draw" in motion]) == 2
    assert any("to" in motion for motion in motions)
    for anchor in (anchor for motion in motions for anchor in motion.values()):
        name = anchor if isinstance(anchor, str) else anchor[0]
        expect(visitor.page.locator(f'[data-at~="{name}"]')).to_have_count(1)
