"""Use cases that set a password, and that trade a password or a recovery code for a token."""

import hmac
from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from domain.game import Event
from domain.language import N_, _
from domain.refusal import Code, Refusal, forbidden, invalid
from domain.shape import Shape, doc
from services import limits
from services.ambient import Clock, Ids
from services.players.account import Account, TokenRevoked, require_able_to_play
from services.players.caller import Caller
from services.players.guesses import Guesses
from services.players.handles import handle_key, read_handle
from services.players.logins import Login, Logins
from services.players.minting import mint
from services.players.names import Names
from services.players.passwords import Passwords, check_new_password, new_recovery_code, recovery_hash
from services.players.players import Players
from services.players.tokens import TokenIssuer, require_own_token
from services.rates.throttle import Throttle

LOGIN_RATE = "20/hour"

RecoveryCode = Annotated[str, doc("It sets a new password, once. It is shown only now, and replaces the last one.")]


class NewLogin(Shape, frozen=True):
    """A handle that now has a password."""

    handle: Annotated[str, doc("The name to sign in with.")]
    recovery_code: RecoveryCode


class SignedInPlayer(Shape, frozen=True):
    """A player with a new token."""

    id: Annotated[str, doc("The player's id.")]
    name: Annotated[str, doc("The player's name.")]
    token: Annotated[str, doc("Send it as `Authorization: Bearer TOKEN`. It is shown only this once.")]


class RecoveredPlayer(Shape, frozen=True):
    """A player with a new password, and a new token that replaces all others."""

    id: Annotated[str, doc("The player's id.")]
    name: Annotated[str, doc("The player's name.")]
    token: Annotated[str, doc("Send it as `Authorization: Bearer TOKEN`. It is shown only this once.")]
    handle: Annotated[str, doc("The name to sign in with.")]
    recovery_code: RecoveryCode


def _wrong_password() -> Refusal:
    """The same whether or not the handle exists."""
    return Refusal(Code.UNAUTHENTICATED, _("The handle or the password is wrong."), key="wrong-sign-in")


def _wrong_recovery_code() -> Refusal:
    """The same whether or not the handle exists."""
    return Refusal(Code.UNAUTHENTICATED, _("The handle or the recovery code is wrong."), key="wrong-recovery-code")


