"""Turns a token into a caller, and checks it again for a socket or a subscription that is still open."""

import hmac
from hashlib import sha256
from typing import Annotated

import jwt

from domain.canonical import digest
from domain.language import _
from domain.match.terms import ADMIN
from domain.refusal import Code, Refusal
from domain.shape import Shape, doc, timestamp
from services import limits
from services.ambient import Clock, iso
from services.players.account import Account, require_able_to_play
from services.players.caller import Caller
from services.players.host_accounts import HostAccounts, placeholder_name
from services.players.minting import TOKEN_PREFIX, token_id
from services.players.players import Players
from services.players.scopes import Scope, with_implied
from services.players.token_notes import TokenNotes
from services.rates.throttle import Throttle
from services.settings import CannotStart, Settings
from services.signing.store_secrets import StoreSecrets


class Ticket(Shape, frozen=True):
    """Stands in for a token where a browser can send no header. It can only read."""

    ticket: Annotated[str, doc("Send it as `?ticket=` when opening a stream.")]
    expires_at: Annotated[str, timestamp("It opens no stream after this time. An open one goes on.")]


def unknown_token() -> Refusal:
    return Refusal(Code.UNAUTHENTICATED, _("The token is unknown, revoked or expired."), key="unknown-token")


def _check(caller: Caller, account: Account | None, clock: Clock) -> None:
    if account is None or (caller.token and caller.token not in account.tokens):
        raise unknown_token()
    if caller.expires is not None and caller.expires <= clock.now():
        raise unknown_token()
    require_able_to_play(account)


def _just_rotated(account: Account | None, token: str, address: str, proof: bytes, now: int) -> Caller:
    """If the reply to a rotation was lost, the old token is all that its player has."""
    if account and account.ban is None:
        for new in account.tokens.values():
            if new.replaces == token and new.request and now < new.at + 1000 * limits.ROTATION_SECONDS:
                return Caller(account.id, token, address=address, proof=proof, spent=new.request)
    raise unknown_token()


class Access:
    def __init__(
        self,
        settings: Settings,
        players: Players,
        notes: TokenNotes,
        secrets: StoreSecrets,
        throttle: Throttle,
        clock: Clock,
    ) -> None:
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
        self._notes = notes
        self._clock = clock
        self._secrets = secrets

    @property
    def _ticket_key(self) -> str:
        return digest(f"tickets:{self._secrets.current.text}".encode())

    async def caller(self, authorization: str | None, address: str) -> Caller:
        if not authorization:
            return Caller(address=address)
        async with self._throttle.reading(None, address):
            return await self._bearer(authorization, address)

    async def _bearer(self, authorization: str, address: str) -> Caller:
        scheme, _, token = authorization.strip().partition(" ")
        token = token.strip()
        if scheme.lower() != "bearer" or not token:
            raise Refusal(Code.UNAUTHENTICATED, "Write the token as `Bearer TOKEN`.", key="bad-authorization")
        hashed = digest(token.encode(errors="replace"))
        proof = sha256(b"proof " + token.encode(errors="replace")).digest()
        if self._admin_hash and hmac.compare_digest(hashed, self._admin_hash):
            return Caller((await self._players.ensure(ADMIN, "The admin")).id, address=address, proof=proof)
        if token.startswith(TOKEN_PREFIX):
            account = await self._players.account(token.split("_")[1])
            issued = account.tokens.get(token_id(hashed)) if account else None
            if not (account and issued and hmac.compare_digest(issued.hash, hashed)):
                return _just_rotated(account, token_id(hashed), address, proof, self._clock.now())
            caller = Caller(
                player=account.id,
                token=issued.id,
                read_only=issued.read_only,
                match=issued.match,
                scopes=with_implied(issued.scopes) if issued.scopes else None,
                expires=issued.expires,
                address=address,
                proof=proof,
            )
        elif self.host:
            id, name, expires = await self.host.read(token)
            account = await self._players.ensure(id, name)
            if account.can_play:
                await self._players.name_if_unnamed(id, name, placeholder=placeholder_name(id))
            caller = Caller(id, expires=expires, address=address, proof=proof)
        else:
            raise unknown_token()
        _check(caller, account, self._clock)
        if caller.token:
            self._notes.note_use(caller.id, caller.token)
        return caller

    def ticket(self, caller: Caller) -> Ticket:
        until = self._clock.now() // 1000 + limits.TICKET_SECONDS
        claims = {
            "sub": caller.id,
            "exp": until,
            "token": caller.token,
            "match": caller.match,
            "ends": caller.expires,
            "scopes": sorted(caller.scopes or ()),
        }
        return Ticket(jwt.encode(claims, self._ticket_key, "HS256"), iso(until * 1000))

    async def ticket_holder(self, ticket: str, address: str) -> Caller:
        async with self._throttle.reading(None, address):
            return await self._holder(ticket, address)

    async def _holder(self, ticket: str, address: str) -> Caller:
        unknown = Refusal(
            Code.UNAUTHENTICATED, _("The ticket is unknown or expired. Ask for a new one."), key="unknown-ticket"
        )
        try:
            claims = jwt.decode(ticket.strip(), self._ticket_key, ["HS256"], options={"verify_exp": False})
        except jwt.PyJWTError:
            raise unknown from None
        if 1000 * claims["exp"] <= self._clock.now():
            raise unknown
        caller = Caller(
            player=claims["sub"],
            token=claims["token"],
            read_only=True,
            match=claims["match"],
            expires=claims["ends"],
            scopes=frozenset(map(Scope, claims.get("scopes", ()))) or None,
            address=address,
        )
        await self.recheck(caller)
        return caller

    async def recheck(self, caller: Caller) -> None:
        """Refuse a caller who was let in earlier, if their token is no longer good."""
        if caller.player:
            _check(caller, await self._players.account(caller.player), self._clock)

    def topics_of(self, caller: Caller) -> list[str]:
        """What a subscriber must watch to hear of a ban or a revoked token."""
        return [self._players.accounts.stream(caller.player)] if caller.player else []

    async def recheck_watched(self, caller: Caller) -> None:
        """Like `recheck`, for one who watches `topics_of`. It asks the store only if the account has changed."""
        if caller.player:
            accounts = self._players.accounts
            account = accounts.heard_of(caller.player) or await accounts.watched(caller.player)
            _check(caller, account, self._clock)
