"""Tells the other nodes of a store who is connected to this one, and reads what they tell.

Each node writes only its own rows, and they count only while it renews its lease. So a killed node leaves nobody
connected, and the cost of a quiet node is one small write, however many sockets it holds.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import partial

from services.ambient import new_id, now
from services.store.database import Sql
from services.store.event_store import EventStore
from services.work.batcher import Batcher

LEASE_MILLISECONDS = 8000
_RENEW_AFTER = 2000
_FORGET_AFTER = 60_000

Connected = frozenset[str]
"""The ids of players."""

_Pairs = Iterable[tuple[str, str]]
"""Each has the id of a match and of a player."""


class PresenceTable:
    """Leases go by the system's time, so that moving a test's clock ends none."""

    def __init__(self, store: EventStore) -> None:
        self._lane = store.new_lane("presence")
        self._node = new_id()
        self._revision = 0
        self._renewed_at = 0
        self._changed: set[tuple[str, str]] = set()
        self._reads: Batcher[str, Connected] = Batcher(self._read_each)

    def note_change(self, match_id: str, player: str) -> None:
        self._changed.add((match_id, player))

    async def write(self, here: Mapping[str, Collection[str]]) -> None:
        """Store the changes to `here`, this node's players by match, and renew the lease when it is due."""
        if not self._changed and (not here or now() < self._renewed_at + _RENEW_AFTER):
            return
        changed, self._changed = self._changed, set()
        present = [(id, player) for id, player in changed if player in here.get(id, ())]
        before, self._renewed_at = self._revision, now()
        # Raised first, so that the write after a failed one finds another revision than it expects.
        self._revision += bool(changed)
        if not await self._lane.write(partial(self._store_changes, before, self._revision, changed, present)):
            self._revision += 1
            everyone = [(id, player) for id, players in here.items() for player in players]
            await self._lane.write(partial(self._store_anew, self._revision, everyone))

    async def revisions(self) -> dict[str, int]:
        """Of each other living node. While they stay the same, so does all that `read` gives."""
        statement = "SELECT node, revision FROM presence_nodes WHERE seen_at > ? AND node <> ?"
        rows = await self._lane.rows(statement, now() - LEASE_MILLISECONDS, self._node)
        return {row["node"]: row["revision"] for row in rows}

    async def read(self, match_ids: Iterable[str]) -> dict[str, Connected]:
        """Who is connected to each match through other nodes."""
        found = dict.fromkeys(match_ids, Connected())
        statement = (
            "SELECT match_id, player, node, seen_at FROM presence JOIN presence_nodes USING (node) "
            "WHERE match_id IN (?)"
        )
        oldest = now() - LEASE_MILLISECONDS
        for row in await self._lane.rows_among(statement, found):
            if row["node"] != self._node and row["seen_at"] > oldest:
                found[row["match_id"]] |= {row["player"]}
        return found

    async def read_one(self, match_id: str) -> Connected:
        """All who ask at one time share a query."""
        return await self._reads.ask(match_id)

    async def forget_dead_nodes(self) -> None:
        for row in await self._lane.rows("SELECT node FROM presence_nodes WHERE seen_at < ?", now() - _FORGET_AFTER):
            await self._lane.write(partial(_forget, row["node"]))

    async def _read_each(self, match_ids: list[str]) -> list[Connected]:
        found = await self.read(match_ids)
        return [found[id] for id in match_ids]

    def _store_changes(self, before: int, after: int, changed: _Pairs, present: _Pairs, sql: Sql) -> bool:
        """False if the store lacks earlier changes: a write failed, a failover lost it, or the node was forgotten."""
        if not sql.rows("SELECT node FROM presence_nodes WHERE node = ? AND revision = ?", self._node, before):
            return False
        sql.run("UPDATE presence_nodes SET seen_at = ?, revision = ? WHERE node = ?", now(), after, self._node)
        sql.run_many("DELETE FROM presence WHERE match_id = ? AND player = ? AND node = ?", self._rows(changed))
        sql.run_many("INSERT INTO presence VALUES (?, ?, ?)", self._rows(present))
        return True

    def _store_anew(self, revision: int, everyone: _Pairs, sql: Sql) -> None:
        _forget(self._node, sql)
        sql.run("INSERT INTO presence_nodes VALUES (?, ?, ?)", self._node, now(), revision)
        sql.run_many("INSERT INTO presence VALUES (?, ?, ?)", self._rows(everyone))

    def _rows(self, pairs: _Pairs) -> list[tuple[str, str, str]]:
        return [(match_id, player, self._node) for match_id, player in pairs]


def _forget(node: str, sql: Sql) -> None:
    sql.run("DELETE FROM presence_nodes WHERE node = ?", node)
    sql.run("DELETE FROM presence WHERE node = ?", node)
