"""Which tunnels may be drawn, without powers."""

import pytest

from tests.domain.games.next_station.table import Table, green, purple, solo


def test_example_2_the_first_tunnel_leaves_the_departure_station_for_the_symbol():
    assert green("street-square").moves() == ["pass", "D3-D2", "D3-G3"]


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("D3-Z9", "N1"),
        ("D3-D2 D3-G3", "N4"),
        ("D3-D3", "N5"),
        ("D3-F5", "N5"),
        ("B1-C1", "N6"),
        ("D3-E4", "N8"),
        ("D3-D2 +joker", "N21"),
    ],
)
def test_an_illegal_first_tunnel_is_refused_with_its_rule(move, rule):
    assert green("street-square").broken_rule(move) == rule


def test_n6_both_stations_of_the_first_tunnel_are_ends_and_a_middle_station_is_not():
    table = green("street-square", "street-pentagon", "street-joker").play("D3-D2")
    assert table.line.ends == ("D2", "D3")
    table.play("D2-G2")
    assert table.line.ends == ("G2", "D3")
    assert table.broken_rule("D2-C1") == "N6"


def test_n7_a_line_never_returns_to_a_station_it_serves():
    table = green("street-square", "street-pentagon", "metro-square", "street-joker").play("D3-D2", "D2-G2", "G2-G3")
    assert table.broken_rule("G3-D3") == "N7"
    assert "G3-G4" in table.moves()


def test_example_3_tunnels_cross_between_grid_points():
    # E4 -- F4
    #     X
    # E5    F5
    table = green("street-triangle", "street-square", "street-pentagon", "street-joker", "metro-joker")
    table.play("D3-E4", "E4-F5", "F5-E5")
    assert table.broken_rule("E5-F4") == "N9"
    assert "E5-E6" in table.moves()


def test_example_3_a_tunnel_of_another_colour_blocks_at_an_empty_grid_point():
    then = ("purple", "street-square", "street-pentagon")
    assert green("street-pentagon", then=then).play("D3-D7").pass_round().play("C6-C5").broken_rule("C5-E5") == "N9"
    assert "C5-E5" in green("street-pentagon", then=then).pass_round().play("C6-C5").moves()


def test_example_3_tunnels_that_meet_at_a_station_do_not_cross():
    assert "D3-D7" in green("street-triangle", "street-pentagon").play("D3-E4").moves()


def test_n10_r6_london_has_no_double_track_even_on_a_joker():
    table = green("street-pentagon", then=("purple", "street-pentagon", "street-joker")).play("D3-D7").pass_round()
    assert table.play("C6-D7").broken_rule("D7-D3") == "N10"


def test_n11_r7_a_seat_with_no_tunnel_must_still_answer():
    table = solo("tokyo", "blue", "street-triangle", "metro-triangle", "street-circle").play("I4-I1")
    assert (table.to_act, table.moves()) == ((0,), ["pass"])
    assert table.play("pass").view().turn.number == 3


def test_n12_a_joker_reaches_every_symbol():
    ends = {move[3:] for move in green("metro-joker").moves()[1:]}
    assert ends == {"B1", "F1", "D2", "A3", "G3", "C4", "E4", "D7"}


def test_n13_r1_r2_a_switch_lets_one_turn_branch_and_adds_an_end():
    table = green("street-square", "street-pentagon", "street-switch", "metro-square", "street-joker")
    table.play("D3-D2", "D2-G2")
    assert table.view().turn.cards == ("street-switch", "metro-square")
    assert {"D2-C1", "G2-I2"} <= set(table.moves())
    table.play("D2-C1")
    assert table.line.ends == ("C1", "G2", "D3")
    assert table.broken_rule("D2-E1") == "N6"


def test_n13_only_london_ignores_a_switch_on_the_first_two_turns():
    cards = ("street-square", "street-switch", "street-circle")
    assert purple(*cards).play("pass").view().turn.may_branch
    assert not green(*cards).play("pass").view().turn.may_branch
    assert green("street-triangle", *cards).play("pass", "pass").view().turn.may_branch


@pytest.mark.parametrize("card", ["street-circle", "street-triangle", "street-pentagon", "metro-square"])
def test_l3_the_wild_station_meets_every_card(card):
    assert "D2-F4" in green("street-square", card).play("D3-D2").moves()


def test_t3_t4_only_a_joker_follows_the_loop_and_it_makes_a_double_track():
    assert purple("street-square", "street-triangle").play("B3-C4").broken_rule("C4-E2") == "N10"
    table = purple("street-square", "street-joker").play("B3-C4")
    listed = next(move for move in table.game.legal_moves(table.state, 0) if move.notation == "C4-E2")
    assert listed.label == "Draw C4 to E2 (double track)"
    table.play("C4-E2")
    assert [tunnel.double_track for tunnel in table.line.tunnels] == [False, True]
    assert listed.details.tunnels == table.line.tunnels[1:]


def test_t4_a_guide_never_holds_three_tunnels():
    table = purple("street-square", "street-joker", then=("brown", "street-triangle", "street-joker"))
    table.play("B3-C4", "C4-C7").pass_round().play("B8-C7")
    assert table.broken_rule("C7-C4") == "T4"
    assert "C7-D9" in table.moves()


def test_t5_a_bent_tunnel_is_followed_only_as_a_double_track():
    assert solo("tokyo", "brown", "street-triangle", "street-square").play("B8-C7").broken_rule("C7-D9") == "N10"
    assert "C7-D9" in solo("tokyo", "brown", "street-triangle", "street-joker").play("B8-C7").moves()


@pytest.mark.parametrize(
    "typed",
    ["d3-d2", "  D3 - D2\r\n", "D2-D3", "D3–D2", "D3 D2", "d3d2", "D3->D2", "D3 → D2", "D3 to D2", "Ｄ３－Ｄ２"],
)
def test_a_tunnel_is_read_as_people_type_it(typed):
    table = green("street-square")
    assert table.game.canonical(table.state, 0, typed) == "D3-D2"
    assert table.answer(0, typed) == green("street-square").answer(0, "D3-D2")


@pytest.mark.parametrize(
    ("power", "typed", "listed"),
    [
        ("joker", " PASS ", "pass"),
        ("joker", "e4-d3+Joker", "D3-E4 +joker"),
        ("double-draw", "D2-D3, G3-D3 + double draw", "D3-D2 D3-G3 +double-draw"),
        ("double-draw", "G3-D3 F4-G3 +DOUBLE_DRAW", "D3-G3 G3-F4 +double-draw"),
        ("double-station", "pass +double-station: d3", "pass +double-station:D3"),
    ],
)
def test_a_power_is_read_as_people_type_it(power, typed, listed):
    table = green("street-square", power=power)
    assert table.game.canonical(table.state, 0, typed) == listed
    assert listed in table.moves()


@pytest.mark.parametrize(
    "typed",
    ["", "D3", "D3-", "D3-D2-G2", "D3-D1 0", "+joker", "pass D3-D2", "D3-D2 +teleport", "D3-D2 +joker:D2", "\0"],
)
def test_n4_text_that_is_no_answer_is_refused(typed):
    assert Table("london").broken_rule(typed) == "N4"


def test_a_very_long_answer_is_refused_unread():
    assert green("street-square").broken_rule("D3-D2" + " " * 100_000) == "N4"
