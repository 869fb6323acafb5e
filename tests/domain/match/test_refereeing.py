"""Calls for a referee, added time, a table's referees, and the rulings on offer."""

from contextlib import suppress

import pytest

from domain.match import calls, referee, undo
from domain.match.draft import Draft
from domain.match.referee import MatchRuling
from domain.match.sentences import end_sentence
from domain.match.sight import shown, sight_of
from domain.match.terms import ADMIN
from domain.policy import POLICY
from domain.refusal import Refusal
from tests.domain.match.forger import changed, fault_of, index_of, rechained, verdict_of
from tests.domain.match.table import REFEREE, TOKYO, Table, each_game, refused
from tests.domain.match.test_clocks import BANK, PER_MOVE, left
from tests.domain.match.test_going_back import interfere
from tests.formats import outside_verifier as outside


def tournament_table(**terms):
    return Table(TOKYO, tournament="club", clock=BANK, policy=POLICY, **terms)


def refereed():
    table = tournament_table()
    table.do("p0", calls.call)
    table.do("p1", calls.call)
    table.do("p1", calls.close)
    table.do(REFEREE, referee.add_time, 30, 0, "A spilt drink")
    table.do(None, referee.name_referees, ["another", "p0"])
    table.do("another", referee.add_time, 5, None, "Noise")
    table.do("another", calls.close)
    return table


def test_each_event_has_a_sentence():
    match = refereed().match

    assert [shown(match, entry, sight_of(match, None), str).text for entry in match.entries[-7:]] == [
        "p0 calls a referee.",
        "p1 calls a referee.",
        "p1 no longer needs a referee.",
        "referee adds 30 s to the clock of p0: A spilt drink",
        "This table is now refereed by another.",
        "another adds 5 s to every clock: Noise",
        "another closes the call for a referee.",
    ]


def test_a_call_and_added_time_disturb_no_takeback_decision_or_undo():
    table = tournament_table()
    table.play(0)
    table.do("p0", undo.request_takeback, None, None)
    before = table.match

    table.do("p1", calls.call)
    table.do(REFEREE, referee.add_time, 30, None, "Noise")
    table.do(REFEREE, calls.close)
    table.do(None, referee.name_referees, [])

    assert table.match.takeback == before.takeback and table.match.decision(1) == before.decision(1)
    assert undo.can_undo(table.match, 0) and table.match.due == before.due + 30_000
    table.undo(0)
    assert left(table, 0) == left(table, 1) == 130


def test_time_per_move_is_added_to_one_turn():
    table = Table(TOKYO, clock=PER_MOVE)
    table.play(0)
    table.do(REFEREE, referee.add_time, 30, None, "Noise")
    assert left(table, 1) == 130
    table.play(1)
    assert [left(table, 0), left(table, 1)] == [130, 100]
    table.play_on(2)
    assert [left(table, 0), left(table, 1)] == [100, 100]


def test_time_needs_a_referee_a_clock_and_a_seat_that_has_one():
    table = tournament_table(seats=3)
    table.resign(2)

    assert "Only a referee" in refused(table.do, "p0", referee.add_time, 30, 0, "Mine")
    assert "seats 0 to 2, not -1" in refused(table.do, REFEREE, referee.add_time, 30, -1, "Why")
    assert "it is out" in refused(table.do, REFEREE, referee.add_time, 30, 2, "Why")
    assert "between 1 second" in refused(table.do, REFEREE, referee.add_time, -30, 0, "Why")
    assert "has no clock" in refused(Table(TOKYO).do, REFEREE, referee.add_time, 30, 0, "Why")


def test_a_call_needs_a_referee_and_a_seat_has_only_a_few():
    assert "no referee to call" in refused(Table(TOKYO, referees=()).do, "p0", calls.call)
    table = tournament_table(referees=())
    for _ in range(calls.MOST_CALLS):
        table.do("p0", calls.call)
        assert "already called" in refused(table.do, "p0", calls.call)
        assert "no open call" in refused(table.do, "p1", calls.close)
        table.do("p0", calls.close)

    assert refused(table.do, "p0", calls.call).startswith("LIMIT_REACHED")
    assert (calls.can_call(table.match, 0), calls.can_call(table.match, 1)) == (False, True)
    table.do("p1", calls.call)
    table.resign(0)
    assert table.match.calls == {} and not calls.can_call(table.match, 1)


