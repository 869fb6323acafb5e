"""Use cases for players and their tokens."""

import hmac
import secrets
from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec.structs import replace

from domain.canonical import digest
from domain.forms import one_line
from domain.game import Event
from domain.match.terms import ADMIN
from domain.refusal import Code, Refusal, forbidden, invalid, quoted
from domain.shape import Shape, doc
from services import limits
from services.ambient import Clock, Ids, iso, tidy_id
from services.hub import Hub
from services.players import account
from services.players.account import Account, PlayerRegistered, TokenIssued, TokenRevoked
from services.players.caller import Caller
from services.players.names import Names, Player
from services.rates.throttle import Throttle
from services.store.event_store import EventStore
from services.store.streams import Repository

TOKEN_PREFIX = "kifu_"

_CACHED_EVENTS = 2_000_000


class NewPlayer(Shape, frozen=True):
    """A player with its first token."""

    id: Annotated[str, doc("The player's id.")]
    name: Annotated[str, doc("The player's name.")]
    token: Annotated[str, doc("Send it as `Authorization: Bearer TOKEN`. It is shown only this once.")]


class Token(Shape, frozen=True):
    """One of a player's tokens."""

    id: Annotated[str, doc("Names the token when revoking it.")]
    token: Annotated[str | None, doc("The secret. Only a reply to the request that made it has it.")]
    read_only: Annotated[bool, doc("Whether it can only read.")]
    match_id: Annotated[str | None, doc("The one match that it is limited to.")]
    created_at: Annotated[str, doc("When it was made, in ISO 8601.")]


class Tokens(Shape, frozen=True):
    """A player's tokens."""

    tokens: Annotated[tuple[Token, ...], doc("Those that are not revoked, oldest first.")]


def mint(player: str, by: Caller | None = None, *, at: int) -> tuple[str, TokenIssued]:
    """A token names its player, so checking one needs no index. A repeat by the same bearer mints the same one."""
    request = by.request if by and by.proof else None
    unguessable = hmac.digest(by.proof, request.encode(), "sha256") if by and request else secrets.token_bytes(24)
    secret = f"{TOKEN_PREFIX}{player}_{unguessable[:24].hex()}"
    hashed = digest(secret.encode())
    return secret, TokenIssued(token_id(hashed), hashed, at, request=request)


def token_id(hashed: str) -> str:
    return digest(hashed.encode())[:16]


def _shown(token: TokenIssued, secret: str | None = None) -> Token:
    return Token(token.id, secret, token.read_only, token.match, iso(token.at))


class Players:
    def __init__(
        self,
        store: EventStore,
        hub: Hub,
        names: Names,
        throttle: Throttle,
        clock: Clock,
        ids: Ids,
        *,
        registration: bool,
    ) -> None:
        self.accounts = Repository(store, hub, account.ACCOUNT_STREAMS, _CACHED_EVENTS)
        self._now = clock.now
        self._ids = ids
        self._names = names
        self._throttle = throttle
        self._registration = registration

    async def register(self, caller: Caller, name: str) -> NewPlayer:
        if not caller.is_admin:
            if not self._registration:
                raise forbidden("Registration is closed on this server. Ask its host for a token.")
            await self._throttle.registration(caller.address)
        id, name = self._ids.id(), one_line(name, "A name", limits.NAME)
        secret, token = mint(id, caller, at=self._now())
        await self._names.add({id: name})
        made = await self.accounts.change(id, lambda _: [PlayerRegistered(id, self._now()), token], caller.key)
        if made.id != id:
            await self._names.erase(id)
            secret, token = mint(made.id, caller, at=self._now())
        return NewPlayer(made.id, name, secret if token.id in made.tokens else "")

    async def ensure(self, id: str, name: str) -> Account:
        """A player whose id comes from elsewhere, such as a host's own accounts."""
        if known := await self.accounts.get(id):
            return known
        await self._names.add({id: name})
        return await self.accounts.change(id, lambda known: [] if known else [PlayerRegistered(id, self._now())])

    async def account(self, id: str) -> Account | None:
        """`kifu admin-token` changes the admin's account from outside, even under a lone node."""
        return await (self.accounts.latest if id == ADMIN else self.accounts.get)(id)

    async def find(self, id: str) -> Player:
        return await self._names.one((await self._account(id)).id)

    async def tokens(self, caller: Caller) -> Tokens:
        return Tokens(tuple(map(_shown, (await self._account(caller.id)).tokens.values())))

    async def issue_token(self, caller: Caller, read_only: bool, match: str | None, replacing: bool = False) -> Token:
        secret, token = mint(caller.id, caller, at=self._now())
        token = replace(token, read_only=read_only, match=match, replaces=caller.token if replacing else None)

        def decide(known: Account) -> list[Event]:
            if replacing:
                if caller.token not in known.tokens:
                    raise invalid("Only a token that kifu issued, and that is not revoked, can be rotated.")
                return [TokenRevoked(caller.token, self._now()), token]
            if len(known.tokens) >= limits.TOKENS_PER_PLAYER:
                raise Refusal(Code.LIMIT_REACHED, f"You have {len(known.tokens)} tokens, the limit. Revoke one first.")
            return [token]

        after = await self._change(caller, caller.id, decide)
        for made in after.tokens.values():
            if made.id == token.id or (made.request and made.request == token.request):
                return _shown(made, secret if made.id == token.id else None)
        raise Refusal(Code.NOT_FOUND, "The token that this key made has been revoked since. Use a new key.")

    async def revoke_token(self, caller: Caller, id: str) -> Tokens:
        def decide(known: Account) -> list[Event]:
            if tidy_id(id) not in known.tokens:
                raise Refusal(Code.NOT_FOUND, f"You have no token {quoted(id)}.")
            return [TokenRevoked(tidy_id(id), self._now())]

        return Tokens(tuple(map(_shown, (await self._change(caller, caller.id, decide)).tokens.values())))

    async def admin_token(self) -> str:
        """For whoever can open the store. It revokes the admin's earlier stored tokens."""
        secret, token = mint(ADMIN, at=self._now())
        await self.ensure(ADMIN, "The admin")
        await self._change(
            Caller(), ADMIN, lambda known: [*(TokenRevoked(id, self._now()) for id in known.tokens), token]
        )
        return secret

    async def ban(self, caller: Caller, id: str, reason: str | None) -> Player:
        """No reason lifts the ban."""
        caller.require_admin()
        if tidy_id(id) == ADMIN:
            raise invalid("The admin cannot be banned.")
        event: Event = account.PlayerUnbanned(self._now())
        if reason is not None:
            event = account.PlayerBanned(one_line(reason, "A reason", limits.REASON), self._now())
        return await self._names.one((await self._change(caller, id, lambda _: [event])).id)

    async def erase_name(self, caller: Caller, id: str) -> Player:
        if tidy_id(id) != caller.id and not caller.is_admin:
            raise forbidden("Only the player and the admin may erase a name.")
        known = await self._change(caller, id, lambda _: [account.NameErased(self._now())])
        await self._names.erase_for_good(known.id)
        return await self._names.one(known.id)

    async def _account(self, id: str) -> Account:
        return _existing(await self.account(id), id)

    async def _change(self, caller: Caller, id: str, decide: Callable[[Account], Sequence[Event]]) -> Account:
        return await self.accounts.change(id, lambda known: decide(_existing(known, id)), caller.key)


def _existing(known: Account | None, id: str) -> Account:
    if known is None:
        raise Refusal(Code.NOT_FOUND, f"There is no player {quoted(id)}.")
    return known
