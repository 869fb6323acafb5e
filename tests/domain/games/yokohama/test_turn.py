"""The main action. table.py draws the city."""

import pytest

from domain.games.yokohama.terms import Step
from domain.refusal import Code
from tests.domain.games.yokohama.table import CITY, Table, both_variants, orders


def test_y12_turns_go_clockwise_from_the_first_player():
    table, turns = Table(3, firstPlayer=2), []
    for _ in range(4):
        turns.append((table.view().round, table.seat))
        table.pass_turns()
    assert turns == [(1, 2), (1, 0), (1, 1), (2, 2)]


def test_y12_a_turn_has_one_main_action():
    table = Table().play("enter bank")
    assert table.moves() == {"end turn"}
    assert table.rule_against("recall") == "Y12"


def test_y13_y15_r2_e13_a_president_in_hand_enters_any_free_tile_at_power_1():
    table = Table().presidents(None, "bank")
    assert table.moves() == {f"enter {tile}" for tile in CITY if tile not in ("bank", "canal")}
    assert [table.rule_against(move) for move in ("end turn", "recall", "move port")] == ["Y13"] * 3
    assert [table.rule_against(move) for move in ("enter bank", "enter canal", "place port")] == ["Y15"] * 3
    assert table.play("enter fishing-ground-1").gained() == {"fish": 1}


def test_y13_a_president_on_a_tile_moves_or_is_recalled():
    table = Table().presidents("bank").staff("port")
    assert {move.split()[0] for move in table.moves()} == {"place", "move", "recall"}
    assert table.rule_against("enter port") == "Y13"


def test_y16_a_spread_is_up_to_three_different_tiles_near_or_far():
    table = Table().presidents("bank").play("place port", "place silk-mill-2")
    assert table.rule_against("place port") == "Y16"
    table.play("place bank")
    assert table.rule_against("place church") == "Y16"
    assert (table.me.assistants, table.on("bank"), table.on("silk-mill-2")) == (5, 1, 1)


def test_y16_a_pair_is_two_on_one_tile_and_no_more():
    table = Table().presidents("bank").staff(*["port"] * 5).play("place port", "place port")
    assert (table.moves("place"), table.on("port")) == (set(), 7)


@both_variants
def test_y17_e1_each_assistant_pays_the_rival_president_on_its_tile(variant):
    table = Table(4, variant).presidents("bank", "church", "dock", "customs").staff("port")
    table.play("place church", "place dock", "place customs")
    assert [table.gained(seat) for seat in range(4)] == [{"yen": -3}, {"yen": 1}, {"yen": 1}, {"yen": 1}]


def test_y17_f2_a_pair_pays_twice_and_your_own_president_is_free():
    table = Table().presidents("bank", "church").staff("port")
    assert table.details("place bank").cost == ()
    table.play("place church", "place church")
    assert (table.gained(), table.gained(1)) == ({"yen": -2}, {"yen": 2})


@both_variants
def test_y14_e3_a_fee_is_paid_in_full_or_not_at_all(variant):
    table = Table(4, variant).presidents("bank", "employment-agency", "laboratory", "laboratory").give(yen=1)
    assert "place employment-agency" in table.moves()
    assert table.rule_against("place laboratory") == "Y17"


def test_y18_y19_r3_a_walk_of_any_length_needs_an_assistant_on_each_tile_entered():
    table = (
        Table().presidents("copper-mine-1").staff("copper-mine-1", "bank", "port", "church", "laboratory").give(yen=0)
    )
    table.tile("dock", shops=(0, None, None, None), trading_house=0).arrange(station="dock")
    assert table.moves("move") == {"move bank", "move port", "move church"}
    rules = [table.rule_against(f"move {tile}") for tile in ("copper-mine-1", "dock", "laboratory")]
    assert rules == ["Y18", "Y19", "Y19"]
    assert table.details("move church").route == ("copper-mine-1", "bank", "port", "church")
    table.play("move church", "done")
    assert (table.me.president, table.on("bank"), table.on("port"), table.on("church")) == ("church", 1, 1, 0)


def test_y18_a_placement_commits_the_president_to_move():
    table = Table().presidents("bank").play("place port")
    assert (table.rule_against("recall"), table.rule_against("end turn")) == ("Y18", "Y18")


@both_variants
def test_y20_e2_crossing_a_rival_president_pays_its_owner(variant):
    table = Table(2, variant)
    at = {tile.slot: tile.id for tile in table.state.tiles.values()}
    table.presidents(at["r2-c1"], at["r2-c2"]).staff(at["r2-c2"], at["r1-c3"])
    walk = f"move {at['r1-c3']} via {at['r2-c2']}"
    assert table.moves("move") == {walk}
    assert table.rule_against(f"move {at['r2-c2']}") == "Y20"
    assert [(each.seat, each.yen) for each in table.details(walk).payments] == [(1, 1)]
    assert table.play(walk).gained(1) == {"yen": 1}


