import msgspec
import pytest

from domain.match.terms import Bot
from domain.refusal import Refusal
from domain.tournament import entries, events, rounds
from domain.tournament.fold import fold
from domain.tournament.seating import seat
from domain.tournament.standings import standings
from domain.tournament.terms import Format, points_by_size
from tests.domain.tournament.club import HOST, Club


def refusal(club, command, *arguments):
    with pytest.raises(Refusal) as refused:
        command(club.state, *arguments)
    return refused.value.code


def test_the_cap_holds_and_a_withdrawal_frees_a_place():
    club = Club(4, rounds=1, max_players=4, start=False)
    assert refusal(club, entries.join, "late") == "TOURNAMENT_FULL"
    club.withdraw("p1")
    assert refusal(club, entries.invite, HOST, ["a", "b"]) == "TOURNAMENT_FULL"
    club.do(entries.join, "late")
    assert list(club.lines) == ["p2", "p3", "p4", "late"]


def test_a_knockout_that_waits_for_round_1_takes_back_a_leaver_but_no_newcomer():
    club = Club(4, Format.KNOCKOUT, 2, manual_rounds=True)
    club.withdraw("p1")
    assert refusal(club, entries.invite, HOST, ["late"], ["p1"]) == "WRONG_STATUS"
    club.do(entries.join, "p1")
    assert "p1" in club.open_round().seating.players


def test_by_invitation_only_the_admitted_join():
    club = Club(0, rounds=1, invite_only=True, start=False)
    assert refusal(club, entries.join, "aki") == "FORBIDDEN"
    club.do(entries.admit, HOST, ["aki"])
    club.do(entries.join, "aki")
    assert refusal(club, entries.join, "aki") == "ALREADY_JOINED"


def test_who_may_not_join_after_the_start():
    club = Club(4, rounds=2, late_joins=True)
    club.do(entries.disqualify, HOST, "p1", "Abuse")
    assert refusal(club, entries.join, "p1") == "FORBIDDEN"
    assert refusal(club, entries.join, HOST) == "FORBIDDEN"
    assert refusal(Club(4, rounds=2), entries.join, "late") == "WRONG_STATUS"
    assert refusal(Club(4, Format.KNOCKOUT), entries.add_bots, HOST, Bot.RANDOM, 1) == "WRONG_STATUS"
    club.open_round()
    club.finish_round()
    club.open_round()
    assert refusal(club, entries.join, "late") == "WRONG_STATUS"


@pytest.mark.parametrize(
    "command",
    [
        (rounds.start,),
        (rounds.abort, "why"),
        (rounds.swap, "p1", "p2"),
        (rounds.start_round, 1),
        (rounds.mark_no_show, "p2", None),
        (entries.admit, ["x"]),
        (entries.invite, ["x"]),
        (entries.reissue, "p2"),
        (entries.add_bots, Bot.RANDOM, 1),
        (entries.withdraw, "p2"),
        (entries.disqualify, "p2", "why"),
    ],
)
def test_a_player_cannot_do_the_organisers_work(command):
    assert refusal(Club(4, rounds=1, start=False), command[0], "p1", *command[1:]) == "FORBIDDEN"


def test_an_organiser_who_plays_does_not_referee():
    club = Club(3, rounds=1, start=False)
    assert club.state.referees == (HOST,)
    club.do(entries.join, HOST)
    club.do(rounds.start, HOST)
    club.withdraw(HOST)
    assert club.state.referees == ()


def test_a_round_seated_twice_is_paired_once():
    club = Club(8, rounds=2)
    field = rounds.next_field(club.state)
    for _ in range(2):
        club.do(rounds.propose, field, seat(field))
    assert len(club.state.rounds) == 1


def test_a_seating_is_dropped_when_the_field_changed_meanwhile():
    club = Club(8, rounds=2)
    field = rounds.next_field(club.state)
    club.withdraw("p1")
    assert rounds.propose(club.state, field, seat(field)) == []


def test_by_hand_the_organiser_swaps_seats_and_then_starts_the_round_once():
    club = Club(3, table_size=2, rounds=2, manual_rounds=True)
    club.propose()
    [(first, second)], [resting] = msgspec.structs.astuple(club.state.proposal.seating)
    club.do(rounds.swap, HOST, first, resting)
    assert refusal(club, rounds.swap, HOST, first, "nobody") == "INVALID_INPUT"
    assert refusal(club, rounds.start_round, HOST, 2) == "WRONG_STATUS"
    for _ in range(2):
        club.do(rounds.start_round, HOST, 1)
    assert club.seatings == [events.Seating(((resting, second),), (first,))]
    assert refusal(club, rounds.swap, HOST, first, second) == "WRONG_STATUS"


def test_a_withdrawal_has_a_waiting_round_seated_again():
    club = Club(5, rounds=1, manual_rounds=True)
    club.propose()
    club.withdraw("p1")
    assert club.open_round().seating.players == {"p2", "p3", "p4", "p5"}


@pytest.mark.parametrize(("players", "status"), [(2, "ACTIVE"), (1, "ABORTED")])
def test_a_scheduled_start(players, status):
    club = Club(players, rounds=1, starts_at=1000, start=False)
    assert rounds.start_on_time(club.state, 999) == []
    club.do(rounds.start_on_time, 1000)
    assert club.state.status == status


def test_an_invite_works_once_and_a_new_one_voids_it():
    club = Club(1, rounds=1, start=False)
    club.do(entries.invite, HOST, ["aki"])
    club.do(entries.reissue, HOST, "aki")
    assert refusal(club, entries.redeem, 1) == "WRONG_STATUS"
    club.add([entries.redeem(club.state, 2)])
    assert refusal(club, entries.redeem, 2) == "WRONG_STATUS"
    assert refusal(club, entries.reissue, HOST, "p1") == "FORBIDDEN"


@pytest.mark.parametrize("lists", [((1, 2),), ((3, 2), (4, 1)), ((5,),), ((5, 4, 3, 2, 1),), ((1, -1),)])
def test_points_that_make_no_sense_are_refused(lists):
    with pytest.raises(Refusal, match=r"[Pp]oints"):
        points_by_size(lists)


def test_the_stored_log_gives_the_same_standings():
    club = Club(11, rounds=3, final_table=3).play()
    stored = [(event.topic, msgspec.json.encode(event)) for event in club.log]
    again = fold(None, [msgspec.json.decode(data, type=events.TOPICS[topic]) for topic, data in stored])
    assert standings(again) == standings(club.state)
