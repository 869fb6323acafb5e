"""A host's key is read as tools write it and as editors save it, or is refused with the reason."""

import json

import pytest
from cryptography.hazmat.primitives import serialization
from joserfc.jwk import ECKey, OKPKey, RSAKey

from services.settings import CannotStart
from services.signing.key_file import read_key_file

KEY = OKPKey.generate_key("Ed25519")
JWK, PEM = KEY.as_dict(private=True), KEY.as_pem(private=True).decode()
RSA = RSAKey.generate_key(2048)
OTHER = OKPKey.generate_key("Ed25519")
OPENSSH = KEY.private_key.private_bytes(
    serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH, serialization.NoEncryption()
)

GOOD = {
    "pem": PEM.encode(),
    "from notepad": PEM.replace("\n", "\r\n").encode("utf-8-sig"),
    "from powershell": PEM.replace("\n", "\r\n").encode("utf-16"),
    "indented": PEM.replace("\n", " \n    ").encode(),
    "with its public key": KEY.as_pem(private=False) + PEM.encode(),
    "jwk": json.dumps(JWK | {"kid": "mine"}, indent=2).encode("utf-8-sig"),
    "key set": json.dumps({"keys": [JWK]}).encode(),
}

BAD = {
    "rsa": (RSA.as_pem(private=True), "is an RSA key"),
    "rsa jwk": (RSA.as_dict(private=True), "is an RSA key"),
    "p-256": (ECKey.generate_key("P-256").as_pem(private=True), "is an EC key"),
    "x25519": (OKPKey.generate_key("X25519").as_pem(private=True), "is an X25519 key"),
    "ed448 jwk": (OKPKey.generate_key("Ed448").as_dict(private=True), "not an Ed25519 key"),
    "public": (KEY.as_pem(private=False), "only a public key"),
    "public jwk": (KEY.as_dict(private=False), "only a public key"),
    "encrypted": (KEY.as_pem(private=True, password="hunter2"), "is encrypted"),
    "openssh": (OPENSSH, "OpenSSH's format"),
    "two": (PEM.encode() + OTHER.as_pem(private=True), "several keys"),
    "two jwks": ({"keys": [JWK, JWK]}, "holds 2 keys"),
    "cut": (PEM[:60].encode(), "cut short"),
    "wrong x": (JWK | {"x": OTHER.as_dict()["x"]}, "is damaged"),
    "short d": (JWK | {"d": "AA"}, "is damaged"),
    "null d": (JWK | {"d": None}, "is damaged"),
    "cut jwk": (json.dumps(JWK)[:-5].encode(), "not valid JSON .*truncated"),
    "trailing comma": (json.dumps(JWK)[:-1].encode() + b",}", "not valid JSON .*trailing comma"),
    "no key set": ({"keys": JWK["d"]}, "neither"),
    "empty": (b"\r\n", "is empty"),
    "binary": (bytes(range(256)), "neither"),
    "huge": (b"a" * 100_000, "too large"),
}


@pytest.mark.parametrize("content", GOOD.values(), ids=GOOD)
def test_a_key_is_read(content, tmp_path):
    (tmp_path / "key").write_bytes(content)

    assert read_key_file(str(tmp_path / "key")).id == JWK["x"]


@pytest.mark.parametrize(("content", "reason"), BAD.values(), ids=BAD)
def test_what_is_no_usable_key_is_refused(content, reason, tmp_path):
    (tmp_path / "key").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())

    with pytest.raises(CannotStart, match=reason) as refused:
        read_key_file(str(tmp_path / "key"))

    assert JWK["d"] not in str(refused.value) and PEM.splitlines()[1] not in str(refused.value)


def test_a_missing_file_is_named_and_a_key_in_place_of_a_name_is_not(tmp_path):
    with pytest.raises(CannotStart, match=r"nothing\.pem \(No such file"):
        read_key_file(str(tmp_path / "nothing.pem"))
    for key in (PEM, json.dumps(JWK)):
        with pytest.raises(CannotStart, match=r"^A signing key is given by the name of its file\.[^-{]*$"):
            read_key_file(key)
