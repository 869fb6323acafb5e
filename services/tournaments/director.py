"""Acts for the server in a tournament: starts it, seats rounds, opens tables, counts results and ends it.

It remembers nothing. Each step follows from the log and is harmless when done twice, so any node may take it.
The node that stored a change acts at once, and every node sweeps for what a crash left undone.
"""

import asyncio
import hmac
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from domain import keys
from domain.match import moves, referee, seating
from domain.match.draft import Draft
from domain.match.events import MovesUndone, UndoKind
from domain.match.state import MatchState
from domain.match.terms import Status
from domain.tournament import rounds, tables
from domain.tournament.seating import seat
from domain.tournament.state import Round, TournamentState, table_named
from services.ambient import now
from services.background import Background
from services.matches.table import Command, Table
from services.tournaments.listing import Listing
from services.tournaments.store import TournamentStore

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_SWEEP_SECONDS = 0.5
_REST_AFTER_FAILURE = 2
# Enough to share commits, and few enough that moves elsewhere get their turn.
_TABLES_AT_ONCE = 16


async def in_batches(work: Callable[[Item], Awaitable[Answer]], items: Iterable[Item]) -> list[Answer]:
    waiting, answers = list(items), list[Answer]()
    for start in range(0, len(waiting), _TABLES_AT_ONCE):
        answers += await asyncio.gather(*map(work, waiting[start : start + _TABLES_AT_ONCE]))
    return answers


class Director:
    def __init__(
        self, store: TournamentStore, listing: Listing, table: Table, background: Background, secret: str
    ) -> None:
        self._store = store
        self._listing = listing
        self._table = table
        self._background = background
        self._secret = secret.encode()
        self._next_turns: dict[str, asyncio.Event] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._failed: TTLCache[str, bool] = TTLCache(10_000, _REST_AFTER_FAILURE)
        self._agenda: set[tuple[str, int]] = set()

    def start(self) -> None:
        self._table.listeners.append(self._hear)
        self._background.every(_SWEEP_SECONDS, self._sweep)

    def stop(self) -> None:
        self._table.listeners.remove(self._hear)

    async def attend(self, id: str, seconds: float) -> None:
        """Wait until all that is stored so far has been acted on. The work goes on if that takes longer."""
        if id not in self._failed:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ring(id).wait(), seconds)

    def _hear(self, match: MatchState) -> None:
        last = match.entries[-1].event
        rolled_back = isinstance(last, MovesUndone) and last.kind is UndoKind.ROLLBACK
        if match.terms.tournament and (match.over or rolled_back):
            self._ring(match.terms.tournament)

    async def _sweep(self) -> None:
        """Work that is new since the last sweep is left to the node that caused it."""
        before, self._agenda = self._agenda, await self._listing.agenda(now())
        for id, _ in before & self._agenda:
            if id not in self._failed:
                self._ring(id)

    def _ring(self, id: str) -> asyncio.Event:
        if id not in self._next_turns:
            self._next_turns[id] = asyncio.Event()
            self._background.start(self._take_turn(id))
        return self._next_turns[id]

    async def _take_turn(self, id: str) -> None:
        async with self._locks.setdefault(id, asyncio.Lock()):
            done = self._next_turns.pop(id)
            try:
                position, changed = await self._listing.news(id)
                await self._count(id, await in_batches(self._table.get, sorted(changed)))
                while await self._step(await self._store.get(id)):
                    pass
                await self._listing.mark_attended(id, position)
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
            await self._store.change(id, lambda state: [e for each in news for e in tables.count(state, *each)])

    async def _step(self, state: TournamentState) -> bool:
        """Do what comes next, and say whether more may follow."""
        id, current = state.terms.id, state.current
        if rounds.start_on_time(state, now()):
            await self._store.change(id, lambda state: rounds.start_on_time(state, now()))
        elif rounds.between_rounds(state):
            field = rounds.next_field(state)
            seated = await self._background.compute(seat, field) if field else None
            await self._store.change(id, lambda state: rounds.propose(state, field, seated))
        elif current is None:
            return False
        elif state.status is Status.ABORTED:
            await self._at_every_table(state, current, _abort)
            await self._release(state, current)
            return False
        elif not current.opened:
            await in_batches(lambda table: self._open(state, current, table), range(len(current.seating.tables)))
            await self._store.change(id, lambda state: rounds.open_tables(state, current.number))
        elif current.playing:
            ended = [match for match in await self._resign_leavers(state, current) if match.over]
            await self._count(id, ended)
            return bool(ended)
        else:
            await self._release(state, current)
            await self._store.change(id, lambda state: rounds.end_round(state, current.number))
        return True

    async def _open(self, state: TournamentState, round: Round, table: int) -> None:
        terms, players = state.terms, round.seating.tables[table]
        shared = hmac.digest(self._secret, f"deal/{terms.id}/{round.number}".encode(), "sha256").hex()
        match = self._table.prepare(
            *(state.match_id(round.number, table), terms.game, len(players), terms.options),
            seed=shared if terms.duplicate else None,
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

        await self._table.create(match, None, sit_down)

    async def _resign_leavers(self, state: TournamentState, round: Round) -> list[MatchState]:
        async def resign(table: int) -> MatchState:
            id = state.match_id(round.number, table)
            return await self._table.change(id, None, lambda draft: tables.resign_leavers(draft, state, table))

        left = (table for table in round.playing if not round.leaving.isdisjoint(round.seating.tables[table]))
        return await in_batches(resign, left)

    async def _release(self, state: TournamentState, round: Round) -> None:
        """Every table is over by now, and a tournament's table cannot be reopened."""
        if state.terms.duplicate:
            await self._at_every_table(state, round, moves.release_secrets)

    async def _at_every_table(self, state: TournamentState, round: Round, command: Command) -> None:
        async def run(table: int) -> None:
            id = state.match_id(round.number, table)
            if await self._table.get(id):
                await self._table.change(id, None, command)

        await in_batches(run, range(len(round.seating.tables)))


def _abort(draft: Draft) -> None:
    if not draft.match.over:
        referee.abort(draft, keys.TOURNAMENT_ABORTED)
