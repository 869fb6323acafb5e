"""The values of --keys and --receipt, as people paste and save them."""

import json
import os
import textwrap
import threading

import pytest
from jwt.utils import base64url_decode, base64url_encode

from domain.match.key_set_file import MOST_KEY_SET_BYTES
from domain.match.receipt_file import MOST_RECEIPTS
from domain.signature import public_jwk
from tests.api.cli.shell import run
from tests.domain.match.forger import receipt_of, signed
from tests.formats.stories import END, KEY, LOST, STRANGER, WON

SIGNED = signed(WON, KEY)
JWK = public_jwk(KEY.id)
KEY_SET = json.dumps({"keys": [JWK]}, indent=2)
OTHER_TYPES = [{"kty": "RSA", "n": "AQAB", "e": "AQAB"}, {"kty": "EC", "crv": "P-256", "x": "AA", "y": "AA"}]
EARLY, LAST = receipt_of(WON, 3, KEY), receipt_of(WON, END, KEY)

KEY_SETS = {
    "a BOM and CRLF": KEY_SET.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": KEY_SET.encode("utf-16"),
    "one JWK": JWK,
    "a list": [public_jwk(STRANGER.id), JWK],
    "other types among them": {"keys": [*OTHER_TYPES, None, JWK]},
    "another kid, and padding": {"keys": [JWK | {"kid": "2026", "x": f"{KEY.id}="}]},
    "a GraphQL reply": {"data": {"keySet": {"keys": [JWK]}}},
    "a GraphQL reply with only x": {"data": {"signingKeys": [{"x": KEY.id}]}},
}


@pytest.mark.parametrize("how", KEY_SETS)
def test_a_key_set_is_read_however_it_was_saved(file_of, how):
    code, said = run("verify", file_of(SIGNED), "--keys", file_of(KEY_SETS[how]))

    assert code == 0 and "one that you gave" in said


def test_a_key_is_known_by_its_bytes_and_not_by_its_kid(file_of):
    assert run("verify", file_of(SIGNED), "--keys", file_of(JWK | {"x": STRANGER.id}))[0] == 1


BAD_KEY_SETS = {
    "not JSON": [b"", b"<html>", KEY_SET[:50], b"\xff\x00\x81", b"[" * 100_000],
    "no Ed25519 key": [{"keys": []}, {"keys": OTHER_TYPES}, {"keys": 5}, JWK | {"crv": "X25519"}, SIGNED, [[]], "5"],
    "key 2 is not a whole": [[JWK, JWK | {"x": KEY.id[:30]}], [JWK, JWK | {"x": None}], [JWK, JWK | {"x": "é"}]],
    "key 1 is damaged": [
        [JWK | damage, public_jwk(STRANGER.id)] for damage in ({"kty": "okp"}, {"kty": None}, {"crv": "Ed25519 "})
    ],
    "refusal by the server": [{"code": "NOT_FOUND", "detail": "No such route."}],
    "over 1 MB": [KEY_SET + " " * MOST_KEY_SET_BYTES],
}


@pytest.mark.parametrize("cause", BAD_KEY_SETS)
def test_a_bad_key_set_is_a_usage_error(file_of, cause):
    for content in BAD_KEY_SETS[cause]:
        code, said = run("verify", file_of(SIGNED), "--keys", file_of(content))
        assert code == 2 and cause in said and "UNSOUND" not in said, said


def test_a_key_set_that_is_no_file_is_a_usage_error(file_of, tmp_path):
    causes = {tmp_path / "lost.json": "No such file", tmp_path: "directory", "http://127.0.0.1/jwks.json": "offline"}

    for keys, cause in causes.items():
        code, said = run("verify", file_of(SIGNED), "--keys", keys)
        assert code == 2 and cause in said


@pytest.mark.parametrize(
    "pasted",
    [f' "{LAST}",\n', f"\u201c{LAST}\u201d", "\r\n  ".join(textwrap.wrap(LAST, 70)), f'"signedReceipt": "{LAST}",'],
    ids=["quoted", "curly quotes", "wrapped", "with its field"],
)
def test_a_signed_receipt_is_read_however_it_was_pasted(check, pasted):
    code, said = check(SIGNED, pasted)

    assert code == 0 and f"the receipt protects events 1 to {END} of {END}, signed by key {KEY.id}" in said


