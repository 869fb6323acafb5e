"""Use cases of a tournament. Each runs a command, lets the director act on it, and returns the tournament."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from domain.match.state import MatchState
from domain.match.terms import Bot, Status
from domain.refusal import Code, Refusal, invalid
from domain.tournament import entries, rounds, sheets
from domain.tournament.events import TournamentCreated, TournamentEvent
from domain.tournament.state import TournamentState
from services import limits
from services.ambient import iso, now, tidy_id
from services.matches.table import Table
from services.players.access import Access
from services.players.caller import Caller
from services.players.names import Names
from services.settings import Settings
from services.tournaments.director import Director, in_batches
from services.tournaments.listing import Listing
from services.tournaments.plan import TournamentPlan, terms_of
from services.tournaments.presenter import present
from services.tournaments.shapes import Tournament
from services.tournaments.store import Decide, TournamentStore, stream_of

_READ_WAITS_SECONDS = 1
_COMMAND_WAITS_SECONDS = 20
_REST_SECONDS_PER_PLAYER = 0.001


class Tournaments:
    def __init__(
        self,
        settings: Settings,
        store: TournamentStore,
        listing: Listing,
        director: Director,
        table: Table,
        names: Names,
        access: Access,
    ) -> None:
        self._settings = settings
        self._store = store
        self._listing = listing
        self._director = director
        self._table = table
        self._names = names
        self._access = access

    async def create(self, caller: Caller, plan: TournamentPlan) -> Tournament:
        terms, most = terms_of(plan, caller.id, self._table), limits.OPEN_TOURNAMENTS
        full = self._has_quotas(caller) and await self._listing.count_unfinished(caller.id) >= most

        # Refused in here, so that a repeated key still succeeds.
        def created() -> TournamentEvent:
            if full:
                raise Refusal(Code.RATE_LIMITED, f"You run {most} unfinished tournaments, the limit. End one first.")
            if terms.starts_at is not None and terms.starts_at < now():
                raise invalid(f"The start time has passed. It is now {iso(now())}.")
            return TournamentCreated(terms, now())

        return await present(await self._store.create(terms.id, created, caller.key), self._names)

    async def get(self, id: str) -> Tournament:
        return await present(await self._settled(id), self._names)

    async def command(self, caller: Caller, id: str, decide: Decide) -> Tournament:
        await self._settled(id)
        state = await self._store.change(id, decide, caller.key)
        if state.status is not Status.OPEN:
            await self._director.attend(state.terms.id, _COMMAND_WAITS_SECONDS)
            state = await self._store.get(state.terms.id)
        return await present(state, self._names)

    async def add_bots(self, caller: Caller, id: str, bot: Bot, count: int) -> Tournament:
        def decide(state: TournamentState) -> Sequence[TournamentEvent]:
            entered, most = entries.add_bots(state, caller.id, bot, count), limits.TOURNAMENT_BOTS
            if self._has_quotas(caller) and count + sum(bool(each.bot) for each in state.entrants.values()) > most:
                raise Refusal(Code.RATE_LIMITED, f"Only the admin may enter more than {most} bots in a tournament.")
            return entered

        return await self.command(caller, id, decide)

    async def mark_no_shows(self, caller: Caller, id: str, players: Sequence[str]) -> Tournament:
        """All at once, or the first resignation could end the table, and the round, in favour of the second."""
        before, players = await self._settled(id), list(dict.fromkeys(map(tidy_id, players)))
        entries.require_organiser(before, caller.id)

        async def match_of(player: str) -> MatchState | None:
            table = before.rounds[-1].table_of(player) if before.rounds else None
            return None if table is None else await self._table.get(before.match_id(len(before.rounds), table))

        seats = list(zip(players, await in_batches(match_of, players), strict=True))
        return await self.command(
            caller, id, lambda state: [e for each in seats for e in rounds.mark_no_show(state, caller.id, *each)]
        )

    async def standings_sheet(self, id: str) -> str:
        state = await self._settled(id)
        return sheets.standings_sheet(state, await self._named(state))

    async def pairings_sheet(self, id: str, number: int | None) -> str:
        state = await self._settled(id)
        seated = [*state.rounds, *filter(None, [state.proposal])]
        if number is not None and not (seated := [each for each in seated if each.number == number]):
            raise Refusal(Code.NOT_FOUND, f"Round {number} has not been seated.")
        return sheets.pairings_sheet(state, await self._named(state), seated)

    async def live(self, caller: Caller, id: str) -> AsyncGenerator[Tournament]:
        """The current tournament, then the newest after each change. A large one comes less often."""
        version = 0
        async with aclosing(self._access.changes(caller, stream_of(id))) as changes:
            async for first in changes:
                state = await (self._store.get(id) if first else self._store.watched(id))
                if state.version > version:
                    version = state.version
                    yield await present(state, self._names)
                    await asyncio.sleep(len(state.entrants) * _REST_SECONDS_PER_PLAYER)

    async def _settled(self, id: str) -> TournamentState:
        """A table that has just ended is counted, a rollback is noted, and a player just invited is seated."""
        state = await self._store.get(id)
        if rounds.between_rounds(state) or (state.rounds and (await self._listing.news(state.terms.id))[1]):
            await self._director.attend(state.terms.id, _READ_WAITS_SECONDS)
        return await self._store.get(id)

    async def _named(self, state: TournamentState) -> sheets.Names:
        players = await self._names.of(state.entrants)
        return lambda id: players[id].name

    def _has_quotas(self, caller: Caller) -> bool:
        return self._settings.rate_limit and not caller.is_admin
