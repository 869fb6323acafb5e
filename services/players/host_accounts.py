"""Accepts the JWTs of a host that has accounts of its own."""

import asyncio
import logging
import time
from http.client import HTTPException

import jwt

from domain.canonical import digest, encode
from domain.forms import one_line
from domain.refusal import Code, Refusal
from services import limits
from services.settings import CannotStart, Settings

logger = logging.getLogger("kifu")

# Public-key algorithms only, so that a published key can never serve as a shared secret.
_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]
_KEYS_LAST = 300
_BETWEEN_FETCHES = 5


class HostAccounts:
    def __init__(self, settings: Settings) -> None:
        if not (
            settings.jwt_issuer and settings.jwt_audience and settings.jwt_jwks.startswith(("http://", "https://"))
        ):
            raise CannotStart("To accept JWTs, set all of --jwt-issuer, --jwt-audience and --jwt-jwks (a URL).")
        self._settings = settings
        self._client = jwt.PyJWKClient(settings.jwt_jwks, cache_jwk_set=False, timeout=5)
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._fetched_at = -float(_KEYS_LAST)
        self._fetching = asyncio.Lock()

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
            )
        except jwt.PyJWTError as error:
            raise Refusal(Code.UNAUTHENTICATED, f"The JWT is not accepted: {error}.") from None
        if not claims["sub"]:
            raise Refusal(Code.UNAUTHENTICATED, "The JWT is not accepted: its subject is empty.")
        id = digest(encode([claims["iss"], claims["sub"]]))[:32]
        try:
            name = one_line(str(claims.get("name") or claims.get("preferred_username") or ""), "A name", limits.NAME)
        except Refusal:
            name = f"Player {id[:6]}"
        return id, name, int(claims["exp"]) * 1000

    async def _key(self, id: str | None) -> jwt.PyJWK:
        if self._should_fetch(id):
            async with self._fetching:
                if self._should_fetch(id):
                    await self._fetch()
        if not self._keys:
            raise Refusal(Code.UNAVAILABLE, "The issuer's keys cannot be fetched just now.")
        if id not in self._keys:
            raise jwt.InvalidTokenError("the issuer has no such key")
        return self._keys[id]

    def _should_fetch(self, id: str | None) -> bool:
        """An unknown key may be a new one, but strangers must not make kifu hammer the issuer."""
        return time.monotonic() - self._fetched_at >= (_KEYS_LAST if id in self._keys else _BETWEEN_FETCHES)

    async def _fetch(self) -> None:
        try:
            keys = (await asyncio.to_thread(self._client.get_jwk_set)).keys
        except (jwt.PyJWTError, OSError, ValueError, HTTPException) as error:
            logger.warning("The JWT issuer's keys cannot be fetched (%s).", type(error).__name__)
            return
        finally:
            self._fetched_at = time.monotonic()
        self._keys = {key.key_id: key for key in keys} | ({None: keys[0]} if len(keys) == 1 else {})
