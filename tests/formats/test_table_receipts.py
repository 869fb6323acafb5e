"""A table receipt names what a player was shown before revealing, so a false view is proof against the host."""

from hashlib import sha256

import pytest

from domain.match.verdict import TwoStories
from tests.domain.match.forger import fault_of, signed, verdict_of
from tests.formats import outside_verifier as outside
from tests.formats.fair_matches import full_table, hash_of, reveal
from tests.formats.stories import KEY, WON
from tests.services.signing.jose import KEY_SET, checked


def digest_of(*table):
    return sha256(outside.canonical(table)).hexdigest()


def table_of(view):
    return [view["commitment"], *(seat["entropyHash"] for seat in view["seats"])]


def table_receipt(record, version, table):
    head = record["events"][version - 1]["hash"]
    return KEY.sign({"match": record["id"], "version": version, "head": head, "table": digest_of(*table)})


@pytest.fixture(scope="module")
def played(sqlite_server):
    """The replies to creating, joining and revealing, and the record. Two people play with a bot."""
    id, players, replies = full_table(sqlite_server, bots=["RANDOM"])
    replies += reveal(id, players)
    sqlite_server.admin.post(f"/v1/matches/{id}/abort", reason="Seen enough")
    return replies, players[0].get(f"/v1/matches/{id}/record", signed=True)


def test_only_a_full_table_that_waits_has_one_and_it_follows_from_the_view(played, sqlite_server):
    (created, full, half_revealed, started), record = played
    key_set = sqlite_server.anonymous.get(KEY_SET)

    assert created["tableReceipt"] is started["tableReceipt"] is None
    for view in (full, half_revealed):
        _, plain = checked(view["signedReceipt"], key_set)
        assert checked(view["tableReceipt"], key_set)[1] == plain | {"table": digest_of(*table_of(view))}
        assert outside.check_receipt(record, view["tableReceipt"], key_set) == view["version"]
        assert not verdict_of(record, view["tableReceipt"]).skipped


LIES = {
    "another commitment": lambda table: [hash_of("another seed"), *table[1:]],
    "another hash": lambda table: [*table[:-1], hash_of("a decoy")],
    "a person shown as a bot": lambda table: [*table[:-1], None],
    "a seat left out": lambda table: table[:-1],
    "seats in another order": lambda table: [table[0], *table[:0:-1]],
}


@pytest.mark.parametrize("lie", LIES)
def test_a_receipt_for_a_false_table_is_proof(played, lie):
    (_, full, *_), record = played
    receipt = table_receipt(record, full["version"], LIES[lie](table_of(full)))

    with pytest.raises(TwoStories, match="a receipt for a fair table"):
        verdict_of(signed(record, KEY), receipt)
    with pytest.raises(AssertionError, match="table"):
        outside.check_receipt(record, receipt, {"keys": [{"x": KEY.id}]})


def test_the_true_table_for_a_version_at_which_it_was_not_full_is_proof(played):
    (_, full, *_), record = played

    assert not verdict_of(signed(record, KEY), table_receipt(record, full["version"], table_of(full))).skipped
    with pytest.raises(TwoStories):
        verdict_of(signed(record, KEY), table_receipt(record, full["version"] - 1, table_of(full)))


def test_a_table_receipt_for_a_plain_match_is_proof():
    table = [WON["events"][0]["data"]["terms"]["commitment"], None, None]

    with pytest.raises(TwoStories):
        verdict_of(signed(WON, KEY), table_receipt(WON, 3, table))


def test_a_strangers_false_table_fails_the_record_and_proves_nothing(played):
    (_, full, *_), record = played

    fault = fault_of(record, table_receipt(record, full["version"], table_of(full)[:-1]))

    assert "shows a fair table that the record does not have" in fault and "shows nothing about a server" in fault
