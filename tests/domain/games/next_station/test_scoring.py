"""Points, objectives and places."""

import pytest

from domain.games.next_station import scoring
from domain.games.next_station.network import Network
from tests.domain.games.next_station.table import Table, green, purple

BOARDS = {city: Table(city).state.board for city in ("tokyo", "london")}
SQUARE_FIRST = {"pencils": ["green"], "rounds": [["street-square", "street-pentagon"]]}


def tally(city, *lines, objectives=(), earlier_points=0, held=0):
    """The score of lines that serve these stations."""
    board = BOARDS[city]
    *earlier, served = (sum(board.bit[station] for station in line.split()) for line in lines)
    return scoring.tally(board, Network(tuple(earlier), served, held=held), earlier_points, objectives)


def bonus(name, city, *lines):
    return dict(tally(city, *lines).bonuses)[name]


@pytest.mark.parametrize(
    ("last", "score"), [("pass", 20), ("pass +double-station:D2", 26), ("pass +double-station:E7", 20)]
)
def test_example_6_r15_a_london_line_scores_its_route_and_the_river(last, score):
    cards = [f"street-{symbol}" for symbol in ("square", "pentagon", "triangle", "circle")]
    cards += [f"metro-{symbol}" for symbol in ("triangle", "square", "pentagon", "circle", "joker")]
    table = green(*cards, power="double-station")
    table.play("D3-D2", "D2-G2", "G2-H1", "H1-H4", "H4-E7", "E7-G7", "G7-G9", "G9-B9")
    assert (table.line.districts, table.line.busiest, table.line.river_crossings) == (6, 3, 1)
    assert table.play(last).points()["Green line"] == score


def test_example_7_a_london_total():
    nine_shared = "G2 A4 F4 B1 C1 E1 F1 H1 B2"
    score = tally("london", nine_shared, f"{nine_shared} J7", "J10", earlier_points=86)
    assert (score.line.points, dict(score.bonuses)) == (1, {"Interchanges": 18, "Tourist sites": 14})
    assert score.total == 119


def test_example_8_a_tokyo_line_scores_its_route_alone():
    assert tally("tokyo", "B1 D1 E1 F1 A1 A2 B3 E4 G3").line.points == 24


@pytest.mark.parametrize(("objectives", "total"), [((), 116), (("four-line-interchange", "four-stamps"), 126)])
def test_example_9_a_tokyo_total(objectives, total):
    lines = ("E2 G3 H5 H7 F9 D9 A1 B1 A2 E4", "E2 G3 H5 A1 B1 A2 E4", "E2", "J10")
    score = tally("tokyo", *lines, objectives=objectives, earlier_points=76)
    assert score.bonuses[:3] == (("Interchanges", 25), ("Stamps", 20), ("Loop penalty", -6))
    assert score.total == total


@pytest.mark.parametrize(("city", "total"), [("london", 4), ("tokyo", -20)])
def test_example_10_r3_all_passes(city, total):
    assert Table(city).pass_game().result.standings[0].score == total


def test_r4_a_line_counts_from_the_start_of_its_round():
    table = green(then=("blue",))
    assert table.points() == {"Green line": 1, "Interchanges": 0, "Tourist sites": 0}
    assert table.pass_round().points() == {"Green line": 1, "Blue line": 1, "Interchanges": 0, "Tourist sites": 0}


def test_r5_a_district_that_a_tunnel_only_passes_over_does_not_count():
    # G1-J4 runs from the north to the east, over H2 and I3 in the north-east.
    table = purple("street-square", "street-circle", "street-pentagon", "metro-circle", "street-joker")
    assert table.play("B3-D1", "D1-E1", "E1-F1", "F1-G1").line.districts == 2
    assert table.play("G1-J4").line.districts == 3


def test_r25_a_loop_station_with_one_own_line_is_an_interchange_with_no_points():
    table = purple("street-square").play("B3-C4")
    assert [(each.station, each.size) for each in table.view().seats[0].interchanges] == [("C4", 2)]
    assert table.points() == {"Purple line": 2, "Interchanges": 0, "Stamps": 0, "Loop penalty": -21}


def test_r26_a_branch_on_a_doubled_station_is_no_interchange():
    table = green("street-square", "street-pentagon", "street-switch", "metro-square", power="double-station")
    assert table.play("D3-D2", "D2-G2", "D2-C1 +double-station:D2").view().seats[0].interchanges == ()


def test_t7_l6_interchanges_score_by_size():
    assert [bonus("Interchanges", "tokyo", *["C4"] * own) for own in (1, 2, 3, 4)] == [0, 5, 15, 30]
    assert [bonus("Interchanges", "london", *["D2"] * own) for own in (1, 2, 3, 4)] == [0, 2, 5, 9]


