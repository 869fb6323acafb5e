"""F11: each of the twenty technologies changes a real turn."""

import pytest

from domain.games.yokohama.terms import Step
from tests.domain.games.yokohama.table import CITY, Table, orders


def fulfil(table):
    return table.give(orders=orders(19)).play("fulfil order-19")


def take_a_card(table):
    return table.board("laboratory", "stagecoach-1").activate("laboratory", 3).play("take stagecoach-1")


def build_a_blank_shop(table):
    return table.activate("bank", 4).play("build shop 3")


def build_a_trading_house(table):
    return table.give(trading_houses=1).activate("bank", 4).play("build trading-house")


def sell(table):
    return table.give(imports=1).activate("customs", 2).play("occupy customs-2 with 1 import")


def pray(table):
    return table.activate("church", 4).play("occupy church-1")


DEEDS = (fulfil, take_a_card, build_a_blank_shop, build_a_trading_house, sell, pray)


@pytest.mark.parametrize(
    ("name", "deed", "item", "extra"),
    [
        ("ball", fulfil, "points", 2),
        ("brickyard", sell, "points", 4),
        ("electrical-light", build_a_trading_house, "points", 3),
        ("gaslight", build_a_blank_shop, "points", 2),
        ("language-school", fulfil, "yen", 1),
        ("letterpress-printing", take_a_card, "yen", 1),
        ("patent-system", take_a_card, "points", 2),
        ("winery", pray, "points", 3),
    ],
)
def test_y63_y64_y65_y67_y68_y69_y72_y83_f11_an_extra_comes_with_its_own_deed_only(name, deed, item, extra):
    for each in DEEDS:
        plain = each(Table().own(name, seat=1)).gained()
        expected = {**plain, item: plain.get(item, 0) + extra} if each is deed else plain
        assert each(Table().own(name)).gained() == expected


def test_y62_effects_add_up_and_work_for_an_agent():
    assert fulfil(Table().own("ball", "language-school")).gained().items() >= {"points": 10, "yen": 1}.items()
    table = Table().own("mining-technology").staff(*["copper-mine-1"] * 3).give(agents=("USA",))
    assert table.play("send agent copper-mine-1").gained() == {"copper": 2}


@pytest.mark.parametrize("card", ["letterpress-printing-1", "patent-system-1", "ball-1"])
def test_y62_y69_y72_a_card_gives_nothing_for_itself_or_for_the_past(card):
    table = Table(technologies=[card]).give(fulfilled=orders(2)).activate("laboratory", 3)
    assert table.play(f"take {card}").gained() == {}


def test_y69_the_yen_comes_too_late_to_pay_for_the_card():
    table = Table(technologies=["ball-1"]).own("letterpress-printing").give(yen=1).activate("laboratory", 2)
    assert table.rule_against("take ball-1") == "Y45"


def test_y66_the_exposition_scores_10_once():
    table = Table(technologies=["exposition-1"]).activate("laboratory", 5).play("take exposition-1")
    assert table.gained() == {"points": 10}
    assert take_a_card(Table().own("exposition")).gained() == {}


def test_y70_r22_f10_mining_adds_1_to_each_gain_of_copper():
    def miner():
        return Table().own("mining-technology")

    assert miner().activate("copper-mine-1", 2).gained() == {}
    assert miner().activate("copper-mine-1", 5, token="token-copper-01").gained() == {"copper": 4 + 3}
    assert miner().activate("bank", 4, site="site-05").play("build shop 4").gained()["copper"] == 2
    assert miner().give(yen=4).activate("chinatown", 2).play("buy copper", "buy copper").gained()["copper"] == 4
    picking = miner().activate("bank", 4, site="site-07").play("build shop 2")
    assert picking.play("pick copper", "pick copper").gained()["copper"] == 3


def test_y71_r21_the_newspaper_spreads_over_four_tiles():
    table = Table().own("newspaper", "telegram").presidents("bank")
    table.play("place port", "place dock", "place church", "place silk-mill-2")
    assert table.moves("place") == set()


def test_y78_r21_the_telegram_adds_one_beside_a_pair():
    table = Table().own("telegram", "newspaper").presidents("bank", "dock").play("place port", "place port")
    assert table.moves("place") == {"place bank", "place dock", "place church"}
    assert table.rule_against("place employment-agency") == table.rule_against("place port") == "Y78"
    assert (table.play("place dock").moves("place"), table.gained(1)) == (set(), {"yen": 1})


