import pytest

from domain.games.yokohama.state import Deck
from domain.games.yokohama.terms import Step
from tests.domain.games.yokohama.table import GAME, Table, both_variants, orders

ORDERS = orders(*range(1, 37))
CARDS = ["ball-1", "gaslight-1", "tram-1", "winery-1", "telegram-1", "ball-2"]


def port(variant="STANDARD"):
    """Orders 1 to 6 are at the Port, 7 to 12 at the Dock, and 21 is on top of the deck."""
    return Table(4, variant, orders=ORDERS)


def laboratory(variant="STANDARD"):
    return Table(4, variant, technologies=CARDS)


def repeats(table, move):
    count = 0
    while move in table.moves():
        table.play(move)
        count += 1
    return count


def test_y39_the_employment_agency_gives_takes_by_power():
    assert [repeats(Table().activate("employment-agency", power), "hire assistant") for power in range(1, 6)] == [
        *range(5)
    ]
    table = Table().give(yen=6).activate("employment-agency", 4).play("hire assistant", "buy shop", "buy trading house")
    assert (table.me.assistants, table.me.shops, table.me.trading_houses, table.me.yen) == (9, 3, 1, 0)


def test_y40_f10_chinatown_allows_one_exchange_for_each_power():
    assert [repeats(Table().give(yen=9).activate("chinatown", power), "buy tea") for power in range(1, 6)] == [
        *range(1, 6)
    ]


@pytest.mark.parametrize(("good", "price"), [("copper", 2), ("silk", 2), ("tea", 1), ("fish", 1)])
def test_y40_goods_trade_at_one_price_both_ways(good, price):
    assert Table().activate("chinatown", 1).play(f"buy {good}").gained() == {good: 1, "yen": -price}
    assert Table().activate("chinatown", 1).play(f"sell {good}").gained() == {good: -1, "yen": price}


def test_y40_an_import_costs_4_yen_from_any_source_and_cannot_be_sold():
    table = Table().activate("chinatown", 3)
    assert table.rule_against("buy import") == "Y40"
    assert table.play("sell tea", "buy import").gained() == {"tea": -1, "yen": -3, "imports": 1}
    assert table.rule_against("sell import") == "Y40"


@pytest.mark.parametrize(("tile", "first"), [("port", 0), ("dock", 6)])
def test_y41_power_sets_the_slots_in_reach_on_the_tiles_own_board(tile, first):
    for power, reach in enumerate([0, 2, 4, 6, 6], 1):
        assert port().activate(tile, power).moves("take") == {f"take {card}" for card in ORDERS[first : first + reach]}


@both_variants
def test_y41_y44_e7_a_second_order_costs_2_yen_and_the_board_slides_only_after_it(variant):
    table = port(variant).activate("port", 3).play("take order-02")
    assert table.state.boards["port"][:3] == ("order-01", None, "order-03")
    assert table.rule_against("take order-05") == "Y41"
    table.play("take order-04")
    assert (table.gained(), table.me.orders[1:]) == ({"yen": -2}, orders(2, 4))
    assert (table.state.boards["port"], table.view().order_deck) == (orders(1, 3, 5, 6, 21, 22), 14)


def test_y41_the_second_order_may_be_paid_with_an_import_and_there_is_no_third():
    table = port().give(orders=(), yen=1, imports=2).activate("port", 3).play("take order-01")
    assert table.rule_against("take order-02") == "Y41"
    assert (table.play("take order-02 with 1 import").gained(), table.step) == ({"imports": -1}, Step.END)


def test_y42_a_hand_holds_three_orders():
    table = port().give(orders=orders(30, 31)).activate("port", 3).play("take order-01")
    assert table.rule_against("take order-02") == "Y42"
    assert table.state.boards["port"] == orders(2, 3, 4, 5, 6, 21)


def test_y43_power_5_scores_3_points_with_or_without_a_card():
    assert [port().activate("dock", power).play("done").me.points for power in (4, 5)] == [0, 3]
    assert port().activate("port", 5).play("take order-01", "take order-02").me.points == 3


