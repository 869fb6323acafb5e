"""Gives an app its token, once for each grant, and takes it back."""

import hmac
import re
import secrets
from collections.abc import Collection

import msgspec

from domain.canonical import digest
from domain.game import Event
from domain.refusal import Code, Refusal
from services.ambient import Clock
from services.oauth.errors import OAuthError, invalid_grant
from services.oauth.grants import Answer, Grant
from services.players.account import Account, TokenRevoked
from services.players.caller import Caller
from services.players.minting import TOKEN_PREFIX, token_id
from services.players.players import Players
from services.players.scopes import Scope
from services.players.tokens import Token, TokenIssuer, TokenRequest
from services.store.keys import Key

TOKEN_SECONDS = 365 * 24 * 3600
TOKENS_FOR_ONE_APP = 10
TOKENS_FOR_ALL_APPS = 50

_LOOPBACK_PORT = re.compile(r":\d+(?= \()")


class AppToken(msgspec.Struct, frozen=True):
    secret: str
    scopes: tuple[Scope, ...]
    seconds: int


class AppTokens:
    def __init__(self, tokens: TokenIssuer, players: Players, clock: Clock) -> None:
        self._tokens = tokens
        self._players = players
        self._now = clock.now

    async def issue(self, grant: Grant, approval: Answer) -> AppToken:
        """A second use of the grant is refused, and revokes the token of the first."""
        seconds = TOKEN_SECONDS
        if approval.token_expires:
            seconds = min(seconds, (approval.token_expires - self._now()) // 1000)
        if seconds <= 0:
            await self.refuse_if_used(grant, approval)
            raise _sign_in_ended()
        applicant = grant.applicant
        request = TokenRequest(name=applicant.token_name, scopes=applicant.scopes, seconds=seconds, by_app=True)
        try:
            token = await self._issue_with_room(_approver(grant, approval), request)
        except Refusal as refusal:
            raise _for_the_app(refusal) from None
        if token.token is None:
            await self._revoke(approval.player, [token.id])
            raise _used()
        await self._trim(approval.player, beside=token)
        return AppToken(token.token, applicant.scopes, seconds)

    async def refuse_if_used(self, grant: Grant, approval: Answer) -> None:
        """For a grant that can give no token any more. If it gave one, revoke that."""
        request = _approver(grant, approval).request
        account = await self._players.existing(approval.player)
        if given := [token.id for token in account.tokens.values() if token.request == request]:
            await self._revoke(approval.player, given)
            raise _used()

    async def give_up(self, secret: str) -> None:
        """Revoke an app's token for whoever holds it. As in RFC 7009, an unknown token is no error."""
        account = await self._players.account(secret.split("_")[1]) if secret.startswith(TOKEN_PREFIX) else None
        hashed = digest(secret.encode())
        token = account.tokens.get(token_id(hashed)) if account else None
        if not (account and token and hmac.compare_digest(token.hash, hashed)):
            return
        if not token.by_app:
            raise OAuthError("unsupported_token_type", "This token did not come from OAuth. Its player can revoke it.")
        await self._revoke(account.id, [token.id])

    async def _issue_with_room(self, approver: Caller, request: TokenRequest) -> Token:
        """For a player who is at the limit of tokens, the new one replaces one of the same app's."""
        try:
            return await self._tokens.issue(approver, request)
        except Refusal as refusal:
            if refusal.code is not Code.LIMIT_REACHED:
                raise
        earlier = _of_one_app(await self._held_by_apps(approver.id), request.name)
        await self._revoke(approver.id, [token.id for token in earlier[-1:]])
        return await self._tokens.issue(approver, request)

    async def _trim(self, player: str, beside: Token) -> None:
        """Revoke the tokens that have lain unused longest, so that apps leave room for the player's own sign-ins."""
        others = [token for token in await self._held_by_apps(player) if token.id != beside.id]
        surplus = _of_one_app(others, beside.name)[TOKENS_FOR_ONE_APP - 1 :]
        surplus += [token for token in others if token not in surplus][TOKENS_FOR_ALL_APPS - 1 :]
        await self._revoke(player, [token.id for token in surplus])

    async def _held_by_apps(self, player: str) -> list[Token]:
        """The last used comes first."""
        held = [token for token in (await self._tokens.of(Caller(player=player))).tokens if token.by_app]
        return sorted(held, key=lambda token: token.last_used_at or token.created_at)[::-1]

    async def _revoke(self, player: str, ids: Collection[str]) -> None:
        def decide(known: Account) -> list[Event]:
            return [TokenRevoked(id, self._now()) for id in ids if id in known.tokens]

        if ids:
            await self._tokens.change(Caller(player=player), player, decide)


def _approver(grant: Grant, approval: Answer) -> Caller:
    """The player as they were when they approved, with the grant as an idempotency key.

    A key is stored in one transaction with its token, so a race or a crash cannot make two. The proof is new each time,
    so a repeat learns the first token's id and not its secret.
    """
    return Caller(
        player=approval.player,
        token=approval.token,
        expires=approval.token_expires,
        key=Key(f"key:{approval.player}:oauth-{grant.id[:32]}", grant.id),
        proof=secrets.token_bytes(32),
    )


def _of_one_app(tokens: list[Token], name: str | None) -> list[Token]:
    """An app on loopback may get another port each time."""
    app = _LOOPBACK_PORT.sub("", name or "")
    return [token for token in tokens if _LOOPBACK_PORT.sub("", token.name or "") == app]


def _for_the_app(refusal: Refusal) -> Refusal:
    """The reason for a ban is between the player and the admin."""
    match refusal.code:
        case Code.UNAUTHENTICATED | Code.FORBIDDEN:
            return _sign_in_ended()
        case Code.NOT_FOUND:
            return _used()
        case Code.LIMIT_REACHED:
            return invalid_grant("The player has as many tokens as kifu allows, and must revoke one first.")
    return refusal


def _sign_in_ended() -> OAuthError:
    return invalid_grant("The sign-in that approved this has ended.")


def _used() -> OAuthError:
    return invalid_grant("The code was used before. The token that it gave is revoked.")
