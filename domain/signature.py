"""Ed25519 signatures as compact JWS. docs/records.md gives the format.

A key's id is its public key, as a JWK's `x` spells it. So a signature can be checked with nothing else at hand, and
only the question of whose key it is needs a key set.
"""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import jwt
import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from jwt.utils import base64url_decode, base64url_encode

ALGORITHM = "EdDSA"

Claims = TypeVar("Claims")


class BadSignature(Exception):
    """The text is no signature of kifu's, or it does not hold. The message says which."""


class SigningKey:
    def __init__(self, private: Ed25519PrivateKey) -> None:
        self._private = private
        self.id = base64url_encode(private.public_key().public_bytes_raw()).decode()
        self._header = base64url_encode(msgspec.json.encode({"alg": ALGORITHM, "kid": self.id})) + b"."

    def sign(self, claims: msgspec.Struct | Mapping[str, Any]) -> str:
        """The same claims always give the same text."""
        # Every move earns a signature. PyJWT would check the key and encode the header again for each.
        signed = self._header + base64url_encode(msgspec.json.encode(claims))
        return (signed + b"." + base64url_encode(self._private.sign(signed))).decode()


class Signed(msgspec.Struct, Generic[Claims], frozen=True):
    """Claims whose signature holds."""

    key: str
    claims: Claims


def read_signed(text: str, kind: type[Claims]) -> Signed[Claims]:
    """Check a JWS against the key that it names, whoever owns that key. Raises BadSignature."""
    try:
        key = key_id(str(jwt.api_jws.get_unverified_header(text)["kid"]))
        public = Ed25519PublicKey.from_public_bytes(base64url_decode(key))
        payload = jwt.api_jws.decode(text, public, [ALGORITHM])
    except jwt.InvalidSignatureError:
        raise BadSignature("it was not made by the key that it names, or it was changed afterwards") from None
    except (jwt.PyJWTError, KeyError, ValueError, RecursionError):
        raise BadSignature("it is not a whole JWS with an Ed25519 key of kifu's") from None
    try:
        claims = msgspec.json.decode(payload, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadSignature(f"it signs something else: {error}") from None
    return Signed(key, claims)


def key_id(x: str) -> str:
    """The id of the public key that this base64 spells. It has several spellings of one key. Raises ValueError."""
    public = Ed25519PublicKey.from_public_bytes(base64url_decode(x))
    return base64url_encode(public.public_bytes_raw()).decode()


def public_jwk(id: str) -> dict[str, str]:
    return {"kty": "OKP", "crv": "Ed25519", "x": id, "kid": id, "alg": ALGORITHM, "use": "sig"}
