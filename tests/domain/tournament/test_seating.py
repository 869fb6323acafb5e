import os
import subprocess
import sys
from collections import Counter
from itertools import permutations
from math import ceil, comb
from random import Random

import pytest

from domain.tournament import entries
from domain.tournament.designs import table_sizes
from domain.tournament.fold import fold
from domain.tournament.rounds import next_field
from domain.tournament.seating import Field, Seating, seat
from domain.tournament.terms import USUAL_POINTS, Format
from tests.domain.tournament.club import Club, by_seed, meetings, repeats


def seatings(count, size, rounds, format=Format.SWISS, lot="lot"):
    points, past, random = {f"p{number}": 0.0 for number in range(count)}, (), Random(lot)
    for _ in range(rounds):
        past += (seat(Field(format, size, dict(points), past, lot)),)
        for table in past[-1].tables:
            for player, won in zip(random.sample(table, len(table)), USUAL_POINTS[len(table)], strict=True):
                points[player] += won
    return past


def test_50_players_make_11_tables_of_4_and_2_of_3():
    assert table_sizes(50, 4) == [4] * 11 + [3] * 2


def test_a_game_that_needs_three_seats_gives_byes_rather_than_a_table_of_two():
    assert table_sizes(5, 4, least=3) == [4]


@pytest.mark.parametrize("size", [2, 3, 4])
def test_every_field_from_2_to_200(size):
    for count in range(2, 201):
        past = seatings(count, size, 3)
        for seating in past:
            seated = [player for table in seating.tables for player in table]
            sizes = [len(table) for table in seating.tables]
            assert sorted([*seated, *seating.byes]) == sorted(f"p{number}" for number in range(count))
            assert len(seating.byes) == (count % 2 if size == 2 else 0)
            assert len(sizes) == ceil(len(seated) / size)
            assert max(2, max(sizes) - 1) <= min(sizes) <= max(sizes) <= size
        byes = [player for seating in past for player in seating.byes]
        assert len(byes) == len(set(byes))
        if count >= size * size:
            assert repeats(past) == 0, count
        assert max(Counter(table[0] for each in past for table in each.tables).values()) <= (3 if size == 2 else 2)


@pytest.mark.parametrize("lot", "abcdefgh")
def test_50_players_play_5_swiss_rounds_with_no_repeat(lot):
    assert repeats(seatings(50, 4, 5, lot=lot)) == 0


def test_1000_players_meet_strangers_on_like_points():
    club = Club(1000, rounds=4)
    for _ in range(3):
        club.open_round()
        club.finish_round()
    points, tables = club.points, club.open_round().seating.tables
    gaps = [max(map(points.get, table)) - min(map(points.get, table)) for table in tables]
    assert repeats(club.seatings) == 0
    assert sum(gaps) / len(gaps) < 0.2


@pytest.mark.parametrize(("count", "size", "rounds"), [(16, 4, 5), (9, 3, 4), (2, 2, 1), (7, 2, 7), (20, 2, 19)])
def test_in_a_round_robin_every_pair_meets_once(count, size, rounds):
    club = Club(count, Format.ROUND_ROBIN, size).play()
    assert len(club.seatings) == rounds
    assert list(meetings(club.seatings).values()) == [1] * comb(count, 2)


@pytest.mark.parametrize(("count", "size"), [(20, 4), (19, 4), (32, 4), (50, 4), (64, 4), (15, 3), (12, 3), (24, 3)])
def test_a_round_robin_has_as_many_rounds_without_a_repeat_as_it_has_tables(count, size):
    assert repeats(seatings(count, size, ceil(count / size), Format.ROUND_ROBIN)) == 0


@pytest.mark.parametrize(
    ("count", "size", "leavers"),
    [(6, 2, "p1"), (7, 2, "p3"), (8, 2, "p8"), (10, 2, "p2 p5"), (4, 2, "p1 p2"), (16, 4, "p6"), (9, 3, "p1")],
)
def test_a_round_robin_keeps_its_schedule_when_players_leave(count, size, leavers):
    club = Club(count, Format.ROUND_ROBIN, size)
    club.open_round()
    club.finish_round()
    for player in leavers.split():
        club.withdraw(player)
    met, staying = meetings(club.play().seatings), set(club.state.active)
    assert [times for pair, times in met.items() if pair <= staying] == [1] * comb(len(staying), 2)


