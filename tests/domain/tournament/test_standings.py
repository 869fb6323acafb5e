import pytest

from domain.match.terms import Status
from domain.tournament import entries, events
from domain.tournament.terms import USUAL_POINTS, Format
from tests.domain.tournament.club import HOST, Club, by_seed


@pytest.mark.parametrize(
    ("scores", "points"),
    [
        ((9, 8, 7, 6), [5, 3, 2, 1]),
        ((7, 9, 8), [1, 5, 3]),
        ((1, 2), [1, 5]),
        ((9, 9, 7, 6), [4, 4, 2, 1]),
        ((9, 7, 7, 7), [5, 2, 2, 2]),
        ((3, 3, 3, 3), [2.75] * 4),
    ],
)
def test_points_go_by_place_and_shared_places_split_them(scores, points):
    club = Club(len(scores), rounds=1)
    table = club.open_round().seating.tables[0]
    club.score(0, *scores)
    assert [club.points[player] for player in table] == points


def test_the_organiser_sets_the_points_and_the_bye():
    club = Club(3, table_size=2, rounds=1, points=USUAL_POINTS | {2: (1, 0)}, bye_points=0.5).play()
    assert list(club.points.values()) == [1, 0.5, 0]


def test_a_tie_on_points_goes_to_the_larger_share_of_the_tables_score():
    club = Club(4, table_size=2, rounds=1)
    club.open_round("p1 p2", "p3 p4")
    club.score(0, 110, 90)
    club.score(1, 30, 10)
    assert {player: line.score_share for player, line in club.lines.items()} == {
        "p1": 1.1,
        "p2": 0.9,
        "p3": 1.5,
        "p4": 0.5,
    }
    assert list(club.lines) == ["p3", "p1", "p2", "p4"]


def test_then_to_the_stronger_opponents_and_then_the_rank_is_shared():
    club = Club(6, table_size=2, rounds=2)
    for tables in (("p1 p2", "p3 p4", "p5 p6"), ("p1 p3", "p2 p5", "p4 p6")):
        club.open_round(*tables)
        for table in range(3):
            club.score(table, 60, 40)
    assert [(line.player, line.rank, line.points, line.opponent_strength) for line in club.lines.values()] == [
        ("p1", 1, 10, 3),
        ("p2", 2, 6, 4),
        ("p3", 2, 6, 4),
        ("p4", 4, 6, 2),
        ("p5", 4, 6, 2),
        ("p6", 6, 2, 3),
    ]


def test_thirds_that_sum_to_a_whole_tie_with_it():
    club = Club(4, rounds=3)
    for _ in range(3):
        club.open_round("p1 p2 p3 p4")
        club.score(0, 5, 5, 5, -20)
    assert club.points == {"p1": 10, "p2": 10, "p3": 10, "p4": 3}
    assert club.lines["p4"].score_share == 0


def test_a_corrected_result_replaces_the_first():
    club = Club(2, table_size=2, rounds=2)
    for _ in range(2):
        club.open_round("p1 p2")
        club.finish_round(by_seed)
    club.score(0, 1, 2, number=1)
    assert club.history("p1") == [("PLAYED", 1), ("PLAYED", 5)]


def test_each_rounds_record_says_played_bye_absent_or_not_yet_joined():
    club = Club(3, table_size=2, rounds=3, late_joins=True)
    [rested] = club.open_round().seating.byes
    club.do(entries.join, "p9")
    club.finish_round(by_seed)
    club.withdraw(rested)
    assert rested not in club.open_round().seating.players
    assert club.history("p9") == [("NOT_YET_JOINED", 0), ("PLAYING", 0)]
    club.finish_round(by_seed)
    club.do(entries.join, rested)
    assert rested in club.open_round().seating.players
    assert club.history(rested) == [("BYE", 5), ("ABSENT", 0), ("PLAYING", 0)]
    assert club.history("p9")[1] == ("PLAYED", 1)


def test_a_no_show_earns_nothing_takes_no_place_and_is_not_seated_again():
    club = Club(4, rounds=2)
    club.open_round("p1 p2 p3 p4")
    club.score(0, 99, 30, 20, 10, absent=("p1",))
    club.finish_round()
    assert club.points == {"p2": 5, "p3": 3, "p4": 2, "p1": 0}
    assert club.history("p1") == [("ABSENT", 0)]
    assert club.open_round().seating.players == {"p2", "p3", "p4"}


