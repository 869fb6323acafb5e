"""kifu spells a JWS itself, and must spell it as PyJWT did for the receipts that players already hold."""

import jwt
import msgspec
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.signature import SigningKey


@pytest.mark.parametrize("match", ["", "a", "ab", "é?>~" * 9])
def test_a_signature_has_the_bytes_that_pyjwt_gives(match):
    private = Ed25519PrivateKey.generate()
    key, claims = SigningKey(private), {"match": match, "version": 3}

    expected = jwt.api_jws.encode(msgspec.json.encode(claims), private, "EdDSA", {"kid": key.id, "typ": None})
    assert key.sign(claims) == expected
