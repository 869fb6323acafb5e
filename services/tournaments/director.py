"""Acts for the server in a tournament: starts it, seats rounds, opens tables, counts results and ends it.

It remembers nothing. Each step follows from the log and is harmless when done twice, so any node may take it.
The node that stored a change acts at once, and every node sweeps for what a crash left undone.
"""

import asyncio
import hmac
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from domain import keys
from domain.match import moves, referee, seating
from domain.match.creation import new_match
from domain.match.draft import Draft
from domain.match.events import MatchPaused, MatchRefereesNamed, MatchResumed, MovesUndone, UndoKind
from domain.match.state import MatchState
from domain.match.terms import Status
from domain.tournament import deals, entries, pauses, referees, rounds, tables
from domain.tournament.events import TournamentEvent
from domain.tournament.seating import seat
from domain.tournament.state import Round, TournamentState, table_named
from services.matches.games import Games
from services.matches.repository import Decide, MatchRepository, stream_of
from services.store.set_aside import StreamSetAside
from services.tournaments.listing import Listing
from services.tournaments.store import TOURNAMENT_STREAMS, TournamentStore
from services.work.background import Background
from services.work.batches import in_batches
from services.work.fair_queue import FairQueue, current_owner
from services.work.processes import WorkProcesses

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_SWEEP_SECONDS = 0.5
_REST_AFTER_FAILURE = 2
# Setting a table up can take 5 ms of the event loop, and this many may fall in one pass.
_TABLES_PER_ORGANISER = 4