def test_t8_a_stamp_needs_an_interchange_and_is_earned_once():
    assert bonus("Stamps", "tokyo", "A1 B1", "D1") == 0
    assert bonus("Stamps", "tokyo", "A1 B1 D1 E4", "A1 B1 D1 E4") == 10 + 5


def test_l5_visits_of_all_lines_score_together():
    sites = ["G2", "A4", "F4", "J7", "E10"] * 3
    lines = [[" ".join(["A1", *sites[:visits][at : at + 5]]) for at in (0, 5, 10)] for visits in range(12)]
    assert [bonus("Tourist sites", "london", *each) for each in lines] == [0, 1, 2, 4, 6, 8, 11, 14, 17, 21, 25, 25]


@pytest.mark.parametrize(
    ("city", "objective", "lines", "missing"),
    [
        ("tokyo", "all-centre-stations", ["E4 F4 G4 D5", "F5 E6 G6"], "D7"),
        ("tokyo", "all-loop-stations", ["E2 G3 H5 H7", "F9 D9 C7"], "C4"),
        ("tokyo", "four-line-interchange", ["C4", "C4", "B3"], "C4"),
        ("tokyo", "all-districts", ["A1 B1 J1 A2 G3 J3", "E4 C7 H7 A10 C10 J10"], "B3"),
        ("tokyo", "four-stamps", ["A1 B1 A2 J3", "A1 B1 A2"], "J3"),
        ("london", "eight-interchanges", ["A1 B1 C1 E1 F1 H1 J1 B2", "A1 B1 C1 E1 F1 H1 J1"], "B2"),
        ("london", "all-districts", ["A1 B1 E1 H1 J1 A4", "E4 H4 A8 D8 I8 A10"], "J10"),
        ("london", "all-tourist-sites", ["G2 A4", "F4 J7"], "E10"),
        ("london", "all-centre-stations", ["E4 F4 G4 E5", "F5 E6 D7 E7"], "G7"),
    ],
)
def test_t10_l7_an_objective_is_met_by_its_last_station(city, objective, lines, missing):
    assert tally(city, *lines, objectives=[objective]).objectives_met == ()
    met = tally(city, *lines[:-1], f"{lines[-1]} {missing}", objectives=[objective])
    assert (met.objectives_met, met.bonuses[-1]) == ((objective,), ("Objectives", 10))


@pytest.mark.parametrize(("count", "met"), [(5, ()), (6, ("six-river-crossings",))])
def test_l7_six_river_crossings(count, met):
    guides = [1 << index for index, guide in enumerate(BOARDS["london"].sheet.guides) if guide.river]
    assert tally("london", "A1", objectives=["six-river-crossings"], held=sum(guides[:count])).objectives_met == met


def test_l9_the_solo_rank_takes_ten_off_for_each_option():
    totals = (90, 91, 105, 106, 120, 121, 135, 136, 150, 151)
    assert [scoring.solo_rank(total, 0) for total in totals] == [1, 2, 2, 3, 3, 4, 4, 5, 5, 6]
    assert [scoring.solo_rank(total, 2) for total in (110, 111)] == [1, 2]


def test_l9_r29_only_a_finished_solo_london_game_has_a_rank():
    assert Table("london").view().solo_rank is None
    ranks = [Table(*table).pass_game().view().solo_rank for table in (("london", 1), ("london", 2), ("tokyo", 1))]
    assert ranks == [1, None, None]


def test_n20_equal_seats_share_a_place_and_the_next_is_skipped():
    table = Table("london", 3, SQUARE_FIRST, samePencils=True).play("pass", "D3-D2", "D3-G3").pass_game()
    assert [(each.seat, each.rank, each.score) for each in table.result.standings] == [(1, 1, 5), (2, 1, 5), (0, 3, 4)]


def test_n20_r27_the_best_single_line_breaks_a_tie():
    deal = {"pencils": ["green", "blue"], "rounds": [["street-square", "metro-square"], ["street-circle"]]}
    table = Table("london", 2, deal, samePencils=True).play("D3-D2", "D3-D2", "pass", "D3-G3").pass_round()
    table.play("F8-D8", "pass").pass_game()
    assert [(each.seat, each.rank, each.score) for each in table.result.standings] == [(1, 1, 6), (0, 2, 6)]


def test_a_stored_match_keeps_its_scores_when_a_scoring_rule_changes(monkeypatch):
    def played():
        return green("street-pentagon").play("D3-D7").pass_game()

    before = played()
    monkeypatch.setattr(scoring, "RIVER_POINTS", 7)
    assert played().result.standings[0].score == before.result.standings[0].score + 5
    folded = green("street-pentagon")
    folded.apply(before.log[len(folded.log) :])
    assert folded.view() == before.view()
    assert folded.result == before.result
