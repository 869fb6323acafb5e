"""Pencil powers and special stations."""

import pytest

from tests.domain.games.next_station.table import Table, green, purple


def test_n22_r9_a_pencil_power_works_once_even_when_it_was_not_needed():
    table = green("street-square", "street-circle", power="joker").play("D3-D2 +joker")
    assert table.line.power_used
    assert table.broken_rule("D2-G2 +joker") == "N22"


def test_n22_a_pencil_has_only_its_own_power():
    assert green("street-square", power="joker").broken_rule("D3-D2 +switch") == "N22"


def test_n23_r8_the_joker_power_is_named_and_never_inferred():
    table = green("street-square", power="joker")
    assert table.broken_rule("D3-E4") == "N8"
    assert table.broken_rule("D3-E4 +joker +switch") == "R8"
    assert "D3-E4 +joker" in table.moves()


def test_n23_in_tokyo_the_joker_power_allows_a_double_track():
    assert "C4-E2 +joker" in purple("street-square", "street-circle", power="joker").play("B3-C4").moves()


def test_r24_in_london_the_joker_power_allows_no_double_track():
    deal = {"pencils": ["green", "purple"], "rounds": [["street-pentagon"]] * 2, "powers": {"purple": "joker"}}
    table = Table("london", deal=deal, powers="PENCILS").play("D3-D7").pass_round().play("C6-D7")
    assert table.broken_rule("D7-D3 +joker") == "N10"


def test_n24_the_switch_power_branches_to_the_symbol_of_the_card():
    table = green("street-square", "street-pentagon", "metro-square", power="switch").play("D3-D2", "D2-G2")
    assert "D2-C1 +switch" in table.moves()
    assert (table.broken_rule("D2-C1"), table.broken_rule("D2-E1 +switch")) == ("N6", "N8")


def test_r13_london_lets_the_switch_power_be_named_on_turn_1():
    assert green("street-square", power="switch").moves()[3:] == ["D3-D2 +switch", "D3-G3 +switch"]


def test_example_4_an_early_switch_in_london_does_not_branch():
    table = green("street-square", "street-switch", "street-joker", power="double-draw")
    table.play("D3-D2 D3-G3 +double-draw")
    assert {move[:2] for move in table.moves()[1:]} == {"D2", "G3"}


def test_n25_r11_both_tunnels_go_to_the_symbol_or_the_whole_answer_is_refused():
    table = green("street-square", power="double-draw")
    assert table.broken_rule("D3-D2 D2-G2 +double-draw") == "N8"
    assert "D3-D2 D2-C1 +double-draw" in table.moves()


def test_r17_on_a_joker_both_stations_share_a_symbol_and_the_wild_one_matches_any():
    table = green("street-joker", power="double-draw")
    assert table.broken_rule("D3-D2 D2-G2 +double-draw") == "R17"
    assert {"D3-D2 D2-C1 +double-draw", "D3-D2 D2-F4 +double-draw"} <= set(table.moves())
    wild_first = green("street-square", "street-joker", power="double-draw").play("D3-D2")
    assert {"D2-F4 F4-G4 +double-draw", "D2-F4 F4-E5 +double-draw"} <= set(wild_first.moves())


def test_r17_in_tokyo_a_double_draw_on_a_joker_may_lay_a_double_track():
    table = purple("street-square", "street-joker", power="double-draw").play("B3-C4", "C4-E2 E2-E4 +double-draw")
    assert [tunnel.double_track for tunnel in table.line.tunnels] == [False, True, False]


def test_r18_only_the_first_tunnel_of_a_double_draw_branches():
    table = green("street-square", "street-pentagon", "street-switch", "metro-square", power="double-draw")
    table.play("D3-D2", "D2-G2")
    assert "D2-C1 G2-I2 +double-draw" in table.moves()
    assert table.broken_rule("G2-I2 D2-C1 +double-draw") == "N6"


def test_r19_a_switch_card_and_the_joker_power_both_apply():
    table = green("street-square", "street-pentagon", "street-switch", "metro-square", power="joker")
    assert "D2-E1 +joker" in table.play("D3-D2", "D2-G2").moves()


@pytest.mark.parametrize(
    ("power", "move"),
    [
        ("joker", "pass +joker"),
        ("switch", "D3-D2 D3-G3 +switch"),
        ("double-draw", "D3-D2 +double-draw"),
        ("double-station", "D3-D2 D3-G3 +double-station:D2"),
    ],
)
def test_r10_each_power_needs_its_number_of_tunnels(power, move):
    assert green("street-square", power=power).broken_rule(move) == "R10"


def test_n26_r14_the_pencil_doubles_any_station_that_the_line_then_serves():
    table = green("street-square", power="double-station")
    assert {"pass +double-station:D3", "D3-D2 +double-station:D2", "D3-D2 +double-station:D3"} <= set(table.moves())
    for move in ("pass +double-station:D2", "D3-D2 +double-station:G3", "D3-D2 +double-station"):
        assert table.broken_rule(move) == "N26"


def test_n27_each_symbol_and_power_comes_once_and_shows_only_from_its_round():
    table = Table("tokyo", powers="SPECIAL_STATIONS")
    assert [special.round for special in table.view().special_stations] == [1]
    specials = table.pass_game().view().special_stations
    assert {special.symbol for special in specials} == {"circle", "triangle", "square", "pentagon"}
    assert {special.power for special in specials} == {"joker", "switch", "extension", "double-station"}


