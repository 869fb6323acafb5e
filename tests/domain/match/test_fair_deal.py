"""The rules of a fair deal, and the forged records that break them."""

import pytest

from domain import keys
from domain.match import events, fair_deal, moves, referee, seating
from domain.match.terms import Bot
from tests.domain.match.fair_table import REVEAL_SECONDS, FairTable, entropy_of, hash_of
from tests.domain.match.forger import changed, fault_of, index_of, rechained, spliced, verdict_of
from tests.domain.match.table import REFEREE, refused

DAY = 86_400


def missed(table):
    """From each seat that missed its reveal to whether that was at short notice."""
    assert not verdict_of(table.record()).skipped
    found = (each.event for each in table.match.entries if isinstance(each.event, events.RevealMissed))
    return {event.seat: event.short_notice for event in found}


def time_out(table):
    table.wait(table.match.terms.reveal_seconds)
    table.do(None, fair_deal.abort_if_overdue)
    return table


def test_a_reveal_at_the_deadline_is_refused_even_before_the_miss_is_stored():
    table = FairTable()
    table.wait(REVEAL_SECONDS)

    assert refused(table.reveal, 0) == "WRONG_STATUS: The time to reveal is up."


def test_leaving_names_only_the_leaver_until_the_deadline_and_then_all_who_are_late():
    for seconds, seats in ((REVEAL_SECONDS - 1, {1}), (REVEAL_SECONDS, {1, 2})):
        table = FairTable()
        table.reveal(0)
        table.wait(seconds)
        table.do("p1", seating.leave)
        assert missed(table).keys() == seats


def test_an_outage_moves_the_deadline_once_by_the_part_that_fell_after_the_last_join():
    table = FairTable()
    deadline = table.match.reveal_deadline
    table.wait(REVEAL_SECONDS + 10)
    for _ in range(2):
        table.do(None, moves.credit_outage, table.now - 1_000_000, table.now)

    assert table.match.reveal_deadline == deadline + 1000 * (REVEAL_SECONDS + 10)
    table.reveal(0, 1)
    assert missed(time_out(table)) == {2: False}


@pytest.mark.parametrize(
    ("terms", "waited", "short_notice"),
    [
        ({"reveal_seconds": 59}, 0, {0: False, 1: True}),
        ({"reveal_seconds": 59, "rematch_of": "earlier"}, 0, {0: True, 1: True}),
        ({"reveal_seconds": 60}, 600, {0: False, 1: False}),
        ({"reveal_seconds": 60}, 601, {0: True, 1: False}),
        ({"reveal_seconds": DAY}, 30 * DAY, {0: False, 1: False}),
    ],
)
def test_a_miss_is_at_short_notice_when_others_could_have_caused_it(terms, waited, short_notice):
    table = FairTable(seats=2, taken=1, **terms)
    table.wait(waited)
    table.join(1)

    assert missed(time_out(table)) == short_notice


def test_leaving_is_never_at_short_notice():
    table = FairTable(reveal_seconds=1)
    table.do("p2", seating.leave)

    assert missed(table) == {2: False}


def test_a_referee_may_abort_the_wait_and_nobody_is_blamed():
    table = FairTable()
    table.do(REFEREE, referee.abort, keys.NOT_REVEALED)

    assert (table.match.end_reason, missed(table)) == ("REFEREE_ABORT", {})


@pytest.fixture(scope="module")
def played():
    """Events 2 to 4 seat two people and a bot, and events 5 and 6 are the reveals."""
    table = FairTable(taken=2)
    table.do("p0", seating.add_bot, Bot.RANDOM)
    table.reveal(0, 1)
    table.do(REFEREE, referee.abort, "Seen enough")
    assert not verdict_of(table.record()).skipped
    return table.record()


@pytest.mark.parametrize(
    ("term", "value", "fault"),
    [
        ("scripted", True, "takes no `deal`"),
        ("fork", {"match": "other", "version": 1}, "takes no `deal`"),
        ("sharedDeal", True, "has no fair deal"),
        ("quick", True, "has no fair deal"),
        ("tournament", "cup", "has no fair deal"),
        ("challenge", "today", "has no fair deal"),
        ("firstSeat", 1, "only a rematch"),
        ("revealSeconds", 0, "needs a time to reveal"),
        ("revealSeconds", 31 * DAY, "needs a time to reveal"),
        ("fairDeal", False, "Only a match with a fair deal"),
    ],
)
def test_forged_terms_fail(played, term, value, fault):
    assert fault in fault_of(rechained(changed(played, 0, "data", "terms", term, to=value)))


@pytest.mark.parametrize(
    ("index", "path", "value", "fault"),
    [
        (0, ("data", "secret", "script"), {"round-1": ["street-joker"]}, "do not follow from the deal"),
        (2, ("actor",), "admin", "takes their own seat"),
        (2, ("actor",), None, "takes their own seat"),
        (2, ("data", "entropy"), "ground", "keep `entropy` secret"),
        (3, ("data", "entropy"), "ground", "keep `entropy` secret"),
        (3, ("data", "entropyHash"), hash_of(2), "has no entropy"),
        (3, ("data", "player"), "p2", "under its own id"),
        (3, ("actor",), "stranger", "may add a bot"),
        (5, ("data", "entropy"), "ground", "not the hash that you joined with"),
        (5, ("actor",), "p0", "not the hash that you joined with"),
        (5, ("at",), 1_700_000_000_000 + 1000 * REVEAL_SECONDS, "time to reveal is up"),
    ],
)
def test_a_forged_join_or_reveal_fails(played, index, path, value, fault):
    assert fault in fault_of(rechained(changed(played, index, *path, to=value)))


def test_a_reveal_cannot_be_dropped_or_come_before_the_last_join(played):
    early = spliced(played, 3, 5, played["events"][4], played["events"][3])

    assert "until every seat is taken" in fault_of(rechained(early))
    assert "(MatchStarted) has no cause" in fault_of(rechained(spliced(played, 5, 6)))


@pytest.mark.parametrize(("actor", "fault"), [("p1", "it should be RevealMissed"), (None, "frees only a taken seat")])
def test_a_seat_cannot_be_taken_again_after_another_has_revealed(played, actor, fault):
    joined = played["events"][2]
    left = joined | {"type": "PlayerLeft", "actor": actor, "data": {"seat": 1}}

    assert played["events"][4]["data"]["entropy"] == entropy_of(0)
    assert fault in fault_of(rechained(spliced(played, 5, 5, left, joined)))


def test_the_blame_for_a_miss_cannot_be_hidden_moved_softened_or_given_early():
    table = FairTable(seats=2)
    table.reveal(0)
    record = time_out(table).record()
    index = index_of(record, "RevealMissed")
    unnamed = spliced(record, index, index + 1)

    assert "naming who missed it" in fault_of(rechained(unnamed))
    assert "naming who missed it" in fault_of(rechained(changed(unnamed, index, "data", "reason", to=keys.CALLED_OFF)))
    assert "`data.player`" in fault_of(rechained(changed(record, index, "data", "player", to="p0")))
    assert "shortNotice" in fault_of(rechained(changed(record, index, "data", "shortNotice", to=True)))
    assert "has no cause" in fault_of(rechained(changed(record, index, "at", to=table.now - 1)))
    assert "You have revealed" in fault_of(rechained(changed(record, index, "actor", to="p0")))
