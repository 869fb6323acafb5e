"""Yokohama's table, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from domain.games.yokohama.terms import Kind
from tests.api.web.hands import click_move, named
from tests.api.web.looks import serious_findings, small_text
from tests.api.web.visitor import IN_A_HURRY, LAPTOP, PHONE
from tests.api.web.yokohama_hands import offer_yokohama
from tests.api.web.yokohama_scenes import dealt, opened, play
from tests.domain.games.yokohama.recorded import deal_of, recorded
from tests.harness import YOKOHAMA

pytestmark = pytest.mark.long


CITY = """
    laboratory  bank  fishing-ground-1  port  dock
       church  chinatown  employment-agency  customs
          canal  tea-plantation-1  silk-mill-1
             copper-mine-1  fishing-ground-2
"""
DEAL = {
    "layout": CITY.split(),
    "sites": ["site-01", "site-02", "site-07"],
    "tokens": ["token-tea-01", "token-tea-02", "token-yen-01"],
    "achievements": ["a-fish-7", "b-yen-10", "c-production-4"],
    "technologies": ["university-1", "station-1", "telephone-1"],
    "orders": [f"order-{number:02}" for number in (*range(1, 13), 19)],
}
TABLES = [(seats, variant) for seats in (2, 3, 4) for variant in ("STANDARD", "RULEBOOK")]
# The first seat's turns, with three seats and the RULEBOOK. They hold every kind of move.
TOUR = """
    keep order-19
    place laboratory, place laboratory, enter laboratory, take university-1, use university, fulfil order-19, end turn
    place bank, place bank, move bank, end turn
    place laboratory, place laboratory, move laboratory, take station-1, station fishing-ground-1, end turn
    place fishing-ground-1, place fishing-ground-1, jump fishing-ground-1, build shop 2, pick fish, pick tea, end turn
    place bank, place port, place employment-agency, recall, take back bank, done, end turn
    place fishing-ground-1, place fishing-ground-1, enter fishing-ground-1, take token, claim a-fish-7, end turn
    place port, move port, take order-01, done, end turn
    place employment-agency, place chinatown, move chinatown, sell fish, done
    send agent employment-agency, hire assistant, end turn
    place church, place church, move church, donate fish, occupy church-1, lift hand, drop laboratory, end turn
    place laboratory, place laboratory, move laboratory, take telephone-1, done, leave assistant, end turn
