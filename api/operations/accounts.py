"""Handles, passwords, and what a player may do with their own account."""

from typing import TYPE_CHECKING, Annotated

import msgspec

from api.operation import PRIVATE, File, mutation, query
from api.operations.arguments import PlayerId
from api.reach import Reach
from domain.shape import Shape, doc
from services import limits, paging
from services.bootstrap import Services
from services.players.caller import Caller
from services.players.directory import FoundPlayer, PlayerAccount
from services.players.names import Player
from services.players.passwords import SHORTEST_PASSWORD
from services.players.recovery_links import RecoveryLink
from services.players.sign_in import NewLogin, RecoveredPlayer, SignedInPlayer

if TYPE_CHECKING:
    FoundPlayers = Shape
else:
    FoundPlayers = paging.connection_of(FoundPlayer)

Typed = Annotated[str, msgspec.Meta(max_length=limits.PASSWORD)]
Handle = Annotated[Typed, PRIVATE, doc("The name to sign in with. Letter case, accents and separators don't matter.")]
NewPassword = Annotated[Typed, PRIVATE, doc(f"The new password, of {SHORTEST_PASSWORD} characters or more.")]


@query("GET /v1/me/account", Reach.ACCOUNT)
async def my_account(app: Services, caller: Caller) -> PlayerAccount:
    """The caller's account. A guest has no handle."""
    return await app.directory.account(caller.id)


@mutation("POST /v1/me/account", Reach.ACCOUNT)
async def set_login(
    app: Services,
    caller: Caller,
    handle: Handle,
    password: NewPassword,
    current_password: Annotated[Typed | None, PRIVATE, doc("Needed once the account has a password.")] = None,
) -> NewLogin:
    """Set a handle and a password, and get a new recovery code. A changed password revokes every other token."""
    return await app.sign_in.set_login(caller, handle, password, current_password)


@mutation("POST /v1/sessions", Reach.ANYONE, status=201)
async def sign_in(
    app: Services, caller: Caller, handle: Handle, password: Annotated[Typed, PRIVATE, doc("The password.")]
) -> SignedInPlayer:
    """Trade a handle and its password for a new token."""
    return await app.sign_in.with_password(caller, handle, password)


@mutation("POST /v1/sessions/recover", Reach.ANYONE, status=201)
async def recover_account(
    app: Services,
    caller: Caller,
    handle: Handle,
    recovery_code: Annotated[Typed, PRIVATE, doc("The last one that was shown. Letter case and dashes don't matter.")],
    password: NewPassword,
) -> RecoveredPlayer:
    """Set a new password with the recovery code, and get a token. Every other token is revoked."""
    return await app.sign_in.with_recovery_code(caller, handle, recovery_code, password)


@mutation("POST /v1/sessions/recovery-link", Reach.ANYONE, status=201)
async def redeem_recovery_link(
    app: Services,
    caller: Caller,
    code: Annotated[str, doc("The code from the admin, or the whole link.", max_length=1000)],
    password: NewPassword,
    handle: Annotated[
        Typed | None, PRIVATE, doc("A new handle. Leave it out to keep the one that the account has.")
    ] = None,
) -> RecoveredPlayer:
    """Set a new password with a recovery link, and get a token. Every other token is revoked."""
    return await app.recovery_links.redeem(caller, code, handle, password)


@mutation("POST /v1/me/name", Reach.ACCOUNT)
async def rename(
    app: Services, caller: Caller, name: Annotated[str, PRIVATE, doc(f"One line of at most {limits.NAME} characters.")]
) -> Player:
    """Change the caller's name, in past matches too."""
    return await app.players.rename(caller, name)


@query("GET /v1/me/export", Reach.ACCOUNT)
async def export_account(app: Services, caller: Caller) -> File:
    """All that kifu holds about the caller, as one JSON file. `playerRecords` has the moves of their matches."""
    parts = await app.privacy.export(caller)
    content = await app.log.work.run(lambda: msgspec.json.format(msgspec.json.encode(parts)).decode())
    return File(f"kifu-{caller.id}.json", "application/json", content)


@mutation("POST /v1/me/close", Reach.ACCOUNT)
async def close_account(
    app: Services,
    caller: Caller,
    password: Annotated[Typed | None, PRIVATE, doc("Needed if the account has one.")] = None,
) -> Player:
    """Close the caller's account for good. It erases what they typed, ends their tokens and gives up their games."""
    return await app.privacy.close_own(caller, password)


@query("GET /v1/players", Reach.ANYONE)
async def players(
    app: Services,
    caller: Caller,
    search: Annotated[str, doc("The start of a word in a name or a handle, or a whole id.", max_length=200)],
    first: paging.First = 50,
    after: paging.After = None,
) -> FoundPlayers:
    """Search for players. Letter case, accents and punctuation don't matter."""
    return await app.directory.search(search, first, after)


@query("GET /v1/admin/players/{playerId}", Reach.ACCOUNT)
async def player_account(app: Services, caller: Caller, player_id: PlayerId) -> PlayerAccount:
    """One player's account. For the admin."""
    caller.require_admin()
    return await app.directory.account(player_id)


@mutation("POST /v1/players/{playerId}/recovery-link", Reach.ACCOUNT, status=201)
async def issue_recovery_link(app: Services, caller: Caller, player_id: PlayerId) -> RecoveryLink:
    """Make a link with which a player sets a new password. Whoever has it can take the account. For the admin."""
    return await app.recovery_links.issue(caller, player_id)


@mutation("POST /v1/players/{playerId}/close", Reach.ACCOUNT)
async def close_player(app: Services, caller: Caller, player_id: PlayerId) -> Player:
    """Close a player's account for good, such as that of a banned player who asks for it. For the admin."""
    return await app.privacy.close_for(caller, player_id)
