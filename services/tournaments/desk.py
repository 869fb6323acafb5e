"""A round's tables, for its organiser and referees.

Projections put the whole round in order, and only the matches of one page are folded. So a read costs little even
where the round has more tables than the cache of matches holds.
"""

import logging
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from domain.game import SPECTATOR
from domain.language import _, current_language, in_language
from domain.match.state import MatchState
from domain.match.terms import Status
from domain.refusal import Code, Refusal
from domain.tournament.guards import require_official
from domain.tournament.state import Round, TournamentState
from services import paging
from services.ambient import iso
from services.matches.repository import MatchRepository
from services.meeting.presence import Presence
from services.meeting.presence_table import Connected
from services.players.caller import Caller
from services.projections.calls import CallProjection
from services.projections.lobby import LobbyProjection
from services.projections.projector import Projector
from services.tournaments.desk_shapes import (
    TournamentAttention,
    TournamentDesk,
    TournamentDeskSeat,
    TournamentDeskTable,
)
from services.tournaments.tournaments import Tournaments
from services.work.batches import in_batches

logger = logging.getLogger("kifu")


class _Survey(msgspec.Struct, frozen=True):
    """What is known of a round without folding a match. A table is given by its index."""

    connected: Mapping[int, Connected]
    """It has each table that is playing."""
    called: list[int]
    """The oldest call comes first."""
    paused: list[int]
    away: list[int]

    def attention(self) -> dict[int, TournamentAttention]:
        """The most urgent table comes first."""
        found: dict[int, TournamentAttention] = {}
        for reason, tables in zip(TournamentAttention, (self.called, self.paused, self.away), strict=True):
            for table in tables:
                found.setdefault(table, reason)
        return found


class Desk:
    def __init__(
        self, tournaments: Tournaments, matches: MatchRepository, presence: Presence, projector: Projector
    ) -> None:
        self._tournaments = tournaments
        self._matches = matches
        self._presence = presence
        self._calls = projector.add(CallProjection())
        self._lobby = projector.add(LobbyProjection())

    async def page(
        self, caller: Caller, id: str, *, number: int | None, table: int | None, first: int, after: str | None
    ) -> TournamentDesk:
        """One page of the round with this number, or of the latest. With `table`, the page has only that table."""
        state = await self._tournaments.settled(id)
        require_official(state, caller.id)
        round, start = _opened_round(state, number), paging.position(after)
        survey = await self._survey(state, round)
        attention = survey.attention()
        order = list(dict.fromkeys([*attention, *survey.connected, *range(len(round.seating.tables))]))
        if table is not None:
            order = [index for index in order if index == table - 1]
        now = self._matches.clock.now()

        async def shown(index: int) -> TournamentDeskTable:
            unread = _unread_table(state, round, index, attention.get(index))
            match = await self._matches.readable(unread.match_id)
            if match is None:
                return unread
            seen = _with_seats(unread, match, survey.connected.get(index, Connected()))
            return _with_play(seen, match, self._progress(match), now) if _may_follow(match, caller.id) else seen

        tables = await in_batches(shown, order[start : start + first])
        end = start + len(tables)
        page = list(enumerate(tables, start + 1))
        return TournamentDesk(
            round=round.number,
            now=iso(now),
            playing=len(survey.connected),
            paused=len(survey.paused),
            called=len(survey.called),
            away=len(survey.away),
            tables=paging.scanned_page(TournamentDeskTable, page, after, resume_at=end if end < len(order) else None),
        )

    async def _survey(self, state: TournamentState, round: Round) -> _Survey:
        playing = {state.match_id(round.number, index): index for index in ([] if state.over else round.playing)}
        if not playing:
            return _Survey(connected={}, called=[], paused=[], away=[])
        connected = await self._presence.connected_to_each(playing)
        calls = await self._calls.rows(
            "SELECT match_id FROM open_calls WHERE tournament = ? GROUP BY match_id ORDER BY MIN(called)",
            state.terms.id,
        )
        away = []
        for row in await self._lobby.rows_among("SELECT id, waiting_for FROM matches WHERE id IN (?)", playing):
            index = playing[row["id"]]
            awaited = (each for seat, each in enumerate(round.seating.tables[index]) if row["waiting_for"] >> seat & 1)
            if any(each not in connected[row["id"]] and not state.entrants[each].bot for each in awaited):
                away.append(index)
        return _Survey(
            connected={index: connected[id] for id, index in playing.items()},
            called=[playing[row["match_id"]] for row in calls if row["match_id"] in playing],
            paused=[index for index in playing.values() if index in round.paused],
            away=sorted(away),
        )

    def _progress(self, match: MatchState) -> str | None:
        language = current_language()

        def text() -> str | None:
            return match.game.progress_text(match.game.view(match.play, SPECTATOR))

        if match.status is not Status.ACTIVE:
            return None
        try:
            return self._matches.guard.call(match, lambda: in_language(language, text))
        except Exception:
            # One table's fault must not hide the others.
            logger.exception("The game of match %s cannot say how far it has come.", match.terms.id)
            return None


def _opened_round(state: TournamentState, number: int | None) -> Round:
    opened = [round for round in state.rounds if round.opened]
    if number is None:
        number = len(opened) or 1
    if not 1 <= number <= len(opened):
        raise Refusal(
            Code.NOT_FOUND, _("Round {number} has not started.").format(number=number), key="round-not-started"
        )
    return opened[number - 1]


def _may_follow(match: MatchState, player: str) -> bool:
    """How far another table has come after how many moves would tell an organiser who plays about their own deal."""
    is_closed = match.embargoed or match.terms.private
    return not is_closed or match.is_referee(player) or match.seat_of(player) is not None


def _unread_table(
    state: TournamentState, round: Round, index: int, attention: TournamentAttention | None
) -> TournamentDeskTable:
    """The table as far as the tournament knows it."""
    outcome = round.outcomes.get(index)
    if outcome is None:
        status = Status.ABORTED if state.over else Status.ACTIVE
    else:
        status = Status.ABORTED if outcome.aborted else Status.FINISHED
    return TournamentDeskTable(
        number=index + 1,
        match_id=state.match_id(round.number, index),
        status=status,
        attention=attention,
        seats=tuple(map(TournamentDeskSeat, round.seating.tables[index])),
        readable=False,
    )


def _with_seats(table: TournamentDeskTable, match: MatchState, connected: Connected) -> TournamentDeskTable:
    """Adds what it takes to run the event: who has come, who has left and who has called."""
    seats = (
        replace(
            seat,
            connected=None if match.over or match.bot_at(index) else seat.player_id in connected,
            has_moved=match.has_moved(index),
            left_reason=match.left_reason(index),
            called_at=iso(match.calls[index]) if index in match.calls else None,
        )
        for index, seat in enumerate(table.seats)
    )
    return replace(table, status=match.status, readable=True, paused=match.paused, seats=tuple(seats))


def _with_play(table: TournamentDeskTable, match: MatchState, progress: str | None, now: int) -> TournamentDeskTable:
    seats = []
    for index, seat in enumerate(table.seats):
        deadline = match.deadline(index)
        seats.append(
            replace(
                seat,
                to_act=index in match.waiting_for,
                deadline=None if deadline is None else iso(deadline),
                seconds_left=match.clocks[index].left_at(now) / 1000 if match.clocks else None,
            )
        )
    moves = sum(match.entries[step.first - 1].move is not None for step in match.steps)
    return replace(table, seats=tuple(seats), progress=progress, moves=moves)
