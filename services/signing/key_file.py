"""Reads a host's own signing key from a file. No message quotes the file, or a setting that may be the key itself."""

import codecs
import re
from pathlib import Path

import msgspec
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from jwt import PyJWTError
from jwt.algorithms import OKPAlgorithm

from domain.signature import SigningKey
from services.settings import CannotStart

_MOST_BYTES = 64 * 1024
_PEM_LABEL = re.compile(r"-----BEGIN ([A-Z0-9 ]+)-----")
_HOW_TO_MAKE_ONE = "To make one: openssl genpkey -algorithm ed25519 -out key.pem"

_NO_KEY = "is neither a private key in PEM nor a private JWK"
_PUBLIC = "holds only a public key, and signing needs the private one"


class _Unusable(Exception):
    """The message ends a sentence about the file."""


def read_key_file(path: str) -> SigningKey:
    """The Ed25519 key in a PEM file or a private JWK. Raises CannotStart."""
    if "-----BEGIN" in path or path.lstrip().startswith("{"):
        raise CannotStart("A signing key is given by the name of its file. Put the key in a file, and name that.")
    try:
        text = _text_of(path)
        return SigningKey(_from_jwk(text) if text.startswith("{") else _from_pem(text))
    except OSError as error:
        raise CannotStart(f"Cannot read the signing key {path} ({error.strerror}).") from None
    except _Unusable as fault:
        raise CannotStart(f"The signing key {path} {fault}. {_HOW_TO_MAKE_ONE}") from None


def _text_of(path: str) -> str:
    with Path(path).expanduser().open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise _Unusable("is far too large to be a key")
    if not data.strip():
        raise _Unusable("is empty")
    is_utf_16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_utf_16 else "utf-8-sig", errors="replace")
    return "\n".join(line.strip() for line in text.strip().splitlines())


def _from_pem(text: str) -> Ed25519PrivateKey:
    labels = _PEM_LABEL.findall(text)
    private_labels = [label for label in labels if label.endswith("PRIVATE KEY")]
    if not private_labels:
        raise _Unusable(_PUBLIC if labels else _NO_KEY)
    if len(private_labels) > 1:
        raise _Unusable("holds several keys, and kifu takes one to a file")
    if private_labels == ["OPENSSH PRIVATE KEY"]:
        raise _Unusable("is in OpenSSH's format, which kifu does not read")
    try:
        key = load_pem_private_key(text.encode(), password=None)
    except TypeError:
        raise _Unusable("is encrypted, and kifu has no way to ask for its password") from None
    except (ValueError, UnsupportedAlgorithm):
        raise _Unusable("is damaged or cut short") from None
    if not isinstance(key, Ed25519PrivateKey):
        kind = type(key).__name__.removesuffix("PrivateKey")
        raise _Unusable(f"is an {kind} key, and kifu signs with Ed25519")
    return key


def _from_jwk(text: str) -> Ed25519PrivateKey:
    jwk = _one_jwk(text)
    if jwk.get("kty") in ("RSA", "EC"):
        raise _Unusable(f"is an {jwk['kty']} key, and kifu signs with Ed25519")
    if (jwk.get("kty"), jwk.get("crv")) != ("OKP", "Ed25519"):
        raise _Unusable("is not an Ed25519 key: its `kty` must be OKP, and its `crv` Ed25519")
    if "d" not in jwk:
        raise _Unusable(_PUBLIC)
    try:
        key = OKPAlgorithm.from_jwk(jwk)
    except (PyJWTError, ValueError, TypeError):
        raise _Unusable("is damaged: its `d` or its `x` cannot be read") from None
    assert isinstance(key, Ed25519PrivateKey)
    if SigningKey(key).id != str(jwk["x"]).rstrip("="):
        raise _Unusable("is damaged: its `x` does not belong to its `d`")
    return key


def _one_jwk(text: str) -> dict[str, object]:
    """Some tools wrap a key in a key set."""
    try:
        found = msgspec.json.decode(text, type=dict[str, object])
        keys = msgspec.convert(found.get("keys", [found]), list[dict[str, object]])
    except (msgspec.ValidationError, RecursionError):
        raise _Unusable(_NO_KEY) from None
    except msgspec.DecodeError as error:
        # msgspec gives the place of the fault, and quotes nothing.
        raise _Unusable(f"begins like a JWK, but is not valid JSON ({error})") from None
    if len(keys) != 1:
        raise _Unusable(f"holds {len(keys)} keys, and kifu takes one to a file")
    return keys[0]
