"""What a projection is: tables that are worked out from the log, and can be dropped at any time."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from services.store.database import Sql
from services.store.events import LoggedEvent


class Projection(ABC):
    """A node that finds other tables or indexes in the store than these builds the projection anew.

    Its methods run in a thread, in the transaction that moves its checkpoint.
    """

    name: ClassVar[str]
    tables: ClassVar[Mapping[str, str]]
    """The columns of each table."""
    indexes: ClassVar[Mapping[str, str]] = {}
    """What follows `ON` for each index."""
    revision: ClassVar[int] = 1
    """Raise it when the same tables must be filled differently, and in a release that changes them."""
    topics: ClassVar[Sequence[str]] = ()
    """The only topics that it needs. With none, it gets every event."""
    unfinished: ClassVar[str | None] = None
    """A query that finds a row while `finish_some` has work to do."""

    @abstractmethod
    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        """Take in the next events. If it raises for an event, that event's stream is set aside."""

    def forget(self, sql: Sql, stream: str) -> None:  # noqa: B027
        """Remove what would mislead, now that no more events of this stream will come."""

    def finish_some(self, sql: Sql, amount: int) -> None:  # noqa: B027
        """Do a part of the work that `project` put off because it was too long for one transaction."""
