"""Reads a match: now, in the past, as events, as sentences and as a record."""

from msgspec.structs import replace

from domain.game import Viewer
from domain.language import _, current_language, in_language
from domain.match import moves, undo
from domain.match.finality import finality
from domain.match.fold import as_of
from domain.match.record import Record, RecordedEvent
from domain.match.score_history import score_history
from domain.match.sight import OPEN_SIGHT, Sight, sight_of
from domain.match.state import MatchState
from domain.refusal import forbidden, invalid
from domain.shape import Shape
from services import paging
from services.matches.presenter import Presenter
from services.matches.records import named_record
from services.matches.repository import MatchRepository, stream_of
from services.matches.score_history import MatchScoreHistory, MatchScores
from services.matches.shapes import EventPage, LogLine, Match, MatchTakebackPreview, Preview
from services.matches.visibility import require_opened, require_version
from services.meeting.attendance import Attendance
from services.meeting.presence import Presence
from services.players.caller import Caller
from services.players.names import Names
from services.rates import prices
from services.rates.throttle import Throttle
from services.store.events import StreamEvent
from services.store.match_codec import as_recorded

_EVENTS_ON_THE_LOOP = 100
_RECORD_PAGE = 1000
_MOVES_LISTED = 100


class MatchQueries:
    """Each query refuses with NOT_FOUND if the caller may not see the match."""

    def __init__(
        self,
        matches: MatchRepository,
        presenter: Presenter,
        names: Names,
        throttle: Throttle,
        presence: Presence,
        attendance: Attendance,
    ) -> None:
        self._presence = presence
        self._attendance = attendance
        self._matches = matches
        self._store = matches.store
        self._presenter = presenter
        self._names = names
        self._throttle = throttle

    async def match(
        self,
        caller: Caller,
        id: str,
        invite: str | None,
        at: int | None,
        seat: int | None,
        secrets: bool,
        presence: bool = False,
    ) -> Match:
        """The match now, or at a version. After the end it can be seen as any `seat` saw it, or with all `secrets`."""
        match = await self._read(caller, id, invite)
        then, sight = await self._seen(caller, match, at, seat, secrets)
        if presence:
            return await self._presenter.match_with_presence(
                then, sight, await self._presence.connected(match.terms.id)
            )
        return await self._presenter.match_in(then, sight)

    async def _read(self, caller: Caller, id: str, invite: str | None) -> MatchState:
        """The match, for a caller who may see it. A seeker who reads their table is still there."""
        match = await self._matches.visible(id, caller.player, invite)
        await self._attendance.note(match, caller.player)
        return match

    async def _seen(
        self, caller: Caller, match: MatchState, at: int | None, seat: int | None, secrets: bool
    ) -> tuple[MatchState, Sight]:
        if at is not None:
            require_version(match, at)
        today = sight_of(match, caller.player)
        may_rule = today.referee and at in (None, match.version)
        if seat is None and not secrets:
            then = await self.as_of(caller, match, at)
            sight = sight_of(then, caller.player)
            # It is today's referees who may follow a secret deal, whoever they were then.
            return then, Sight(sight.viewer, blind=today.blind, opened=sight.opened, referee=may_rule)
        require_opened(match)
        if seat is not None and not 0 <= seat < match.terms.seats:
            raise invalid(f"The match has seats 0 to {match.terms.seats - 1}, not {seat}.", key="no-such-seat")
        sight = OPEN_SIGHT if seat is None else Sight(Viewer(seat, sees_all=secrets))
        return await self.as_of(caller, match, at), replace(sight, referee=may_rule)

    async def as_of(self, caller: Caller, match: MatchState, version: int | None) -> MatchState:
        """The match at a version that it has had, at the caller's cost. None stands for now."""
        if version is None or version == match.version:
            return match
        await self._throttle.work(caller, prices.of_past_view(version))
        if version > _EVENTS_ON_THE_LOOP:
            return await self._matches.guard.call_in_thread(match, as_of, match, version, events=version)
        return self._matches.guard.call(match, as_of, match, version)

    async def events(self, caller: Caller, id: str, invite: str | None, after: int, limit: int) -> EventPage:
        match = await self._read(caller, id, invite)
        entries = match.entries[after : after + limit]
        return EventPage(await self._presenter.events(match, entries, sight_of(match, caller.player)))

    async def log(self, caller: Caller, id: str, invite: str | None, first: int, after: str | None) -> Shape:
        """A page of the match's events as sentences."""
        match = await self._read(caller, id, invite)
        start = paging.position(after)
        entries = match.entries[start : start + first + 1]
        lines = await self._presenter.lines(match, entries, sight_of(match, caller.player))
        return paging.page(LogLine, [(line.version, line) for line in lines], first, after)

    async def score_history(self, caller: Caller, id: str, invite: str | None) -> MatchScoreHistory:
        """Empty for an outsider to a secret deal, because the points of a turn may give its card away."""
        match = await self._read(caller, id, invite)
        if sight_of(match, caller.player).blind:
            return MatchScoreHistory(())
        await self._throttle.work(caller, prices.of_score_history(match))
        history = await self._matches.guard.call_in_thread(match, score_history, match, events=match.version)
        return MatchScoreHistory(tuple(MatchScores(version, scores) for version, scores in history))

    async def _seated(self, caller: Caller, id: str) -> tuple[MatchState, int]:
        match = await self._matches.visible(id, caller.id)
        seat = match.seat_of(caller.id)
        if seat is None:
            raise forbidden(_("You have no seat in this match."), key="no-seat")
        return match, seat

    async def takeback_preview(self, caller: Caller, id: str, to_version: int | None) -> MatchTakebackPreview:
        match, seat = await self._seated(caller, id)
        steps = undo.steps_in_question(match, seat, to_version, self._matches.clock.now())
        firsts = [match.entries[step.first - 1] for step in steps[:_MOVES_LISTED]]
        own = undo.last_move(match, seat)
        return MatchTakebackPreview(
            to_version=steps[0].first - 1,
            count=len(steps),
            moves=await self._presenter.events(match, firsts, sight_of(match, caller.player)),
            across_reveal=any(step.reveals for step in steps),
            last_move_version=None if own is None else match.steps[own].first - 1,
        )

    async def preview(self, caller: Caller, id: str, move: str) -> Preview:
        match, seat = await self._seated(caller, id)
        language = current_language()
        return self._matches.guard.call(match, lambda: in_language(language, _preview, match, seat, move))

    async def record(self, caller: Caller, id: str, invite: str | None) -> Record:
        """A finished match as one file. Its events come from the store, because their stored bytes were hashed."""
        match = await self._matches.visible(id, caller.player, invite)
        require_opened(match)
        await self._throttle.work(caller, prices.of_record(match))
        return await named_record(match, await self._recorded_events(match), self._matches, self._names)

    async def _recorded_events(self, match: MatchState) -> list[RecordedEvent]:
        stream = stream_of(match.terms.id)
        events: list[RecordedEvent] = []
        for start in range(0, match.version, _RECORD_PAGE):
            size = min(_RECORD_PAGE, match.version - start)
            async with self._store.work.turn():
                stored = await self._store.read_stream(stream, after=start, limit=size)
                try:
                    events += await self._store.work.run_now(_recorded, stored, match, start + size)
                except Exception as error:
                    raise self._store.set_aside.refuse(stream, error) from None
        return events


def _preview(match: MatchState, seat: int, move: str) -> Preview:
    game, after = match.game, moves.preview(match, seat, move)
    return Preview(
        move=game.canonical(match.play, seat, move),
        view=game.view(after, Viewer(seat)),
        score=game.scores(after)[seat],
        finality=finality(game, match.play, seat, move),
    )


def _recorded(stored: list[StreamEvent], match: MatchState, last_version: int) -> list[RecordedEvent]:
    """Raises LookupError if the store no longer has the events that the cached match was folded from."""
    events = [as_recorded(each) for each in stored]
    if events[-1].hash != match.entries[last_version - 1].hash:
        raise LookupError("an event is missing")
    return events