def test_v9_the_rulebook_scores_them_once_and_only_with_a_card():
    assert port("RULEBOOK").activate("port", 5).play("done").me.points == 0
    assert port("RULEBOOK").activate("port", 5).play("take order-01", "take order-02").me.points == 3


def test_y44_only_the_refill_reveals_and_a_preview_stops_before_it():
    table = laboratory().activate("laboratory", 3)
    preview = GAME.preview(table.state, 0, "take gaslight-1")
    taken, refilled = table.play("take gaslight-1").last
    assert (preview, taken.reveals, refilled.reveals) == ([taken], False, True)
    assert table.state.boards["laboratory"] == (CARDS[0], *CARDS[2:], *refilled.technologies)


def test_r10_with_no_deck_the_orders_still_slide_and_nothing_is_revealed():
    table = port()
    table.arrange(orders=Deck(table.state.orders.unseen, 0)).board("port", *orders(1, 2, 3), None, None, None)
    table.activate("port", 4).play("take order-01", "done")
    assert table.state.boards["port"] == (*orders(2, 3), None, None, None, None)
    assert not any(event.reveals for event in table.last)


def test_r11_an_empty_technology_deck_does_not_trigger_the_end():
    table = laboratory().arrange(technologies=Deck(frozenset(), 0)).activate("laboratory", 3).play("take ball-1")
    assert (table.state.boards["laboratory"], table.state.ending) == ((*CARDS[1:], None), None)


def test_y45_y46_the_price_is_cost_plus_surcharge_less_power_at_2_yen_each():
    table = laboratory().give(yen=20).activate("laboratory", 3)
    assert [sum(each.count for each in table.details(f"take {card}").cost) for card in CARDS] == [0, 0, 6, 2, 10, 4]
    assert table.play("take ball-1").rule_against("take gaslight-1") == "Y45"
    assert laboratory().activate("research-center", 5).rule_against("take ball-1") == "Y45"


def test_y46_the_shortfall_is_any_mix_of_yen_and_imports():
    table = laboratory().give(yen=4, imports=4).activate("laboratory", 3)
    assert table.moves("take tram") == {f"take tram-1 with {each}" for each in ("1 import", "2 imports", "3 imports")}
    assert table.rule_against("take tram-1") == "Y46"
    assert table.play("take tram-1 with 2 imports").gained() == {"yen": -2, "imports": -2}


@both_variants
def test_e8_the_tram_in_slot_3_costs_2_yen_at_power_5(variant):
    assert laboratory(variant).activate("laboratory", 5).play("take tram-1").gained() == {"yen": -2}


def test_y47_f8_the_fee_starts_with_the_fourth_card_and_spare_power_does_not_cover_it():
    owned = ("stagecoach", "newspaper", "brickyard")
    assert laboratory().own(*owned[:2]).activate("laboratory", 5).play("take ball-1").gained() == {}
    assert laboratory().own(*owned).activate("laboratory", 5).play("take ball-1").gained() == {"yen": -2}
    assert laboratory().own(*owned).give(yen=3).activate("laboratory", 5).rule_against("take tram-1") == "Y47"
    assert laboratory().own(*owned).give(yen=1).activate("laboratory", 5).step is Step.BUILD


def test_y48_f8_no_second_card_of_a_name():
    assert laboratory().own("ball").activate("laboratory", 5).rule_against("take ball-2") == "Y48"


def test_y49_pay_take_effects_agent_refill():
    table = laboratory().own("patent-system").activate("laboratory", 3).play("take winery-1")
    facts = [type(fact).__name__ for fact in table.last[0].facts]
    assert (facts[:5], table.last[1].topic) == (["Pays", "TakesCard", "Gains", "GainsAgent", "Slides"], "BoardRefilled")


@both_variants
def test_y50_y51_e9_f9_donations_raise_faith(variant):
    table = Table(4, variant).activate("church", 3).play("donate copper", "donate silk", "donate yen")
    assert table.moves("occupy") == {"occupy church-1", "occupy church-2", "occupy church-3"}
    assert (table.rule_against("donate copper"), table.rule_against("occupy church-4")) == ("Y50", "Y51")
    table.play("occupy church-3")
    assert table.gained() == {"copper": -1, "silk": -1, "yen": -2, "points": 5}
    assert (table.step, table.view().turn.left) == (Step.LIFT, 2)


