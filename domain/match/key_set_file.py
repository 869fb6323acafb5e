"""Reads a server's public keys from a file, however it was saved."""

from typing import Any

from domain.match.record_file import decoded, out_of_a_reply, parsed
from domain.match.signed import KEY_SET_PATH
from domain.match.verdict import Unsound, within_limits
from domain.signature import key_id

MOST_KEY_SET_BYTES = 1024 * 1024

_OTHER_OKP_CURVES = ("Ed448", "X25519", "X448")


def read_key_set(data: bytes | bytearray) -> frozenset[str]:
    """The ids of the Ed25519 keys in a JWKS, a list of JWKs, one JWK, or a GraphQL reply. Raises Unsound."""
    if len(data) > MOST_KEY_SET_BYTES:
        raise Unsound(f"the file is over {MOST_KEY_SET_BYTES // 2**20} MB, the limit for a key set")
    sent = within_limits(lambda: out_of_a_reply(parsed(decoded(data)), wanted="a key set"))
    if isinstance(sent, dict):
        sent = sent.get("keys", sent)
    listed = sent if isinstance(sent, list) else [sent]
    ids = frozenset(_id_of(each, place) for place, each in enumerate(listed, 1) if _is_ed25519(each, place))
    if not ids:
        raise Unsound(f"the file has no Ed25519 key with an `x`. Save the server's {KEY_SET_PATH}")
    return ids


def _is_ed25519(jwk: Any, place: int) -> bool:
    """Raises Unsound for a damaged one: if it were passed over, the server's own record would read as a stranger's."""
    if not isinstance(jwk, dict) or "x" not in jwk or jwk.get("crv") in _OTHER_OKP_CURVES:
        return False
    # A GraphQL query may have asked for nothing but `x`.
    if jwk.get("kty", "OKP") == "OKP" and jwk.get("crv", "Ed25519") == "Ed25519":
        return True
    if jwk.get("kty") == "OKP" or jwk.get("crv") == "Ed25519":
        raise Unsound(f"key {place} is damaged: an Ed25519 key has the `kty` OKP and the `crv` Ed25519")
    return False


def _id_of(jwk: dict[str, Any], place: int) -> str:
    """From the key itself. Whoever wrote the file could have put any `kid` beside it."""
    try:
        return key_id(str(jwk["x"]))
    except ValueError:
        raise Unsound(f"the `x` of key {place} is not a whole Ed25519 key: 32 bytes in base64url") from None
