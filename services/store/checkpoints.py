"""How far each projection has read the log, and the tables that it keeps. Every function here blocks."""

import re
from collections.abc import Mapping, Sequence

import msgspec

from domain.canonical import digest
from services.settings import CannotStart
from services.store.database import Database, Query, Sql
from services.store.events import START, Cursor, LoggedEvent

CHECKPOINT_PREFIX = "projection:"
"""A checkpoint is a row of `meta`."""

# A projection that takes only some topics may find none in a long stretch. One read still has to be short.
_LONGEST_STRETCH = 50_000
# Of more events than this, counting the streams would soon cost more than taking them in.
_MOST_COUNTED = 1000


class Layout(msgspec.Struct, frozen=True):
    """The tables of a projection. A node that finds another layout in the store builds them anew."""

    revision: int
    tables: Mapping[str, str]
    indexes: Mapping[str, str]


class Checkpoint(msgspec.Struct, frozen=True):
    cursor: Cursor
    revision: int
    shape: str
    """A hash of the layout."""
    tables: tuple[str, ...]


class Stretch(msgspec.Struct, frozen=True):
    """The next part of the log for one projection."""

    checkpoint: Checkpoint | None
    events: list[LoggedEvent]
    reached: Cursor
    """The end of the stretch. It stays at the checkpoint while an append just after that is open."""
    last: Cursor
    """The end of the log."""

    @property
    def lag(self) -> int:
        """At most this many events follow the checkpoint."""
        return self.last - (self.checkpoint.cursor if self.checkpoint else START)


def _column_names(columns: str) -> list[str]:
    definitions = re.sub(r"\(.*?\)", "", columns).split(",")
    return [name for each in definitions if (name := each.split()[0]) != "PRIMARY"]


class Checkpoints:
    """The checkpoint of one projection."""

    def __init__(self, database: Database, name: str, layout: Layout) -> None:
        self._database = database
        self._name = CHECKPOINT_PREFIX + name
        self._layout = layout
        self._first = Checkpoint(
            cursor=START,
            revision=layout.revision,
            shape=digest(msgspec.json.encode(layout))[:16],
            tables=tuple(layout.tables),
        )

    def read(self, query: Query | None = None) -> Checkpoint | None:
        """None if the projection has no checkpoint that can be read."""
        rows = (query or self._database.rows)("SELECT value FROM meta WHERE name = ?", self._name)
        return _decoded(rows[0]["value"]) if rows else None

    def fits(self, checkpoint: Checkpoint | None) -> bool:
        """Whether the tables in the store are those of this node's layout."""
        return checkpoint is not None and checkpoint.shape == self._first.shape

    def streams_behind(self) -> int:
        """At most this many streams have events after the checkpoint."""
        checkpoint, last = self._read_with_last()
        start = checkpoint.cursor if checkpoint else START
        if not 0 < last - start <= _MOST_COUNTED:
            return last - start
        statement = (
            f"SELECT COUNT(DISTINCT originator_id) AS streams FROM stored_events WHERE {self._database.position} > ?"
        )
        streams: int = self._database.rows(statement, start)[0]["streams"]
        return streams

    def next_stretch(self, size: int, topics: Sequence[str]) -> Stretch:
        """Up to `size` events after the checkpoint, with none missing between them."""
        checkpoint, last = self._read_with_last()
        start = checkpoint.cursor if checkpoint else START
        if start >= last or not self.fits(checkpoint):
            return Stretch(checkpoint, [], start, last)
        settled = last if self._database.single_writer else self._database.settled_position()
        end = max(start, min(settled, start + _LONGEST_STRETCH))
        events = self._database.read_log(start, end, size, topics)
        return Stretch(checkpoint, events, events[-1].cursor if len(events) == size else Cursor(end), last)

    def advance(self, sql: Sql, start: Checkpoint, cursor: Cursor) -> bool:
        """Move the checkpoint, and hold it until the transaction ends. False if another node has moved it first."""
        moved = msgspec.structs.replace(start, cursor=cursor)
        statement = "UPDATE meta SET value = ? WHERE name = ? AND value = ? RETURNING name"
        return bool(sql.rows(statement, _text(moved), self._name, _text(start)))

    def hold(self, sql: Sql) -> bool:
        """Keep other nodes from projecting until the transaction ends. False if the layout has changed."""
        sql.run("UPDATE meta SET value = value WHERE name = ?", self._name)
        return self.fits(self.read(sql.rows))

    def needs_reset(self, query: Query | None = None, *, starting: bool) -> bool:
        """Whether the tables must be made anew: they are missing, altered, or of an earlier layout.

        A newer revision is left alone. Between two layouts of one revision, the node that is `starting` wins, so that
        running nodes never take turns at rebuilding.
        """
        query = query or self._database.rows
        checkpoint = self.read(query)
        if checkpoint is None or checkpoint.revision < self._layout.revision:
            return True
        if not self.fits(checkpoint):
            return starting and checkpoint.revision == self._layout.revision
        found = self._database.columns(query)
        return any(found.get(table) != _column_names(columns) for table, columns in self._layout.tables.items())

    def reset(self, sql: Sql) -> None:
        """Drop the projection's tables, make them anew, and start again from the beginning of the log."""
        self._database.lock_schema(sql)
        self.hold(sql)
        before, found = self.read(sql.rows), self._database.columns(sql.rows)
        for table, columns in self._layout.tables.items():
            is_ours = (before and table in before.tables) or found.get(table) in (None, _column_names(columns))
            if not is_ours:
                raise CannotStart(f"The table `{table}` is not kifu's. Give kifu a database of its own, or a schema.")
        for table in sorted(found.keys() & {*self._layout.tables, *(before.tables if before else ())}):
            sql.run(f"DROP TABLE {table}")
        for table, columns in self._layout.tables.items():
            sql.run(f"CREATE TABLE {table} ({columns})")
        for index, columns in self._layout.indexes.items():
            # A table that someone renamed still has its indexes.
            self._database.drop_index(sql, index)
            sql.run(f"CREATE INDEX {index} ON {columns}")
        sql.run(
            "INSERT INTO meta VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
            self._name,
            _text(self._first),
        )

    def reset_if_needed(self, sql: Sql, *, starting: bool) -> None:
        self._database.lock_schema(sql)
        if self.needs_reset(sql.rows, starting=starting):
            self.reset(sql)

    def _read_with_last(self) -> tuple[Checkpoint | None, Cursor]:
        """The checkpoint and the end of the log, in one query."""
        statement = (
            f"SELECT (SELECT value FROM meta WHERE name = ?) AS value, ({self._database.select_last_position}) AS last"
        )
        (row,) = self._database.rows(statement, self._name)
        return _decoded(row["value"] or ""), row["last"]


def _decoded(text: str) -> Checkpoint | None:
    try:
        return msgspec.json.decode(text, type=Checkpoint)
    except msgspec.DecodeError:
        return None


def _text(checkpoint: Checkpoint) -> str:
    return msgspec.json.encode(checkpoint).decode()
