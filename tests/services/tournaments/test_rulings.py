"""No-shows, rollbacks and set results, with real matches at the tables."""

import pytest
from msgspec.structs import replace

from domain.match import moves, referee
from domain.match.sight import OPEN_SIGHT, shown
from domain.match.terms import ADMIN, ClockKind, ClockRule, OnTimeout
from domain.tournament import entries, rounds, tables
from domain.tournament.terms import Format
from tests.domain.match.forger import verdict_of
from tests.domain.match.table import REFEREE, TOKYO, Table, each_game, refused
from tests.domain.tournament.club import HOST, Club


class Hall(Club):
    """Round 1, with a match at the first table, where `pN` has seat N. The other tables are made up."""

    def __init__(self, seats=2, others=(), game=TOKYO, on_timeout=None, **terms):
        super().__init__(0, table_size=seats, start=False, **{"rounds": 1} | terms)
        seated = [" ".join(f"p{seat}" for seat in range(seats)), *others]
        for player in " ".join(seated).split():
            self.do(entries.join, player)
        self.do(rounds.start, self.state.terms.organiser)
        self.open_round(*seated)
        clock = on_timeout and ClockRule(ClockKind.PER_MOVE, 10, 0, on_timeout)
        self.table = Table(game, seats, clock=clock, tournament="club", first_seat=0)
        self.table.match.terms = replace(self.table.match.terms, id=self.state.match_id(1, 0))

    def direct(self):
        self.do(tables.note_rollbacks, 1, 0, self.table.match)
        self.table.do(None, tables.resign_leavers, self.state, 0)
        self.do(tables.count, 1, 0, self.table.match)

    def no_show(self, player, by=HOST):
        self.do(rounds.mark_no_show, by, player, self.table.match)
        self.direct()

    def rule(self, *ranks, scores=(None,) * 4):
        placings = [referee.Placing(seat, rank, scores[seat]) for seat, rank in enumerate(ranks)]
        self.table.do(REFEREE, referee.set_result, placings, "Ruled")
        self.direct()

    def roll_back(self):
        self.table.do(REFEREE, referee.roll_back, 0, "A mistake")

    def time_out(self):
        self.table.wait(10)
        self.table.do(None, moves.time_out_overdue)
        self.direct()

    @property
    def results(self):
        return [self.history(player)[0] for player in self.table.match.players]


@pytest.mark.parametrize(
    "command",
    [
        lambda hall, by: entries.withdraw(hall.state, by, "p1"),
        lambda hall, by: entries.disqualify(hall.state, by, "p1", "Winning"),
        lambda hall, by: rounds.mark_no_show(hall.state, by, "p1", hall.table.match),
        lambda hall, by: rounds.abort(hall.state, by, "Losing"),
    ],
)
def test_only_the_admin_rules_on_the_organisers_own_table(command):
    hall = Hall(organiser="p0")
    assert refused(command, hall, "p0").startswith("FORBIDDEN")
    assert command(hall, ADMIN)


def test_an_organiser_who_plays_still_runs_the_rest():
    hall = Hall(others=["a b"], organiser="p0", rounds=2)
    assert entries.withdraw(hall.state, "p0", "p1", finishes_table=True)
    assert entries.withdraw(hall.state, "p0", "p0")
    assert entries.disqualify(hall.state, "p0", "a", "Abuse")
    hall.table.resign(0)
    hall.direct()
    assert entries.disqualify(hall.state, "p0", "p1", "Abuse")
    assert rounds.abort(hall.state, "p0", "Fire alarm")
    assert refused(hall.no_show, "p1", "p0").startswith("FORBIDDEN")


def test_an_organiser_cannot_reissue_their_opponents_invite():
    club = Club(0, table_size=2, rounds=1, start=False)
    club.do(entries.join, HOST)
    club.do(entries.invite, HOST, ["aki"])
    club.do(rounds.start, HOST)
    club.open_round()
    assert "your own table" in refused(club.do, entries.reissue, HOST, "aki")


def test_the_log_says_why_the_server_resigned_a_seat():
    hall = Hall(4)
    hall.withdraw("p0")
    hall.do(entries.disqualify, HOST, "p1", "Used a solver")
    hall.no_show("p2")
    match = hall.table.match
    assert [shown(match, match.entries[at - 1], OPEN_SIGHT, str).text for at in match.resigned.values()] == [
        "The server resigns for p0: Withdrawn from the tournament.",
        "The server resigns for p1: Disqualified from the tournament. Used a solver",
        "The server resigns for p2: Marked as a no-show.",
    ]


def test_a_record_with_such_a_reason_verifies():
    table = Table(TOKYO)
    table.do(None, moves.resign, 0, "Marked as a no-show.")
    assert verdict_of(table.record()).passed


def duplicate(**terms):
    hall = Hall(others=["a b", "c d"], duplicate=True, **terms)
    hall.score(1, 900, 900)
    hall.score(2, 800, 800)
    return hall


@pytest.mark.parametrize("resigns", [False, True])
def test_a_duplicate_table_that_is_cut_short_is_scored_by_its_ruled_places(resigns):
    hall = duplicate()
    if resigns:
        hall.table.resign(0)
    hall.rule(1, 2, scores=(9, 3))
    assert hall.points == {"p0": 5, "p1": 1, "a": 5, "b": 5, "c": 1, "d": 1}