"""

_LAYOUT = """() => [...document.querySelectorAll(".yk-city > .yk-tile, .yokohama > *")]
  .map((part) => JSON.stringify(part.getBoundingClientRect()))"""

_SMALL_TARGETS = """() => [...document.querySelectorAll("[data-offer]")]
  .filter((offer) => offer.offsetWidth < 40 || offer.offsetHeight < 40).map((offer) => offer.dataset.key)"""

# Whatever sticks out of the stage, or out of the part of the table that holds it.
_OUT_OF_SIGHT = """() => {
  const stage = document.querySelector(".stage");
  const holders = ".yk-tile, .yk-card, .yk-space, .yk-board, .yk-player, .yk-harbour, .stage";
  const spills = (part) => {
    const [inner, outer] = [part, part.parentElement.closest(holders)].map((each) => each.getBoundingClientRect());
    const { top, left, bottom, right } = inner;
    return inner.width > 0 &&
      Math.max(outer.top - top, outer.left - left, bottom - outer.bottom, right - outer.right) > 1.5;
  };
  const parts = [...stage.querySelectorAll(`${holders}, .yk-amount:not(.yk-tab *), .yk-chip, .yk-pieces`)];
  const scrolls = stage.scrollHeight > stage.clientHeight || stage.scrollWidth > stage.clientWidth;
  const cutShort = [...stage.querySelectorAll("p")].filter((text) => text.scrollHeight > text.clientHeight + 2);
  const faults = [...(scrolls ? [stage] : []), ...parts.filter(spills), ...cutShort];
  return faults.map((part) => `${part.className} in ${part.parentElement.className}: ${part.textContent.slice(0, 80)}`);
}"""

_LOST_MOTIONS = """async (events) => {
  const { motions } = await import("/static/games/yokohama/index.js");
  const isDrawn = (anchor) => [anchor].flat().some((name) => document.querySelector(`[data-at~="${name}"]`));
  const anchors = events.flatMap((event) => motions(event))
    .flatMap(({ from, to, via = [], pulse }) => (pulse ? [pulse] : [from, ...via, to]));
  return { count: anchors.length, lost: anchors.filter((anchor) => !isDrawn(anchor)) };
}"""


def idle(id, rivals):
    """Each rival in turn does as little as it can."""
    for rival in rivals:
        legal = rival.legal(id)
        while legal:
            move = next((move for move in ("recall", "end turn") if move in legal), legal[0])
            legal = [each["notation"] for each in rival.play(id, move)["you"]["legalMoves"]]


def tile(visitor, name):
    return visitor.region("City").get_by_role("group", name=name, exact=True)


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_every_kind_of_move_is_clicked_on_a_table_that_never_shifts(visit, sqlite_server, viewport):
    id, (player, *rivals) = dealt(sqlite_server, 3, DEAL, options={"variant": "RULEBOOK"})
    idle(id, rivals)
    visitor, clicked = visit(f"match/{id}", player, viewport=viewport), set()
    page = visitor.page
    visitor.reaches(player.match(id)["version"])
    layout = page.evaluate(_LAYOUT)

    for notation in re.split(r",\s+|\n\s+", TOUR.strip()):
        match = player.match(id)
        kind = named(notation)(match["you"]["legalMoves"])["details"]["kind"]
        if kind in clicked:
            player.play(id, notation)
        else:
            visitor.reaches(match["version"])
            assert page.evaluate(_LAYOUT) == layout, notation
            assert page.evaluate(_OUT_OF_SIGHT) == [], notation
            assert viewport == LAPTOP or page.evaluate(_SMALL_TARGETS) == [], notation
            clicked.add(click_move(visitor, player, id, named(notation))["details"]["kind"])
        if notation == "end turn":
            idle(id, rivals)
    assert clicked == set(Kind)

    visitor.reaches(player.match(id)["version"])
    anchors = page.evaluate(_LOST_MOTIONS, player.events(id))
    assert anchors["count"] > 100 and anchors["lost"] == []


@pytest.mark.parametrize(("cut", "seats", "variant"), [(cut, *table) for cut, table in enumerate(TABLES)])
def test_a_laptop_shows_all_that_a_decision_needs(visit, sqlite_server, cut, seats, variant):
    """Between them, the six cuts show every order, technology, achievement, site and token."""
    id, players = opened(sqlite_server, seats, [], {"cut": cut}, options={"variant": variant})
    visitor = visit(f"match/{id}", players[0], viewport=LAPTOP)
    match = players[0].match(id)
    visitor.reaches(match["version"])
    view, table = match["view"], visitor.page.locator(".yokohama")
    for part, count in {
        ".yk-tile": len(view["tiles"]),
        ".yk-slot .yk-card": 6 * len(view["boards"]),
        ".yk-space": len(view["church"] + view["customs"]),
        ".yk-achievement": 3,
        ".yk-held .yk-order-card": 1,
        ".yk-stock": seats,
        ".yk-hand": seats,
    }.items():
        expect(table.locator(part).filter(visible=True)).to_have_count(count)
    assert visitor.page.evaluate(_OUT_OF_SIGHT) == []
    expect(table).to_contain_text(f"Variant: {variant.title()}")
    dummies = {"STANDARD": 2, "RULEBOOK": 3}[variant] if seats == 2 else 0
    expect(table.get_by_text("Dummy")).to_have_count(dummies)


def test_a_late_game_for_four_is_legible_at_both_sizes_and_in_both_themes(visit, sqlite_server):
    game = recorded(4, "STANDARD")
    id, players = sqlite_server.match(YOKOHAMA, 4, deal=deal_of(game))
    match = players[0].match(id)
    for move in game["moves"]:
        mover = players[next(seat["index"] for seat in match["seats"] if seat["toAct"])]
        if match["view"]["round"] == match["view"]["lastRound"]:
            break
        match = mover.play(id, move)

    for viewport, theme in ((LAPTOP, "light"), (PHONE, "dark")):
        visitor = visit(f"match/{id}", mover, viewport=viewport, preferences=IN_A_HURRY | {"theme": theme})
        visitor.reaches(match["version"])
        expect(visitor.page.locator(".bar")).to_contain_text("Last round")
        assert visitor.page.evaluate(_OUT_OF_SIGHT) == []
        assert serious_findings(visitor.page) == small_text(visitor.page) == []
    for drawer, text in (("Cards", "Research Center"), ("Tiles", "Chinatown"), ("Players", "Warehouse")):
        expect(visitor.open(drawer)).to_contain_text(text)
        assert small_text(visitor.page) == []


def test_a_cost_names_who_is_paid_and_a_rivals_turn_stays_marked(visit, sqlite_server):
    id, (player, rival) = opened(sqlite_server, 2, ["bank", "port", "church", "customs", "laboratory", "silk-mill-1"])
    visitor = visit(f"match/{id}", player, viewport=LAPTOP)
    play(id, player, "enter bank, end turn")
    play(id, rival, "enter port, end turn")
    explanation = visitor.page.get_by_role("tooltip")
    visitor.reaches(player.match(id)["version"])

    tile(visitor, "Port").locator(".yk-trace").hover()
    expect(explanation).to_contain_text("takes the President to Port")
    expect(visitor.page.locator(".yk-trace")).to_have_count(1)
    offer = tile(visitor, "Port").get_by_role("button")
    expect(offer.locator(".yk-price")).to_have_text("1B")
    offer.hover()
    expect(explanation).to_contain_text(re.compile("pay 1 yen to .?Seat 1"))

    play(id, player, "place laboratory, place silk-mill-1, place port")
    match = player.match(id)
    visitor.reaches(match["version"])
    tile(visitor, "Silk Mill 1").get_by_role("button").click()
    expect(visitor.page.get_by_role("dialog").get_by_role("button", name="via Port")).to_contain_text("pay 1 yen to")
    visitor.click("Cancel")
    click_move(visitor, player, id, named("move silk-mill-1 via port"))
    assert player.match(id)["view"]["players"][1]["yen"] == match["view"]["players"][1]["yen"] + 1


def test_a_phone_warns_of_waste_explains_on_a_tap_and_announces_the_end(visit, sqlite_server):
    deal = {"orders": [f"order-{number:02}" for number in (*range(1, 7), 19, 20)]}
    id, (player, rival) = opened(
        sqlite_server, 2, ["copper-mine-1", "employment-agency"], options={"maxRounds": 3}, deal=deal
    )
    visitor = visit(f"match/{id}", player, viewport=PHONE)
    bar = visitor.page.locator(".bar")

    def is_warned(notation, warning):
        match = player.match(id)
        visitor.reaches(match["version"])
        offer_yokohama(visitor, named(notation)(match["you"]["legalMoves"]), match["you"]["legalMoves"])
        expect(bar).to_contain_text(warning)
        visitor.click("Cancel")
        assert player.match(id)["version"] == match["version"]

    expect(bar).to_contain_text("Round 1")
    visitor.region("Your goods and orders").get_by_role("img", name="1 silk").click()
    expect(visitor.page.get_by_role("tooltip")).to_contain_text("Goods fulfil orders.")
    is_warned("enter copper-mine-1", "This tile gives nothing at so low a power.")
    player.play(id, "enter copper-mine-1")
    is_warned("end turn", "You can still fulfil an order.")
    player.play(id, "end turn")
    play(id, rival, "enter bank, end turn")
    expect(bar).to_contain_text("One more round after this")
    play(id, player, "place employment-agency, move employment-agency")
    is_warned("done", "Unused takes are lost.")


def test_a_phone_asks_how_to_pay_for_a_card(visit, sqlite_server):
    id, (player, *rivals) = opened(
        sqlite_server,
        3,
        ["chinatown", "laboratory"],
        options={"variant": "RULEBOOK"},
        deal={"technologies": ["ball-1"]},
    )
    play(id, player, "place chinatown, place chinatown, enter chinatown, sell copper, sell silk, buy import, end turn")
    idle(id, rivals)
    play(id, player, "place laboratory, move laboratory")
    visitor = visit(f"match/{id}", player, viewport=PHONE)
    assert "take ball-1" in player.legal(id)
    visitor.click("Look at the city")
    expect(visitor.page.locator(".yk-tray [data-offer]").first).to_be_hidden()
    visitor.click("Back to the choices")
    click_move(visitor, player, id, named("take ball-1 with 1 import"))
    expect(visitor.open("Players")).to_contain_text("Ball")
