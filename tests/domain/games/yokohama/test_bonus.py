import pytest

from domain.games.yokohama.terms import Step
from tests.domain.games.yokohama.table import Table, both_variants, orders

PRODUCTION = ("copper-mine-1", "copper-mine-2", "silk-mill-1", "fishing-ground-1")
COMMERCE = ("bank", "port", "dock", "church")


def built_on(table, *tiles):
    for tile in tiles:
        table.tile(tile, shops=(0, None, None, None))
    return table


def test_y55_y56_orders_are_fulfilled_in_either_window_and_never_between():
    table = Table().presidents("bank").give(orders=orders(2, 11, 19), tea=3, fish=2, copper=0)
    assert table.rule_against("fulfil order-19") == table.rule_against("fulfil order-01") == "Y56"
    assert table.play("fulfil order-02").gained() == {"tea": -2, "fish": -1, "points": 3}
    assert table.play("place port").rule_against("fulfil order-11") == "Y55"
    assert table.play("move port").rule_against("fulfil order-11") == "Y55"
    table.play("done", "fulfil order-11")
    assert (table.me.orders, table.me.fulfilled, table.me.points) == (orders(19), orders(2, 11), 8)


def test_y56_an_orders_choices_lead_back_to_the_same_window():
    table = Table().give(orders=orders(1), fish=2).play("fulfil order-01", "hire assistant")
    assert (table.step, table.me.assistants) == (Step.START, 9)


@both_variants
def test_y57_e6_r24_an_achievement_costs_only_an_assistant_and_later_claims_score_less(variant):
    table = Table(4, variant, achievements=["a-copper-5"]).give(1, copper=5).give(copper=5).play("claim a-copper-5")
    assert (table.gained(), table.me.assistants) == ({"points": 8}, 7)
    assert table.rule_against("claim a-copper-5") == "Y57"
    table.give(copper=0).pass_turns().play("claim a-copper-5")
    assert [player.points for player in table.players[:2]] == [8, 6]


def test_y57_r4_a_claim_needs_an_assistant_in_hand():
    table = Table(achievements=["a-copper-5"]).give(copper=5, assistants=0)
    assert table.rule_against("claim a-copper-5") == table.rule_against("claim a-tea-7") == "Y57"


@pytest.mark.parametrize(
    ("card", "arrange", "points"),
    [
        ("a-copper-5", lambda table, short: table.give(copper=5 - short), (8, 6)),
        ("a-silk-6", lambda table, short: table.give(silk=6 - short), (8, 6)),
        ("a-tea-7", lambda table, short: table.give(tea=7 - short), (8, 6)),
        ("a-fish-7", lambda table, short: table.give(fish=7 - short), (8, 6)),
        ("b-yen-10", lambda table, short: table.give(yen=10 - short), (9, 7)),
        (
            "b-tokens-5",
            lambda table, short: table.give(tokens=("token-tea-01",) * (3 - short), agents=("USA",) * 2, agents_used=1),
            (9, 7),
        ),
        ("b-orders-5", lambda table, short: table.give(fulfilled=orders(*range(short + 1, 6))), (9, 7)),
        ("b-technologies-4", lambda table, short: table.own(*("ball", "tram", "winery", "gaslight")[short:]), (9, 7)),
        ("c-production-4", lambda table, short: built_on(table, *PRODUCTION[short:], *COMMERCE), (10, 8)),
        ("c-commercial-4", lambda table, short: built_on(table, *PRODUCTION, *COMMERCE[short:]), (10, 8)),
        (
            "c-production-3-commercial-2",
            lambda table, short: built_on(table, *PRODUCTION[1:], *COMMERCE[2 + short :]),
            (10, 8),
        ),
        (
            "c-production-2-commercial-3",
            lambda table, short: built_on(table, *PRODUCTION[2 + short :], *COMMERCE[1:]),
            (10, 8),
        ),
    ],
)
def test_y57_y58_r23_each_achievement_at_its_threshold(card, arrange, points):
    assert arrange(Table(achievements=[card]), 1).rule_against(f"claim {card}") == "Y57"
    for earlier, expected in zip(({}, {card: (2,)}), points, strict=True):
        table = arrange(Table(achievements=[card]), 0).arrange(posts=earlier)
        assert table.play(f"claim {card}").me.points == expected


def test_y58_a_tile_with_two_buildings_counts_once():
    table = built_on(Table(achievements=["c-commercial-4"]), *COMMERCE[1:]).tile("port", trading_house=0)
    assert table.rule_against("claim c-commercial-4") == "Y57"
    assert "claim c-commercial-4" in table.tile("bank", trading_house=0).moves()


def test_y59_every_second_flag_of_a_nation_brings_an_agent():
    table, agents = Table().own("winery").give(orders=orders(2, 5, 7), tea=9, copper=2), []
    for order in orders(2, 5, 7):
        agents.append(table.play(f"fulfil {order}").me.agents)
    assert agents == [("FRANCE",), ("FRANCE",), ("FRANCE", "FRANCE")]


def test_y59_r13_no_agent_when_the_nation_has_none_left():
    table = Table().give(1, agents=("NETHERLANDS",), agents_used=1).give(orders=orders(11), fulfilled=orders(19))
    assert table.play("fulfil order-11").me.agents == ()


def test_y60_y61_an_agent_activates_a_staffed_tile_in_full_without_the_president():
    table = Table().presidents("port", "bank").staff("port", *["bank"] * 4).give(agents=("USA", "FRANCE"))
    table.tile("bank", site="site-01")
    assert table.moves("send") == {"send agent bank"}
    assert table.rule_against("send agent port") == table.rule_against("send agent dock") == "Y60"
    table.play("send agent bank", "build shop 1")
    assert (table.gained(), table.gained(1)) == ({"yen": 4, "points": 1}, {})
    assert (table.me.president, table.on("bank"), table.step) == ("port", 0, Step.START)


def test_y60_y61_one_agent_a_turn_and_each_only_once():
    table = Table().staff("silk-mill-2", "tea-plantation-2", "fishing-ground-2").give(agents=("USA", "FRANCE"))
    table.play("send agent silk-mill-2", "enter bank")
    assert table.rule_against("send agent tea-plantation-2") == "Y60"
    table.pass_turns(4).play("send agent tea-plantation-2").pass_turns(4)
    assert table.rule_against("send agent fishing-ground-2") == "Y60"
    assert len(table.me.agents) == 2


def test_r14_an_agent_the_textile_mill_and_the_university_work_in_the_turn_they_come():
    table = Table(technologies=["university-1"]).own("textile-mill").staff("bank").activate("laboratory", 3)
    table.play("take university-1", "use university", "use textile-mill", "send agent bank")
    assert table.gained() == {"yen": 2, "silk": -1}
