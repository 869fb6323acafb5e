"""Each game, played by clicking in real Chromium."""

import json
import random
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.api.web.cable import Cable
from tests.api.web.hands import click_move, click_on, named
from tests.api.web.visitor import PHONE
from tests.api.web.yokohama_scenes import stacked
from tests.backends import eventually
from tests.harness import LONDON, TOKYO, YOKOHAMA, play_on

# Five metro cards end a round, so these are the shortest rounds that there are.
SHORT_ROUNDS = [[f"metro-{face}" for face in ("circle", "joker", "square", "triangle", "pentagon")]] * 4


def eager():
    """Picks at random, but declines only when nothing else is open."""
    chance = random.Random(0)
    return lambda legal: chance.choice([move for move in legal if move["notation"] not in ("pass", "done")] or legal)


@pytest.fixture
def cable(sqlite_server):
    with closing(Cable(sqlite_server)) as relay:
        yield relay


@pytest.mark.parametrize(
    ("game", "terms"),
    [
        (TOKYO, {"options": {"objectives": True, "powers": "PENCILS"}, "deal": {"rounds": SHORT_ROUNDS}}),
        (LONDON, {"options": {"powers": "SPECIAL_STATIONS"}, "deal": {"rounds": SHORT_ROUNDS}}),
        (YOKOHAMA, {"options": {"maxRounds": 3}, "deal": stacked(2)}),
    ],
    ids=[TOKYO, LONDON, YOKOHAMA],
)
@pytest.mark.long
def test_two_people_click_through_to_the_score_sheet(cable, visit, sqlite_server, game, terms):
    id, players = sqlite_server.match(game, **terms)
    one = visit(f"match/{id}", players[0])
    other = visit(f"match/{id}", players[1], url=cable.url, viewport=PHONE)
    seats, choose = [(one, players[0]), (other, players[1])], eager()

    before = players[0].match(id)["view"]
    click_move(one, players[0], id, choose)
    one.click("Undo")
    expect(other.page.locator(".log .undone")).to_have_count(1)
    assert players[0].match(id)["view"] == before

    other.reaches(players[0].match(id)["version"])
    with cable.cut():
        expect(other.page.locator("#connection")).to_be_visible()
        click_move(one, players[0], id, choose)
    missed = players[0].match(id)["version"]
    other.reaches(missed)
    expect(other.page.locator("#connection")).to_be_hidden()
    other.forgive_the_cut()
    expect(other.page.locator(".log li")).to_have_count(missed)

    click_on(seats, id, choose)
    standings = players[0].match(id)["result"]["standings"]
    for visitor in (one, other):
        totals = visitor.region("Score sheet").locator(".total td")
        expect(totals).to_have_text([str(standing["score"]).replace("-", "\u2212") for standing in standings])
        assert visitor.overflow() == 0


@pytest.mark.long
def test_every_power_is_played_by_clicking(visit, sqlite_server):
    pencils = {"blue": "joker", "pink": "switch", "purple": "double-draw", "brown": "double-station"}
    special = [{"symbol": "pentagon", "power": "extension"}, {"symbol": "square", "power": "double-station"}]
    rounds = [["street-pentagon", *SHORT_ROUNDS[0]], ["street-square", *SHORT_ROUNDS[0]], *SHORT_ROUNDS[2:]]
    for powers, deal, expected in (
        ("PENCILS", {"powers": pencils}, set(pencils.values())),
        ("SPECIAL_STATIONS", {"specialStations": special}, {"extension", "double-station"}),
    ):
        deal |= {"pencils": list(pencils), "rounds": rounds}
        id, (player,) = sqlite_server.match(TOKYO, 1, options={"powers": powers}, deal=deal)
        visitor, used = visit(f"match/{id}", player), set()
        while not expected <= used:
            last = player.match(id)["you"]["legalMoves"][-1]
            if last["details"]["power"] in expected - used:
                used.add(click_move(visitor, player, id, named(last["notation"]))["details"]["power"])
            else:
                player.play(id, last["notation"])


def test_the_sheet_offers_just_the_legal_stations_and_a_rival_sees_no_sealed_answer(visit, sqlite_server):
    id, players = sqlite_server.match(LONDON, deal={"rounds": [["street-joker"]]})
    visitor = visit(f"match/{id}", players[0])
    legal = players[0].match(id)["you"]["legalMoves"]
    offers = visitor.page.locator(".paper [data-offer]")
    expect(offers).not_to_have_count(0)
    assert {offer.get_attribute("data-offer") for offer in offers.all()} == {
        tunnel["end"] for move in legal for tunnel in move["details"]["tunnels"]
    }
    click_move(visitor, players[0], id, eager())
    expect(visitor.page.locator(".paper .pending .track")).to_have_count(1)

    rival = visit(f"match/{id}", players[1])
    rival.page.locator(".thumbnail").click()
    expect(rival.button("Back to my sheet")).to_be_visible()
    expect(rival.page.locator(".paper :is(.pending, .lines) .track")).to_have_count(0)
    players[1].play(id, "pass")
    expect(rival.page.locator(".paper .lines .track")).to_have_count(1)


