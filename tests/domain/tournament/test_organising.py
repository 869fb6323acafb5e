"""Check-in, referees, edits, bans and early ends, in the domain alone."""

import pytest
from msgspec.structs import replace

from domain.match.terms import Bot
from domain.policy import POLICY
from domain.refusal import Refusal
from domain.tournament import announcements, editing, entries, referees, rounds
from domain.tournament.check_in import check_in
from domain.tournament.ending import end_reason
from domain.tournament.terms import Format
from tests.domain.tournament.club import HOST, Club


def key_of(club, command, *arguments):
    with pytest.raises(Refusal) as refused:
        club.do(command, *arguments)
    return refused.value.key


def without_p3(format=Format.SWISS, **terms):
    """Three players, of whom the last has not checked in at the start."""
    club = Club(3, format, 2, start=False, check_in=True, **terms)
    for player in ("p1", "p2", "p3"):
        club.do(check_in, player, player)
    club.do(check_in, HOST, "p3", False)
    club.do(rounds.start, HOST)
    return club


def test_a_round_robin_is_planned_for_those_who_checked_in():
    club = without_p3(Format.ROUND_ROBIN).play()
    assert [each.tables for each in club.seatings] in ([(("p1", "p2"),)], [(("p2", "p1"),)])
    assert end_reason(club.state) is None


def test_bots_and_late_joiners_need_no_check_in():
    club = Club(1, rounds=2, start=False, check_in=True, late_joins=True)
    club.do(entries.add_bots, HOST, Bot.RANDOM, 2)
    assert key_of(club, check_in, HOST, "bot-random-1", False) == "bot-always-present"
    club.do(rounds.start, HOST)
    club.do(entries.join, "late")
    assert club.open_round().seating.players == {"bot-random-1", "bot-random-2", "late"}


def test_without_late_joins_only_the_organiser_checks_someone_in_after_the_start():
    club = without_p3(rounds=2)
    club.open_round()
    assert key_of(club, check_in, "p3", "p3") == key_of(club, entries.join, "p3") == "no-late-joins"
    assert key_of(club, check_in, "p1", "p1", False) == "check-in-fixed"
    club.do(check_in, HOST, "p3")
    club.finish_round()
    assert "p3" in club.open_round().seating.players


def test_a_knockout_under_way_has_no_place_for_one_who_missed_check_in():
    club = without_p3(Format.KNOCKOUT)
    club.open_round()
    assert key_of(club, check_in, HOST, "p3") == "no-round-left"


def test_the_organiser_cannot_bring_back_one_who_chose_to_leave():
    club = Club(4, rounds=2, policy=POLICY)
    club.withdraw("p1")
    club.do(entries.withdraw, HOST, "p2")
    assert key_of(club, entries.bring_back, HOST, "p1") == "must-join-again"
    club.do(entries.bring_back, HOST, "p2")
    assert club.state.active == ["p2", "p3", "p4"]


def test_a_list_that_is_sent_again_does_not_enter_one_who_became_a_referee():
    club = Club(0, rounds=1, start=False)
    club.do(entries.invite, HOST, ["aki"])
    club.withdraw("aki")
    club.do(referees.name, HOST, ["aki"])
    assert entries.invite(club.state, HOST, [], ["aki"]) == []


def test_a_slow_node_that_gave_the_tables_outdated_referees_makes_them_due_again():
    club = Club(2, rounds=1)
    club.open_round()
    club.do(referees.name, HOST, ["aki"])
    club.do(referees.name, HOST, ["bo"])
    club.do(referees.note_tables_updated, 1, 2)
    assert club.state.rounds_with_old_referees == 0
    club.do(referees.note_tables_updated, 1, 1)
    assert club.state.rounds_with_old_referees == 1
    assert club.state.referees_since(1) == [(HOST,), (HOST, "aki"), (HOST, "bo")]


def test_the_limits_on_referees_never_stop_a_removal():
    club = Club(2, rounds=1)
    club.open_round()
    assert key_of(club, referees.name, HOST, [f"r{number}" for number in range(21)]) == "too-many-referees"
    for number in range(referees.MOST_CHANGES):
        club.do(referees.name, HOST, [f"r{number}"])
    assert key_of(club, referees.name, HOST, ["aki"]) == "too-many-referee-changes"
    club.do(referees.name, HOST, [])
    assert club.state.referees == (HOST,)


def test_the_limits_on_announcements_and_edits():
    club = Club(0, rounds=1, start=False)
    for _ in range(announcements.MOST_ANNOUNCEMENTS):
        club.do(announcements.announce, HOST, "Lunch", 0)
    assert key_of(club, announcements.announce, HOST, "Tea", 0) == "too-many-announcements"
    club.do(announcements.remove, HOST, 50)
    club.do(announcements.announce, HOST, "Tea", 0)
    assert club.state.announcements[-1].number == 51
    for number in range(editing.MOST_EDITS):
        club.do(editing.edit, HOST, replace(club.state.terms, name=str(number)))
    assert key_of(club, editing.edit, HOST, club.state.terms) == "too-many-edits"


def test_a_stored_tournament_keeps_its_policy_through_an_edit_and_seats_a_banned_player():
    club = Club(2, rounds=1, start=False)
    club.do(editing.edit, HOST, replace(club.state.terms, name="Renamed", policy=POLICY))
    club.do(rounds.start, HOST)
    assert (club.state.terms.name, club.state.terms.policy) == ("Renamed", 1)
    assert entries.withdraw_banned(club.state, ["p1"]) == []


@pytest.mark.parametrize(
    ("format", "terms"),
    [
        (Format.SWISS, {"rounds": 2}),
        (Format.SWISS, {"rounds": 1, "final_table": 2}),
        (Format.ROUND_ROBIN, {}),
        (Format.KNOCKOUT, {}),
    ],
)
def test_only_an_early_end_has_a_reason(format, terms):
    assert end_reason(Club(4, format, 2, **terms).play().state) is None

    deserted = Club(4, format, 2, **terms)
    deserted.open_round()
    deserted.finish_round()
    for player in ("p1", "p2", "p3"):
        deserted.withdraw(player)
    assert end_reason(deserted.state) is None
    assert end_reason(deserted.play().state) == "TOO_FEW_LEFT"

    aborted = Club(4, format, 2, **terms)
    aborted.do(rounds.abort, HOST, "Rain")
    assert end_reason(aborted.state) == "ABORTED"
