"""Use cases that read a match: now, in the past, as events, as sentences and as a record."""

from domain.game import Viewer
from domain.match import moves
from domain.match.fold import as_of
from domain.match.record import Record, record_of
from domain.match.sight import OPEN_SIGHT, Sight, sight_of
from domain.match.state import MatchState
from domain.refusal import forbidden, invalid
from domain.shape import Shape
from services import paging
from services.matches.presenter import Presenter, named_in
from services.matches.rows import to_recorded
from services.matches.shapes import EventPage, LogLine, Match, Preview
from services.matches.table import Table, stream_of
from services.players.caller import Caller
from services.players.names import Names
from services.store.log import Log


def require_opened(match: MatchState) -> None:
    if not match.over:
        raise forbidden("That would show secrets, so it waits until the match has ended.")
    if not match.opened:
        raise forbidden("That would show a deal that others are still playing. It waits until their round or day ends.")


def require_version(match: MatchState, version: int) -> None:
    if not 1 <= version <= match.version:
        raise invalid(f"The match has versions 1 to {match.version}, not {version}.")


class Audit:
    def __init__(self, table: Table, presenter: Presenter, names: Names, log: Log) -> None:
        self._table = table
        self._presenter = presenter
        self._names = names
        self._log = log

    async def match(
        self, caller: Caller, id: str, invite: str | None, at: int | None, seat: int | None, secrets: bool
    ) -> Match:
        match = then = await self._table.visible(id, caller.player, invite)
        if at is not None:
            require_version(match, at)
            then = as_of(match, at)
        if seat is None and not secrets:
            sight = sight_of(then, caller.player)
            return await self._presenter.match_in(
                then, Sight(sight.viewer, sight.blind and match.embargoed, sight.opened)
            )
        require_opened(match)
        if seat is not None and not 0 <= seat < match.terms.seats:
            raise invalid(f"The match has seats 0 to {match.terms.seats - 1}, not {seat}.")
        return await self._presenter.match_in(then, OPEN_SIGHT if seat is None else Sight(Viewer(seat, secrets)))

    async def events(self, caller: Caller, id: str, invite: str | None, after: int, limit: int) -> EventPage:
        match = await self._table.visible(id, caller.player, invite)
        entries = match.entries[after : after + limit]
        return EventPage(await self._presenter.events(match, entries, sight_of(match, caller.player)))

    async def log(self, caller: Caller, id: str, invite: str | None, first: int, after: str | None) -> Shape:
        match, start = await self._table.visible(id, caller.player, invite), paging.position(after)
        entries = match.entries[start : start + first + 1]
        lines = await self._presenter.lines(match, entries, sight_of(match, caller.player))
        return paging.page(LogLine, [(line.version, line) for line in lines], first, after)

    async def preview(self, caller: Caller, id: str, move: str) -> Preview:
        match = await self._table.visible(id, caller.id)
        game, seat = match.game, match.seat_of(caller.id)
        if seat is None:
            raise forbidden("You have no seat in this match.")
        after = moves.preview(match, seat, move)
        return Preview(game.canonical(match.play, seat, move), game.view(after, Viewer(seat)), game.scores(after)[seat])

    async def record(self, caller: Caller, id: str, invite: str | None) -> Record:
        match = await self._table.visible(id, caller.player, invite)
        require_opened(match)
        rows = await self._log.read(self._log.database.stream, stream_of(id))
        players = await self._names.of(named_in(match, match.entries))
        return record_of(match, to_recorded(rows[: match.version]), {id: players[id].name for id in sorted(players)})
