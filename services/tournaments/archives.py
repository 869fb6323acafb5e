"""A tournament that is over, as one zip file."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from itertools import takewhile
from typing import Annotated

import msgspec

from domain.archive import files
from domain.language import _
from domain.match.events import MatchAborted, MatchRefereesNamed, MatchSecretsReleased
from domain.match.record import Record
from domain.match.signed import signed_record
from domain.refusal import Code, Refusal, forbidden, wrong_status
from domain.shape import Shape, doc
from domain.signature import SigningKey
from domain.tournament.deals import has_tables_to_close
from domain.tournament.state import Round, TournamentState
from services.history.downloads import Downloads
from services.history.record_reader import RecordReader
from services.matches.repository import MatchRepository, stream_of
from services.players.caller import Caller
from services.players.names import Names
from services.signing.signer import Signer
from services.store.events import StreamEvent
from services.store.match_codec import envelope_of, event_in
from services.tournaments.store import TOURNAMENT_STREAMS, TournamentStore
from services.tournaments.zip_stream import Write, ZipStream

ZIP = "application/zip"

_EVENTS_AT_ONCE = 1000
_AFTER_AN_ENDING = (MatchSecretsReleased.topic, MatchRefereesNamed.topic)
# Well above the changes of referees that a tournament allows.
_MOST_AFTER_AN_ENDING = 500
# The newest bytes are held back. A small archive that fails is then refused outright, and a download that waits for
# the caller's rate has a byte to send each second, which keeps a proxy from taking it for dead.
_BYTES_HELD_BACK = 64 * 1024


class TournamentArchive(Shape, frozen=True):
    """Where to get a tournament's archive, which is a zip file."""

    name: Annotated[str, doc("A name to save it under.")]
    media_type: Annotated[str, doc("Its media type.")]
    link: Annotated[str, doc("The path on this server to GET it from, with the same token.")]


class ArchiveDownload(msgspec.Struct, frozen=True):
    name: str
    chunks: AsyncGenerator[bytes]


class Archives:
    """The tournament's version at the start of a download settles all that the archive holds."""

    def __init__(
        self,
        tournaments: TournamentStore,
        matches: MatchRepository,
        reader: RecordReader,
        signer: Signer,
        names: Names,
        downloads: Downloads,
    ) -> None:
        self._tournaments = tournaments
        self._store = matches.store
        self._reader = reader
        self._signer = signer
        self._names = names
        self._downloads = downloads

    async def link(self, caller: Caller, id: str) -> TournamentArchive:
        state = await self._open_to(caller, id)
        return TournamentArchive(_file_name(state), ZIP, f"{caller.root_path}/v1/tournaments/{state.terms.id}/archive")

    async def download(self, caller: Caller, id: str) -> ArchiveDownload:
        """It holds one table at a time. It waits for the work rate, and ends with a refusal if the token goes bad."""
        state = await self._open_to(caller, id)
        return ArchiveDownload(_file_name(state), self._chunks(caller, state))

    async def _open_to(self, caller: Caller, id: str) -> TournamentState:
        state = await self._tournaments.get(id)
        if not state.over:
            raise wrong_status(_("A tournament has an archive once it is over."), key="tournament-not-over")
        if not _sees_every_table(state, caller.player):
            caller.require_token()
            raise forbidden(
                _("The archive of a private tournament is only for those who may see all of its tables."),
                key="private-archive",
            )
        if has_tables_to_close(state):
            raise _tables_not_closed()
        return state

    async def _chunks(self, caller: Caller, state: TournamentState) -> AsyncGenerator[bytes]:
        with self._downloads.counted(caller.owner):
            if refusal := await self._downloads.charge(caller, state.version):
                raise refusal
            key, work = await self._signer.fresh_key(), self._store.work
            uncounted = await self._aborted_tables(state)
            players = await self._names.of(state.entrants)
            names = {id: player.name for id, player in players.items()}
            archive = ZipStream(state.created_at)
            async with aclosing(self._log(archive, state)) as pages:
                async for chunk in pages:
                    yield chunk
            await work.run(_add_standings, archive, state, names)
            for round in state.rounds:
                for table in range(len(round.seating.tables)):
                    version = await self._counted_version(state, round, table) or uncounted.get(table)
                    if version is None:
                        continue
                    while await self._downloads.charge(caller, version):
                        yield archive.take(most=1)
                        await self._downloads.wait(caller)
                    record = await self._reader.read_any(state.match_id(round.number, table), version)
                    await work.run(_add_table, archive, record, names, key)
                    await self._downloads.require_welcome(caller)
                    if chunk := archive.take(keep=_BYTES_HELD_BACK):
                        yield chunk
            await work.run(_finish, archive, state, key)
            yield archive.take()

    async def _log(self, archive: ZipStream, state: TournamentState) -> AsyncGenerator[bytes]:
        stream = TOURNAMENT_STREAMS.stream(state.terms.id)
        with archive.open(files.LOG) as write:
            for start in range(0, state.version, _EVENTS_AT_ONCE):
                size = min(_EVENTS_AT_ONCE, state.version - start)
                stored = await self._store.read_stream(stream, after=start, limit=size)
                try:
                    await self._store.work.run(_write_lines, write, stored, range(start + 1, start + size + 1))
                except (ValueError, msgspec.DecodeError) as error:
                    raise self._store.set_aside.refuse(stream, error) from None
                if chunk := archive.take(keep=_BYTES_HELD_BACK):
                    yield chunk

    async def _counted_version(self, state: TournamentState, round: Round, table: int) -> int | None:
        """Where a counted table's record ends: before any correction that this version of the tournament lacks."""
        if table not in round.outcomes:
            return None
        counted = round.outcomes[table].version
        if not (state.terms.duplicate or state.former_referees):
            return counted
        stream = stream_of(state.match_id(round.number, table))
        after = await self._store.read_stream(stream, after=counted, limit=_MOST_AFTER_AN_ENDING)
        return counted + _known_sequel(state, round, after)

    async def _aborted_tables(self, state: TournamentState) -> dict[int, int]:
        """The version of each table that ended with the tournament, by its index. One that never opened has none.

        Refuses while one is still being played, or has a result that is yet to be counted.
        """
        round, versions = state.current, {}
        for table in round.playing if round else ():
            stream = stream_of(state.match_id(len(state.rounds), table))
            if head := await self._store.head(stream):
                size = min(head, _MOST_AFTER_AN_ENDING if state.former_referees else 3)
                tail = await self._store.read_stream(stream, after=head - size, limit=size)
                last = next((each for each in reversed(tail) if each.topic not in _AFTER_AN_ENDING), None)
                if last is None or last.topic != MatchAborted.topic:
                    raise _tables_not_closed()
                after = [each for each in tail if each.version > last.version]
                versions[table] = last.version + _known_sequel(state, state.rounds[-1], after)
        return versions


