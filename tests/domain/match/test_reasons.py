"""Why a match ended, and why a seat left."""

import pytest

from domain import keys
from domain.language import languages, speaking
from domain.match import events, moves, referee, seating
from domain.match.fold import as_of, fold
from domain.match.reasons import MatchEndReason, SeatLeftReason
from domain.match.record_file import read_record
from domain.match.sentences import end_sentence
from domain.match.terms import ClockKind, ClockRule, OnTimeout
from domain.match.verify import opened
from domain.tournament import entries, rounds
from tests.domain.match.fair_table import FairTable
from tests.domain.match.table import GAMES, REFEREE, TOKYO, Table, each_game, refused
from tests.domain.match.test_payloads import open_table
from tests.domain.tournament.club import HOST
from tests.harness import ROOT
from tests.services.tournaments.test_rulings import Hall

TIE = [referee.Placing(0, 1), referee.Placing(1, 1)]


def after(table, *command):
    table.do(*command)
    return table


def out_of_time(game=TOKYO, outcome=OnTimeout.FORFEIT, seats=2):
    """Seat 0 has just run out of time."""
    table = Table(game, seats, clock=ClockRule(ClockKind.PER_MOVE, 10, 0, outcome), first_seat=0)
    table.wait(11)
    return after(table, None, moves.time_out, 0)


def in_a_tournament(act):
    hall = Hall()
    act(hall)
    hall.direct()
    return hall.table


def both_absent(hall):
    for player in ("p0", "p1"):
        hall.do(rounds.mark_no_show, HOST, player, hall.table.match)


def friend_left():
    table = after(open_table(invited=("p1", "p2")), "p1", seating.join, "p1")
    return after(table, "p1", seating.leave)


ENDINGS = {
    "PLAYED_OUT": (lambda: Table(TOKYO).play_on(), None, "The game was played to its end."),
    "RESIGNATION": (lambda: after(Table(TOKYO), "p0", moves.resign, 0), "RESIGNED", "p0 resigned."),
    "TIME_OUT": (out_of_time, "TIMED_OUT", "p0 ran out of time."),
    "NO_SHOW": (lambda: in_a_tournament(lambda hall: hall.no_show("p0")), "NO_SHOW", "p0 did not come to the table."),
    "WITHDRAWAL": (lambda: in_a_tournament(lambda hall: hall.withdraw("p0")), "WITHDRAWN", "p0 left the tournament."),
    "DISQUALIFICATION": (
        lambda: in_a_tournament(lambda hall: hall.do(entries.disqualify, HOST, "p0", keys.NO_SHOW)),
        "DISQUALIFIED",
        "p0 was disqualified from the tournament.",
    ),
    "REFEREE_RESULT": (
        lambda: after(Table(TOKYO), REFEREE, referee.set_result, TIE, "Late"),
        None,
        "A referee set the result: Late",
    ),
    "REFEREE_ABORT": (
        lambda: after(Table(TOKYO), REFEREE, referee.abort, keys.CALLED_OFF),
        None,
        "A referee aborted the match: called-off",
    ),
    "EVERYONE_LEFT": (lambda: after(open_table(), "p0", seating.leave), None, "Every player left."),
    "CALLED_OFF": (friend_left, None, "A player left before the start."),
    "INVITATION_DECLINED": (
        lambda: after(open_table(invited=("p1", "p2")), "p1", seating.decline),
        None,
        "An invitation was declined.",
    ),
    "NOT_REVEALED": (lambda: after(FairTable(), "p0", seating.leave), None, "p0 left without revealing their entropy."),
    "NOBODY_CAME": (lambda: in_a_tournament(both_absent), None, "Nobody came to the table."),
    "TOURNAMENT_ABORTED": (
        lambda: after(Table(TOKYO), None, referee.abort, keys.TOURNAMENT_ABORTED),
        None,
        "The tournament was aborted.",
    ),
    "SERVER_ABORT": (lambda: after(Table(TOKYO), None, referee.abort, "Closing down."), None, "Closing down."),
}


@pytest.mark.parametrize("reason", MatchEndReason)
def test_each_end_has_its_reason_and_a_sentence_in_each_language(reason):
    play, left, text = ENDINGS[reason]
    match = play().match

    assert (match.end_reason, match.left_reason(0), end_sentence(match, str)) == (reason, left, text)
    assert match.left_reason(1) is None
    before = as_of(match, match.endings[-1] - 1)
    assert (before.end_reason, end_sentence(before, str)) == (None, None)
    texts = set()
    for language in languages():
        with speaking(language):
            texts.add(end_sentence(match, str))
    assert len(texts) == (1 if reason is MatchEndReason.SERVER_ABORT else len(languages()))


@each_game
def test_a_rollback_clears_both_reasons_and_the_past_keeps_them(game):
    table = out_of_time(game)
    ended = table.match.version
    # The time-out itself stands. Only the forfeit is undone.
    table.do(REFEREE, referee.roll_back, table.match.time_outs[-1], "A power cut")
    assert (table.match.end_reason, table.match.left_reason(0)) == (None, None)

    table.resign(0)

    assert (table.match.end_reason, table.match.left_reason(0)) == ("RESIGNATION", "RESIGNED")
    past = as_of(table.match, ended)
    assert (past.end_reason, past.left_reason(0)) == ("TIME_OUT", "TIMED_OUT")


def test_a_correction_becomes_the_reason_and_the_seat_keeps_its_own():
    match = after(out_of_time(), REFEREE, referee.set_result, TIE, "The clock was wrong").match

    assert (match.end_reason, match.left_reason(0)) == ("REFEREE_RESULT", "TIMED_OUT")


def test_a_seat_that_a_bot_took_over_has_left_but_not_resigned():
    table = out_of_time(outcome=OnTimeout.BOT)
    assert (table.match.left_reason(0), table.match.resigned) == (SeatLeftReason.TAKEN_OVER, {})

    table.resign(0)

    assert (table.match.end_reason, table.match.left_reason(0)) == ("RESIGNATION", "RESIGNED")


def test_a_default_move_takes_nobody_out():
    table = out_of_time(outcome=OnTimeout.DEFAULT_MOVE)
    assert table.match.left_reason(0) is None

    table.resign(0)

    assert table.match.left_reason(0) is SeatLeftReason.RESIGNED


def test_a_resignation_that_only_completes_the_last_turn_ends_nothing():
    table = Table(TOKYO, 3).play_on()
    final_move = table.match.steps[-1].first
    last = table.match.entries[final_move - 1].seat
    table.match = as_of(table.match, final_move - 1)

    table.resign(last)

    assert (table.match.end_reason, table.match.left_reason(last)) == ("PLAYED_OUT", "RESIGNED")


def test_a_seat_that_forfeited_is_not_told_that_it_resigned():
    table = out_of_time(seats=3)

    assert "Your time ran out" in refused(table.play, 0, "pass")
    assert "Your time ran out" in refused(table.resign, 0)


@pytest.mark.parametrize("file", sorted((ROOT / "tests/formats/format-1").glob("*.json")), ids=lambda file: file.stem)
def test_a_match_that_the_first_release_stored_has_its_reason(file):
    record = read_record(file.read_bytes())
    match = fold(*opened(record, GAMES[record.game]))
    ruled = isinstance(match.entries[-1].event, events.MatchResultSet)

    assert match.end_reason == ("REFEREE_RESULT" if ruled else "PLAYED_OUT")
