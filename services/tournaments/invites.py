"""Enters players from a list, each with a new account and a code that is good for one token."""

import asyncio
import heapq
from collections.abc import Iterable, Sequence

from domain.game import Event
from domain.language import _
from domain.match.terms import Status
from domain.refusal import Code, Refusal, forbidden, wrong_status
from domain.tournament import entries, guards
from domain.tournament.events import TournamentEvent
from domain.tournament.state import TournamentState
from services.ambient import Clock, Ids, tidy_id
from services.players.account import Account, PlayerRegistered, TokenRevoked
from services.players.caller import Caller
from services.players.minting import mint
from services.players.names import Names, Player
from services.players.players import Players
from services.rates.throttle import Throttle
from services.settings import Settings
from services.signing.store_secrets import StoreSecrets
from services.tournaments.invite_codes import read_code, write_code
from services.tournaments.invite_shapes import (
    RedeemedInvite,
    TournamentInvite,
    TournamentInviteDetails,
    TournamentInvites,
    TournamentInviteStatus,
)
from services.tournaments.store import Decide, TournamentStore
from services.work.batches import in_batches

_NAMES_ON_THE_LOOP = 200


def _require_no_login(account: Account | None) -> None:
    """Otherwise an organiser could take over an account that its player has made their own."""
    if account and (account.login or account.closed):
        raise forbidden(
            _("That player has set a password or closed the account, so no invite can open it."), key="account-claimed"
        )


def _status(state: TournamentState, player: str | None, is_current: bool) -> TournamentInviteStatus:
    if player and state.invites[player].redeemed:
        return TournamentInviteStatus.USED
    if not (player and is_current):
        return TournamentInviteStatus.REPLACED
    return TournamentInviteStatus.EXPIRED if state.over else TournamentInviteStatus.READY


