"""The matches that are a round's tables. The director says when to open, change and close them."""

import hmac
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeVar

from domain import keys
from domain.match import moves, referee, seating
from domain.match.creation import new_match
from domain.match.draft import Draft
from domain.match.state import MatchState
from domain.tournament import deals, tables
from domain.tournament.state import Round, TournamentState
from services.matches.games import Games
from services.matches.repository import Decide, MatchRepository, stream_of
from services.work.batches import in_batches
from services.work.fair_queue import FairQueue, current_owner

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# Setting a table up can take 5 ms of the event loop, and this many may fall in one pass.
_TABLES_PER_ORGANISER = 4


class RoundTables:
    """Each method is harmless when called twice. The work goes on the share of `current_owner`."""

    def __init__(self, games: Games, matches: MatchRepository, secret: str) -> None:
        self._games = games
        self._matches = matches
        self._secret = secret.encode()
        self._queue = FairQueue(per_owner=_TABLES_PER_ORGANISER)

    async def latest(self, ids: Iterable[str]) -> list[MatchState | None]:
        """The match with each id, or None for one that cannot be read."""
        return await self._for_each(self._matches.latest, ids)

    async def open_all(self, state: TournamentState, round: Round) -> None:
        await self._for_each(partial(self.open, state, round), range(len(round.seating.tables)))

    async def open(self, state: TournamentState, round: Round, table: int) -> None:
        """Create the table, unless it exists. In an aborted round it is created aborted."""
        terms, players = state.terms, round.seating.tables[table]
        build = partial(
            new_match,
            self._games.named(terms.game),
            id=state.match_id(round.number, table),
            seats=len(players),
            seed=deals.table_seed(state, round.number, table) or self._uncommitted_seed(state, round),
            options=terms.options,
            shared_deal=terms.duplicate,
            tournament=terms.id,
            first_seat=0,
            referees=state.referees,
            private=terms.private,
            clock=terms.clock,
        )

        def sit_down(draft: Draft) -> None:
            for player in players:
                seating.join(draft, player, bot=state.entrants[player].bot)
            if round.aborted:
                _abort(draft)

        await self._matches.create(self._matches.guard.call_early(terms.game, build), None, sit_down)

    async def name_referees(self, state: TournamentState, round: Round) -> None:
        await self._at_every_table(state, round, partial(referee.name_referees, referees=state.referees))

    async def resign_leavers(self, state: TournamentState, round: Round) -> list[MatchState]:
        async def resign(table: int) -> MatchState | None:
            id = state.match_id(round.number, table)
            return await self._change(id, lambda draft: tables.resign_leavers(draft, state, table))

        left = (table for table in round.playing if not round.leaving.isdisjoint(round.seating.tables[table]))
        return [match for match in await self._for_each(resign, left) if match]

    async def release_secrets(self, state: TournamentState, round: Round) -> None:
        """Open a duplicate round's secrets. Every table is over by now, and a tournament's table cannot be reopened."""
        if state.terms.duplicate:
            await self._at_every_table(state, round, moves.release_secrets)

    async def open_all_aborted(self, state: TournamentState, round: Round) -> None:
        """Take the tables' ids, or a node that has yet to hear of the abort could open one after the seed is out."""
        await self._for_each(partial(self._open_aborted, state, round), round.playing)

    async def abort(self, state: TournamentState, round: Round) -> None:
        await self._at_every_table(state, round, _abort)

    async def are_closed(self, state: TournamentState, round: Round) -> bool:
        """Whether no table of the round can be played any more."""
        ids = (state.match_id(round.number, table) for table in round.playing)
        return all(await self._for_each(self._is_closed, ids))

    def _uncommitted_seed(self, state: TournamentState, round: Round) -> str:
        """A table's seed in a tournament from before commitments."""
        if not state.terms.duplicate:
            return self._matches.ids.seed()
        return hmac.digest(self._secret, f"deal/{state.terms.id}/{round.number}".encode(), "sha256").hex()

    async def _open_aborted(self, state: TournamentState, round: Round, table: int) -> None:
        stream = stream_of(state.match_id(round.number, table))
        # A game whose code fails must not hold up the abort. No other node can open that table either.
        with self._matches.store.set_aside.going_on_without(stream, "opening it"):
            await self.open(state, round, table)

    async def _is_closed(self, id: str) -> bool:
        """A table that cannot be read is not closed, since it could be played once it is mended."""
        if match := await self._matches.latest(id):
            return match.over
        return not (await self._matches.store.tip(stream_of(id))).version

    async def _at_every_table(self, state: TournamentState, round: Round, decide: Decide) -> None:
        ids = (state.match_id(round.number, table) for table in range(len(round.seating.tables)))
        await self._for_each(partial(self._change, decide=decide), ids)

    async def _change(self, id: str, decide: Decide) -> MatchState | None:
        """None, with nothing done, for a table that was never opened or cannot be read."""
        return await self._matches.change(id, decide) if await self._matches.readable(id) else None

    async def _for_each(self, work: Callable[[Item], Awaitable[Answer]], tables: Iterable[Item]) -> list[Answer]:
        """However many tournaments an organiser runs, only a few of their tables are worked on at once."""

        async def in_turn(table: Item) -> Answer:
            async with self._queue.slot(current_owner.get()):
                return await work(table)

        return await in_batches(in_turn, tables)


def _abort(draft: Draft) -> None:
    if not draft.match.over:
        referee.abort(draft, keys.TOURNAMENT_ABORTED)