def test_the_disqualified_rank_last_even_after_the_end():
    club = Club(4, rounds=1).play(by_seed)
    club.do(entries.disqualify, HOST, "p1", "Two accounts")
    assert [(line.player, line.points) for line in club.lines.values()] == [("p2", 3), ("p3", 2), ("p4", 1), ("p1", 5)]


def test_the_final_table_settles_the_top_places_and_adds_no_points():
    club = Club(16, rounds=2, final_table=4)
    for _ in range(2):
        club.open_round()
        club.finish_round()
    before, points = list(club.lines), club.points
    assert club.open_round().seating.players == set(before[:4])
    club.finish_round(dict(zip(before, (50, 70, 70, 90), strict=False)).get)
    assert club.open_round() is None
    assert club.state.status is Status.FINISHED
    assert list(club.lines) == [before[3], before[1], before[2], before[0], *before[4:]]
    assert club.points == points
    assert club.history(before[4])[-1] == ("ELIMINATED", 0)


def test_knockout_ties_go_to_the_higher_seed():
    club = Club(8, Format.KNOCKOUT, 2).play(lambda _: 100)
    assert [sorted(each.players) for each in club.seatings[1:]] == [["p1", "p2", "p3", "p4"], ["p1", "p2"]]
    assert list(club.lines) == [f"p{seed}" for seed in range(1, 9)]


def test_a_knockout_ranks_by_how_far_each_got():
    club = Club(5, Format.KNOCKOUT, 2).play(lambda player: int(player[1:]))
    assert list(club.lines)[:2] == ["p5", "p3"]
    assert club.history("p4") == [("PLAYED", 1), ("ELIMINATED", 0), ("ELIMINATED", 0)]
    assert (club.lines["p4"].rank, club.lines["p4"].status) == (5, "ELIMINATED")


def test_the_place_of_a_winner_who_leaves_passes_down_the_table():
    club = Club(8, Format.KNOCKOUT, 4, advance=2)
    assert set(club.open_round().seating.tables[0]) == {"p1", "p4", "p5", "p8"}
    club.finish_round(by_seed)
    club.withdraw("p1")
    assert club.open_round().seating.players == {"p2", "p3", "p4", "p5"}


def duplicate(*tables):
    club = Club(sum(len(table.split()) for table in tables), rounds=1, duplicate=True)
    club.open_round(*tables)
    return club


def test_duplicate_ranks_a_score_against_the_same_seat_at_other_tables():
    club = duplicate("p1 p2", "p3 p4", "p5 p6")
    club.score(0, 100, 50)
    club.score(1, 120, 40)
    club.score(2, 110, 40)
    assert club.points == {"p1": 1, "p3": 5, "p5": 3, "p2": 5, "p4": 2, "p6": 2}
    assert club.lines["p2"].score_share == pytest.approx(50 * 3 / 130)


def test_duplicate_stretches_the_points_over_as_many_places_as_there_are_tables():
    club = duplicate(*(" ".join(f"p{4 * table + seat}" for seat in range(1, 5)) for table in range(5)))
    for table in range(5):
        club.score(table, 100 - table, 0, 0, 0)
    assert [club.points[f"p{4 * table + 1}"] for table in range(5)] == [5, 3.5, 2.5, 1.75, 1]


def test_duplicate_compares_only_tables_of_one_size_and_a_lone_one_plays_for_places():
    club = duplicate("p1 p2 p3", "p4 p5", "p6 p7")
    club.score(0, 1, 2, 3)
    club.score(1, 20, 10)
    club.score(2, 30, 5)
    assert club.points == {"p1": 1, "p2": 3, "p3": 5, "p4": 1, "p5": 5, "p6": 5, "p7": 1}


def test_duplicate_shows_no_score_until_every_table_is_over():
    club = duplicate("p1 p2", "p3 p4")
    club.score(0, 100, 50)
    assert club.history("p1") == [("PLAYING", 0)]
    assert club.lines["p1"].records[0].score is None


def test_duplicate_does_not_punish_a_walkover():
    club = duplicate("p1 p2", "p3 p4", "p5 p6")
    club.score(0, 0, 0, ranks=(1, 2), resigned=(1,))
    club.score(1, 120, 40)
    club.score(2, 110, 50)
    assert club.points == {"p1": 5, "p2": 1, "p3": 5, "p5": 1, "p6": 5, "p4": 1}


def test_a_tournament_ends_when_too_few_are_left():
    club = Club(2, table_size=2, rounds=5)
    club.open_round()
    club.finish_round()
    club.withdraw("p1")
    club.propose()
    assert club.log[-1] == events.TournamentFinished()
