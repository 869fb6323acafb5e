"""Use cases for a player's tokens."""

from collections.abc import Callable, Sequence
from typing import Annotated

import msgspec
from msgspec.structs import replace

from domain.game import Event
from domain.language import _
from domain.refusal import Code, Refusal, invalid, quoted
from domain.shape import Shape, doc, timestamp
from services import limits
from services.ambient import Clock, iso, tidy_id
from services.players.account import Account, TokenIssued, TokenRevoked, require_able_to_play
from services.players.caller import Caller
from services.players.minting import mint
from services.players.players import Players
from services.players.scopes import Scope
from services.players.token_notes import Note, TokenNotes


class Token(Shape, frozen=True):
    """One of a player's tokens."""

    id: Annotated[str, doc("Names the token when revoking it.")]
    token: Annotated[str | None, doc("The secret. Only a reply to the request that made it has it.")]
    read_only: Annotated[bool, doc("Whether it can only read.")]
    match_id: Annotated[str | None, doc("The one match that it is limited to.")]
    created_at: Annotated[str, timestamp("When it was made, in ISO 8601.")]
    name: Annotated[str | None, doc("What it is for. An app's token has the app's name.")]
    scopes: Annotated[tuple[str, ...] | None, doc("What it is limited to. Null if it has no scopes.")]
    expires_at: Annotated[str | None, timestamp("When it ends, in ISO 8601. Null for no end.")]
    last_used_at: Annotated[str | None, timestamp("When it was last sent, in ISO 8601, to within a minute.")]
    by_app: Annotated[bool, doc("Whether an app got it through OAuth.")]
    current: Annotated[bool, doc("Whether it is the token that made this call.")]


class Tokens(Shape, frozen=True):
    """A player's tokens."""

    tokens: Annotated[tuple[Token, ...], doc("Those that are not revoked or expired, oldest first.")]


class TokenRequest(msgspec.Struct, frozen=True, kw_only=True):
    name: str | None = None
    scopes: tuple[Scope, ...] | None = None
    seconds: int | None = None
    read_only: bool = False
    match: str | None = None
    by_app: bool = False


def require_own_token(caller: Caller, known: Account) -> None:
    """For a decision on the account: the token may have been revoked since the request was let in."""
    require_able_to_play(known)
    if caller.token and caller.token not in known.tokens:
        raise Refusal(Code.UNAUTHENTICATED, _("The token is unknown, revoked or expired."), key="unknown-token")


class TokenIssuer:
    def __init__(self, players: Players, notes: TokenNotes, clock: Clock) -> None:
        self._players = players
        self._notes = notes
        self._now = clock.now

    async def of(self, caller: Caller) -> Tokens:
        return await self._listed(caller, await self._players.existing(caller.id))

    async def export(self, player: str) -> tuple[Token, ...]:
        return (await self.of(Caller(player))).tokens

    async def issue(self, caller: Caller, request: TokenRequest) -> Token:
        """A new token for the caller's player. It ends no later than the token that makes it."""
        now = self._now()
        secret, token = mint(caller.id, caller, at=now)
        ends = [request.seconds and now + 1000 * request.seconds, caller.token and caller.expires]
        token = replace(
            token,
            read_only=request.read_only,
            match=request.match,
            scopes=request.scopes,
            expires=min((end for end in ends if end), default=None),
            by_app=request.by_app,
        )

        def decide(known: Account) -> list[Event]:
            require_own_token(caller, known)
            expired = [TokenRevoked(id, now) for id, each in known.tokens.items() if each.has_expired(now)]
            if (live := len(known.tokens) - len(expired)) >= limits.TOKENS_PER_PLAYER:
                raise Refusal(
                    Code.LIMIT_REACHED,
                    _("You have {count} tokens, the limit. Revoke one first.").format(count=live),
                    key="too-many-tokens",
                )
            return [*expired, token]

        return await self._store(caller, decide, secret=secret, token=token, name=request.name)

    async def rotate(self, caller: Caller) -> Token:
        """The new token has the old one's name and expiry."""
        secret, token = mint(caller.id, caller, at=self._now())
        token = replace(token, replaces=caller.token, expires=caller.expires)

        def decide(known: Account) -> list[Event]:
            if caller.token not in known.tokens:
                raise invalid(
                    "Only a token that kifu issued, and that is not revoked, can be rotated.", key="token-cannot-rotate"
                )
            return [TokenRevoked(caller.token, self._now()), replace(token, sign_in=known.tokens[caller.token].sign_in)]

        name = (await self._notes.of(caller.id)).get(caller.token or "", Note()).name
        return await self._store(caller, decide, secret=secret, token=token, name=name)

    async def revoke(self, caller: Caller, id: str) -> Tokens:
        def decide(known: Account) -> list[Event]:
            if tidy_id(id) not in known.tokens:
                raise Refusal(Code.NOT_FOUND, _("You have no token {id}.").format(id=quoted(id)), key="no-such-token")
            return [TokenRevoked(tidy_id(id), self._now())]

        return await self._listed(caller, await self.change(caller, caller.id, decide))

    async def change(self, caller: Caller, player: str, decide: Callable[[Account], Sequence[Event]]) -> Account:
        """Like `Players.change`, for a decision that may revoke tokens. Their notes go with them."""
        before = await self._players.existing(player)
        after = await self._players.change(caller, player, decide)
        await self._notes.forget(before.id, before.tokens.keys() - after.tokens.keys())
        return after

    async def _store(
        self,
        caller: Caller,
        decide: Callable[[Account], Sequence[Event]],
        *,
        secret: str,
        token: TokenIssued,
        name: str | None,
    ) -> Token:
        after = await self.change(caller, caller.id, decide)
        for made in after.tokens.values():
            if made.id == token.id or (made.request and made.request == token.request):
                if name:
                    await self._notes.name(caller.id, made.id, name)
                return _shown(caller, made, Note(name), secret if made.id == token.id else None)
        raise Refusal(
            Code.NOT_FOUND,
            "The token that this key made has been revoked since. Use a new key.",
            key="token-revoked-since",
        )

    async def _listed(self, caller: Caller, known: Account) -> Tokens:
        notes, now = await self._notes.of(known.id), self._now()
        live = (token for token in known.tokens.values() if not token.has_expired(now))
        return Tokens(tuple(_shown(caller, token, notes.get(token.id, Note())) for token in live))


def _shown(caller: Caller, token: TokenIssued, note: Note, secret: str | None = None) -> Token:
    return Token(
        id=token.id,
        token=secret,
        read_only=token.read_only,
        match_id=token.match,
        created_at=iso(token.at),
        name=note.name or (_("A sign-in with the password") if token.sign_in else None),
        scopes=tuple(map(str, token.scopes)) if token.scopes else None,
        expires_at=iso(token.expires) if token.expires else None,
        last_used_at=iso(note.used_at) if note.used_at else None,
        by_app=token.by_app,
        current=token.id == caller.token,
    )