class Invites:
    def __init__(
        self,
        settings: Settings,
        store: TournamentStore,
        players: Players,
        names: Names,
        throttle: Throttle,
        secrets: StoreSecrets,
        clock: Clock,
        ids: Ids,
    ) -> None:
        self._now = clock.now
        self._ids = ids
        self._settings = settings
        self._store = store
        self._players = players
        self._names = names
        self._throttle = throttle
        self._secrets = secrets

    async def enter(self, caller: Caller, id: str, names: Sequence[str], from_file: bool = False) -> TournamentInvites:
        """A name that is already invited keeps its invite, so a list that has grown can be sent again.

        One who withdrew comes back, but not by a file after the start: it still lists every no-show.
        """
        before = await self._store.get(id)
        guards.require_organiser(before, caller.id)
        if not (self._settings.registration or caller.is_admin):
            raise forbidden(
                _("Registration is closed on this server, so only the admin may create players."),
                key="registration-closed",
            )
        known = await self.known_names(before)
        new = {self._ids.id(): name for name in names if name.casefold() not in known}
        again = [known[name.casefold()] for name in names if name.casefold() in known]

        def decide(state: TournamentState) -> Sequence[TournamentEvent]:
            if state.invites.keys() != before.invites.keys():
                raise wrong_status(
                    _("Another list was being entered at the same time. Send this one again."),
                    key="list-entered-meanwhile",
                )
            stay_out = from_file and state.status is not Status.OPEN
            return entries.invite(state, caller.id, list(new), () if stay_out else again)

        if new:
            decide(before)
            if not caller.is_admin:
                await self._throttle.registration(caller.address, len(new))
        # One who goes away must not leave names with no player.
        state = await asyncio.shield(self._enter(caller, id, new, decide))
        known = await self.known_names(state)
        return await self._shown(caller, state, (known[name.casefold()] for name in names if name.casefold() in known))

    async def _enter(self, caller: Caller, id: str, new: dict[str, str], decide: Decide) -> TournamentState:
        await self._names.add_entered(new)
        try:
            state = await self._store.change(id, decide, caller.key, long=len(new) > _NAMES_ON_THE_LOOP)
        except Refusal as refusal:
            # When the store failed, the players may have been entered all the same.
            if refusal.code is not Code.UNAVAILABLE:
                await in_batches(self._names.erase, new)
            raise
        await in_batches(self._names.erase, new.keys() - state.invites.keys())
        await in_batches(self._register, new.keys() & state.invites.keys())
        return state

    async def all(self, caller: Caller, id: str) -> TournamentInvites:
        state = await self._for_organiser(caller, id)
        return await self._shown(caller, state, (player for player in state.entrants if player in state.invites))

    async def unused(
        self, caller: Caller, id: str, *, player: str | None, after: int, most: int
    ) -> list[tuple[int, TournamentInvite]]:
        """The invites that can be redeemed, each with its serial number, from the one after `after`."""
        state = await self._for_organiser(caller, id)
        wanted = () if state.over else state.entrants if player is None else {tidy_id(player)} & state.entrants.keys()
        found = (each for each in wanted if each in state.invites and entries.shows_code(state, caller.id, each))
        waiting = ((serial, each) for each in found if (serial := state.invites[each].serial) > after)
        players = dict(heapq.nsmallest(most, waiting))
        return list(zip(players, (await self._shown(caller, state, players.values())).invites, strict=True))

    async def _for_organiser(self, caller: Caller, id: str) -> TournamentState:
        state = await self._store.get(id)
        guards.require_organiser(state, caller.id)
        if caller.read_only:
            raise forbidden(
                _("An invite opens an account, so a token that can only read sees none."), key="read-only-token"
            )
        return state

    async def reissue(self, caller: Caller, id: str, player: str) -> TournamentInvite:
        player = tidy_id(player)
        guards.require_official(await self._store.get(id), caller.id)
        _require_no_login(await self._players.accounts.get(player))
        state = await self._store.change(id, lambda state: entries.reissue(state, caller.id, player), caller.key)
        return (await self._shown(caller, state, [player])).invites[0]

    async def tournament_id(self, typed: str) -> str:
        """The id as the tournament spells it. Raises NOT_FOUND if there is none."""
        return (await self._store.get(typed)).terms.id

    async def details(self, code: str) -> TournamentInviteDetails:
        """What an invite is for. It spends nothing."""
        id, serial, is_current = read_code(self._secrets, code)
        state = await self._store.get(id)
        player, terms = state.invited_with(serial), state.terms
        status = _status(state, player, is_current)
        shown = await self._names.one(player) if player and status is not TournamentInviteStatus.REPLACED else None
        organiser = await self._names.one(terms.organiser)
        return TournamentInviteDetails(status, shown, id, terms.name, terms.game, organiser)

    async def redeem(self, code: str) -> RedeemedInvite:
        """Takes the code, or the whole link. The new token replaces all earlier ones."""
        id, serial, is_current = read_code(self._secrets, code)
        if not is_current:
            raise entries.invite_replaced()
        state = await self._store.change(id, lambda state: [entries.redeem(state, serial)])
        player = state.invited_with(serial)
        assert player
        secret, token = mint(player, at=self._now())

        def replace_tokens(known: Account | None) -> list[Event]:
            assert known
            _require_no_login(known)
            return [*(TokenRevoked(id, self._now()) for id in known.tokens), token]

        await self._register(player)
        await self._players.accounts.change(player, replace_tokens)
        return RedeemedInvite(player, (await self._names.one(player)).name, secret, state.terms.id)

    async def _register(self, player: str) -> None:
        await self._players.accounts.change(
            player, lambda known: [] if known else [PlayerRegistered(player, self._now())]
        )

    async def known_names(self, state: TournamentState) -> dict[str, str]:
        """The id of each invited player, by the casefolded name under which they were entered."""
        players = await self._names.of(state.invites)
        names = {id: player.name for id, player in players.items()} | await self._names.as_entered(state.invites)
        return {name.casefold(): id for id, name in names.items()}

    async def _shown(self, caller: Caller, state: TournamentState, ids: Iterable[str]) -> TournamentInvites:
        ids = list(ids)
        players = await self._names.shown(ids)
        return await self._store.work_on(self._with_codes, state, [players[id] for id in ids], caller)

    def _with_codes(self, state: TournamentState, players: Sequence[Player], caller: Caller) -> TournamentInvites:
        id, secret, shown = state.terms.id, self._secrets.current, []
        for player in players:
            serial = state.invites[player.id].serial
            code = write_code(secret, id, serial) if entries.shows_code(state, caller.id, player.id) else None
            shown.append(TournamentInvite(player, code, code and f"{caller.root_path}/#/invite/{code}"))
        return TournamentInvites(tuple(shown))