class SignIn:
    def __init__(
        self,
        players: Players,
        tokens: TokenIssuer,
        logins: Logins,
        names: Names,
        guesses: Guesses,
        throttle: Throttle,
        clock: Clock,
        ids: Ids,
    ) -> None:
        self._players = players
        self._tokens = tokens
        self._logins = logins
        self._names = names
        self._guesses = guesses
        self._passwords = Passwords(throttle)
        self._limit_changes = throttle.limit(N_("changes of handle or password"), LOGIN_RATE)
        self._now = clock.now
        self._ids = ids

    async def set_login(self, caller: Caller, handle: str, password: str, current_password: str | None) -> NewLogin:
        """A first login ends no token. A new password ends all but the caller's."""
        if caller.is_admin:
            raise forbidden("The admin signs in with the admin token alone.", key="admin-signs-in-by-token")
        code = new_recovery_code(caller)
        if not await self._players.is_repeat(caller):
            handle = read_handle(handle)
            check_new_password(password, handle)
            before = await self.require_password(caller, current_password, argument="currentPassword")
            await self._limit_changes(caller.id)
            is_new_password = before is not None and password != current_password

            def decide(known: Account) -> list[Event]:
                require_own_token(caller, known)
                others = [id for id in known.tokens if id != caller.token]
                return [TokenRevoked(id, self._now()) for id in others] if is_new_password else []

            login = await self._new_login(caller, caller.id, handle=handle, password=password, code=code)
            await self._logins.set(caller, login, replacing=before.id if before else None, decide=decide)
        stored = await self._logins.of(await self._players.existing(caller.id))
        if stored is None or stored.recovery_hash != recovery_hash(code):
            raise Refusal(
                Code.NOT_FOUND,
                _("The password that this request set has been replaced since."),
                key="password-replaced",
            )
        return NewLogin(stored.handle, code)

    async def require_password(self, caller: Caller, password: str | None, *, argument: str) -> Login | None:
        """The caller's login, once they have shown its password. So a stolen token alone cannot take the account."""
        login = await self._logins.of(await self._players.existing(caller.id))
        if login is None:
            return None
        if password is None:
            raise forbidden(
                _("This account has a password. Send it as `{argument}`.").format(argument=argument),
                key="password-needed",
            )
        if not await self._is_password(caller, login.handle, password, login):
            raise forbidden(_("That is not your password."), key="wrong-password")
        return login

    async def with_password(self, caller: Caller, handle: str, password: str) -> SignedInPlayer:
        login = await self._logins.named(handle)
        if not await self._is_password(caller, handle, password, login) or login is None:
            raise _wrong_password()
        secret, token = mint(login.player, at=self._now())

        def decide(known: Account) -> list[Event]:
            if known.login != login.id:
                raise _wrong_password()
            require_able_to_play(known)
            return [*self._make_room(known), replace(token, sign_in=True)]

        await self._tokens.change(Caller(), login.player, decide)
        return SignedInPlayer(login.player, (await self._names.one(login.player)).name, secret)

    async def with_recovery_code(self, caller: Caller, handle: str, code: str, password: str) -> RecoveredPlayer:
        check_new_password(password, handle)
        login = await self._logins.named(handle)

        async def is_right() -> bool:
            return hmac.compare_digest(recovery_hash(code), login.recovery_hash if login else "")

        if not await self._guesses.attempt(f"code/{handle_key(handle)}", caller.address, is_right) or login is None:
            raise _wrong_recovery_code()
        return await self.recover(caller, login.player, login, handle=None, password=password)

    async def recover(
        self,
        caller: Caller,
        player: str,
        before: Login | None,
        *,
        handle: str | None,
        password: str,
        require: Callable[[Account], None] = require_able_to_play,
    ) -> RecoveredPlayer:
        """Give a new login and token to a caller who has proved to be the player, and revoke every other token.

        `require` may refuse the account as it is when the change is stored.
        """
        if handle is not None:
            handle = read_handle(handle)
        elif before:
            handle = before.handle
        else:
            raise invalid(_("This account has no handle yet. Choose one."), key="handle-needed")
        check_new_password(password, handle)
        secret, token = mint(player, at=self._now())
        code = new_recovery_code(Caller())

        def decide(known: Account) -> list[Event]:
            require(known)
            return [*(TokenRevoked(id, self._now()) for id in known.tokens), replace(token, sign_in=True)]

        login = await self._new_login(caller, player, handle=handle, password=password, code=code)
        await self._logins.set(Caller(), login, replacing=before.id if before else None, decide=decide)
        name = (await self._names.one(player)).name
        return RecoveredPlayer(id=player, name=name, token=secret, handle=handle, recovery_code=code)

    async def _is_password(self, caller: Caller, handle: str, password: str, login: Login | None) -> bool:
        async def is_right() -> bool:
            return await self._passwords.matches(caller, password, login.password_hash if login else None)

        return await self._guesses.attempt(f"password/{handle_key(handle)}", caller.address, is_right)

    async def _new_login(self, caller: Caller, player: str, *, handle: str, password: str, code: str) -> Login:
        return Login(
            id=self._ids.id(),
            player=player,
            handle=handle,
            password_hash=await self._passwords.hash(caller, password),
            recovery_hash=recovery_hash(code),
        )

    def _make_room(self, known: Account) -> list[Event]:
        """At the limit of tokens, the oldest sign-in ends. Its owner must always be able to sign in."""
        now = self._now()
        ended = [token for token in known.tokens.values() if token.has_expired(now)]
        if len(known.tokens) - len(ended) >= limits.TOKENS_PER_PLAYER:
            ended += [token for token in known.tokens.values() if token.sign_in][:1]
        return [TokenRevoked(token.id, now) for token in ended]
