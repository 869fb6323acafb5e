"""Use cases that export and erase what kifu holds about a player."""

import asyncio
from collections.abc import Sequence
from typing import Any

from domain.game import Event
from domain.language import ENGLISH, N_, _, speaking
from domain.match.terms import ADMIN
from domain.refusal import forbidden, invalid
from services.ambient import Clock, tidy_id
from services.players.account import Account, AccountClosed, NameErased
from services.players.caller import Caller
from services.players.directory import Directory
from services.players.names import Names, Player
from services.players.personal_data import PersonalData
from services.players.players import Players
from services.players.sign_in import SignIn
from services.rates.throttle import Throttle
from services.store.event_store import EventStore

EXPORT_RATE = "10/hour"


class Privacy:
    def __init__(
        self,
        store: EventStore,
        players: Players,
        names: Names,
        directory: Directory,
        sign_in: SignIn,
        personal_data: PersonalData,
        throttle: Throttle,
        clock: Clock,
    ) -> None:
        self._store = store
        self._players = players
        self._names = names
        self._directory = directory
        self._sign_in = sign_in
        self._personal_data = personal_data
        self._limit_exports = throttle.limit(N_("exports"), EXPORT_RATE)
        self._now = clock.now

    async def export(self, caller: Caller) -> dict[str, Any]:
        if caller.read_only:
            raise forbidden(
                _("The export holds secrets such as webhook addresses, so a token that can only read gets none."),
                key="read-only-token",
            )
        await self._limit_exports(caller.id)
        with speaking(ENGLISH):
            account = await self._directory.account(caller.id)
            return {"account": account} | await self._personal_data.export(caller.id)

    async def erase_name(self, caller: Caller, id: str) -> Player:
        if tidy_id(id) != caller.id and not caller.is_admin:
            raise forbidden(_("Only the player and the admin may erase a name."), key="not-your-name")
        player = (await self._players.existing(id)).id

        async def everywhere() -> None:
            # A repeat must spare a name that was chosen since.
            if not await self._players.is_repeat(caller):
                await self._names.erase(player)
                await self._players.change(caller, player, lambda _: [NameErased(self._now())])
            await self._scrub()

        # A caller that goes away must not leave the name gone from the table, yet in the cache or the files.
        await asyncio.shield(everywhere())
        return await self._names.one_shown(player)

    async def close_own(self, caller: Caller, password: str | None) -> Player:
        await self._sign_in.require_password(caller, password, argument="password")
        return await self._close(caller.id)

    async def close_for(self, caller: Caller, id: str) -> Player:
        caller.require_admin()
        return await self._close((await self._players.existing(id)).id)

    async def finish_closings(self) -> None:
        """Finish those that a crash or an outage cut short. Their players have no token left to ask again with."""
        for row in await self._store.rows("SELECT player FROM closings"):
            with self._store.set_aside.going_on_without(self._players.accounts.stream(row["player"]), "closing it"):
                await self._finish_closing(row["player"])

    async def _close(self, player: str) -> Player:
        if player == ADMIN:
            raise invalid("The admin's account cannot be closed.", key="admin-cannot-be-closed")
        await self._store.run("INSERT INTO closings VALUES (?) ON CONFLICT DO NOTHING", player)
        await asyncio.shield(self._finish_closing(player))
        return await self._names.one_shown(player)

    async def _finish_closing(self, player: str) -> None:
        def decide(known: Account) -> Sequence[Event]:
            return [] if known.closed else [AccountClosed(self._now())]

        await self._players.change(Caller(), player, decide)
        await self._personal_data.erase(player)
        await self._scrub()
        await self._store.run("DELETE FROM closings WHERE player = ?", player)

    async def _scrub(self) -> None:
        await self._directory.catch_up()
        await self._store.scrub()
