"""Signed records and fair deals: what `kifu verify` says of them, and what the docs alone let an outsider check."""

import json
import re
from contextlib import closing

import msgspec
import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.match.signed import Receipt
from domain.signature import SigningKey
from tests.backends import eventually
from tests.domain.match.forger import changed, fault_of, index_of, rechained, signed, spliced
from tests.formats import outside_verifier as outside
from tests.formats.fair_matches import ENTROPIES, full_table, hash_of, reveal
from tests.formats.stories import STRANGER, WON
from tests.harness import ROOT, play_on
from tests.in_process import Node


class Played(msgspec.Struct):
    record: dict
    receipts: list
    """From the replies to the two joins, and then to the two reveals."""
    key_set: dict


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    with closing(Node(tmp_path_factory.mktemp("fair") / "kifu.db")) as started:
        yield started


@pytest.fixture(scope="module")
def fair(node):
    id, players, replies = full_table(node)
    replies += reveal(id, players)
    play_on(id, players, 12)
    players[1].post(f"/v1/matches/{id}/resign")
    receipts = [reply["signedReceipt"] for reply in replies]
    return Played(record_of(node, id), receipts, node.anonymous.get("/.well-known/jwks.json"))


def record_of(node, id):
    return node.anonymous.get(f"/v1/matches/{id}/record", signed=True)


def test_the_worked_signature_in_the_docs_holds_for_kifu_and_for_the_outside_verifier():
    vector = dict(re.findall(r"^(\w+) += (.*)$", (ROOT / "docs/records.md").read_text("utf-8"), re.MULTILINE))
    key = SigningKey(Ed25519PrivateKey.from_private_bytes(bytes.fromhex(vector["private"])))
    key_set = {"keys": [{"x": vector["kid"]}]}
    stored = json.loads((ROOT / "tests/formats/format-1/yokohama.json").read_bytes())

    parts = [outside.from_base64url(part).decode() for part in vector["receipt"].split(".")[:2]]

    assert parts == [vector["header"], vector["payload"]]
    assert key.sign(Receipt(**outside.claims_of(vector["receipt"], key_set))) == vector["receipt"]
    assert outside.digest_without(stored | {"formatVersion": 4}, "signature") == vector["record"]
    assert outside.claims_of(signed(stored, key)["signature"], key_set)["record"] == vector["record"]


def test_the_outside_verifier_checks_a_signed_fair_match_and_its_receipts(fair):
    outside.check_chain(fair.record)
    outside.check_terms(fair.record)
    outside.check_signature(fair.record, fair.key_set)

    assert outside.check_fair_deal(fair.record) == ([0, 1], [])
    assert outside.check_shuffles(fair.record) > 8
    assert [outside.check_receipt(fair.record, each, fair.key_set) for each in fair.receipts[:3]] == [2, 3, 4]


def test_the_outside_verifier_catches_a_changed_name_and_a_strangers_signature(fair):
    strangers = signed(fair.record, STRANGER)
    header = fair.record["signature"].partition(".")[0]
    under_the_servers_kid = f"{header}.{strangers['signature'].partition('.')[2]}"

    with pytest.raises(AssertionError, match="signature"):
        outside.check_signature(fair.record | {"names": {}}, fair.key_set)
    with pytest.raises(AssertionError, match="key"):
        outside.check_signature(strangers, fair.key_set)
    with pytest.raises(InvalidSignature):
        outside.check_signature(fair.record | {"signature": under_the_servers_kid}, fair.key_set)


def test_only_a_receipt_from_the_full_table_proves_the_order(fair, check):
    alone, full, one_revealed, started = fair.receipts

    assert "event 3 dates from the full table, before any reveal" in check(fair.record, alone, full, started)[1]
    assert "event 4 dates from the full table, before the reveal of seat 1\n" in check(fair.record, one_revealed)[1]
    for too_early_or_late in ([], [alone], [started], [alone, fair.record]):
        code, said = check(fair.record, *too_early_or_late)
        assert code == 0 and "each reveal matches its hash" in said and "the host's own account" in said
        assert "steer" not in said and "is short" not in said