def test_y20_each_president_on_a_tile_is_paid_and_leaving_is_free():
    table = Table().presidents("copper-mine-1", "silk-mill-1", "silk-mill-1", "copper-mine-1")
    table.staff("silk-mill-1", "tea-plantation-1").give(yen=1)
    assert table.rule_against("move tea-plantation-1 via silk-mill-1") == "Y20"
    table.give(yen=2).play("move tea-plantation-1 via silk-mill-1")
    assert [table.gained(seat).get("yen") for seat in range(4)] == [-2, 1, 1, None]


def test_y21_f3_the_canal_is_crossed_in_any_direction_for_1_yen():
    table = Table().presidents("bank").staff("dock", "tea-plantation-1")
    assert table.moves("move") == {"move dock via canal", "move tea-plantation-1 via canal"}
    assert (table.rule_against("move canal"), table.rule_against("place canal")) == ("Y21", "Y21")
    assert table.give(yen=0).rule_against("move dock via canal") == "Y21"
    table.give(yen=1).play("move dock via canal")
    assert [table.gained(seat) for seat in range(4)] == [{"yen": -1}, {}, {}, {}]


def test_y22_f4_the_player_chooses_whom_to_pay():
    table = Table().presidents("port", "dock", "church").staff("dock", "church", "customs")
    assert table.moves("move customs") == {
        "move customs via dock",
        "move customs via church",
        "move customs via dock church",
        "move customs via canal dock",
        "move customs via canal dock church",
    }
    refusal = table.refusal("move customs")
    assert refusal.rule == "Y22" and "move customs via church" in refusal.reason


def test_y22_f4_a_free_detour_stays_open_beside_a_toll():
    table = Table().presidents("bank").staff("port", "dock")
    assert table.moves("move dock") == {"move dock", "move dock via canal"}


def test_y23_a_placement_must_leave_a_move():
    table = Table().presidents("copper-mine-1").play("place church", "place customs")
    assert table.moves() == {"place bank", "place silk-mill-1"}
    assert table.rule_against("place dock") == "Y23"


def test_y23_the_move_is_paid_from_the_yen_that_is_left():
    table = Table().presidents("copper-mine-1", "bank", "silk-mill-1").give(yen=1)
    assert table.moves() == {"recall"}
    assert table.give(yen=2).moves("place") >= {"place bank", "place port", "place church"}
    assert table.play("place bank").rule_against("place silk-mill-1") == "Y23"


def test_y24_f5_a_recall_takes_back_none_some_or_all():
    table = Table().presidents("bank").staff("port", "port", "dock").play("recall", "take back port")
    assert table.rule_against("take back bank") == "Y24"
    some = table.state
    assert table.play("take back all").me.assistants == 11
    table.state = some
    table.play("done")
    assert (table.me.president, table.me.assistants, table.on("port"), table.on("dock")) == (None, 9, 1, 1)
    assert (table.step, table.gained()) == (Step.END, {})


@both_variants
def test_r1_r4_with_no_assistant_in_hand_there_is_still_a_main_action(variant):
    table = Table(4, variant).presidents("bank").give(assistants=0, yen=0)
    assert table.moves() == {"recall"}
    assert table.rule_against("place port") == "Y16"


def test_v1_v2_e13_the_rulebook_places_first_and_enters_where_an_assistant_is():
    table = Table(4, "RULEBOOK")
    assert table.rule_against("enter fishing-ground-1") == "V2"
    table.play("place fishing-ground-1", "place fishing-ground-1", "enter fishing-ground-1")
    assert table.gained() == {"fish": 3}


def test_v3_v5_the_rulebook_recalls_after_a_placement_with_no_refund():
    table = Table(4, "RULEBOOK").presidents("copper-mine-1", "church").play("place church", "place church")
    assert table.moves() == {"recall"}
    table.play("recall", "take back all")
    assert (table.me.assistants, table.gained()) == (8, {"yen": -2})


def test_v4_the_rulebook_recalls_with_the_president_in_hand():
    table = Table(4, "RULEBOOK").play("recall")
    assert (table.me.president, table.step) == (None, Step.END)


def test_y55_r25_a_rival_has_no_move_in_your_turn_and_nothing_can_be_given():
    table = Table().give(1, orders=orders(19))
    assert table.refusal("fulfil order-19", seat=1).code is Code.NOT_YOUR_TURN
    assert table.rule_against("give 1 yen to seat 1") == "Y13"


@pytest.mark.parametrize(
    "typed",
    [
        "  ENTER   Silk-Mill-1 ",
        "enter the silk mill 1",
        "enter_silk_mill_01",
        "enter silkmill1.",
        "\ufeffｅｎｔｅｒ silk-mill-1\n",
    ],
)
def test_a_move_is_read_however_it_is_typed(typed):
    assert Table().play(typed).me.president == "silk-mill-1"


@pytest.mark.parametrize("typed", ["", "???", "enter", "enter silk-mill-11", "enter silk-mill-1 now", "\x00", "²" * 9])
def test_text_that_is_no_move_is_refused_with_a_rule(typed):
    assert Table().rule_against(typed) in ("Y13", "Y15")


def test_an_overlong_move_is_refused_unread():
    assert Table().refusal("enter " * 1000).code is Code.INVALID_INPUT
