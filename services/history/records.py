"""A player's records in bulk: as one download, or page by page."""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager

import msgspec

from domain.language import _
from domain.match.record import Record
from domain.refusal import Code, Refusal, invalid, quoted
from domain.shape import Shape
from services import paging
from services.ambient import tidy_id
from services.history.record_reader import RecordReader
from services.hub import Hub
from services.matches.repository import stream_of
from services.players.access import Access
from services.players.caller import Caller
from services.projections.history import EVERYONE
from services.projections.runner import ProjectionRunner
from services.rates.throttle import Throttle
from services.signing.signer import Signer
from services.store.event_store import EventStore

RECORDS_ON_A_PAGE = 20
DOWNLOADS_AT_ONCE = 4

_EVENTS_ON_A_PAGE = 20_000
_IDS_AT_ONCE = 200
# An event is folded, for one unit of work, and then exported as in a single record, for ten.
_PRICE_OF_AN_EVENT = 11
_WAITING_SECONDS = 1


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
        access: Access,
        throttle: Throttle,
        hub: Hub,
        *,
        rate_limit: bool,
    ) -> None:
        self._history = history
        self._reader = reader
        self._signer = signer
        self._store = store
        self._access = access
        self._throttle = throttle
        self._hub = hub
        self._most_downloads = DOWNLOADS_AT_ONCE if rate_limit else math.inf
        self._downloads: Counter[str] = Counter()

    async def page(self, caller: Caller, wanted: RecordFilter, first: int | None) -> Shape:
        """A page ends early when it is long, or when the caller's work rate runs out after its first match."""
        most = min(first or RECORDS_ON_A_PAGE, RECORDS_ON_A_PAGE)
        listed = await self._next(caller, wanted, await self._start(caller, wanted), most + 1)
        items: list[tuple[str, Shape]] = []
        done = events = 0
        while done < min(most, len(listed)) and events < _EVENTS_ON_A_PAGE:
            id, _cursor = listed[done]
            version = await self._store.head(stream_of(id))
            if refusal := await self._charge(caller, version):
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
        with self._counted(caller.owner):
            start = await self._start(caller, wanted)
            yield None
            async with aclosing(self._ids(caller, wanted, start)) as ids:
                async for id in ids:
                    version = await self._store.head(stream_of(id))
                    while await self._charge(caller, version):
                        yield None
                        await asyncio.sleep(_WAITING_SECONDS)
                        await self._require_welcome(caller)
                    record = await self._read(caller, wanted, id, version)
                    await self._require_welcome(caller)
                    if record:
                        yield record
                        left -= 1
                    if not left:
                        return

    async def _read(self, caller: Caller, wanted: RecordFilter, id: str, version: int) -> Record | None:
        record = await self._reader.read(id, version, caller.player)
        return await self._signer.record(record) if record and wanted.signed else record

    async def _charge(self, caller: Caller, events: int) -> Refusal | None:
        """Charge for a record, or return the refusal."""
        try:
            await self._throttle.work(caller, _PRICE_OF_AN_EVENT * events)
        except Refusal as refusal:
            return refusal
        return None

    async def _require_welcome(self, caller: Caller) -> None:
        if self._hub.closed:
            raise Refusal(Code.UNAVAILABLE, "This node is stopping.", key="node-stopping")
        await self._access.recheck(caller)

    @contextmanager
    def _counted(self, owner: str) -> Iterator[None]:
        if self._downloads[owner] >= self._most_downloads:
            raise Refusal(
                Code.RATE_LIMITED,
                _("You have {most} downloads under way, which is the limit.").format(most=DOWNLOADS_AT_ONCE),
                key="too-many-downloads",
            )
        self._downloads[owner] += 1
        try:
            yield
        finally:
            self._downloads[owner] -= 1
            if not self._downloads[owner]:
                del self._downloads[owner]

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