def test_a_whole_duplicate_game_is_scored_by_place_only_while_the_places_contradict_the_scores():
    hall = duplicate(format=Format.KNOCKOUT, rounds=None)
    hall.table.play_on()
    for ranks, points in (((1, 2), [3, 1]), ((1, 1), [3, 3]), ((2, 1), [1, 5])):
        hall.rule(*ranks, scores=(850, 10))
        assert [won for _, won in hall.results] == points
    hall.finish_round()
    assert hall.open_round().seating.players & {"p0", "p1"} == {"p1"}


def test_a_rollback_undoes_a_no_show_which_can_then_be_marked_again():
    hall = Hall(3)
    for _ in range(2):
        hall.no_show("p0")
        assert list(hall.table.match.resigned) == [0]
        hall.roll_back()
        hall.table.do(None, tables.resign_leavers, hall.state, 0)
        hall.direct()
        assert (hall.table.match.resigned, hall.lines["p0"].status) == ({}, "ENTERED")
    hall.rule(3, 2, 1)
    assert hall.results[0] == ("PLAYED", 1)


def test_a_rollback_gives_a_seat_back_to_the_withdrawn_but_not_to_the_disqualified():
    hall = Hall(4)
    hall.withdraw("p0")
    hall.do(entries.disqualify, HOST, "p1", "Abuse")
    hall.direct()
    hall.roll_back()
    hall.direct()
    assert (list(hall.table.match.resigned), hall.lines["p0"].status) == ([1], "WITHDRAWN")
    hall.do(entries.join, "p0")
    assert hall.lines["p0"].status == "ENTERED"


@pytest.mark.parametrize("terms", [{"format": Format.KNOCKOUT, "rounds": None}, {"final_table": 2}])
def test_an_excused_no_show_is_back_in(terms):
    hall = Hall(others=["a b"], **terms)
    hall.no_show("p0")
    hall.score(1, 2, 1)
    hall.finish_round()
    hall.rule(1, 2)
    assert hall.open_round().seating.players == {"p0", "a"}


def test_an_excuse_can_be_taken_back_and_lifts_no_disqualification():
    hall = Hall()
    hall.no_show("p0")
    hall.rule(1, 2)
    hall.rule(2, 1)
    assert (hall.results[0], hall.lines["p0"].status) == (("ABSENT", 0), "WITHDRAWN")
    hall.do(entries.disqualify, HOST, "p0", "Abuse")
    hall.rule(1, 2)
    assert hall.lines["p0"].status == "DISQUALIFIED"


def test_excusing_one_round_does_not_excuse_a_later_one():
    hall = Hall(rounds=3)
    hall.no_show("p0")
    hall.finish_round()
    hall.do(entries.join, "p0")
    hall.open_round("p0 p1")
    hall.score(0, 0, 1, absent=("p0",))
    hall.rule(1, 2)
    assert hall.lines["p0"].status == "WITHDRAWN"


@pytest.mark.parametrize(("seats", "on_timeout"), [(2, "FORFEIT"), (3, "FORFEIT"), (2, "DEFAULT_MOVE")])
def test_where_nobody_came_all_are_absent_and_unrated_until_a_result_gives_points(seats, on_timeout):
    hall = Hall(seats, on_timeout=OnTimeout(on_timeout))
    while not hall.table.match.over:
        hall.time_out()
    assert hall.results == [("ABSENT", 0)] * seats
    assert not hall.table.match.entries[-1].event.rated
    hall.rule(*range(1, seats + 1))
    assert hall.results == [("PLAYED", points) for points in hall.state.terms.points[seats]]
    assert len(hall.state.active) == seats


@each_game
def test_a_forfeit_to_one_who_came_is_a_rated_win(game):
    hall = Hall(game=game, on_timeout=OnTimeout.FORFEIT)
    while 1 in hall.table.match.waiting_for:
        hall.table.play(1)
    hall.time_out()
    assert (hall.results, hall.table.match.rated) == ([("ABSENT", 0), ("PLAYED", 5)], True)


def test_a_time_out_that_was_rolled_back_makes_no_no_show():
    hall = Hall(on_timeout=OnTimeout.DEFAULT_MOVE)
    hall.time_out()
    hall.roll_back()
    hall.table.resign(1)
    hall.direct()
    assert hall.results == [("PLAYED", 5), ("PLAYED", 1)]


@pytest.mark.parametrize("duplicate", [False, True])
def test_an_aborted_tournament_settles_its_tables_and_still_takes_corrections(duplicate):
    hall = Hall(others=["a b"], duplicate=duplicate)
    hall.score(1, 2, 1)
    hall.do(rounds.abort, HOST, "Fire alarm")
    hall.table.do(None, referee.abort, "The tournament was aborted.")
    hall.direct()
    assert (hall.results, hall.history("a")) == ([("ABORTED", 0)] * 2, [("PLAYED", 5)])
    for ranks, points in (((1, 2), (5, 1)), ((2, 1), (1, 5))):
        hall.rule(*ranks)
        assert hall.results == [("PLAYED", won) for won in points]
