"""A round robin's starts and its leavers."""

from collections import Counter

import pytest

from domain.policy import POLICY
from domain.tournament import designs, entries
from domain.tournament.terms import Format
from tests.domain.tournament.club import Club, by_seed, meetings


def round_robin(count, size=2, **terms):
    return Club(count, Format.ROUND_ROBIN, size, policy=POLICY, **terms)


def spread_of_starts(club):
    starts = Counter(table[0] for seating in club.seatings for table in seating.tables)
    counts = [starts[player] for player in club.state.active]
    return max(counts) - min(counts)


def play_rounds(club, count, score=by_seed):
    for _ in range(count):
        club.open_round()
        club.finish_round(score)


@pytest.mark.long
def test_the_schedule_shares_the_starts_evenly_in_every_field_from_2_to_200():
    for count in range(2, 201):
        starts = [0] * count
        for number in range(1, designs.round_robin_length(count, 2) + 1):
            for one, other in designs.round_robin(count, 2, number):
                starts[designs.starter(count, one, other, number)] += 1
        assert max(starts) - min(starts) == 1 - count % 2, count


@pytest.mark.parametrize(
    ("count", "size"),
    [
        *((count, 2) for count in (2, 3, 4, 5, 6, 7, 8, 13, 20)),
        (9, 3),
        (16, 4),
        (5, 4),
        (6, 3),
        (7, 4),
        pytest.param(33, 3, marks=pytest.mark.long),
    ],
)
def test_starts_are_even_to_within_one(count, size):
    assert spread_of_starts(round_robin(count, size).play()) <= 1


@pytest.mark.parametrize("rounds", [2, 3, 6, 8])
def test_also_in_part_of_a_cycle(rounds):
    assert spread_of_starts(round_robin(12, rounds=rounds).play()) <= 1


def test_nobody_starts_three_rounds_running_and_a_second_cycle_turns_each_pair_round():
    club = round_robin(8, rounds=14).play()
    tables = [table for seating in club.seatings for table in seating.tables]
    assert len(set(tables)) == len(tables) == 8 * 7
    starters = [{table[0] for table in seating.tables} for seating in club.seatings[:7]]
    assert not any(set.intersection(*starters[first : first + 3]) for first in range(5))


def test_one_who_wins_a_game_and_leaves_costs_their_opponent_nothing():
    club = round_robin(6)
    play_rounds(club, 1, lambda player: 2000 if player == "p6" else by_seed(player))
    assert club.history("p1") == [("PLAYED", 1)]
    club.withdraw("p6")
    lines = club.play(by_seed).lines
    assert club.points == {"p1": 25, "p2": 21, "p3": 17, "p4": 13, "p5": 9, "p6": 5}
    met = lines["p1"].records[0]
    assert (met.points, met.place, met.rescored, met.walkover) == (5, 2, True, False)
    assert lines["p1"].score_share > 1
    assert [player for player, line in lines.items() if line.annulled] == ["p6"]


@pytest.mark.parametrize(("count", "rounds", "annulled"), [(7, 2, True), (7, 3, False), (8, 3, True), (8, 4, False)])
def test_half_of_the_games_is_enough_and_a_bye_is_no_game(count, rounds, annulled):
    club = round_robin(count)
    play_rounds(club, rounds)
    club.withdraw("p7")
    assert club.lines["p7"].annulled is annulled
    assert club.play().lines["p7"].annulled is annulled


@pytest.mark.parametrize(("away", "annulled"), [(2, False), (3, True)])
def test_one_who_comes_back_counts_again_if_half_is_still_within_reach(away, annulled):
    club = round_robin(6)
    play_rounds(club, 1)
    club.withdraw("p6")
    play_rounds(club, away)
    club.do(entries.join, "p6")
    assert club.lines["p6"].annulled is annulled
    assert club.play().lines["p6"].annulled is annulled


def test_at_a_larger_table_the_others_are_scored_as_at_the_smaller_one():
    club = round_robin(16, 4)
    first, leaver, second, third = club.open_round().seating.tables[0]
    club.score(0, 60, 200, 40, 20)
    club.finish_round()
    club.withdraw(leaver)
    merits = [(club.lines[player].points, club.lines[player].score_share) for player in (first, second, third)]
    assert merits == [(5, 1.5), (3, 1), (1, 0.5)]


def test_a_walkover_leaves_the_schedule_as_it_is():
    club = round_robin(5, rounds=10)
    club.open_round()
    club.score(0, 0, 0, ranks=(1, 2), resigned=(1,), idle=(0, 1))
    club.finish_round()
    assert set(meetings(club.play().seatings).values()) == {2}
