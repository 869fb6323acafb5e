"""eventsourcing's recorder interface on PostgreSQL.

The library's own recorder locks the whole table for each append, keeps prepared statements in the session, and
retries ten times where a client is better served by a quick 503.
"""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from eventsourcing.persistence import ApplicationRecorder, IntegrityError, Notification, StoredEvent, Subscription
from eventsourcing.postgres import PostgresDatastore

from services.store.postgres_statements import APPEND, NOT_STORED, append_argument

_COLUMNS = "originator_id, originator_version, topic, state"


class PostgresRecorder(ApplicationRecorder):
    def __init__(self, datastore: PostgresDatastore) -> None:
        self._datastore = datastore

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """It takes the keyword `predecessors`."""
        argument = append_argument(stored_events, kwargs.get("predecessors", ()))
        with self._datastore.cursor() as cursor:
            cursor.execute(APPEND, [argument.decode()])
            while cursor.nextset():
                pass
            if not cursor.fetchall()[0]["stored"]:
                raise IntegrityError(NOT_STORED)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        rows = self._select(
            _COLUMNS,
            where={"originator_id = %s": originator_id, "originator_version > %s": gt, "originator_version <= %s": lte},
            order="originator_version DESC" if desc else "originator_version",
            limit=limit,
        )
        return [StoredEvent(**row) for row in rows]

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        rows = self._select(
            f"notification_id AS id, {_COLUMNS}",
            where={
                "notification_id >= %s" if inclusive_of_start else "notification_id > %s": start,
                "notification_id <= %s": stop,
                "topic = ANY(%s)": list(topics) or None,
            },
            order="notification_id",
            limit=limit,
        )
        return [Notification(**row) for row in rows]

    def max_notification_id(self) -> int | None:
        rows = self._select("notification_id", where={}, order="notification_id DESC", limit=1)
        return rows[0]["notification_id"] if rows else None

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> Subscription[ApplicationRecorder]:
        raise NotImplementedError("A subscription needs LISTEN, which does not work behind a pooler.")

    def _select(self, columns: str, *, where: dict[str, Any], order: str, limit: int | None) -> list[dict[str, Any]]:
        """A condition whose value is None is left out."""
        given = {condition: value for condition, value in where.items() if value is not None}
        statement = (
            f"SELECT {columns} FROM stored_events WHERE {' AND '.join(given) or 'true'} ORDER BY {order} LIMIT %s"
        )
        with self._datastore.cursor() as cursor:
            return cursor.execute(statement, [*given.values(), limit]).fetchall()