def test_only_the_server_changes_referees_and_only_at_a_tournaments_table():
    table = tournament_table()
    version = table.match.version
    table.do(None, referee.name_referees, [REFEREE, "p1", REFEREE])

    assert table.match.version == version
    assert refused(table.do, ADMIN, referee.name_referees, ["friend"]).startswith("FORBIDDEN")
    assert refused(Table(TOKYO).do, None, referee.name_referees, ["friend"]).startswith("FORBIDDEN")


def test_a_former_referee_has_no_power_but_keeps_their_own_words():
    table = tournament_table()
    table.do(REFEREE, referee.abort, "not-revealed")
    abort = table.match.entries[-1]
    table.do(None, referee.name_referees, ["another"])

    assert table.match.is_referee("another") and not table.match.is_referee(REFEREE)
    assert shown(table.match, abort, sight_of(table.match, None), str).text.endswith(": not-revealed")
    assert end_sentence(table.match, str) == "A referee aborted the match: not-revealed"


def test_a_referee_follows_a_duplicate_table_but_not_a_daily_attempt():
    table, attempt = tournament_table(shared_deal=True), Table(TOKYO, 1, shared_deal=True, challenge="2030-01-01")

    assert [sight_of(table.match, each).blind for each in (REFEREE, ADMIN, "stranger")] == [False, False, True]
    assert not sight_of(table.match, REFEREE).viewer.knows(0) and sight_of(attempt.match, ADMIN).blind


ATTEMPTS = {
    MatchRuling.PAUSE: (referee.pause, "Why"),
    MatchRuling.RESUME: (referee.resume, "Why"),
    MatchRuling.ADD_TIME: (referee.add_time, 5, None, "Why"),
    MatchRuling.ROLL_BACK: (referee.roll_back, 0, "Why"),
    MatchRuling.SET_RESULT: (referee.set_result, [referee.Placing(0, 1), referee.Placing(1, 2)], "Why"),
    MatchRuling.ABORT: (referee.abort, "Why"),
    MatchRuling.CLOSE_CALL: (calls.close,),
}


def accepted(match, now):
    found = {MatchRuling.INSPECT}
    for ruling, (command, *arguments) in ATTEMPTS.items():
        with suppress(Refusal):
            command(Draft(match, REFEREE, now, lambda: "00"), *arguments)
            found.add(ruling)
    return found


@each_game
@pytest.mark.parametrize("terms", [{}, {"clock": BANK, "tournament": "club"}], ids=["plain", "tournament"])
def test_the_rulings_on_offer_are_those_that_are_accepted(game, terms):
    table = Table(game, policy=POLICY, **terms)
    states = [table.match]
    for _ in range(120):
        interfere(table)
        states.append(table.match)
    for ending in (MatchRuling.ABORT, MatchRuling.SET_RESULT):
        with suppress(Refusal):
            table.do(REFEREE, *ATTEMPTS[ending])
        states.append(table.match)

    for match in states:
        assert set(referee.open_rulings(match)) == accepted(match, table.now)


def test_the_record_of_a_refereed_table_is_sound_and_a_later_change_of_referees_leaves_its_result_checked():
    table = refereed()
    table.resign(0)
    receipt = table.match.head
    table.do(None, referee.name_referees, [])
    record = table.record()

    verdict = verdict_of(record, receipt)

    assert record["formatVersion"] == 5 and verdict.skipped == [] and "added time" in " ".join(verdict.notes)
    outside.check_chain(record)
    outside.check_terms(record)
    assert outside.check_refereeing(record) == 8


@pytest.mark.parametrize(
    ("topic", "path", "to"),
    [
        ("MatchTimeAdded", ["actor"], "p0"),
        ("MatchRefereeCalled", ["actor"], "p1"),
        ("MatchRefereeCalled", ["data", "referees"], ["friend"]),
        ("MatchCallsClosed", ["data", "seats"], [0, 1]),
        ("MatchRefereesNamed", ["actor"], "p0"),
        ("MatchRefereesNamed", ["data", "referees"], ["another", "p0"]),
        ("MatchFinished", ["data", "rated"], True),
    ],
)
def test_both_verifiers_refuse_forged_refereeing(topic, path, to):
    table = refereed()
    table.resign(0)
    index = index_of(table.record(), topic)

    forged = rechained(changed(table.record(), index, *path, to=to))

    assert f"event {index + 1}" in fault_of(forged)
    with pytest.raises(AssertionError, match=f"event {index + 1}"):
        outside.check_refereeing(forged)


def test_a_policy_that_never_existed_is_refused():
    table = tournament_table()
    table.resign(0)

    assert "policy" in fault_of(rechained(changed(table.record(), 0, "data", "terms", "policy", to=POLICY + 1)))
