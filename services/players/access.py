"""Turns a token into a caller, and keeps checking it for as long as a subscription lasts."""

import asyncio
import hmac
from collections.abc import AsyncGenerator
from hashlib import sha256
from typing import Annotated

import jwt

from domain.canonical import digest
from domain.match.terms import ADMIN
from domain.refusal import Code, Refusal, forbidden
from domain.shape import Shape, doc
from services import limits
from services.ambient import iso, now
from services.hub import Hub
from services.players.account import Account
from services.players.caller import Caller
from services.players.host_accounts import HostAccounts
from services.players.players import TOKEN_PREFIX, Players, token_id
from services.settings import CannotStart, Settings
from services.throttle import Throttle


class Ticket(Shape, frozen=True):
    """Stands in for a token where a browser can send no header. It can only read."""

    ticket: Annotated[str, doc("Send it as `?ticket=` when opening a stream.")]
    expires_at: Annotated[str, doc("It opens no stream after this time. An open one goes on.")]


def unknown_token() -> Refusal:
    return Refusal(Code.UNAUTHENTICATED, "The token is unknown, revoked or expired.")


def _check(caller: Caller, account: Account | None) -> None:
    if account is None or (caller.token and caller.token not in account.tokens):
        raise unknown_token()
    if caller.expires is not None and caller.expires <= now():
        raise unknown_token()
    if account.ban is not None:
        raise forbidden(f"This player is banned: {account.ban}")


def _just_rotated(account: Account | None, token: str, address: str, proof: bytes) -> Caller:
    """If the reply to a rotation was lost, the old token is all that its player has."""
    if account and account.ban is None:
        for new in account.tokens.values():
            if new.replaces == token and new.request and now() < new.at + 1000 * limits.ROTATION_SECONDS:
                return Caller(account.id, token, address=address, proof=proof, spent=new.request)
    raise unknown_token()


class Access:
    def __init__(self, settings: Settings, players: Players, hub: Hub, secret: str, throttle: Throttle) -> None:
        admin_token = settings.admin_token
        if 0 < len(admin_token) < 16:
            raise CannotStart("The admin token is too short. Use 16 characters or more, or run `kifu admin-token`.")
        if not (admin_token.isascii() and admin_token.isprintable()):
            raise CannotStart("The admin token has to fit in a header. Use ASCII only, or run `kifu admin-token`.")
        self._admin_hash = digest(admin_token.encode()) if admin_token else None
        self._throttle = throttle
        uses_jwts = settings.jwt_issuer or settings.jwt_audience or settings.jwt_jwks
        self.host = HostAccounts(settings) if uses_jwts else None
        self._players = players
        self._hub = hub
        self._ticket_key = digest(f"tickets:{secret}".encode())

    async def caller(self, authorization: str | None, address: str) -> Caller:
        if not authorization:
            return Caller(address=address)
        async with self._throttle.reading(None, address):
            return await self._bearer(authorization, address)

    async def _bearer(self, authorization: str, address: str) -> Caller:
        scheme, _, token = authorization.strip().partition(" ")
        token = token.strip()
        if scheme.lower() != "bearer" or not token:
            raise Refusal(Code.UNAUTHENTICATED, "Write the token as `Bearer TOKEN`.")
        hashed = digest(token.encode(errors="replace"))
        proof = sha256(b"proof " + token.encode(errors="replace")).digest()
        if self._admin_hash and hmac.compare_digest(hashed, self._admin_hash):
            return Caller((await self._players.ensure(ADMIN, "The admin")).id, address=address, proof=proof)
        if token.startswith(TOKEN_PREFIX):
            account = await self._players.account(token.split("_")[1])
            issued = account.tokens.get(token_id(hashed)) if account else None
            if not (account and issued and hmac.compare_digest(issued.hash, hashed)):
                return _just_rotated(account, token_id(hashed), address, proof)
            caller = Caller(account.id, issued.id, issued.read_only, issued.match, None, address, proof=proof)
        elif self.host:
            id, name, expires = await self.host.read(token)
            account = await self._players.ensure(id, name)
            caller = Caller(id, expires=expires, address=address, proof=proof)
        else:
            raise unknown_token()
        _check(caller, account)
        return caller

    def ticket(self, caller: Caller) -> Ticket:
        until = now() // 1000 + limits.TICKET_SECONDS
        claims = {"sub": caller.id, "exp": until, "token": caller.token, "match": caller.match, "ends": caller.expires}
        return Ticket(jwt.encode(claims, self._ticket_key, "HS256"), iso(until * 1000))

    async def ticket_holder(self, ticket: str, address: str) -> Caller:
        async with self._throttle.reading(None, address):
            return await self._holder(ticket, address)

    async def _holder(self, ticket: str, address: str) -> Caller:
        try:
            claims = jwt.decode(ticket.strip(), self._ticket_key, ["HS256"])
        except jwt.PyJWTError:
            raise Refusal(Code.UNAUTHENTICATED, "The ticket is unknown or expired. Ask for a new one.") from None
        caller = Caller(claims["sub"], claims["token"], True, claims["match"], claims["ends"], address)
        await self.recheck(caller)
        return caller

    async def recheck(self, caller: Caller) -> None:
        """For a caller who was let in earlier, on a socket that is still open."""
        if caller.player:
            _check(caller, await self._players.account(caller.player))

    async def changes(self, caller: Caller, *topics: str) -> AsyncGenerator[bool]:
        """Yields True at once, then False after each wake, until the caller's token is no longer good.

        Use it in `contextlib.aclosing`. The first read should be a fresh one. Later ones may trust the hub.
        """
        accounts, player = self._players.accounts, caller.player
        with self._hub.watch(*topics, *([accounts.stream(player)] if player else [])) as watch:
            await self.recheck(caller)
            expiry = None
            if caller.expires is not None:
                expiry = asyncio.get_running_loop().call_later((caller.expires - now()) / 1000 + 0.05, watch.wake)
            try:
                yield True
                while True:
                    await watch.wait()
                    if player:
                        _check(caller, await accounts.watched(player))
                    yield False
            finally:
                if expiry:
                    expiry.cancel()