def test_y73_f12_the_postal_system_stops_beside_rivals_for_a_fee():
    table = Table().own("postal-system").presidents(None, "port", "port").give(yen=1)
    assert table.rule_against("enter port") == "Y73"
    assert table.give(yen=2).play("enter port").gained() == {"yen": -2}
    table = Table().own("postal-system").presidents("bank", "port").staff("port").play("move port")
    assert (table.gained(), table.gained(1)) == ({"yen": -1}, {"yen": 1})


def test_y74_the_stagecoach_skips_president_fees_and_no_others():
    table = Table().own("stagecoach").presidents("bank", "dock").staff("dock", "customs")
    assert table.rule_against("move dock via canal") == "Y20"
    table.play("place dock", "move customs via canal")
    assert (table.gained(), table.gained(1)) == ({"yen": -2}, {"yen": 1})
    table = Table().own("stagecoach", "postal-system").presidents(None, "port").play("enter port")
    assert (table.gained(), table.gained(1)) == ({}, {})


def test_y75_the_station_is_placed_at_once_and_adds_power_later_for_everyone():
    table = Table(technologies=["station-1"]).activate("laboratory", 4).play("take station-1")
    assert table.moves() == {f"station {tile}" for tile in CITY if tile != "canal"}
    assert table.play("station laboratory").view().turn.power == 4
    table.pass_turns().give(president=None)
    assert (table.seat, table.details("enter laboratory").at_power) == (1, 2)


def test_y76_r20_the_stations_owner_jumps_to_an_assistant_there_past_any_president():
    table = Table().own("station").arrange(station="silk-mill-2").presidents("bank", "silk-mill-2")
    assert table.rule_against("jump silk-mill-2") == table.rule_against("jump port") == "Y76"
    table.play("place church", "place dock", "place silk-mill-2")
    assert table.give().play("jump silk-mill-2").gained() == {"silk": 2}
    assert table.gained(1) == {}
    assert Table().arrange(station="port").presidents("bank").staff("port").rule_against("jump port") == "Y18"
    assert Table().own("station").arrange(station="bank").presidents("bank").staff("bank").moves("jump") == set()


@pytest.mark.parametrize(("before", "after"), [(0, 2), (1, 2), (2, 2), (5, 5)])
def test_y77_the_stock_market_raises_you_to_2_yen_as_your_turn_starts(before, after):
    table = Table().own("stock-market", seat=1).give(1, yen=before).give(2, yen=0)
    assert table.pass_turns().players[1].yen == after
    assert table.pass_turns().players[2].yen == 0


@pytest.mark.parametrize(
    ("power", "move", "left"), [(2, "leave assistant", 1), (3, "leave assistant", 1), (3, "done", 0)]
)
def test_y79_f12_the_telephone_may_leave_one_assistant(power, move, left):
    table = Table().own("telephone").activate("bank", power).play(move)
    assert (table.on("bank"), table.me.assistants, table.step) == (left, 7 + power - left, Step.END)


def test_y80_the_textile_mill_trades_silk_once_a_turn():
    table = Table().own("textile-mill").give(silk=2).play("use textile-mill")
    assert table.gained() == {"silk": -1, "yen": 2}
    assert table.play("enter port").rule_against("use textile-mill") == "Y80"
    assert table.pass_turns(4).play("use textile-mill").me.silk == 0
    assert table.pass_turns(4).rule_against("use textile-mill") == "Y80"


def test_y81_r19_r20_the_tram_jumps_to_any_tile_with_no_president():
    assert Table().own("tram").rule_against("jump bank") == "Y13"
    table = Table().own("tram", "postal-system").presidents("bank", "port")
    assert table.moves("jump") == {f"jump {tile}" for tile in CITY if tile not in ("bank", "port", "canal")}
    assert table.rule_against("jump port") == "Y81"
    table.play("place silk-mill-2", "place silk-mill-2", "jump tea-plantation-2")
    assert (table.gained(), table.step) == ({"tea": 1}, Step.END)


def test_y82_the_university_hires_once_a_turn():
    table = Table().own("university").play("use university")
    assert (table.gained(), table.me.assistants, table.me.stored_assistants) == ({"yen": -1}, 9, 11)
    assert table.rule_against("use university") == "Y82"
    for lacking in ({"yen": 0}, {"stored_assistants": 0}):
        assert Table().own("university").give(**lacking).rule_against("use university") == "Y82"
