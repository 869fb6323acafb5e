"""Accepts the JWTs of a host that has accounts of its own."""

import asyncio
import logging
import time
from contextlib import suppress
from http.client import HTTPException
from importlib.metadata import version
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit

import jwt

from domain.canonical import digest, encode
from domain.forms import one_line
from domain.refusal import Code, Refusal
from services import limits
from services.settings import CannotStart, Settings

logger = logging.getLogger("kifu")

# Public-key algorithms only, so that a published key can never serve as a shared secret.
_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]
_ID_LENGTH = 32
_KEYS_LAST = 300
_BETWEEN_FETCHES = 5
_CLOCKS_DIFFER_BY = 60
_NO_KEYS = (jwt.PyJWTError, OSError, ValueError, HTTPException)


def _is_url(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _diagnosis(error: Exception) -> tuple[str, bool]:
    """Why there are no keys, and whether that may pass by itself."""
    cause = error.__cause__ or error
    if isinstance(cause, HTTPError):
        return f"it answers with status {cause.code}", cause.code >= 500 or cause.code == 429
    if isinstance(cause, OSError | HTTPException):
        return str(getattr(cause, "reason", None) or type(cause).__name__), True
    return "its answer is not a key set", False


def is_hosts_player(id: str) -> bool:
    return len(id) == _ID_LENGTH


def placeholder_name(id: str) -> str:
    return f"Player {id[:6]}"


def _claim(claims: Any, path: str) -> Any:
    """A dot leads into an object, unless a claim has the dots in its own name, as Auth0's URLs do."""
    if not isinstance(claims, dict):
        return None
    if path in claims:
        return claims[path]
    outer, dot, inner = path.rpartition(".")
    return _claim(_claim(claims, outer), inner) if dot else None


def _name(claims: dict[str, Any], paths: str, id: str) -> str:
    for path in paths.split(","):
        if isinstance(name := _claim(claims, path.strip()), str):
            with suppress(Refusal):
                return one_line(name, "A name", limits.NAME)
    return placeholder_name(id)


class HostAccounts:
    def __init__(self, settings: Settings) -> None:
        if not (settings.jwt_issuer and settings.jwt_audience and _is_url(settings.jwt_jwks)):
            raise CannotStart("To accept JWTs, set all of --jwt-issuer, --jwt-audience and --jwt-jwks (a URL).")
        self._settings = settings
        # Firewalls in front of some issuers refuse urllib's own User-Agent.
        headers = {"User-Agent": f"kifu/{version('kifu')}"}
        self._client = jwt.PyJWKClient(settings.jwt_jwks, cache_jwk_set=False, headers=headers, timeout=5)
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._fetched_at = -float(_KEYS_LAST)
        self._fetching = asyncio.Lock()

    def check_key_set(self) -> None:
        """A wrong URL stops the start. An issuer that is away does not, because kifu's own tokens still work."""
        try:
            self._client.get_jwk_set()
        except _NO_KEYS as error:
            cause, may_pass = _diagnosis(error)
            if not may_pass:
                raise CannotStart(
                    f"Cannot use --jwt-jwks ({cause}). Set it to the `jwks_uri` in the issuer's OpenID configuration."
                ) from None
            logger.warning("The JWT issuer's keys cannot be fetched (%s).", cause)

    async def read(self, token: str) -> tuple[str, str, int]:
        """The player's id, a name for a first visit, and when the token expires."""
        try:
            claims = jwt.decode(
                token,
                await self._key(jwt.get_unverified_header(token).get("kid")),
                _ALGORITHMS,
                issuer=self._settings.jwt_issuer,
                audience=self._settings.jwt_audience,
                options={"require": ["exp", "sub"], "verify_iat": False},
                # For `nbf`, which many issuers set to their own now. The caller is still held to `exp` exactly.
                leeway=_CLOCKS_DIFFER_BY,
            )
        except jwt.PyJWTError as error:
            raise Refusal(
                Code.UNAUTHENTICATED, f"The JWT is not accepted: {str(error).rstrip('.')}.", key="bad-jwt"
            ) from None
        if not claims["sub"] or any("\ud800" <= char <= "\udfff" for char in claims["sub"]):
            raise Refusal(
                Code.UNAUTHENTICATED, "The JWT is not accepted: its subject is empty or not Unicode.", key="bad-jwt"
            )
        id = digest(encode([claims["iss"], claims["sub"]]))[:_ID_LENGTH]
        return id, _name(claims, self._settings.jwt_name_claim, id), int(claims["exp"]) * 1000

    async def _key(self, id: str | None) -> jwt.PyJWK:
        if self._should_fetch(id):
            async with self._fetching:
                if self._should_fetch(id):
                    await self._fetch()
        if not self._keys:
            raise Refusal(Code.UNAVAILABLE, "The issuer's keys cannot be fetched just now.", key="issuer-unavailable")
        if id not in self._keys:
            raise jwt.InvalidTokenError("the issuer has no such key")
        return self._keys[id]

    def _should_fetch(self, id: str | None) -> bool:
        """An unknown key may be a new one, but strangers must not make kifu hammer the issuer."""
        return time.monotonic() - self._fetched_at >= (_KEYS_LAST if id in self._keys else _BETWEEN_FETCHES)

    async def _fetch(self) -> None:
        try:
            keys = (await asyncio.to_thread(self._client.get_jwk_set)).keys
        except _NO_KEYS as error:
            logger.warning("The JWT issuer's keys cannot be fetched (%s).", _diagnosis(error)[0])
            return
        finally:
            self._fetched_at = time.monotonic()
        self._keys = {key.key_id: key for key in keys} | ({None: keys[0]} if len(keys) == 1 else {})
