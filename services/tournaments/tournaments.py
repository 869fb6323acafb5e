"""Use cases of a tournament. Each runs a command, lets the director act on it, and returns the tournament."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from functools import partial

from msgspec.structs import replace

from domain.chance import commitment
from domain.language import _
from domain.match.state import MatchState
from domain.match.terms import Bot, Status
from domain.refusal import Code, Refusal
from domain.tournament import entries, guards, rounds, sheets
from domain.tournament.events import TournamentCreated, TournamentEvent
from domain.tournament.state import TournamentState
from domain.tournament.terms import TournamentTerms
from services import limits
from services.ambient import tidy_id
from services.matches.games import Games
from services.matches.repository import MatchRepository
from services.players.caller import Caller
from services.players.names import Names
from services.settings import Settings
from services.subscriptions.follower import Follower
from services.tournaments.commands import AddBots, Command, Edit, MarkNoShows
from services.tournaments.director import Director
from services.tournaments.listing import Listing
from services.tournaments.plan import TournamentPlan, require_start_ahead, terms_of
from services.tournaments.presenter import present
from services.tournaments.shapes import Tournament
from services.tournaments.store import TOURNAMENT_STREAMS, Decide, TournamentStore, existing
from services.work.batches import in_batches

_READ_WAITS_SECONDS = 1
_COMMAND_WAITS_SECONDS = 20
_REST_SECONDS_PER_PLAYER = 0.001


class Tournaments:
    def __init__(
        self,
        settings: Settings,
        games: Games,
        store: TournamentStore,
        listing: Listing,
        director: Director,
        matches: MatchRepository,
        names: Names,
        follower: Follower,
    ) -> None:
        self._settings = settings
        self._games = games
        self._store = store
        self._listing = listing
        self._director = director
        self._matches = matches
        self._names = names
        self._follower = follower

    async def create(self, caller: Caller, plan: TournamentPlan) -> Tournament:
        terms = self._terms_of(plan, self._matches.ids.id(), caller.id)
        most = limits.OPEN_TOURNAMENTS
        full = self._has_quotas(caller) and await self._listing.count_unfinished(caller.id) >= most

        # Refused in here, so that a repeated key still succeeds.
        def created() -> TournamentEvent:
            now = self._matches.clock.now()
            if full:
                raise Refusal(
                    Code.RATE_LIMITED,
                    _("You run {most} unfinished tournaments, the limit. End one first.").format(most=most),
                    key="too-many-tournaments",
                )
            require_start_ahead(terms, now)
            seed = self._matches.ids.seed()
            return TournamentCreated(replace(terms, commitment=commitment(seed)), now, seed)

        return await self._present(await self._store.create(terms.id, created, caller.key))

    async def edit(self, caller: Caller, id: str, plan: TournamentPlan) -> Tournament:
        state = await self._store.get(id)
        guards.require_organiser(state, caller.id)
        terms = self._terms_of(plan, state.terms.id, state.terms.organiser)
        return await self.handle(caller, id, Edit(terms, self._matches.clock.now()))

    def _terms_of(self, plan: TournamentPlan, id: str, organiser: str) -> TournamentTerms:
        read_plan = partial(terms_of, plan, self._games, id=id, organiser=organiser)
        return self._matches.guard.call_early(self._games.named(plan.game).id, read_plan)

    async def get(self, id: str) -> Tournament:
        return await self._present(await self.settled(id))

    async def handle(self, caller: Caller, id: str, command: Command) -> Tournament:
        """Run one command, and return the tournament once the director has acted on it."""
        return await self.command(caller, id, partial(command.decide, actor=caller.id))

    async def command(self, caller: Caller, id: str, decide: Decide) -> Tournament:
        """Like `handle`, for a function."""
        before = await self.settled(id)
        if before.proposal and entries.withdraw_banned(before, await self._listing.banned_entrants(before.terms.id)):
            await self._director.attend(before.terms.id, _COMMAND_WAITS_SECONDS)
        state = await self._store.change(id, decide, caller.key)
        if state.status is not Status.OPEN:
            await self._director.attend(state.terms.id, _COMMAND_WAITS_SECONDS)
            state = await self._store.get(state.terms.id)
        return await self._present(state)

    async def add_bots(self, caller: Caller, id: str, bot: Bot, count: int) -> Tournament:
        return await self.handle(caller, id, AddBots(bot, count, self.most_bots(caller)))

    def most_bots(self, caller: Caller) -> int | None:
        return limits.TOURNAMENT_BOTS if self._has_quotas(caller) else None

    async def mark_no_shows(self, caller: Caller, id: str, players: Sequence[str]) -> Tournament:
        """All at once, or the first resignation could end the table, and the round, in favour of the second."""
        before, players = await self.settled(id), list(dict.fromkeys(map(tidy_id, players)))
        guards.require_official(before, caller.id)
        matches = await in_batches(partial(self.latest_match, before), players)
        return await self.handle(caller, id, MarkNoShows(dict(zip(players, matches, strict=True))))

    async def latest_match(self, state: TournamentState, player: str) -> MatchState | None:
        """The player's match in the latest round."""
        table = state.latest_places().get(player)
        return None if table is None else await self._matches.get(state.match_id(len(state.rounds), table))

    async def standings_sheet(self, id: str) -> str:
        state = await self.settled(id)
        return await self._store.work_on(sheets.standings_sheet, state, await self._named(state))

    async def pairings_sheet(self, id: str, number: int | None) -> str:
        state = await self.settled(id)
        seated = [*state.rounds, *filter(None, [state.proposal])]
        if number is not None and not (seated := [each for each in seated if each.number == number]):
            raise Refusal(
                Code.NOT_FOUND, _("Round {number} has not been seated.").format(number=number), key="round-not-seated"
            )
        return await self._store.work_on(sheets.pairings_sheet, state, await self._named(state), seated)

    async def live(self, caller: Caller, id: str) -> AsyncGenerator[Tournament]:
        """The current tournament, then the newest after each change. A large one comes less often."""
        async with aclosing(self._follower.follow(caller, self._store.cache, TOURNAMENT_STREAMS.stream(id))) as states:
            async for found in states:
                state = existing(found, id)
                yield await self._present(state)
                await asyncio.sleep(len(state.entrants) * _REST_SECONDS_PER_PLAYER)

    async def settled(self, id: str) -> TournamentState:
        """A table that has just ended is counted, a rollback is noted, and a player just invited is seated."""
        state = await self._store.get(id)
        if rounds.between_rounds(state) or (state.rounds and (await self._listing.news(state.terms.id))[1]):
            await self._director.attend(state.terms.id, _READ_WAITS_SECONDS)
        return await self._store.get(id)

    async def _present(self, state: TournamentState) -> Tournament:
        return await present(state, self._store, self._names)

    async def _named(self, state: TournamentState) -> sheets.Names:
        players = await self._names.of(state.entrants)
        return lambda id: players[id].name

    def _has_quotas(self, caller: Caller) -> bool:
        return self._settings.rate_limit and not caller.is_admin
