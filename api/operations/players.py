"""Players and their tokens."""

from typing import Annotated

from api.operation import mutation, query
from api.operations.arguments import PlayerId
from api.scope import Scope
from domain.shape import doc
from services import limits
from services.bootstrap import Services
from services.players.access import Ticket
from services.players.caller import Caller
from services.players.names import Player
from services.players.players import NewPlayer, Token, Tokens


@mutation("POST /v1/players", Scope.ANYONE, status=201)
async def create_player(
    app: Services, caller: Caller, name: Annotated[str, doc(f"One line of at most {limits.NAME} characters.")]
) -> NewPlayer:
    """Create a player, and get its token. Where registration is closed, only the admin may."""
    return await app.players.register(caller, name)


@query("GET /v1/me", Scope.ANY_TOKEN)
async def me(app: Services, caller: Caller) -> Player:
    """The player whose token this is."""
    return await app.names.one(caller.id)


@query("GET /v1/players/{id}", Scope.ANYONE)
async def player(app: Services, caller: Caller, id: PlayerId) -> Player:
    """One player."""
    return await app.players.find(id)


@query("GET /v1/me/tokens", Scope.ACCOUNT)
async def tokens(app: Services, caller: Caller) -> Tokens:
    """The caller's tokens, without their secrets."""
    return await app.players.tokens(caller)


@mutation("POST /v1/me/tokens", Scope.ACCOUNT, status=201)
async def create_token(
    app: Services,
    caller: Caller,
    read_only: Annotated[bool, doc("Whether it can only read.")] = False,
    match_id: Annotated[str | None, doc("Limit it to this match. Elsewhere it is a spectator.")] = None,
) -> Token:
    """Make another token, such as a limited one for a third-party client."""
    if match_id is not None:
        match_id = (await app.repository.visible(match_id, caller.id)).terms.id
    return await app.players.issue_token(caller, read_only, match_id)


@mutation("POST /v1/me/tokens/rotate", Scope.ACCOUNT)
async def rotate_token(app: Services, caller: Caller) -> Token:
    """Replace the token that makes this call with a new one."""
    return await app.players.issue_token(caller, read_only=False, match=None, replacing=True)


@mutation("POST /v1/me/tokens/{tokenId}/revoke", Scope.ACCOUNT)
async def revoke_token(app: Services, caller: Caller, token_id: Annotated[str, doc("The token's id.")]) -> Tokens:
    """Revoke a token, and end its open subscriptions."""
    return await app.players.revoke_token(caller, token_id)


@mutation("POST /v1/tickets", Scope.ANY_TOKEN, status=201)
async def create_ticket(app: Services, caller: Caller) -> Ticket:
    """Get a short-lived, read-only ticket for a browser's EventSource. Nothing is stored."""
    return app.access.ticket(caller)


@mutation("POST /v1/players/{playerId}/erase", Scope.ACCOUNT)
async def erase_name(app: Services, caller: Caller, player_id: PlayerId) -> Player:
    """Erase a player's name for good. For that player and the admin."""
    return await app.players.erase_name(caller, player_id)


@mutation("POST /v1/players/{playerId}/ban", Scope.ACCOUNT)
async def ban_player(
    app: Services, caller: Caller, player_id: PlayerId, reason: Annotated[str, doc("Why. The player sees it.")]
) -> Player:
    """Refuse all of a player's tokens, and end their subscriptions. For the admin."""
    return await app.players.ban(caller, player_id, reason)


@mutation("POST /v1/players/{playerId}/unban", Scope.ACCOUNT)
async def unban_player(app: Services, caller: Caller, player_id: PlayerId) -> Player:
    """Lift a ban. For the admin."""
    return await app.players.ban(caller, player_id, None)
