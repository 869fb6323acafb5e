"""Which matches count for ratings, under each policy."""

import pytest

from domain import keys
from domain.match import moves, referee
from domain.match.creation import new_match
from domain.match.rating import MatchUnratedReason, unrated_text
from domain.match.rematch import new_rematch
from domain.match.terms import ADMIN, ClockKind, ClockRule, OnTimeout
from domain.policy import FIRST_POLICY, POLICY
from tests.domain.match.forger import verdict_of
from tests.domain.match.table import REFEREE, TOKYO, Table
from tests.domain.match.test_clocks import BANK, time_out

each_policy = pytest.mark.parametrize("policy", [FIRST_POLICY, POLICY])


def timed(outcome, policy):
    return Table(TOKYO, referees=(), clock=ClockRule(ClockKind.PER_MOVE, 100, 0, outcome), policy=policy)


def finish_without_seat_1(table):
    while not table.match.over:
        if 0 in table.match.waiting_for:
            table.play(0, "pass")
        elif table.match.bot_at(1):
            table.do(None, moves.play, 1, table.legal(1)[0])
        else:
            time_out(table)
    assert verdict_of(table.record()).skipped == []
    return table.match.entries[-1].event


@each_policy
@pytest.mark.parametrize("outcome", OnTimeout)
def test_a_seat_that_runs_out_of_time_and_never_moves_makes_a_new_match_unrated(outcome, policy):
    table = timed(outcome, policy)

    ending = finish_without_seat_1(table)

    assert ending.rated == table.match.rated == (policy == FIRST_POLICY) and ending.rated_last == ()
    assert table.match.unrated_reason is (None if ending.rated else MatchUnratedReason.NEVER_MOVED)


@each_policy
def test_a_seat_that_is_taken_over_after_a_move_is_rated_as_last(policy):
    table = timed(OnTimeout.BOT, policy).play_on(2)

    ending = finish_without_seat_1(table)

    assert ending.rated and ending.rated_last == (() if policy == FIRST_POLICY else (1,))


def test_a_latecomer_who_moves_makes_it_rated_again():
    table = timed(OnTimeout.DEFAULT_MOVE, POLICY)
    table.play(0)
    time_out(table)
    assert not table.match.rated

    table.play(1)

    assert table.match.rated


def test_resigning_at_once_is_a_rated_loss_outside_tournaments():
    table = timed(OnTimeout.FORFEIT, POLICY)
    table.resign(1)

    assert table.match.entries[-1].event.rated


@each_policy
def test_a_walkover_is_unrated_even_after_a_correction(policy):
    table = Table(TOKYO, tournament="club", policy=policy)
    table.play(0)
    assert table.match.rated
    table.do(None, moves.resign, 1, keys.NO_SHOW)
    table.do(REFEREE, referee.set_result, [referee.Placing(0, 2), referee.Placing(1, 1)], "Excused")

    assert [entry.event.rated for entry in table.match.entries[-2:]] == [policy == FIRST_POLICY] * 2


@pytest.mark.parametrize(
    ("terms", "policy", "reason"),
    [
        ({}, FIRST_POLICY, None),
        ({"clock": BANK}, POLICY, None),
        ({"referees": (REFEREE,)}, POLICY, MatchUnratedReason.CHOSEN_REFEREE),
        ({"referees": (ADMIN,)}, FIRST_POLICY, None),
        ({"referees": (REFEREE,), "creator": ADMIN}, FIRST_POLICY, None),
        ({"referees": (REFEREE,), "creator": None, "tournament": "club"}, POLICY, None),
        ({"referees": (REFEREE,), "creator": None}, FIRST_POLICY, None),
        ({"unrated": True}, FIRST_POLICY, MatchUnratedReason.BY_REQUEST),
    ],
)
def test_a_new_match_names_the_policy_only_where_it_matters(terms, policy, reason):
    match = new_match(TOKYO, id="match", seats=2, seed="00", **{"creator": "p0"} | terms)

    assert (match.terms.policy, match.unrated_reason) == (policy, reason)


@pytest.mark.parametrize(("creator", "reason"), [("p0", MatchUnratedReason.CHOSEN_REFEREE), (ADMIN, None)])
def test_a_rematch_of_a_stored_match_follows_the_new_policy_and_knows_who_chose_its_referee(creator, reason):
    stored = Table(TOKYO, creator=creator, clock=BANK)
    stored.resign(0)

    rematch = new_rematch(stored.match, "p1", id="again", seed="00")

    assert stored.match.rated and (rematch.terms.policy, rematch.unrated_reason) == (POLICY, reason)


def test_each_reason_has_a_sentence_of_its_own():
    assert len({unrated_text(reason) for reason in MatchUnratedReason}) == len(MatchUnratedReason)
