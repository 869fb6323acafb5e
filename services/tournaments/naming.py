"""Use cases in which an organiser names players who have accounts: to admit them, or as referees."""

from collections.abc import Sequence

from domain.language import _
from domain.refusal import Refusal, invalid, quoted
from domain.tournament import entries, guards
from domain.tournament.state import TournamentState
from services.ambient import tidy_id
from services.players.caller import Caller
from services.players.names import Names
from services.players.players import Players
from services.tournaments.commands import Admit, Command, Events, NameReferees
from services.tournaments.shapes import Tournament
from services.tournaments.tournaments import Tournaments
from services.work.batches import in_batches


class Naming:
    def __init__(self, tournaments: Tournaments, players: Players, names: Names) -> None:
        self._tournaments = tournaments
        self._players = players
        self._names = names

    async def admit(self, caller: Caller, id: str, sent: Sequence[str]) -> Tournament:
        state, players = await self._organised_by(caller, id), tuple(map(tidy_id, sent))
        fault = await self._first_fault(players, must_be_able=entries.bans_apply(state))
        return await self._handle(caller, id, Admit(players), fault)

    async def name_referees(self, caller: Caller, id: str, sent: Sequence[str]) -> Tournament:
        state, players = await self._organised_by(caller, id), tuple(map(tidy_id, sent))
        # One who was banned after being named must not stand in the way of other changes.
        new = [player for player in players if not state.may_referee(player)]
        return await self._handle(caller, id, NameReferees(players), await self._first_fault(new, must_be_able=True))

    async def _organised_by(self, caller: Caller, id: str) -> TournamentState:
        state = await self._tournaments.settled(id)
        guards.require_organiser(state, caller.id)
        return state

    async def _first_fault(self, players: Sequence[str], *, must_be_able: bool) -> Refusal | None:
        """The refusal for the first who has no account, or one that cannot play. It never gives a ban's reason."""
        for player, account in zip(players, await in_batches(self._players.accounts.get, players), strict=True):
            if account is None:
                return invalid(_("There is no player {id}.").format(id=quoted(player)), key="no-such-admitted-player")
            if must_be_able and not account.can_play:
                name = (await self._names.one_shown(player)).name
                return invalid(_("The account of {name} cannot take part.").format(name=name), key="cannot-take-part")
        return None

    async def _handle(self, caller: Caller, id: str, command: Command, fault: Refusal | None) -> Tournament:
        # Refused in here, so that a repeated key still succeeds.
        def decide(state: TournamentState) -> Events:
            if fault:
                raise fault
            return command.decide(state, caller.id)

        return await self._tournaments.command(caller, id, decide)