def test_nothing_is_claimed_about_the_deal_of_a_plain_match(check):
    code, said = check(WON, WON["events"][2]["hash"])

    assert code == 0 and not re.search("fair|steer|entropy", said)


def test_a_game_against_a_bot_is_proved_by_its_first_reply_and_short_entropy_is_noted(node, check):
    id, players, (created,) = full_table(node, ["lucky"], bots=["RANDOM"])
    reveal(id, players, ["lucky"])
    players[0].post(f"/v1/matches/{id}/resign")
    record = record_of(node, id)

    code, said = check(record, created)

    assert code == 0 and "before any reveal" in said and "the entropy of seat 0 is short" in said
    assert outside.check_fair_deal(record) == ([0], []) and outside.check_shuffles(record) > 4


@pytest.mark.parametrize("how", ["left without revealing", "did not reveal in time"])
def test_it_says_who_did_not_reveal(node, check, how):
    id, players, replies = full_table(node, revealSeconds=60)
    reveal(id, players[:1])
    if how == "left without revealing":
        players[1].post(f"/v1/matches/{id}/leave")
    else:
        node.clock.advance(61)
    eventually(lambda: players[0].match(id)["status"] == "ABORTED")
    record = record_of(node, id)

    code, said = check(record, replies[1])

    assert code == 0 and f"seat 1 (player '{players[1].id}') {how}" in said
    assert "seat 0" not in said and "steer" not in said
    assert outside.check_fair_deal(record) == ([0], [1])


def forgeries(record):
    """Ways for a host to choose the deal after all. Events 2 and 3 are the joins, and 4 and 5 the reveals."""
    created, _, joined, first, second = record["events"][:5]
    left = joined | {"type": "PlayerLeft", "data": {"seat": 1}}
    return {
        "other entropy": changed(record, 4, "data", "entropy", to="chosen afterwards"),
        "a reveal before the last join": spliced(record, 2, 4, first, joined),
        "a new hash after a reveal": spliced(record, 4, 4, left, joined),
        "a reveal left out": spliced(record, 4, 5),
        "a second reveal": spliced(record, 4, 5, first, second),
        "a reveal by the admin": changed(record, 4, "actor", to="admin"),
        "entropy in the open": changed(record, 2, "data", "entropy", to="chosen afterwards"),
        "a shared deal": changed(record, 0, "data", "terms", to=created["data"]["terms"] | {"sharedDeal": True}),
        "fixed cards": changed(record, 0, "data", "secret", "script", to={"pencils": ["pink"]}),
    }


def test_both_verifiers_catch_each_way_round_a_fair_deal(fair):
    unsigned = {name: value for name, value in fair.record.items() if name != "signature"}

    for name, forgery in forgeries(unsigned).items():
        forged = rechained(forgery)
        assert re.match(r"event [1-6] |the fixed cards", fault_of(forged)), name
        with pytest.raises(AssertionError, match=r"event [3-6]|terms"):
            outside.check_fair_deal(forged)


def test_an_allys_entropy_cannot_be_swapped_without_breaking_the_receipt(fair):
    unsigned = {name: value for name, value in fair.record.items() if name != "signature"}
    swapped = changed(unsigned, index_of(unsigned, "PlayerJoined", 1), "data", "entropyHash", to=hash_of(ENTROPIES[0]))
    forged = rechained(changed(swapped, index_of(unsigned, "EntropyRevealed", 1), "data", "entropy", to=ENTROPIES[0]))

    assert outside.check_fair_deal(forged) == ([0, 1], [])
    assert "receipt for event 3 is not in the chain" in fault_of(forged, fair.receipts[1])
    with pytest.raises(AssertionError, match="receipt"):
        outside.check_receipt(forged, fair.receipts[1], fair.key_set)