@pytest.mark.parametrize("card", ["street-circle", "street-joker"])
def test_n28_only_a_card_with_the_symbol_offers_the_power(card):
    assert green(card, special=("square", "joker")).broken_rule("D3-D2 +joker") == "N28"
    assert "D3-E4 +joker" in green("street-square", special=("square", "joker")).moves()


def test_n30_the_special_switch_branches_to_the_symbol():
    table = purple("street-square", "street-circle", "metro-square", special=("square", "switch"))
    table.play("B3-B1", "B1-A1")
    assert "B1-D1 +switch" in table.moves()
    assert table.broken_rule("B1-A2 +switch") == "N8"


def test_example_5_an_extension_goes_straight_on_to_any_symbol():
    table = green("street-triangle", special=("triangle", "extension"))
    assert table.moves() == ["pass", "D3-B1", "D3-E4", "D3-E4 E4-F5 +extension"]
    assert table.broken_rule("D3-E4 E4-E5 +extension") == "N31"
    assert table.broken_rule("D3-E4 D3-B1 +extension") == "N31"


def test_r21_an_extension_never_takes_a_used_guide():
    table = purple("street-circle", "street-square", special=("square", "extension")).play("B3-C3")
    assert table.broken_rule("C3-C4 C4-C7 +extension") == "N10"
    assert {"C3-C4", "B3-C4 C4-D5 +extension"} <= set(table.moves())


def test_r20_an_extension_may_branch_on_a_switch():
    table = green(
        "street-square", "street-circle", "street-switch", "metro-triangle", special=("triangle", "extension")
    )
    assert "D3-E4 E4-F5 +extension" in table.play("D3-D2", "D3-A3").moves()


def test_r23_a_tunnel_to_the_wild_station_may_use_the_power():
    table = green("street-square", "street-circle", special=("circle", "extension")).play("D3-D2")
    assert table.play("D2-F4 F4-H6 +extension").line.river_crossings == 1


def test_n32_r16_the_special_station_doubles_the_station_reached_both_times():
    table = green("street-square", "metro-square", special=("square", "double-station"))
    assert table.broken_rule("D3-D2 +double-station:D3") == "N32"
    assert table.broken_rule("pass +double-station:D3") == "R10"
    table.play("D3-D2 +double-station:D2", "D3-G3 +double-station")
    assert (table.line.doubled, table.line.score) == (("D2", "G3"), 1 * 5)


def test_r17_in_london_a_double_draw_on_a_joker_lays_no_double_track():
    rounds = [["street-triangle"], ["street-joker"]]
    deal = {"pencils": ["green", "purple"], "rounds": rounds, "powers": {"purple": "double-draw"}}
    table = Table("london", deal=deal, powers="PENCILS").play("D3-E4").pass_round()
    assert table.broken_rule("C6-E4 E4-D3 +double-draw") == "N10"
    assert "C6-E4 E4-E1 +double-draw" in table.moves()


def wastes(table):
    return {move.notation: move.details.wasted_power for move in table.game.legal_moves(table.state, 0)}


METRO = [f"metro-{face}" for face in ("circle", "triangle", "pentagon", "square", "joker")]


def test_a_power_is_needless_where_the_tunnel_is_legal_without_it():
    found = wastes(green("street-square", power="joker"))
    assert (found["D3-D2 +joker"], found["D3-E4 +joker"], found["D3-D2"], found["pass"]) == ("needless", *[None] * 3)


def test_a_doubled_station_gives_no_points_exactly_where_the_preview_shows_none():
    table = green("street-square", "street-pentagon", "street-joker", power="double-station").play("D3-D2", "D2-B2")

    def points(move):
        (previewed,) = table.game.preview(table.state, 0, move)
        return table.game.scores(table.game.evolve(table.state, previewed))

    doubling = {move: waste for move, waste in wastes(table).items() if "+" in move}
    assert set(doubling.values()) == {None, "no-points"}
    for move, waste in doubling.items():
        assert (waste == "no-points") == (points(move) == points(move.partition(" +")[0]))


def test_a_power_lapses_only_on_the_last_turn_and_only_if_it_could_be_of_use():
    table = green(*METRO[:3], "metro-joker", "metro-square", power="joker").play(*["pass"] * 3)
    assert "lapses" not in wastes(table).values()
    assert {waste for move, waste in wastes(table.play("pass")).items() if "+" not in move} == {"lapses"}

    on_a_joker = green(*METRO, power="joker").play(*["pass"] * 4)
    assert set(wastes(on_a_joker).values()) == {None, "needless"}
    spent = green("metro-square", "metro-joker", *METRO[:3], power="joker").play("D3-D2 +joker", *["pass"] * 3)
    assert set(wastes(spent).values()) == {None}


@pytest.mark.parametrize("power", ["joker", "switch", "extension", "double-station"])
def test_a_special_station_cannot_be_wasted(power):
    table = green(*METRO[:3], "metro-joker", "metro-square", special=("square", power)).play(*["pass"] * 4)
    assert any("+" in move for move in table.moves())
    assert set(wastes(table).values()) == {None}