@pytest.mark.parametrize("field", ["receipt", "signedReceipt", "tableReceipt", "TABLE_RECEIPT"])
def test_a_receipt_may_be_pasted_with_the_name_of_any_field_that_holds_one(check, field):
    for pasted in (f'"{field}": "{LAST}",', f"{field}={LAST}"):
        code, said = check(SIGNED, pasted)
        assert code == 0 and f"the receipt protects events 1 to {END} of {END}" in said, said


def test_a_signed_receipt_that_is_cut_short_or_changed_is_a_usage_error(check):
    header, payload, seal = receipt_of(LOST, END, KEY).split(".")
    edited = base64url_encode(base64url_decode(payload).replace(b'"head":"', b'"head":"0')).decode()
    causes = {LAST[:cut]: "not one whole signed receipt" for cut in (20, 150, -87, -2, -1)}
    causes |= {f"{header}.{edited}.{seal}": "changed afterwards", "lost.txt": "no file 'lost.txt'", "": "64 hex"}

    for pasted, cause in causes.items():
        code, said = check(SIGNED, pasted)
        assert code == 2 and cause in said, said


RECEIPT_FILES = {
    "one a line": f"{EARLY}\n\n# the end\n{LAST}\n".encode(),
    "UTF-16, quoted, with CRLF": f'"{EARLY}",\r\n"{LAST}"\r\n'.encode("utf-16"),
    "hashes": f"{WON['events'][2]['hash']}\n{WON['head'].upper()}".encode("utf-8-sig"),
    "one that was wrapped": "\n".join(textwrap.wrap(LAST, 70)).encode(),
    "a list": [EARLY, LAST],
    "a list with its match": {"match": WON["id"], "entropy": "0" * 64, "receipts": [EARLY, LAST]},
    "a reply": {"commitment": "0" * 64, "receipt": WON["head"], "signedReceipt": LAST, "name": "eyJ.a.b"},
    "an older server's reply": {"receipt": WON["head"]},
    "a GraphQL reply": {"data": {"play": {"match": {"receipt": None, "signedReceipt": LAST}}}},
    "replies from two matches, one a line": "\n".join(
        json.dumps({"receipt": record["head"], "signedReceipt": receipt_of(record, END, KEY)})
        for record in (LOST | {"id": "other"}, WON)
    ).encode(),
    "a signed record": SIGNED,
    "a record that is not signed": WON,
}


@pytest.mark.parametrize("how", RECEIPT_FILES)
def test_a_file_of_receipts_is_read_however_it_was_saved(check, how):
    code, said = check(SIGNED, RECEIPT_FILES[how], keys=[KEY])

    assert code == 0 and f" events 1 to {END} of {END}" in said, said


BAD_RECEIPT_FILES = {
    "holds no `signedReceipt`": [b"", [], {"receipt": None, "signedReceipt": None}, {"keys": [JWK]}],
    "line 3: this is not one whole": [f"{EARLY}\n\n{LAST[:-5]}".encode()],
    "line 1: a receipt is 64": [b"\xff\x00\x81", b"<html>"],
    "not JSON": [json.dumps([EARLY, LAST], indent=1)[:-9].encode(), b"[" * 100_000],
    "refusal by the server": [{"code": "NOT_YOUR_TURN", "detail": "Wait."}],
    "changed after it was signed": [SIGNED | {"names": {}}],
    "over 20,000": [[LAST] * (MOST_RECEIPTS + 1), b"0\n" * (MOST_RECEIPTS + 1)],
}


@pytest.mark.parametrize("cause", BAD_RECEIPT_FILES)
def test_a_bad_file_of_receipts_is_a_usage_error(check, cause):
    for content in BAD_RECEIPT_FILES[cause]:
        code, said = check(SIGNED, content)
        assert code == 2 and cause in said, said


def test_the_record_the_keys_and_the_receipts_may_each_come_from_a_pipe(tmp_path):
    contents = {tmp_path / "record": json.dumps(SIGNED), tmp_path / "keys": KEY_SET, tmp_path / "receipts": LAST}
    for pipe, content in contents.items():
        os.mkfifo(pipe)
        threading.Thread(target=pipe.write_text, args=[content], daemon=True).start()

    code, said = run("verify", tmp_path / "record", "--keys", tmp_path / "keys", "--receipt", tmp_path / "receipts")

    assert code == 0 and said.count("one that you gave") == 2
