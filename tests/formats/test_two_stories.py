"""When `kifu verify` calls something proof against a server, and when it must not."""

import json
import unicodedata

import pytest

from tests.domain.match.forger import changed, receipt_of, signed
from tests.formats.stories import CORRECTED, END, KEY, LOST, LOST_LATER, NEWER_KEY, SHARED, STRANGER, WON

PROOF = "UNSOUND: PROOF that the server told two stories: "
SIGNED = signed(WON, KEY)
OF_ANOTHER_MATCH = receipt_of(LOST | {"id": "other"}, END, KEY)


def test_a_receipt_that_contradicts_the_record_is_proof_and_it_says_what_to_keep(check):
    receipt = receipt_of(LOST, END, KEY)

    code, said = check(SIGNED, receipt_of(LOST, SHARED, KEY), receipt, keys=[KEY])

    assert code == 1 and said.splitlines()[-1].startswith(PROOF)
    assert f"keep as evidence: the receipt {receipt}" in said and "keep as evidence: this record" in said
    assert "restore from a backup" in said and "anyone can make a key" not in said


def test_with_no_key_set_the_proof_is_against_whoever_holds_the_key(check):
    code, said = check(SIGNED, receipt_of(LOST, END, KEY))

    assert code == 1 and PROOF in said and f"against whoever holds key {KEY.id}" in said


def test_rotating_the_key_is_no_way_out(check):
    assert PROOF in check(signed(WON, NEWER_KEY), receipt_of(LOST, END, KEY), keys=[NEWER_KEY, KEY])[1]


@pytest.mark.parametrize(("one", "other"), [(WON, LOST), (WON, LOST_LATER), (LOST_LATER, WON)])
def test_two_signed_records_with_opposite_winners_are_proof_whichever_is_longer(check, one, other):
    assert one["result"]["standings"][0]["seat"] != other["result"]["standings"][0]["seat"]

    code, said = check(signed(one, KEY), signed(other, KEY), keys=[KEY])

    assert code == 1 and f"{PROOF}it signed two records of this match, which part at event {SHARED + 1}" in said


def test_two_results_for_the_same_events_are_proof(check):
    assert PROOF in check(SIGNED, signed(WON | {"result": LOST["result"]}, KEY))[1]


def test_two_receipts_for_one_version_are_proof_even_beside_an_unsigned_record(check):
    assert PROOF in check(WON, receipt_of(WON, END, KEY), receipt_of(LOST, END, KEY))[1]


def test_no_lesser_fault_hides_the_proof(check):
    late = receipt_of(LOST_LATER, END + 1, KEY)
    decomposed = unicodedata.normalize("NFD", json.dumps(SIGNED, ensure_ascii=False))

    assert PROOF in check(decomposed, "0" * 64, late, OF_ANOTHER_MATCH, receipt_of(LOST_LATER, END, KEY))[1]


NO_PROOF = {
    "of another match": (SIGNED, OF_ANOTHER_MATCH, None, "no receipt is for this match"),
    "a record of another match": (SIGNED, signed(LOST | {"id": "other"}, KEY), [KEY], "no receipt is for this match"),
    "by a stranger": (SIGNED, receipt_of(LOST, END, STRANGER), [KEY], "unless --keys has both"),
    "a stranger's record": (SIGNED, signed(LOST, STRANGER), [KEY], "unless --keys has both"),
    "by another key, with no key set": (SIGNED, receipt_of(LOST, END, NEWER_KEY), None, "unless --keys has both"),
    "both by a stranger": (signed(WON, STRANGER), receipt_of(LOST, END, STRANGER), [KEY], "not one that you gave"),
    "from after this export": (SIGNED, receipt_of(CORRECTED, END + 1, KEY), [KEY], "from after this export"),
    "against an unsigned record": (WON, receipt_of(LOST, END, KEY), [KEY], "record?signed=true"),
    "against a forged record": (LOST | {"signature": SIGNED["signature"]}, SIGNED, [KEY], "for other events"),
    "a hash": (SIGNED, LOST["head"], [KEY], "is not in the chain"),
    "an unsigned record": (SIGNED, LOST, [KEY], "is not in the chain"),
    "for version 0": (SIGNED, receipt_of(LOST, 0, KEY), [KEY], "is for event 0"),
}


@pytest.mark.parametrize("receipt", NO_PROOF)
def test_a_mismatch_that_anyone_could_cause_fails_but_accuses_nobody(check, receipt):
    record, given, keys, cause = NO_PROOF[receipt]

    code, said = check(record, given, keys=keys)

    assert code == 1 and cause in said and "two stories" not in said, said


def test_a_signed_record_whose_events_were_changed_is_no_receipt(check):
    code, said = check(SIGNED, changed(SIGNED, 3, "hash", to="0" * 64), keys=[KEY])

    assert code == 2 and "event 4 does not match its hash" in said


def test_a_referees_correction_and_a_changed_name_are_one_story(check):
    code, said = check(SIGNED, signed(CORRECTED, KEY), keys=[KEY])
    assert code == 3 and f"the other record goes on from this one, with event {END + 1}" in said

    assert check(SIGNED, signed(WON | {"names": {}}, KEY), keys=[KEY])[0] == 0


def test_receipts_for_other_matches_are_left_aside(check):
    code, said = check(SIGNED, [OF_ANOTHER_MATCH, receipt_of(WON, 3, KEY), receipt_of(WON, 5, KEY)], keys=[KEY])

    assert code == 0 and "2 receipts protect events 1 to 5" in said and "left aside: 1" in said


def test_a_receipt_under_another_key_never_passes_for_the_servers(check):
    deniable = receipt_of(WON, END, STRANGER)

    code, said = check(SIGNED, deniable, keys=[KEY])

    assert code == 3 and f"key {STRANGER.id} is not one that you gave" in said
    assert f"key {STRANGER.id} signed a receipt but not the record" in check(SIGNED, deniable)[1]