def test_y51_f7_r7_every_church_space_up_to_the_faith_is_offered():
    table = Table().give(imports=1).activate("church", 5)
    table.play(*(f"donate {item}" for item in ("copper", "silk", "tea", "fish", "yen", "import")))
    gains = [[each.count for each in table.details(f"occupy church-{space}").gain] for space in range(1, 9)]
    assert gains == [[3, 1], [4, 1], [5, 2], [6, 2], [7, 2], [8, 2], [11, 3], [14, 3]]
    assert [space.needs for space in table.view().church] == [*range(4, 12)]


def test_y11_y51_a_taken_or_blocked_space_is_closed():
    table = Table(2).arrange(posts={"church-1": (1,)}).activate("church", 5).play("donate tea", "donate fish")
    assert (table.rule_against("occupy church-1"), table.rule_against("occupy church-4")) == ("Y51", "Y11")
    assert Table(2).give(imports=2).activate("customs", 3).rule_against("occupy customs-4 with 2 imports") == "Y11"


def test_y54_r6_r9_the_church_may_be_declined_but_not_after_a_donation():
    table = Table().activate("church", 2)
    assert "done" in table.moves() and table.view().turn.left == 2
    assert table.play("donate tea").rule_against("done") == "Y54"


@pytest.mark.parametrize(
    ("tile", "power", "stock"),
    [("church", 1, {}), ("church", 2, {"copper": 0, "silk": 0, "tea": 0, "yen": 1}), ("customs", 3, {"imports": 0})],
)
def test_y54_r5_with_no_assistant_there_or_no_space_in_reach_nothing_happens(tile, power, stock):
    table = Table().give(**stock).activate(tile, power)
    assert (table.step, table.gained(), table.state.posts) == (Step.END, {}, {})


def test_r8_r15_an_agent_and_then_the_president_activate_one_tile_afresh():
    table = Table().own("telephone").presidents("port").staff(*["church"] * 3).give(agents=("USA",), tea=2)
    table.play("send agent church", "donate tea", "occupy church-1", "done", "leave assistant")
    table.play("place church", "place church", "move church")
    assert table.view().turn.left == 4
    assert table.play("donate tea", "occupy church-2").gained() == {"tea": -2, "points": 7}


def test_y52_y53_customs_spaces_and_their_rewards():
    table = Table().give(imports=9).activate("customs", 5)
    gains = [table.details(f"occupy customs-{space} with 4 imports").gain for space in range(1, 8)]
    assert [gain[0].count for gain in gains] == [5, 4, 10, 9, 16, 15, 22]
    extras = [(each.item, each.count) for gain in gains for each in gain[1:]]
    assert extras == [("WAREHOUSE_TAKES", 2), ("YEN", 2), ("WAREHOUSE_TAKES", 1), ("YEN", 1)]
    assert [space.needs for space in table.view().customs] == [1, 1, 2, 2, 3, 3, 4]


@both_variants
def test_y52_e10_power_2_sells_one_import(variant):
    table = Table(4, variant).give(imports=2).activate("customs", 2)
    assert table.rule_against("occupy customs-3 with 2 imports") == "Y52"
    assert table.play("occupy customs-2 with 1 import").gained() == {"imports": -1, "points": 4, "yen": 2}


def test_v7_the_rulebook_sells_exactly_what_the_space_needs():
    move = "occupy customs-2 with 2 imports"
    assert Table().give(imports=2).activate("customs", 3).play(move).me.imports == 0
    assert Table(4, "RULEBOOK").give(imports=2).activate("customs", 3).rule_against(move) == "V7"


@pytest.mark.parametrize(
    ("variant", "hand", "after"), [("STANDARD", 8, (8, 2)), ("RULEBOOK", 8, (7, 3)), ("RULEBOOK", 0, (0, 2))]
)
def test_v6_r27_f14_where_the_assistant_comes_from(variant, hand, after):
    table = Table(4, variant).give(assistants=hand).activate("church", 4).play("occupy church-1")
    assert (table.me.assistants, table.on("church")) == after
