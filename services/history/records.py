"""A player's records in bulk: as one download, or page by page."""

import math
from collections.abc import AsyncGenerator
from contextlib import aclosing

import msgspec

from domain.match.record import Record
from domain.refusal import invalid, quoted
from domain.shape import Shape
from services import paging
from services.ambient import tidy_id
from services.history.downloads import Downloads
from services.history.record_reader import RecordReader
from services.matches.repository import stream_of
from services.players.caller import Caller
from services.projections.history import EVERYONE
from services.projections.runner import ProjectionRunner
from services.signing.signer import Signer
from services.store.event_store import EventStore

RECORDS_ON_A_PAGE = 20

_EVENTS_ON_A_PAGE = 20_000
_IDS_AT_ONCE = 200


class RecordFilter(msgspec.Struct, frozen=True):
    player: str
    game: str | None
    after: str | None
    """The id of the last record that the caller has, as typed."""
    signed: bool = False


class RecordDownload(msgspec.Struct, frozen=True):
    player: str
    records: AsyncGenerator[Record | None]
    """It yields None once the caller is let in, and again each second while it waits for the caller's rate."""


class PlayerRecords:
    """Finished matches that the caller may see, in the order in which their records opened.

    A match that cannot be read is left out, and so is one that a referee has reopened.
    """

    def __init__(
        self,
        history: ProjectionRunner,
        reader: RecordReader,
        signer: Signer,
        store: EventStore,
        downloads: Downloads,
    ) -> None:
        self._history = history
        self._reader = reader
        self._signer = signer
        self._store = store
        self._downloads = downloads

    async def page(self, caller: Caller, wanted: RecordFilter, first: int | None) -> Shape:
        """A page ends early when it is long, or when the caller's work rate runs out after its first match."""
        most = min(first or RECORDS_ON_A_PAGE, RECORDS_ON_A_PAGE)
        listed = await self._next(caller, wanted, await self._start(caller, wanted), most + 1)
        items: list[tuple[str, Shape]] = []
        done = events = 0
        while done < min(most, len(listed)) and events < _EVENTS_ON_A_PAGE:
            id, _cursor = listed[done]
            version = await self._store.head(stream_of(id))
            if refusal := await self._downloads.charge(caller, version):
                if not done:
                    raise refusal
                break
            if record := await self._read(caller, wanted, id, version):
                items.append((id, record))
            done += 1
            events += version
        resume_at = listed[done - 1][0] if done < len(listed) else None
        return paging.scanned_page(Record, items, wanted.after, resume_at=resume_at)

    def download(self, caller: Caller, wanted: RecordFilter, first: int | None) -> RecordDownload:
        """It holds one match at a time. It waits for the work rate, and ends with a refusal if the token goes bad."""
        return RecordDownload(wanted.player, self._paced(caller, wanted, first or math.inf))

    async def _paced(self, caller: Caller, wanted: RecordFilter, left: float) -> AsyncGenerator[Record | None]:
        with self._downloads.counted(caller.owner):
            start = await self._start(caller, wanted)
            yield None
            async with aclosing(self._ids(caller, wanted, start)) as ids:
                async for id in ids:
                    version = await self._store.head(stream_of(id))
                    while await self._downloads.charge(caller, version):
                        yield None
                        await self._downloads.wait(caller)
                    record = await self._read(caller, wanted, id, version)
                    await self._downloads.require_welcome(caller)
                    if record:
                        yield record
                        left -= 1
                    if not left:
                        return

    async def _read(self, caller: Caller, wanted: RecordFilter, id: str, version: int) -> Record | None:
        record = await self._reader.read(id, version, caller.player)
        return await self._signer.record(record) if record and wanted.signed else record

    async def _start(self, caller: Caller, wanted: RecordFilter) -> int:
        """The place to go on from. A private match is refused like one that does not exist."""
        if not (wanted.after and wanted.after.strip()):
            return 0
        statement = "SELECT place FROM open_records WHERE match_id = ? AND player = ? AND reader IN (?, ?)"
        own = _private_reader(caller, wanted.player) or EVERYONE
        rows = await self._history.rows(statement, tidy_id(wanted.after), wanted.player, EVERYONE, own)
        if not rows:
            raise invalid(
                f"{quoted(wanted.after)} is not in this list. Send the `id` of your last record as `after`.",
                key="bad-cursor",
            )
        place: int = rows[0]["place"]
        return place

    async def _ids(self, caller: Caller, wanted: RecordFilter, start: int) -> AsyncGenerator[str]:
        while listed := await self._next(caller, wanted, start, _IDS_AT_ONCE):
            for id, _cursor in listed:
                yield id
            _id, start = listed[-1]

    async def _next(self, caller: Caller, wanted: RecordFilter, start: int, most: int) -> list[tuple[str, int]]:
        """Match ids with their places."""
        of_game, game = ("AND game = ?", [wanted.game]) if wanted.game else ("", [])
        part = (
            "SELECT * FROM (SELECT match_id, place FROM open_records "
            f"WHERE player = ? AND reader = ? {of_game} AND place > ? ORDER BY place LIMIT ?) AS part"
        )
        readers = {EVERYONE, _private_reader(caller, wanted.player) or EVERYONE}
        values = [value for reader in readers for value in (wanted.player, reader, *game, start, most)]
        statement = f"{' UNION ALL '.join([part] * len(readers))} ORDER BY place LIMIT ?"
        return [(row["match_id"], row["place"]) for row in await self._history.rows(statement, *values, most)]


def _private_reader(caller: Caller, player: str) -> str | None:
    """The admin referees every match, and so sees all that the player does."""
    return player if caller.is_admin else caller.player
