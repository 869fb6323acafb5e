"""Labels say who gets the yen, and prompts and sentences say why it is due."""

import pytest

from domain.game import SPECTATOR
from domain.language import speaking
from tests.domain.games.yokohama.table import CITY, GAME, Table, orders
from tests.harness import YOKOHAMA


def label(table, notation):
    return next(move.label for move in GAME.legal_moves(table.state, 0) if move.notation == notation)


def sentence(table):
    return GAME.view_event(table.last[0], SPECTATOR).text


def crossroads():
    return Table().presidents("silk-mill-1", "port", "bank", "bank").staff("port", "church", "dock")


@pytest.mark.parametrize(
    ("notation", "terms"),
    [
        ("place port", "(pay 1 yen to {seat:1})"),
        ("place bank", "(pay 1 yen to {seat:2} and 1 yen to {seat:3})"),
        ("move dock via canal", "(pay 1 yen to the supply)"),
        ("move church via canal port", "(pay 1 yen to {seat:1} and 1 yen to the supply)"),
        ("place dock", "on Dock"),
    ],
)
def test_a_label_says_who_gets_each_yen(notation, terms):
    assert label(crossroads(), notation).endswith(terms)


@pytest.mark.parametrize(
    ("language", "terms"),
    [("fr", "(payer 1 yen à {seat:1} et 1 yen à la réserve)"), ("it", "(paghi 1 yen a {seat:1} e 1 yen alla riserva)")],
)
def test_so_it_does_in_other_languages(language, terms):
    with speaking(language):
        assert label(crossroads(), "move church via canal port").endswith(terms)


def test_a_server_puts_the_receivers_present_name_in_the_label(sqlite_server):
    id, players = sqlite_server.match(YOKOHAMA, seats=4, deal={"layout": CITY, "firstPlayer": 0})
    for player in players:
        player.play(id, player.legal(id)[0])
    for player, tile in zip(players, ("port", "bank", "dock", "church"), strict=True):
        player.play(id, f"enter {tile}")
        player.play(id, "end turn")

    def labels(language):
        return {move["notation"]: move["label"] for move in players[0].match(id, lang=language)["you"]["legalMoves"]}

    assert labels("en")["place bank"] == "Place an assistant on Bank (pay 1 yen to Seat 1)"
    assert labels("fr")["place dock"].endswith("(payer 1 yen à Seat 2)")

    erased = players[1].post(f"/v1/players/{players[1].id}/erase")
    assert labels("en")["place bank"].endswith(f"(pay 1 yen to {erased['name']})")
    assert "Seat 1" not in str(labels("fr"))


def test_the_log_says_that_a_trading_house_is_paid_by_the_supply():
    table = Table().tile("bank", trading_house=2).activate("bank", 1)
    assert "{seat:2} gains 1 yen from the supply, as their trading house stands there." in sentence(table)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("station-1", "pays 2 yen to the supply for a technology, takes Station (cost 4) from slot 1"),
        ("ball-1", "pays 2 yen to the supply for a technology, takes Ball (cost 3, surcharge 1) from slot 3"),
    ],
)
def test_the_log_gives_a_technologys_cost_and_surcharge(card, words):
    table = Table(technologies=["station-1", "tram-1", "ball-1"]).activate("laboratory", 3).play(f"take {card}")
    assert words in sentence(table).replace(" and takes", ", takes")


@pytest.mark.parametrize(("owned", "fee"), [(("tram", "winery"), False), (("tram", "winery", "gaslight"), True)])
def test_the_prompt_tells_of_the_fee_for_a_fourth_technology(owned, fee):
    table = Table(technologies=["ball-1"]).own(*owned).activate("laboratory", 3)
    assert bool(table.details("take ball-1").cost) == fee
    assert ("fee of 1" in table.view().turn.prompt) == fee


def test_the_prompt_says_that_a_second_order_is_bought():
    table = Table(orders=orders(1, 2)).activate("port", 2)
    assert table.view().turn.prompt == "Take an order from slots 1 to 2."
    assert table.play("take order-01").view().turn.prompt == "You may buy a second order from slots 1 to 2."


@pytest.mark.parametrize(
    ("variant", "president", "ways"),
    [
        ("STANDARD", None, {"enter"}),
        ("RULEBOOK", None, {"place", "enter"}),
        ("STANDARD", "bank", {"place", "move", "recall"}),
        ("RULEBOOK", "bank", {"place", "move", "recall"}),
    ],
)
def test_the_first_prompt_of_a_turn_names_ways_that_are_open(variant, president, ways):
    table = Table(4, variant).presidents(president).staff("port")
    prompt = table.view().turn.prompt.lower()
    assert {way for way in ("place", "enter", "move", "recall") if way in prompt} == ways
    assert ways <= {move.split()[0] for move in table.moves()}
