"""Builds a record straight from the store, so that a bulk download pushes no live match out of the cache."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.match.record import Record, RecordedEvent
from domain.match.state import MatchState
from domain.match.terms import Status
from domain.refusal import Refusal
from services.matches.folder import MatchFolder
from services.matches.games import Games
from services.matches.records import named_record
from services.matches.repository import MatchRepository, stream_of
from services.matches.visibility import may_see
from services.players.names import Names
from services.store.events import StreamEvent
from services.store.match_codec import as_recorded
from services.store.set_aside import is_unreadable
from services.work.watchdog import seconds_for

_EVENTS_AT_ONCE = 1000


class RecordReader:
    """Its work runs in threads, on the current owner's share."""

    def __init__(self, games: Games, matches: MatchRepository, names: Names) -> None:
        self._matches = matches
        self._store = matches.store
        self._folder = MatchFolder(games, matches.components, matches.guard)
        self._names = names

    async def read(self, id: str, version: int, reader: str | None) -> Record | None:
        """The match up to that version. None unless it can be read, is finished, and is open to the reader."""
        try:
            with self._setting_aside(id):
                match, events = await self._load(stream_of(id), version)
                if match.status is Status.FINISHED and match.opened and may_see(match, reader, None):
                    return await named_record(match, events, self._matches, self._names)
        except Refusal as refusal:
            if not is_unreadable(refusal):
                raise
        return None

    async def read_any(self, id: str, version: int) -> Record:
        """The match up to a version at which it was over. It checks no access. Refuses if the match cannot be read."""
        with self._setting_aside(id):
            match, events = await self._load(stream_of(id), version)
            return await named_record(match, events, self._matches, self._names)

    @contextmanager
    def _setting_aside(self, id: str) -> Iterator[None]:
        try:
            yield
        except Refusal:
            raise
        except Exception as error:
            raise self._store.set_aside.refuse(stream_of(id), error) from None

    async def _load(self, stream: str, version: int) -> tuple[MatchState, list[RecordedEvent]]:
        self._store.set_aside.require_readable(stream)
        match = None
        events: list[RecordedEvent] = []
        for start in range(0, version, _EVENTS_AT_ONCE):
            size = min(_EVENTS_AT_ONCE, version - start)
            async with self._store.work.turn():
                stored = await self._store.read_stream(stream, after=start, limit=size)
                if stored[-1].version != start + size or len(stored) != size:
                    raise LookupError("an event is missing")
                match = match or await self._folder.start(stored[0])
                match, recorded = await self._store.work.run_now(self._fold, match, stored, seconds=seconds_for(size))
            events += recorded
        if match is None:
            raise LookupError("every event is missing")
        return match, events

    def _fold(self, match: MatchState, stored: list[StreamEvent]) -> tuple[MatchState, list[RecordedEvent]]:
        return self._folder.fold(match, stored), [as_recorded(each) for each in stored]
