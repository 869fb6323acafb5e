"""`kifu verify` on signed records: who signed, and what a forger can do to a signature."""

import json
import unicodedata

import jwt
import pytest
from jwt.utils import base64url_decode, base64url_encode

from tests.api.cli.shell import run
from tests.domain.match.forger import changed, receipt_of, rechained, signed
from tests.formats.stories import CORRECTED, END, KEY, LOST, NEWER_KEY, STRANGER, WON
from tests.harness import play_on

SIGNED = signed(WON, KEY)
HEADER, PAYLOAD, SEAL = SIGNED["signature"].split(".")


def test_a_servers_record_key_set_and_replies_verify_as_they_were_saved(sqlite_server, file_of):
    id, players = sqlite_server.match()
    reply = play_on(id, players, 3)
    players[1].post(f"/v1/matches/{id}/resign")
    key_set = sqlite_server.http.get("/.well-known/jwks.json")
    record = sqlite_server.http.get(f"/v1/matches/{id}/record?signed=true").content

    code, said = run("verify", file_of(record), "--keys", file_of(key_set.content), "--receipt", file_of(reply))

    assert (code, said.splitlines()[-1]) == (0, "SOUND") and "note" not in said
    assert said.count(f"signed by key {key_set.json()['keys'][0]['x']}, one that you gave") == 2
    assert f"protects events 1 to {reply['version']} of" in said


def test_with_no_key_set_it_names_the_key_and_says_that_it_is_unknown(check):
    code, said = check(SIGNED)

    assert (code, said.splitlines()[-1]) == (0, "SOUND")
    assert f"signed by key {KEY.id}\nok" in said and "unknown here" in said and "/.well-known/jwks.json" in said


def test_a_key_that_was_not_given_fails_and_a_past_key_passes(check):
    code, said = check(signed(WON, STRANGER), keys=[KEY])

    assert code == 1 and f"key {STRANGER.id}, which is not one that you gave" in said
    assert check(SIGNED, keys=[NEWER_KEY, KEY])[0] == 0


def test_an_unsigned_record_is_sound_but_only_partly_checked_against_keys(check):
    code, said = check(WON)
    assert (code, said.splitlines()[-1]) == (0, "SOUND") and "not signed" in said

    code, said = check(WON, keys=[KEY])
    assert (code, said.splitlines()[-1]) == (3, "PARTLY CHECKED") and "record?signed=true" in said


def under_header(**header):
    return f"{base64url_encode(json.dumps(header).encode()).decode()}.{PAYLOAD}."


def with_the_public_key_as_a_secret():
    return jwt.api_jws.encode(base64url_decode(PAYLOAD), KEY.id, "HS256", {"kid": KEY.id})


SIGNATURES = {
    "alg none": (under_header(alg="none", kid=KEY.id), "not a whole JWS"),
    "HS256": (with_the_public_key_as_a_secret(), "not a whole JWS"),
    "no kid": (under_header(alg="EdDSA") + SEAL, "not a whole JWS"),
    "a kid that is no text": (under_header(alg="EdDSA", kid=[1]) + SEAL, "not a whole JWS"),
    "empty": ("", "not a whole JWS"),
    "not ASCII": ("棋.譜.é", "not a whole JWS"),
    "under the server's kid": (f"{HEADER}.{signed(WON, STRANGER)['signature'].partition('.')[2]}", "not made by"),
    "of another story": (signed(LOST, KEY)["signature"], "for other events"),
    "of another match": (signed(WON | {"id": "other"}, KEY)["signature"], "another match, 'other'"),
    "a receipt": (receipt_of(WON, END, KEY), "signs something else"),
    "null": (None, "signature was removed"),
}


@pytest.mark.parametrize("which", SIGNATURES)
def test_a_forged_signature_fails(check, which):
    signature, cause = SIGNATURES[which]

    for keys in (None, [KEY]):
        code, said = check(SIGNED | {"signature": signature}, keys=keys)
        assert code == 1 and cause in said, said


@pytest.mark.parametrize(
    "change", [{"names": {"p0": "Zoé", "p1": "Aki"}}, {"names": {}}, {"result": LOST["result"]}, {"formatVersion": 1}]
)
def test_a_signature_covers_what_no_hash_does(check, change):
    code, said = check(SIGNED | change)

    assert code == 1 and "changed after it was signed" in said


def test_a_signature_excuses_no_illegal_move(check):
    illegal = rechained(changed(WON, WON["moves"][0]["version"] - 1, "move", to="nonsense"))

    code, said = check(signed(illegal, KEY), keys=[KEY])

    assert code == 1 and "is not allowed" in said


def test_a_signed_record_may_be_saved_again(check):
    text = json.dumps(SIGNED, ensure_ascii=False, indent=2, sort_keys=True)

    for saved in (text.encode("utf-16"), unicodedata.normalize("NFD", text), text.encode("cp1252")):
        assert check(saved, keys=[KEY])[0] == 0
    assert check({"data": {"record": SIGNED}}, keys=[KEY])[0] == 0


@pytest.mark.parametrize("receipt", [WON["head"], receipt_of(WON, END, KEY), SIGNED], ids=["hash", "JWS", "record"])
def test_a_ruling_after_your_last_receipt_counts_only_under_a_key_that_you_gave(check, receipt):
    for record in (CORRECTED, signed(CORRECTED, STRANGER), signed(CORRECTED, KEY)):
        code, said = check(record, receipt)
        assert code == 3 and f"skipped  the result: event {END + 1} (MatchResultSet) comes after" in said

    code, said = check(signed(CORRECTED, KEY), receipt, keys=[KEY])

    assert code == 0 and f"note     event {END + 1} (MatchResultSet) comes after" in said
