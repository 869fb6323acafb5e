import pytest

from domain.games.yokohama.terms import Step
from tests.domain.games.yokohama.table import Table, both_variants


def test_y25_y27_the_steps_come_in_order_even_after_a_declined_action():
    table = Table(4, "RULEBOOK").tile("chinatown", trading_house=1).activate("chinatown", 5, token="token-tea-01")
    seen = []
    while table.step is not Step.END:
        seen.append((table.step, table.gained(1), table.on("chinatown")))
        table.play("done")
    assert seen == [(Step.EXCHANGE, {}, 4), (Step.TOKEN, {"yen": 1}, 4), (Step.BUILD, {"yen": 1}, 4)]
    assert table.on("chinatown") == 0


@both_variants
def test_y26_y32_e4_power_counts_your_own_pieces_and_only_your_assistants_come_back(variant):
    table = Table(4, variant).tile("silk-mill-1", shops=(1, 0, None, None)).staff("silk-mill-1", seat=1)
    table.activate("silk-mill-1", 4)
    assert table.gained() == {"silk": 4}
    assert (table.me.assistants, table.on("silk-mill-1", 1), table.me.president) == (11, 1, "silk-mill-1")


def test_y26_y28_your_trading_house_adds_power_and_pays_you_nothing():
    assert Table().tile("tea-plantation-1", trading_house=0).activate("tea-plantation-1", 1).gained() == {"tea": 2}


def test_y26_power_stops_at_5():
    assert Table().activate("bank", 8).gained() == {"yen": 5}


def test_y28_a_rival_trading_house_earns_1_yen_from_the_supply():
    table = Table().tile("copper-mine-1", trading_house=2).activate("copper-mine-1", 1)
    assert (table.gained(), table.gained(2)) == ({}, {"yen": 1})


def test_y29_the_token_is_taken_at_power_5_only():
    assert Table().activate("bank", 4, token="token-tea-01").play("done").state.tiles["bank"].token == "token-tea-01"
    table = Table().activate("bank", 5, token="token-tea-01")
    assert table.gained() == {"yen": 5, "tea": 3}
    assert (table.me.tokens, table.state.tiles["bank"].token) == (("token-tea-01",), None)


@pytest.mark.parametrize(("move", "left", "imports"), [("done", "token-imports-01", 0), ("take token", None, 1)])
def test_v8_the_rulebook_may_leave_the_token(move, left, imports):
    table = Table(4, "RULEBOOK").activate("bank", 5, token="token-imports-01").play(move)
    assert (table.state.tiles["bank"].token, table.me.imports, table.step) == (left, imports, Step.BUILD)


def test_y30_one_free_building_from_power_4():
    assert Table().activate("bank", 3).rule_against("build shop 1") == "Y30"
    table = Table().give(trading_houses=1).activate("bank", 4).play("build shop 4")
    assert (table.gained(), table.me.shops, table.state.tiles["bank"].shops[3]) == ({"yen": 4, "fish": 3}, 1, 0)
    assert table.rule_against("build trading-house") == "Y30"


def test_y31_f7_every_empty_shop_space_is_offered():
    table = (
        Table().give(trading_houses=1).tile("bank", shops=(None, 1, None, None), trading_house=1).activate("bank", 4)
    )
    assert table.moves() == {"done", "build shop 1", "build shop 3", "build shop 4"}
    assert (table.rule_against("build shop 2"), table.rule_against("build trading-house")) == ("Y31", "Y31")


def test_y31_f6_your_shop_bars_a_second_shop_but_not_a_trading_house():
    table = Table().give(trading_houses=1).tile("bank", shops=(0, None, None, None)).activate("bank", 3)
    assert table.rule_against("build shop 2") == "Y31"
    assert table.play("build trading-house").gained() == {"yen": 4, "points": 7}


@both_variants
def test_e5_nothing_is_built_from_the_warehouse(variant):
    assert Table(4, variant).give(shops=0).activate("bank", 4).step is Step.END


