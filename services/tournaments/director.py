"""Acts for the server in a tournament: starts it, seats rounds, opens tables, counts results and ends it.

It remembers nothing. Each step follows from the log and is harmless when done twice, so any node may take it.
The node that stored a change acts at once, and every node sweeps for what a crash left undone.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from cachetools import TTLCache

from domain.match.events import MatchPaused, MatchRefereesNamed, MatchResumed, MovesUndone, UndoKind
from domain.match.state import MatchState
from domain.match.terms import Status
from domain.tournament import deals, entries, pauses, referees, rounds, tables
from domain.tournament.events import TournamentEvent
from domain.tournament.seating import seat
from domain.tournament.state import Round, TournamentState, table_named
from services.matches.games import Games
from services.matches.repository import MatchRepository
from services.store.set_aside import StreamSetAside
from services.tournaments.listing import Listing
from services.tournaments.round_tables import RoundTables
from services.tournaments.store import TOURNAMENT_STREAMS, TournamentStore
from services.work.background import Background
from services.work.fair_queue import current_owner
from services.work.processes import WorkProcesses

_SWEEP_SECONDS = 0.5
_REST_AFTER_FAILURE = 2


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
        self._store = store
        self._listing = listing
        self._matches = matches
        self._now = matches.clock.now
        self._background = background
        self._processes = processes
        self._tables = RoundTables(games, matches, secret)
        self._open = self._tables.open
        """The first release's tests call it by this name."""
        self._next_runs: dict[str, asyncio.Event] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._failed: TTLCache[str, bool] = TTLCache(10_000, _REST_AFTER_FAILURE)
        self._agenda: set[tuple[str, int]] = set()

    def start(self) -> None:
        self._matches.listeners.append(self._on_match_changed)
        self._background.every(_SWEEP_SECONDS, self._sweep)

    def stop(self) -> None:
        self._matches.listeners.remove(self._on_match_changed)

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

    def _on_match_changed(self, before: MatchState, match: MatchState) -> None:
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
        """The event is set when a run that began after this call has ended."""
        if id not in self._next_runs:
            self._next_runs[id] = asyncio.Event()
            self._background.start(self._run(id))
        return self._next_runs[id]

    async def _run(self, id: str) -> None:
        """Do all that is due in a tournament. On this node, it has one run at a time."""
        async with self._locks.setdefault(id, asyncio.Lock()):
            done = self._next_runs.pop(id)
            try:
                cursor, changed = await self._listing.news(id)
                current_owner.set((await self._store.latest(id)).terms.organiser)
                matches = await self._tables.latest(sorted(changed))
                await self._note_tables(id, matches)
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

    async def _note_tables(self, id: str, matches: Sequence[MatchState | None]) -> None:
        """Record what has happened at these tables: first the rollbacks, and then the results and pauses."""
        placed = [(*named[1:], match) for match in matches if match and (named := table_named(match.terms.id))]

        def rollbacks(state: TournamentState) -> list[TournamentEvent]:
            return [event for each in placed for event in tables.note_rollbacks(state, *each)]

        def results_and_pauses(state: TournamentState) -> list[TournamentEvent]:
            return [event for each in placed for event in _result_or_pause(state, *each)]

        if any(match.cancelled for *_, match in placed):
            await self._store.change(id, rollbacks)
        if placed:
            await self._store.change(id, results_and_pauses)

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
            await self._tables.open_all(state, current)
            await self._store.change(id, lambda state: rounds.open_tables(state, current.number))
        elif current.playing:
            ended = [match for match in await self._tables.resign_leavers(state, current) if match.over]
            await self._note_tables(id, ended)
            return bool(ended)
        else:
            await self._tables.release_secrets(state, current)
            await self._store.change(id, lambda state: rounds.end_round(state, current.number))
        return True

    async def _update_referees(self, state: TournamentState) -> TournamentState:
        """Give the tables the latest referees, from the latest round back. Returns the tournament after that.

        Between rounds it gives way to a run that waits, so that old tables hold up no result. That run goes on.
        """
        id = state.terms.id
        while number := state.rounds_with_old_referees:
            round = state.rounds[number - 1]
            if not (round.opened or round.aborted):
                break
            await self._tables.name_referees(state, round)
            updated = partial(referees.note_tables_updated, number=number, changes=state.referee_changes)
            state = await self._store.change(id, updated)
            if id in self._next_runs:
                break
        return state

    async def _banned_entrants(self, state: TournamentState) -> list[str]:
        """Those who must be withdrawn before the next round is seated or started."""
        if not (rounds.between_rounds(state) or state.proposal):
            return []
        banned = await self._listing.banned_entrants(state.terms.id)
        return banned if entries.withdraw_banned(state, banned) else []

    async def _abort_round(self, state: TournamentState, round: Round) -> None:
        """Abort the tables. Once none can be played, record that, which makes the tournament's seed public."""
        closing = deals.has_tables_to_close(state)
        if closing and not round.opened:
            await self._tables.open_all_aborted(state, round)
        await self._tables.abort(state, round)
        await self._tables.release_secrets(state, round)
        if closing and await self._tables.are_closed(state, round):
            await self._store.change(state.terms.id, rounds.close_tables)


def _result_or_pause(state: TournamentState, number: int, table: int, match: MatchState) -> list[TournamentEvent]:
    return tables.count(state, number, table, match) or pauses.note(state, number, table, match)