class Director:
    """Its work goes on the organiser's share. A table that cannot be read holds up only the end of its own round."""

    def __init__(
        self,
        games: Games,
        store: TournamentStore,
        listing: Listing,
        matches: MatchRepository,
        background: Background,
        processes: WorkProcesses,
        secret: str,
    ) -> None:
        self._games = games
        self._store = store
        self._listing = listing
        self._matches = matches
        self._now = matches.clock.now
        self._background = background
        self._processes = processes
        self._tables = FairQueue(per_owner=_TABLES_PER_ORGANISER)
        self._secret = secret.encode()
        self._next_turns: dict[str, asyncio.Event] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._failed: TTLCache[str, bool] = TTLCache(10_000, _REST_AFTER_FAILURE)
        self._agenda: set[tuple[str, int]] = set()

    def start(self) -> None:
        self._matches.listeners.append(self._hear)
        self._background.every(_SWEEP_SECONDS, self._sweep)

    def stop(self) -> None:
        self._matches.listeners.remove(self._hear)

    async def attend(self, id: str, seconds: float) -> None:
        """Wait until all that is stored so far has been acted on. The work goes on if that takes longer."""
        if id not in self._failed:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._schedule(id).wait(), seconds)

    async def owner_of(self, match: MatchState) -> str:
        """Whose share a match's bots and clocks use: its tournament's organiser's, or else its creator's."""
        if match.terms.tournament is None:
            return match.terms.creator or match.terms.id
        # Any version will do, since the organiser never changes.
        with suppress(StreamSetAside):
            state = (await self._store.cache.at_least(TOURNAMENT_STREAMS.stream(match.terms.tournament), 1)).state
            if state:
                return state.terms.organiser
        return match.terms.tournament

    def _hear(self, before: MatchState, match: MatchState) -> None:
        last = match.entries[-1].event
        rolled_back = isinstance(last, MovesUndone) and last.kind is UndoKind.ROLLBACK
        has_result = match.over and not isinstance(last, MatchRefereesNamed)
        if match.terms.tournament and (has_result or rolled_back or isinstance(last, MatchPaused | MatchResumed)):
            self._schedule(match.terms.tournament)

    async def _sweep(self) -> None:
        """Work that is new since the last sweep is left to the node that caused it."""
        before, self._agenda = self._agenda, await self._listing.agenda(self._now())
        for id, _ in before & self._agenda:
            if id not in self._failed:
                self._schedule(id)

    def _schedule(self, id: str) -> asyncio.Event:
        """The event is set when a turn that began after this call has ended."""
        if id not in self._next_turns:
            self._next_turns[id] = asyncio.Event()
            self._background.start(self._take_turn(id))
        return self._next_turns[id]

    async def _take_turn(self, id: str) -> None:
        async with self._locks.setdefault(id, asyncio.Lock()):
            done = self._next_turns.pop(id)
            try:
                cursor, changed = await self._listing.news(id)
                current_owner.set((await self._store.latest(id)).terms.organiser)
                matches = await self._for_each(self._matches.latest, sorted(changed))
                await self._count(id, matches)
                while await self._step(stepped := await self._store.get(id)):
                    pass
                after = await self._update_referees(await self._store.get(id))
                holds_back_seed = stepped.over and deals.has_tables_to_close(after)
                if (all(matches) or after.over) and not holds_back_seed:
                    await self._listing.mark_attended(id, cursor)
                else:
                    # The tournament stays on the agenda, to go on when the host has mended the table.
                    self._failed[id] = True
            except Exception:
                self._failed[id] = True
                raise
            finally:
                done.set()

    async def _count(self, id: str, matches: Sequence[MatchState | None]) -> None:
        news = [(*named[1:], match) for match in matches if match and (named := table_named(match.terms.id))]
        if any(match.cancelled for *_, match in news):
            await self._store.change(
                id, lambda state: [e for each in news for e in tables.note_rollbacks(state, *each)]
            )
        if news:
            await self._store.change(id, lambda state: [e for each in news for e in _take_news(state, *each)])

    async def _step(self, state: TournamentState) -> bool:
        """Do what comes next, and say whether more may follow."""
        id, current = state.terms.id, state.current
        if rounds.start_on_time(state, self._now()):
            await self._store.change(id, lambda state: rounds.start_on_time(state, self._now()))
        elif banned := await self._banned_entrants(state):
            await self._store.change(id, lambda state: entries.withdraw_banned(state, banned))
        elif rounds.between_rounds(state):
            field = rounds.next_field(state)
            seated = await self._processes.run(seat, field, owner=state.terms.organiser) if field else None
            await self._store.change(id, lambda state: rounds.propose(state, field, seated))
        elif current is None:
            return False
        elif state.status is Status.ABORTED:
            await self._abort_round(state, current)
            return False
        elif not current.opened:
            await self._for_each(partial(self._open, state, current), range(len(current.seating.tables)))
            await self._store.change(id, lambda state: rounds.open_tables(state, current.number))
        elif current.playing:
            ended = [match for match in await self._resign_leavers(state, current) if match.over]
            await self._count(id, ended)
            return bool(ended)
        else:
            await self._release(state, current)
            await self._store.change(id, lambda state: rounds.end_round(state, current.number))
        return True

    async def _update_referees(self, state: TournamentState) -> TournamentState:
        """Give the tables the latest referees, from the latest round back. Returns the tournament after that.

        Between rounds it gives way to a turn that waits, so that old tables hold up no result. That turn goes on.
        """
        id = state.terms.id
        while number := state.rounds_with_old_referees:
            round = state.rounds[number - 1]
            if not (round.opened or round.aborted):
                break
            await self._at_every_table(state, round, partial(referee.name_referees, referees=state.referees))
            updated = partial(referees.note_tables_updated, number=number, changes=state.referee_changes)
            state = await self._store.change(id, updated)
            if id in self._next_turns:
                break
        return state

    async def _banned_entrants(self, state: TournamentState) -> list[str]:
        """Those who must be withdrawn before the next round is seated or started."""
        if not (rounds.between_rounds(state) or state.proposal):
            return []
        banned = await self._listing.banned_entrants(state.terms.id)
        return banned if entries.withdraw_banned(state, banned) else []

    async def _open(self, state: TournamentState, round: Round, table: int) -> None:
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

    def _uncommitted_seed(self, state: TournamentState, round: Round) -> str:
        """A table's seed in a tournament from before commitments."""
        if not state.terms.duplicate:
            return self._matches.ids.seed()
        return hmac.digest(self._secret, f"deal/{state.terms.id}/{round.number}".encode(), "sha256").hex()

    async def _abort_round(self, state: TournamentState, round: Round) -> None:
        """Abort the tables. Once none can be played, record that, which makes the tournament's seed public."""
        closing = deals.has_tables_to_close(state)
        if closing and not round.opened:
            await self._for_each(partial(self._open_aborted, state, round), round.playing)
        await self._at_every_table(state, round, _abort)
        await self._release(state, round)
        if closing:
            ids = (state.match_id(round.number, table) for table in round.playing)
            if all(await self._for_each(self._is_closed, ids)):
                await self._store.change(state.terms.id, rounds.close_tables)

    async def _open_aborted(self, state: TournamentState, round: Round, table: int) -> None:
        """Take the table's id, or a node that has yet to hear of the abort could open it after the seed is out."""
        stream = stream_of(state.match_id(round.number, table))
        # A game whose code fails must not hold up the abort. No other node can open that table either.
        with self._matches.store.set_aside.going_on_without(stream, "opening it"):
            await self._open(state, round, table)

    async def _is_closed(self, id: str) -> bool:
        """A table that cannot be read is not closed, since it could be played once it is mended."""
        if match := await self._matches.latest(id):
            return match.over
        return not (await self._matches.store.tip(stream_of(id))).version

    async def _resign_leavers(self, state: TournamentState, round: Round) -> list[MatchState]:
        async def resign(table: int) -> MatchState | None:
            id = state.match_id(round.number, table)
            return await self._change(id, lambda draft: tables.resign_leavers(draft, state, table))

        left = (table for table in round.playing if not round.leaving.isdisjoint(round.seating.tables[table]))
        return [match for match in await self._for_each(resign, left) if match]

    async def _release(self, state: TournamentState, round: Round) -> None:
        """Every table is over by now, and a tournament's table cannot be reopened."""
        if state.terms.duplicate:
            await self._at_every_table(state, round, moves.release_secrets)

    async def _at_every_table(self, state: TournamentState, round: Round, decide: Decide) -> None:
        ids = (state.match_id(round.number, table) for table in range(len(round.seating.tables)))
        await self._for_each(partial(self._change, decide=decide), ids)

    async def _change(self, id: str, decide: Decide) -> MatchState | None:
        """None, with nothing done, for a table that was never opened or cannot be read."""
        return await self._matches.change(id, decide) if await self._matches.readable(id) else None

    async def _for_each(self, work: Callable[[Item], Awaitable[Answer]], tables: Iterable[Item]) -> list[Answer]:
        """However many tournaments an organiser runs, only a few of their tables are worked on at once."""

        async def in_turn(table: Item) -> Answer:
            async with self._tables.slot(current_owner.get()):
                return await work(table)

        return await in_batches(in_turn, tables)


def _take_news(state: TournamentState, number: int, table: int, match: MatchState) -> list[TournamentEvent]:
    return tables.count(state, number, table, match) or pauses.note(state, number, table, match)


def _abort(draft: Draft) -> None:
    if not draft.match.over:
        referee.abort(draft, keys.TOURNAMENT_ABORTED)
