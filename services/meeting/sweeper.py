"""Frees the seats of seekers who have gone away, or who wait at two tables of one pool."""

from collections.abc import Iterable

from domain.match import seating
from domain.match.draft import Draft
from domain.match.state import MatchState
from services.matches.repository import MatchRepository, stream_of
from services.meeting.attendance import Attendance, is_seeking
from services.projections.runner import ProjectionRunner

SWEEP_SECONDS = 10
_SWEEP_WAITS_SECONDS = 0.2
_TABLES_IN_A_SWEEP = 200


class Sweeper:
    def __init__(self, matches: MatchRepository, attendance: Attendance, projection: ProjectionRunner) -> None:
        self._matches = matches
        self._attendance = attendance
        self._projection = projection
        self._after = ""
        self._suspects: set[str] = set()

    async def clear(self, table: MatchState) -> None:
        """Unseat whoever is absent now. A table that is left empty is aborted."""
        if is_seeking(table):
            await self._unseat(table, await self._attendance.absent(table))

    async def clear_second_seats(self, pool: Iterable[MatchState]) -> None:
        """Leave each player only the first of their seats at these tables.

        Plain joins could otherwise give one player so many tables that a seek never gets to those of others.
        """
        waiting: set[str] = set()
        for table in filter(is_seeking, pool):
            seated = {player for player in table.players if player}
            await self._unseat(table, seated & waiting)
            waiting |= seated

    async def _unseat(self, table: MatchState, players: set[str]) -> None:
        if not players:
            return

        def unseat(draft: Draft) -> None:
            for player in sorted(players):
                if is_seeking(draft.match) and (seat := draft.match.seat_of(player)) is not None:
                    seating.unseat(draft, seat)

        await self._matches.change(table.terms.id, unseat)

    async def sweep(self) -> None:
        """Clear the tables that nobody else comes to, so that they leave the lobby and their seekers' quotas.

        It clears a table only when two sweeps running find someone absent, which gives a client time to reconnect.
        """
        statement = "SELECT match_id FROM seek_tables WHERE match_id > ? ORDER BY match_id LIMIT ?"
        rows = await self._projection.rows_so_far(statement, self._after, _TABLES_IN_A_SWEEP, wait=_SWEEP_WAITS_SECONDS)
        self._after = rows[-1]["match_id"] if len(rows) == _TABLES_IN_A_SWEEP else ""
        suspects, self._suspects = self._suspects, set()
        for id in suspects.union(row["match_id"] for row in rows):
            with self._matches.store.set_aside.going_on_without(stream_of(id), "clearing its seats"):
                table = await self._matches.readable(id)
                if table and id in suspects:
                    await self.clear(table)
                elif table and is_seeking(table) and await self._attendance.absent(table):
                    self._suspects.add(id)
        await self._attendance.forget_old_notes()