def _known_sequel(state: TournamentState, round: Round, after: Sequence[StreamEvent]) -> int:
    """How many of the events after a table's ending this version of the tournament accounts for."""
    lists = state.referees_since(round.number)

    def is_known(stored: StreamEvent) -> bool:
        if stored.topic == MatchRefereesNamed.topic:
            return event_in(envelope_of(stored), MatchRefereesNamed).referees in lists
        return stored.topic in _AFTER_AN_ENDING

    return len(list(takewhile(is_known, after)))


def _file_name(state: TournamentState) -> str:
    return f"kifu-tournament-{state.terms.id}.zip"


def may_download(state: TournamentState, player: str | None) -> bool:
    return state.over and _sees_every_table(state, player) and not has_tables_to_close(state)


def _sees_every_table(state: TournamentState, player: str | None) -> bool:
    """A private table's invite code follows from its record. An organiser who plays referees no table."""
    if not state.terms.private or state.may_referee(player):
        return True
    tables = (table for round in state.rounds for table in round.seating.tables)
    return player in state.entrants and all(player in table for table in tables)


def _tables_not_closed() -> Refusal:
    return Refusal(
        Code.UNAVAILABLE,
        _("The tournament's last tables are still being closed. Try again in a moment."),
        key="tables-not-closed",
    )


def _write_lines(write: Write, stored: Sequence[StreamEvent], versions: range) -> None:
    if [each.version for each in stored] != list(versions):
        raise ValueError("an event is missing")
    write(b"".join(files.log_line(each.version, TOURNAMENT_STREAMS.codec.decode(each)) for each in stored))


def _add_standings(archive: ZipStream, state: TournamentState, names: Mapping[str, str]) -> None:
    archive.add(files.STANDINGS, msgspec.json.encode(files.standings_of(state, names)))


def _add_table(archive: ZipStream, record: Record, names: Mapping[str, str], key: SigningKey) -> None:
    # A player who is renamed during the download keeps one name throughout.
    named = msgspec.structs.replace(record, names={id: names.get(id, name) for id, name in record.names.items()})
    archive.add(files.table_file(record.id), msgspec.json.encode(signed_record(named, key)))


def _finish(archive: ZipStream, state: TournamentState, key: SigningKey) -> None:
    archive.add(files.MANIFEST, msgspec.json.encode(files.signed_manifest(state, archive.digests, key)))
    archive.finish()
