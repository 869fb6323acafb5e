"""Players and their tokens."""

from typing import Annotated

import msgspec

from api.operation import PRIVATE, mutation, query
from api.operations.arguments import PlayerId
from api.reach import Reach
from domain.forms import one_line
from domain.shape import doc
from services import limits
from services.bootstrap import Services
from services.players.access import Ticket
from services.players.blocks import BlockList
from services.players.caller import Caller
from services.players.names import Player
from services.players.players import NewPlayer
from services.players.scopes import Scope, read_scopes
from services.players.tokens import Token, TokenRequest, Tokens

Lifetime = Annotated[int, msgspec.Meta(ge=1, le=limits.TOKEN_SECONDS)]


@mutation("POST /v1/players", Reach.ANYONE, status=201)
async def create_player(
    app: Services, caller: Caller, name: Annotated[str, doc(f"One line of at most {limits.NAME} characters.")]
) -> NewPlayer:
    """Create a player, and get its token. Where registration is closed, only the admin may."""
    return await app.players.register(caller, name)


@query("GET /v1/me", Reach.ANY_TOKEN)
async def me(app: Services, caller: Caller) -> Player:
    """The player whose token this is."""
    return await app.names.one_shown(caller.id)


@query("GET /v1/players/{id}", Reach.ANYONE)
async def player(app: Services, caller: Caller, id: PlayerId) -> Player:
    """One player."""
    return await app.players.find(id)


@query("GET /v1/me/tokens", Reach.ACCOUNT)
async def tokens(app: Services, caller: Caller) -> Tokens:
    """The caller's tokens, without their secrets."""
    return await app.tokens.of(caller)


@mutation("POST /v1/me/tokens", Reach.ACCOUNT, status=201)
async def create_token(
    app: Services,
    caller: Caller,
    read_only: Annotated[bool, doc("Whether it can only read.")] = False,
    match_id: Annotated[str | None, doc("Limit it to this match. Elsewhere it is a spectator.")] = None,
    name: Annotated[
        str | None, PRIVATE, doc(f"What it is for, in one line of at most {limits.NAME} characters.")
    ] = None,
    scopes: Annotated[
        tuple[str, ...] | None, doc(f"Limit it to some of {', '.join(Scope)}. `play` includes `read`.")
    ] = None,
    expires_in_seconds: Annotated[Lifetime | None, doc("How long it lasts. Leave it out for no end.")] = None,
) -> Token:
    """Make another token, such as a limited one for a third-party client."""
    if match_id is not None:
        match_id = (await app.repository.visible(match_id, caller.id)).terms.id
    request = TokenRequest(
        name=None if name is None else one_line(name, "A token's name", limits.NAME),
        scopes=None if scopes is None else read_scopes(scopes),
        seconds=expires_in_seconds,
        read_only=read_only,
        match=match_id,
    )
    return await app.tokens.issue(caller, request)


@mutation("POST /v1/me/tokens/rotate", Reach.ACCOUNT)
async def rotate_token(app: Services, caller: Caller) -> Token:
    """Replace the token that makes this call with a new one."""
    return await app.tokens.rotate(caller)


@mutation("POST /v1/me/tokens/{tokenId}/revoke", Reach.ACCOUNT)
async def revoke_token(app: Services, caller: Caller, token_id: Annotated[str, doc("The token's id.")]) -> Tokens:
    """Revoke a token, and end its open subscriptions."""
    return await app.tokens.revoke(caller, token_id)


@mutation("POST /v1/tickets", Reach.ANY_TOKEN, status=201)
async def create_ticket(app: Services, caller: Caller) -> Ticket:
    """Get a short-lived, read-only ticket for a browser's EventSource. Nothing is stored."""
    return app.access.ticket(caller)


@query("GET /v1/me/blocks", Reach.ACCOUNT, Scope.READ, Scope.CHAT)
async def blocked_players(app: Services, caller: Caller) -> BlockList:
    """The players whom the caller has blocked."""
    return await app.blocks.listed(caller)


@mutation("POST /v1/players/{playerId}/block", Reach.ACCOUNT, Scope.PLAY, Scope.CHAT)
async def block_player(app: Services, caller: Caller, player_id: PlayerId) -> BlockList:
    """Hide a player's chat from the caller, and stop invitations and quick matches between the two."""
    return await app.blocks.block(caller, player_id)


@mutation("POST /v1/players/{playerId}/unblock", Reach.ACCOUNT, Scope.PLAY, Scope.CHAT)
async def unblock_player(app: Services, caller: Caller, player_id: PlayerId) -> BlockList:
    """Lift the caller's block on a player."""
    return await app.blocks.unblock(caller, player_id)


@mutation("POST /v1/players/{playerId}/erase", Reach.ACCOUNT)
async def erase_name(app: Services, caller: Caller, player_id: PlayerId) -> Player:
    """Erase a player's name. For that player and the admin."""
    return await app.privacy.erase_name(caller, player_id)


@mutation("POST /v1/players/{playerId}/ban", Reach.ACCOUNT)
async def ban_player(
    app: Services, caller: Caller, player_id: PlayerId, reason: Annotated[str, doc("Why. The player sees it.")]
) -> Player:
    """Refuse all of a player's tokens, and end their subscriptions. For the admin."""
    return await app.players.ban(caller, player_id, reason)


@mutation("POST /v1/players/{playerId}/unban", Reach.ACCOUNT)
async def unban_player(app: Services, caller: Caller, player_id: PlayerId) -> Player:
    """Lift a ban. For the admin."""
    return await app.players.ban(caller, player_id, None)
