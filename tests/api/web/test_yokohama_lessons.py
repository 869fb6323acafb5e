"""Yokohama's "How to play", hints and player aid say what the engine does."""

import json

import msgspec
import pytest
from playwright.sync_api import expect

from domain.game import Viewer
from domain.games.yokohama.components import action, parse, published
from domain.games.yokohama.moves import bundle
from domain.games.yokohama.state import Task, Turn
from domain.games.yokohama.terms import Kind, Step
from tests.api.web.looks import serious_findings, small_text
from tests.api.web.visitor import DESKTOP, IN_A_HURRY, PHONE
from tests.api.web.yokohama_scenes import dealt
from tests.domain.games.yokohama.table import GAME, Match, Table, orders

pytestmark = pytest.mark.long

_HINTS = """async (scenes) => {
  const { hint } = await import("/static/games/yokohama/lesson.js");
  return scenes.map((scene) => {
    const seenHints = new Set();
    for (let next; (next = hint({ ...scene, seenHints })); ) seenHints.add(next.key);
    return [...seenHints];
  });
}"""


def test_the_figures_that_the_lessons_quote_are_the_servers(visit):
    figures = visit().page.evaluate("async () => (await import('/static/games/yokohama/figures.js')).FIGURES")
    data = parse(published())
    for table in ("limits", "prices"):
        for name, figure in figures.pop(table).items():
            field = "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)
            assert getattr(getattr(data, table), field) == figure, name
    shown, harvest = figures.pop("order"), figures.pop("harvest")
    order = data.orders[shown["key"]]
    assert shown["nation"] == order.nation
    for side in ("cost", "reward"):
        assert {each["item"].lower(): each["count"] for each in shown[side]} == getattr(order, side)
    assert action(data, "tea-plantation-1").by_power[harvest["power"] - 1] == harvest["tea"]
    pictured = Table().presidents("bank").staff("silk-mill-1", *["tea-plantation-1"] * 2)
    walk = pictured.tile("tea-plantation-1", shops=(0, None, None, None)).details("move tea-plantation-1")
    assert (walk.at_power, bundle(walk.gain)) == (harvest["power"], {"tea": harvest["tea"]})
    assert figures == {"fullPowerPoints": data.scoring.order_board_by_power[-1]}


def decisions():
    """Positions, each with all the hints that it calls for, in order."""

    def church():
        return Table().activate("church", 4)

    def port():
        return Table(orders=orders(1, 2)).activate("port", 2)

    def lifting():
        return church().play("occupy church-1")

    rich = Table(achievements=["a-copper-5"]).give(copper=5, tea=2, agents=("USA",), orders=orders(2))
    return [
        (Match(), "keep"),
        (Table().give(orders=()), "enter waste"),
        (Table(4, "RULEBOOK").give(orders=()), "place"),
        (Table().presidents("bank", "silk-mill-1").play("place port"), "place move fee"),
        (Table().own("tram").give(orders=()).presidents("bank"), "place jump waste recall"),
        (Table().presidents("bank").staff("port").play("recall"), "take-back"),
        (Table().activate("chinatown", 1), "exchange"),
        (port(), "order"),
        (port().play("take order-01"), "second-order"),
        (Table(technologies=["station-1"]).activate("laboratory", 4), "technology"),
        (Table(technologies=["station-1"]).activate("laboratory", 4).play("take station-1"), "station"),
        (church(), "church"),
        (lifting(), "lift"),
        (lifting().play("lift hand"), "drop"),
        (Table().give(imports=1).activate("customs", 2), "customs"),
        (Table(4, "RULEBOOK").activate("bank", 5, token="token-tea-01"), "token"),
        (Table().activate("bank", 4), "build"),
        (Table().own("telephone").activate("bank", 2), "leave"),
        (Table().arrange(turn=Turn(0, 1, (Task(Step.GOODS, 1),))), "pick"),
        (Table().activate("employment-agency", 2), "warehouse"),
        (rich.own("university").staff("church").play("enter bank"), "fulfil claim agent use end"),
        (Table().give(orders=()).arrange(last_round=2).play("enter bank"), "last-rounds end"),
    ]


def test_every_kind_of_move_has_a_hint_and_no_hint_comes_out_of_place(visit):
    tables, wanted = zip(*decisions(), strict=True)
    scenes = [{"view": each.view(Viewer(0)), "moves": GAME.legal_moves(each.state, 0)} for each in tables]
    assert {move.details.kind for scene in scenes for move in scene["moves"]} == set(Kind)
    waiting = {"view": tables[-1].view(Viewer(1)), "moves": []}
    found = visit().page.evaluate(_HINTS, json.loads(msgspec.json.encode([*scenes, waiting])))
    assert [" ".join(keys) for keys in found] == [*wanted, ""]


def test_a_newcomer_is_told_each_thing_once(visit, sqlite_server):
    id, (player, rival) = dealt(sqlite_server)
    rival.play(id, rival.legal(id)[0])
    visitor = visit(f"match/{id}", player, viewport=PHONE, preferences=IN_A_HURRY | {"hints": True})
    hint = visitor.page.locator(".table-note.hint")
    expect(hint).to_contain_text("An order asks for the goods")
    visitor.page.locator('[data-offer="KEEP"]').first.click()
    expect(hint).to_contain_text("Tap a top hat")
    visitor.click("Got it")
    visitor.page.reload()
    expect(hint).to_contain_text("A dashed button")


def open_aid(visitor):
    visitor.page.locator('.tab[data-key="game-aid"]').click()
    aid = visitor.page.locator(".aid")
    expect(aid).to_be_visible()
    aid.evaluate("aid => aid.querySelectorAll('details').forEach((topic) => { topic.open = true; })")
    return aid


@pytest.mark.parametrize(
    ("seats", "variant", "viewport", "theme", "said", "unsaid"),
    [
        (2, "STANDARD", PHONE, "light", ["take no place in final scoring", "4 assistants stand"], ["7.5", "Canal"]),
        (2, "RULEBOOK", DESKTOP, "dark", ["technologies that cost 7.5", "sell exactly"], ["surplus", "Chinatown"]),
        (3, "RULEBOOK", PHONE, "dark", ["5 assistants stand", "Canal", "Chinatown"], ["ummies", "surplus"]),
    ],
)
def test_the_lesson_and_the_aid_follow_the_match(visit, sqlite_server, seats, variant, viewport, theme, said, unsaid):
    id, players = dealt(sqlite_server, seats, options={"variant": variant})
    visitor = visit(f"match/{id}", players[0], viewport=viewport, preferences=IN_A_HURRY | {"theme": theme})
    aid = open_aid(visitor).inner_text()
    assert [words for words in said + unsaid if words in aid] == said
    assert serious_findings(visitor.page) == small_text(visitor.page) == []

    visitor.click("How to play")
    lesson = visitor.page.locator(".lesson")
    expect(lesson.locator("figure")).to_have_count(5)
    for text in (aid, lesson.inner_text()):
        assert ("you place no assistants in that turn" in text) == (variant == "STANDARD")
        assert ("even after placing" in text) == (variant == "RULEBOOK")
        assert "{" not in text and "undefined" not in text
    overflows = "figures => figures.map((figure) => figure.scrollWidth - figure.clientWidth)"
    assert lesson.locator("figure").evaluate_all(overflows) == [0] * 5
    assert serious_findings(visitor.page) == small_text(visitor.page) == []