def test_a_newcomer_to_an_odd_round_robin_takes_the_place_of_the_bye():
    club = Club(7, Format.ROUND_ROBIN, 2, late_joins=True)
    club.open_round()
    club.do(entries.join, "p8")
    club.finish_round()
    assert list(meetings(club.play().seatings).values()) == [1] * (comb(8, 2) - 1)


@pytest.mark.parametrize(("joining", "leaving", "rounds"), [(["p5", "p6"], [], 5), ([], ["p1", "p2"], 1)])
def test_a_round_robin_is_planned_for_those_who_are_there_for_round_1(joining, leaving, rounds):
    club = Club(4, Format.ROUND_ROBIN, 2, late_joins=True, manual_rounds=True)
    club.propose()
    for player in joining:
        club.do(entries.join, player)
    for player in leaving:
        club.withdraw(player)
    assert len(club.play().seatings) == club.state.planned_rounds == rounds
    assert list(meetings(club.seatings).values()) == [1] * comb(len(club.state.active), 2)


def test_a_double_round_robin_meets_everyone_twice():
    assert set(meetings(seatings(6, 2, 10, Format.ROUND_ROBIN)).values()) == {2}


def test_a_small_field_gets_the_fewest_repeats_that_any_seating_has():
    past = seatings(7, 3, 5)

    def cost(tables, before):
        met = meetings(before)
        return sum(2 ** met[pair] - 1 for pair in meetings([Seating(tables)]))

    for number in range(2, 5):
        orders = permutations(sorted(past[0].players))
        best = min(cost((order[:3], order[3:5], order[5:]), past[:number]) for order in orders if order[0] < order[1])
        assert cost(past[number].tables, past[:number]) == best


def test_no_repeat_matters_more_than_like_points():
    past = (Seating((("a", "b"), ("c", "d"))),)
    tables = seat(Field(Format.SWISS, 2, {"a": 9, "b": 9, "c": 0, "d": 0}, past)).tables
    assert {"a", "b"} not in map(set, tables)


@pytest.mark.parametrize("format", [Format.SWISS, Format.ROUND_ROBIN])
@pytest.mark.parametrize("count", [3, 5, 9])
def test_nobody_gets_a_second_bye_while_another_has_had_none(format, count):
    byes = [player for each in seatings(count, 2, 2 * count, format) for player in each.byes]
    assert len(set(byes[:count])) == len(set(byes[count:])) == count


def test_turn_order_evens_out():
    places = Counter(
        (player, place)
        for seating in seatings(100, 4, 8)
        for table in seating.tables
        for place, player in enumerate(table)
    )
    assert len(places) == 400
    assert max(places.values()) <= 4
    assert sum(times == 2 for times in places.values()) > 240


def test_the_same_log_gives_the_same_seating():
    club = Club(23, rounds=4)
    for _ in range(3):
        club.open_round()
        club.finish_round()
    assert seat(next_field(fold(None, club.log))) == club.open_round().seating


def test_another_process_finds_the_same_seating():
    code = "from tests.domain.tournament.test_seating import seatings; print(seatings(14, 4, 4))"
    env = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True, check=True)
    assert printed.stdout.strip() == str(seatings(14, 4, 4))


def test_a_bracket_gives_the_top_seeds_the_byes_and_keeps_them_apart():
    club = Club(6, Format.KNOCKOUT, 2).play(by_seed)
    assert [each.byes for each in club.seatings] == [("p1", "p2"), (), ()]
    assert [sorted(map(sorted, each.tables)) for each in club.seatings] == [
        [["p3", "p6"], ["p4", "p5"]],
        [["p1", "p4"], ["p2", "p3"]],
        [["p1", "p2"]],
    ]


@pytest.mark.parametrize(("size", "advance"), [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2), (4, 3)])
def test_every_knockout_ends_at_one_table_which_the_best_wins(size, advance):
    for count in (*range(2, 14), 33):
        club = Club(count, Format.KNOCKOUT, size, advance=advance).play(by_seed)
        assert [each.final for each in club.state.rounds] == [False] * (len(club.seatings) - 1) + [True]
        assert not any(each.byes for each in club.seatings[1:])
        assert [line.rank for line in club.lines.values()] == list(range(1, count + 1))
        assert next(iter(club.lines)) == "p1"