def test_y33_f13_the_fixed_part_of_a_reward_comes_first_and_its_choices_before_the_turn_ends():
    table = Table().own("brickyard").give(imports=1).activate("customs", 2).play("occupy customs-1 with 1 import")
    assert (table.me.points, table.step) == (9, Step.WAREHOUSE)
    assert table.rule_against("end turn") == "Y25"


def test_y34_each_good_is_picked_on_its_own():
    table = Table().activate("bank", 4, site="site-07").play("build shop 2")
    assert table.moves() == {"pick copper", "pick silk", "pick tea", "pick fish"}
    assert table.rule_against("pick import") == "Y34"
    assert table.play("pick silk", "pick tea").gained() == {"yen": 4, "silk": 1, "tea": 1}
    assert table.step is Step.END


def test_y35_trading_houses_cost_4_5_6_and_7():
    table, left = Table().give(yen=22).activate("employment-agency", 5), []
    for _ in range(4):
        left.append(table.play("buy trading-house").me.yen)
    assert (left, table.me.trading_houses, table.me.stored_trading_houses) == ([18, 13, 7, 0], 4, 0)


def test_y35_a_take_needs_the_piece_and_its_price_and_unused_takes_are_lost():
    table = Table().give(stored_assistants=1).activate("employment-agency", 3).play("hire assistant")
    assert [table.rule_against(move) for move in ("hire assistant", "buy trading-house")] == ["Y35"] * 2
    assert (table.play("done").step, table.gained()) == (Step.END, {})


def test_r16_a_building_just_fetched_can_be_built():
    table = Table().give(shops=0).activate("employment-agency", 4).play("buy shop", "done", "build shop 1")
    assert table.gained() == {"yen": -2, "points": 1}


def test_y36_r17_an_assistant_moves_to_any_other_tile_for_free():
    table = Table().presidents(None, "silk-mill-2").staff("church").activate("bank", 4, site="site-09")
    table.play("build shop 4")
    assert table.moves() == {"done", "lift hand", "lift bank", "lift church"}
    table.play("lift church")
    assert [table.rule_against(f"drop {place}") for place in ("church", "canal", "hand")] == ["Y36"] * 3
    table.play("drop silk-mill-2", "done")
    assert (table.on("church"), table.on("silk-mill-2"), table.gained(1), table.step) == (0, 1, {}, Step.END)


def test_y26_r18_an_assistant_move_changes_the_recovery_but_not_the_power():
    table = Table().activate("church", 4).play("donate tea", "donate fish", "occupy church-3")
    table.play("lift church", "drop bank", "lift church", "drop bank")
    assert (table.step, table.view().turn.power) == (Step.BUILD, 4)
    assert (table.play("done").me.assistants, table.on("bank")) == (8, 2)
    table = Table().staff("bank").activate("church", 4).play("occupy church-1", "lift bank", "drop church", "done")
    assert table.me.assistants == 11


def test_y37_an_assistant_on_a_board_adds_no_power_and_never_returns():
    table = Table().arrange(posts={"church-1": (0,)}).presidents("bank")
    assert table.play("recall").me.assistants == 8
    assert table.pass_turns(4).give(1, president=None).details("enter church").at_power == 1


@pytest.mark.parametrize(
    ("tile", "item", "table_row"),
    [
        ("copper-mine-2", "copper", [0, 0, 1, 2, 3]),
        ("silk-mill-1", "silk", [0, 1, 2, 3, 4]),
        ("tea-plantation-2", "tea", [1, 2, 3, 4, 5]),
        ("fishing-ground-1", "fish", [1, 2, 3, 4, 5]),
        ("bank", "yen", [1, 2, 3, 4, 5]),
    ],
)
def test_y38_r12_production_by_power_from_an_endless_supply(tile, item, table_row):
    gains = [Table().give(**{item: 999}).activate(tile, power).gained() for power in range(1, 6)]
    assert gains == [{item: count} if count else {} for count in table_row]
