"""Moves and payments as people type them, and prompts and refusals that name what is open."""

import pytest

from tests.domain.games.yokohama.table import GAME, Table, orders


def second_order(**stock):
    return Table(orders=orders(1, 2)).give(**stock).activate("port", 2).play("take order-01")


def laboratory(**stock):
    """The Station is 1 unit short, and the Tram 2."""
    return Table(technologies=["station-1", "tram-1", "ball-1"]).give(**stock).activate("laboratory", 3)


@pytest.mark.parametrize(
    ("position", "typed", "listed"),
    [
        (second_order, "take order-02 with 2 yen", "take order-02"),
        (second_order, "Take Order 2 (pay 1 import)", "take order-02 with 1 import"),
        (laboratory, "take station-1 with 2 yen", "take station-1"),
        (laboratory, "take tram-1 with 4 yen and 0 imports", "take tram-1"),
        (laboratory, "take tram-1 with 2 yen and 1 import", "take tram-1 with 1 import"),
        (laboratory, "take tram-1 paying 1 import, 2 yen", "take tram-1 with 1 import"),
        (lambda **stock: Table().give(**stock).activate("employment-agency", 2), "buy shop with 2 yen", "buy shop"),
    ],
)
def test_a_payment_may_be_spelt_out(position, typed, listed):
    table = position(yen=4, imports=1)
    assert GAME.canonical(table.state, 0, typed) == listed
    assert table.play(typed).state == position(yen=4, imports=1).play(listed).state


@pytest.mark.parametrize("payment", ["2 yen", "5 yen", "2 imports", "2 yen and 2 yen", "4 yen and tea", "0 yen", ""])
def test_another_payment_is_refused_with_those_that_are_open(payment):
    refusal = laboratory(yen=4, imports=1).refusal(f"take tram-1 with {payment}")
    assert refusal.rule == "Y46"
    assert str(refusal).endswith("You can: take tram-1 with 4 yen or take tram-1 with 2 yen and 1 import.")


def test_a_payment_that_the_player_cannot_make_is_not_offered():
    assert str(laboratory(yen=2).refusal("take tram-1 with 4 yen")).endswith("You have 2 yen and 0 imports.")
    assert str(second_order(yen=3).refusal("take order-02 with 1 import")).endswith(": take order-02 with 2 yen.")


def test_a_wrong_payment_for_a_move_with_one_price_names_that_price():
    refusal = Table().activate("employment-agency", 2).refusal("buy shop with 3 yen")
    assert (refusal.rule, str(refusal)) == ("Y14", "That is not what it costs. You can: buy shop with 2 yen.")


@pytest.mark.parametrize(
    ("variant", "president", "wrong", "open_ways"),
    [
        ("RULEBOOK", None, "move bank", {"enter", "recall"}),
        ("RULEBOOK", None, "jump bank", {"enter", "recall"}),
        ("RULEBOOK", "port", "enter bank", {"move", "recall"}),
        ("STANDARD", "port", "enter bank", {"move"}),
    ],
)
def test_v4_after_a_placement_prompt_and_refusal_name_just_the_open_ways(variant, president, wrong, open_ways):
    table = Table(4, variant).presidents(president).play("place bank")
    assert {move.split()[0] for move in table.moves()} - {"place"} == open_ways
    for text in (table.view().turn.prompt, str(table.refusal(wrong))):
        assert {way for way in ("enter", "move", "recall") if way in text} == open_ways
        assert "must" not in text


def small_city():
    """It has one Silk Mill, beside the President."""
    table = Table(2, layout=["bank", "silk-mill-1"]).presidents("bank").staff("silk-mill-1").own("tram")
    return table.give(agents=("USA",), orders=orders(19))


def two_balls():
    return Table(technologies=["ball-1", "ball-2"]).activate("laboratory", 3)


@pytest.mark.parametrize(
    ("position", "typed", "listed"),
    [
        (small_city, "Place an assistant on Bank", "place bank"),
        (small_city, "Walk to the Silk Mill", "move silk-mill-1"),
        (small_city, "move my President to silk_mill 1", "move silk-mill-1"),
        (small_city, "jump the President to silkmill", "jump silk-mill-1"),
        (small_city, "Recall your President", "recall"),
        (small_city, "Send a foreign agent to Silk Mill", "send agent silk-mill-1"),
        (lambda: small_city().play("recall"), "Take back an assistant from Silk Mill", "take back silk-mill-1"),
        (lambda: Table().play("enter bank"), "End your turn", "end turn"),
        (laboratory, "Take Ball", "take ball-1"),
        (lambda: laboratory(imports=2), "take the tram with 2 imports", "take tram-1 with 2 imports"),
        (laboratory, "take station with 2 yen", "take station-1"),
    ],
)
def test_a_move_may_name_its_piece_and_leave_out_a_number_that_tells_nothing(position, typed, listed):
    assert GAME.canonical(position().state, 0, typed) == listed


@pytest.mark.parametrize(
    ("position", "typed", "rule", "says"),
    [
        (small_city, "place President on bank", "Y16", "Name one tile"),
        (small_city, "move assistant to silk-mill-1", "Y18", "Name one tile"),
        (small_city, "move silk mill 2", "Y18", "You can: move silk-mill-1."),
        (small_city, "move copper mine", "Y19", "You have no assistant on Copper Mine 1."),
        (small_city, "fulfil 19", "Y56", "has that id. You can: fulfil order-19."),
        (Table, "enter silk mill", "Y15", "Name one tile"),
        (two_balls, "take ball", "Y45", "take ball-1, take ball-2"),
        (second_order, "take 2", "Y41", "has that id. You can: take order-02."),
        (small_city, "recall everything", "Y13", "is written. You can: recall."),
        (lambda: Table().play("enter bank"), "end", "Y12", "is written. You can: end turn."),
        (lambda: Table().activate("employment-agency", 2), "hire", "Y35", "is written. You can: hire assistant."),
        (lambda: Table().own("telephone").activate("bank", 2), "leave", "Y32", "You can: leave assistant."),
    ],
)
def test_a_doubtful_move_is_not_guessed_and_its_refusal_says_what_is_true(position, typed, rule, says):
    refusal = position().refusal(typed)
    assert refusal.rule == rule and says in refusal.reason
