"""A login is a handle with the hashes of a password and a recovery code. Logins live beside the log, to be erasable.

A row counts only once a `LoginSet` event names it. So a new password and the end of other sign-ins commit together.
"""

from collections.abc import Callable, Sequence

import msgspec

from domain.game import Event
from domain.language import _
from domain.refusal import Code, Refusal, quoted
from services.ambient import Clock
from services.players.account import Account, LoginSet, require_able_to_play
from services.players.caller import Caller
from services.players.handles import handle_key
from services.players.players import Players
from services.players.tokens import TokenIssuer
from services.store.database import Sql
from services.store.event_store import EventStore

_FREE_UNUSED_HANDLES = (
    "DELETE FROM handles WHERE player = ? AND handle_key NOT IN (SELECT handle_key FROM logins WHERE player = ?)"
)


class Login(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    player: str
    handle: str
    password_hash: str
    recovery_hash: str


class Logins:
    def __init__(self, store: EventStore, players: Players, tokens: TokenIssuer, clock: Clock) -> None:
        self._store = store
        self._players = players
        self._tokens = tokens
        self._now = clock.now

    async def of(self, account: Account) -> Login | None:
        rows = await self._store.rows("SELECT * FROM logins WHERE id = ?", account.login) if account.login else []
        return msgspec.convert(dict(rows[0]), Login) if rows else None

    async def named(self, handle: str) -> Login | None:
        """The login with this handle, in any of its forms."""
        key = handle_key(handle)
        if not (key.isascii() and key.isalnum()):
            return None
        rows = await self._store.rows("SELECT player FROM handles WHERE handle_key = ?", key)
        account = await self._players.accounts.get(rows[0]["player"]) if rows else None
        login = await self.of(account) if account else None
        return login if login and handle_key(login.handle) == key else None

    async def set(
        self, caller: Caller, login: Login, *, replacing: str | None, decide: Callable[[Account], Sequence[Event]]
    ) -> Account:
        """Make it the player's login, together with the events that `decide` returns.

        `replacing` is the id of the login that the caller proved to have. If it has changed since, this refuses.
        """

        def with_login(known: Account) -> list[Event]:
            require_able_to_play(known)
            if known.login != replacing:
                raise Refusal(
                    Code.WRONG_STATUS,
                    _("The password has just been changed. Start again."),
                    key="password-just-changed",
                )
            return [LoginSet(login.id, self._now()), *decide(known)]

        await self._store.write(lambda sql: _insert(sql, login))
        try:
            after = await self._tokens.change(caller, login.player, with_login)
        except Refusal as refusal:
            # When the store failed, the event may have been stored all the same.
            if refusal.code is not Code.UNAVAILABLE:
                await self._drop(login.player, login.id)
            raise
        if unused := replacing if after.login == login.id else login.id:
            await self._drop(login.player, unused)
        return after

    async def erase(self, player: str) -> None:
        def delete(sql: Sql) -> None:
            sql.run("DELETE FROM logins WHERE player = ?", player)
            sql.run("DELETE FROM handles WHERE player = ?", player)

        await self._store.write(delete)

    async def _drop(self, player: str, id: str) -> None:
        def delete(sql: Sql) -> None:
            sql.run("DELETE FROM logins WHERE id = ?", id)
            sql.run(_FREE_UNUSED_HANDLES, player, player)

        await self._store.write(delete)


def _insert(sql: Sql, login: Login) -> None:
    key = handle_key(login.handle)
    # The update changes nothing. It locks the row, so that no other request frees the handle meanwhile.
    (holder,) = sql.rows(
        "INSERT INTO handles VALUES (?, ?) ON CONFLICT (handle_key) DO UPDATE SET player = handles.player "
        "RETURNING player",
        key,
        login.player,
    )
    if holder["player"] != login.player:
        raise Refusal(
            Code.HANDLE_TAKEN,
            _("The handle {handle}, or one that looks like it, is taken. Choose another.").format(
                handle=quoted(login.handle)
            ),
            key="handle-taken",
        )
    sql.run(
        "INSERT INTO logins VALUES (?, ?, ?, ?, ?, ?)",
        login.id,
        login.player,
        login.handle,
        key,
        login.password_hash,
        login.recovery_hash,
    )