def test_a_subscription_that_meets_the_rate_limit_is_tried_again(visit, sqlite_server):
    id, (player,) = sqlite_server.match(TOKYO, 1)
    visitor = visit("account", player)
    # The log's first subscription gets the refusal that a crowded address would.
    visitor.page.evaluate("""() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (text) {
        const { type, id } = JSON.parse(text);
        if (type !== "subscribe" || !text.includes("matchEvents")) return send.call(this, text);
        WebSocket.prototype.send = send;
        window.refused = true;
        const payload = [{ message: "Too many requests.", extensions: { code: "RATE_LIMITED" } }];
        const data = JSON.stringify({ id, type: "error", payload });
        // A socket never answers before `send` has returned.
        setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })));
      };
    }""")
    visitor.go(f"match/{id}")
    eventually(lambda: visitor.page.evaluate("window.refused"))
    version = player.play(id, "pass")["version"]
    expect(visitor.page.locator(".log li")).to_have_count(version)


@pytest.mark.parametrize("game", [TOKYO, YOKOHAMA])
def test_the_keyboard_is_enough(visit, sqlite_server, game):
    # The first tile must be one that brings no warning.
    city = stacked(2, layout=["bank"])
    deal = {"rounds": [["street-joker", "metro-joker"]]} if game == TOKYO else city
    id, players = sqlite_server.match(game, deal=deal)
    visitor = visit(f"match/{id}", players[0])
    expect(visitor.status).to_have_text("Your turn")
    for key, most_tabs in (("Enter", 15), ("Space", 4)):
        if legal := players[1].legal(id):
            visitor.reaches(players[1].play(id, legal[-1])["version"])
        for _ in range(most_tabs):
            visitor.page.keyboard.press("Tab")
            if visitor.page.locator("[data-offer]:focus").count():
                break
        version, confirm = players[0].match(id)["version"], visitor.button("Confirm")
        with visitor.page.expect_response("**/moves") as answered:
            visitor.page.keyboard.press(key)
            # A move that wastes something is asked about first.
            confirm.or_(visitor.page.locator(f'.match:not([data-version="{version}"])')).first.wait_for()
            if confirm.count():
                visitor.page.keyboard.press("Tab")
                expect(confirm).to_be_focused()
                visitor.page.keyboard.press(key)
        assert answered.value.ok
        visitor.reaches(players[0].match(id)["version"])
        assert visitor.page.locator(".match :focus").count() == 1


def test_a_move_whose_reply_is_lost_is_played_once(visit, sqlite_server):
    id, (player,) = sqlite_server.match(TOKYO, 1)
    visitor, keys = visit(f"match/{id}", player), []

    def lose_the_first_reply(route):
        keys.append(route.request.headers["idempotency-key"])
        reply = route.fetch()
        route.fulfill(response=reply) if len(keys) > 1 else route.abort()

    visitor.page.route("**/moves", lose_the_first_reply)
    with visitor.page.expect_response("**/moves") as answered:
        visitor.click("Pass")
    assert answered.value.ok and len(keys) == 2 and keys[0] == keys[1]
    assert [event["move"] for event in player.events(id) if event["move"]] == ["pass"]
    visitor.forgive("ERR_FAILED")


def test_a_spectator_replays_a_match_and_downloads_its_record(visit, sqlite_server, tmp_path):
    id, players = sqlite_server.match(TOKYO, 1, deal={"rounds": SHORT_ROUNDS})
    last = play_on(id, players)["version"]
    visitor = visit(f"match/{id}")
    slider, tracks = visitor.page.get_by_label("Replay", exact=True), visitor.page.locator(".paper .lines .track")
    for version in (last // 2, 1, last):
        slider.fill(str(version))
        visitor.reaches(version)
        view = players[0].match(id, at=version)["view"]
        expect(tracks).to_have_count(sum(len(line["tunnels"]) for line in view["seats"][0]["lines"]) if view else 0)
    with visitor.page.expect_download() as started:
        visitor.choose("Download the record")
    started.value.save_as(tmp_path / "record.json")
    assert json.loads((tmp_path / "record.json").read_text()) == players[0].get(f"/v1/matches/{id}/record")


@pytest.mark.parametrize("game", [TOKYO, YOKOHAMA])
@pytest.mark.long
def test_every_step_of_the_setup_can_be_replayed(visit, sqlite_server, game):
    id, players = sqlite_server.match(game)
    visitor = visit(f"match/{id}", players[1])
    for version in range(players[0].match(id)["version"] - 1, 0, -1):
        visitor.click("One step back")
        visitor.reaches(version)
        expect(visitor.page.locator("[data-offer]")).to_have_count(0)
    visitor.click("Now")
    expect(visitor.status).to_have_text("Your turn")
