"""What a match's events have to tell each player. Notices and webhooks both come from here.

It needs no game's rules, and it copies only fields that every reader of the match may see.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any

import msgspec

from domain.instant import iso
from domain.match import events
from domain.match.terms import ADMIN, OnTimeout, Status
from domain.tournament.state import table_named
from services.store.events import LoggedEvent
from services.store.match_codec import Summary, envelope_of, event_in


class PlayerNoticeKind(StrEnum):
    """What a notice is about."""

    INVITED = "INVITED"
    INVITATION_DECLINED = "INVITATION_DECLINED"
    TABLE_OPENED = "TABLE_OPENED"
    TAKEBACK_REQUESTED = "TAKEBACK_REQUESTED"
    MATCH_FINISHED = "MATCH_FINISHED"
    YOUR_TURN = "YOUR_TURN"
    REVEAL_DUE = "REVEAL_DUE"
    REFEREE_CALLED = "REFEREE_CALLED"


Kind = PlayerNoticeKind

_Told = tuple[Kind, str, str | None, dict[str, Any]]
"""A notice's kind, player and sender, and the data that is particular to its kind."""

_READ: dict[str, type[events.MatchEvent]] = {
    kind.topic: kind
    for kind in (
        events.MatchCreated,
        events.PlayerJoined,
        events.PlayerLeft,
        events.InvitationDeclined,
        events.MatchStarted,
        events.SeatResigned,
        events.SeatTimedOut,
        events.MovesUndone,
        events.TakebackRequested,
        events.TakebackAnswered,
        events.MatchAborted,
        events.MatchFinished,
        events.MatchResultSet,
        events.MatchRefereeCalled,
        events.MatchCallsClosed,
        events.MatchRefereesNamed,
    )
}


class Notice(msgspec.Struct, frozen=True):
    kind: str
    player: str
    cause: LoggedEvent
    at: int
    data: dict[str, Any]
    """Under the names that clients see."""
    sender: str | None = None
    """The player whose invitation, answer, request or call it is. A block on them hides it."""


class MatchNews(msgspec.Struct, omit_defaults=True):
    """As much of one match as it takes to tell its news. Give it each event of the match in order."""

    id: str = ""
    game: str = ""
    tournament: str | None = None
    people: dict[int, str] = {}
    """By seat. Bots are left out."""
    invited: set[str] = set()
    """Those who have yet to answer."""
    resigned: dict[int, int] = {}
    taken_over: dict[int, int] = {}
    """Like `resigned`, from a seat to the version at which it happened."""
    to_accept: set[int] = set()
    """The seats that have yet to answer a takeback."""
    waiting: tuple[int, ...] = ()
    """The seats that the last whole append left to act."""
    to_reveal: tuple[int, ...] = ()
    """Like `waiting`, before the start of a fair deal."""
    calling: set[int] = set()
    """The seats with an open call for a referee."""
    called: set[str] = set()
    """The referees who were told of it."""
    movers: set[int] = set()
    actors: set[str] = set()
    """Like `movers`, for the append that is being read."""

    def read(self, stored: LoggedEvent) -> list[Notice]:
        """Take in the next event, and return its notices."""
        envelope = envelope_of(stored)
        told: list[_Told] = []
        if envelope.step == stored.version:
            # A request lapses when play moves on.
            self.to_accept.clear()
        if envelope.seat is not None:
            self.movers.add(envelope.seat)
        if envelope.actor:
            self.actors.add(envelope.actor)
        if kind := _READ.get(stored.topic):
            event = event_in(envelope, kind)
            self.apply(event, stored.version)
            told += self._told_by(event)
        if envelope.summary:
            told += self._end_append(envelope.summary)
            self.movers.clear()
            self.actors.clear()
        if not told:
            return []
        about = {"matchId": self.id, "game": self.game, "tournamentId": self.tournament, "version": stored.version}
        return [Notice(kind, player, stored, envelope.at, about | more, sender) for kind, player, sender, more in told]

    def pending(self) -> set[tuple[Kind, str]]:
        """What the match is waiting for from each person."""
        return {
            *((Kind.INVITED, player) for player in self.invited),
            *((Kind.TAKEBACK_REQUESTED, player) for _, player in self._playing(self.to_accept)),
            *((Kind.YOUR_TURN, player) for _, player in self._playing(self.waiting)),
            *((Kind.REVEAL_DUE, player) for _, player in self._playing(self.to_reveal)),
            *((Kind.REFEREE_CALLED, referee) for referee in self.called if self.calling),
        }

    def apply(self, event: events.MatchEvent, version: int) -> None:
        """The part of `read` that changes who is at the table. Use it to pass over events whose news is not wanted."""
        match event:
            case events.MatchCreated(terms=terms):
                self.id, self.game, self.tournament = terms.id, terms.game, terms.tournament
                self.invited = set(terms.invited)
            case events.PlayerJoined(bot=None):
                self.people[event.seat] = event.player
                self.invited.discard(event.player)
            case events.PlayerLeft():
                self.people.pop(event.seat, None)
            case events.InvitationDeclined():
                self.invited.discard(event.player)
            case events.SeatResigned():
                self.resigned[event.seat] = version
            case events.SeatTimedOut(outcome=OnTimeout.BOT):
                self.taken_over[event.seat] = version
                self.to_accept.clear()
            case events.TakebackRequested():
                self.to_accept = self.people.keys() - {event.seat, *self.resigned}
            case events.TakebackAnswered():
                self.to_accept = self.to_accept - {event.seat} if event.accepted else set()
            case events.MovesUndone():
                self._undo(event)
            case events.MatchAborted() | events.MatchFinished():
                self.invited.clear()
                self.to_accept.clear()
                self.calling.clear()
            case events.MatchRefereeCalled():
                self.calling.add(event.seat)
                self.called = set(event.referees or [ADMIN])
            case events.MatchCallsClosed():
                self.calling.difference_update(event.seats)
            case events.MatchRefereesNamed():
                self.called &= {ADMIN, *event.referees}

    def _undo(self, undone: events.MovesUndone) -> None:
        self.to_accept.clear()
        if undone.kind is events.UndoKind.FREE:
            assert undone.seat is not None
            self.movers.add(undone.seat)
            return
        first = min(undone.versions)
        self.resigned = {seat: at for seat, at in self.resigned.items() if at < first}
        self.taken_over = {seat: at for seat, at in self.taken_over.items() if at < first}
        # Every seat that is to act now has a new decision.
        self.waiting = ()

    def _playing(self, seats: Iterable[int]) -> Iterator[tuple[int, str]]:
        """Those of the seats that a person plays, each with that person."""
        return ((seat, self.people[seat]) for seat in seats if seat in self.people and seat not in self.taken_over)

    def _end_append(self, summary: Summary) -> list[_Told]:
        """Take in whom the match now waits for, and tell those for whom that is new."""
        if summary.status is Status.OPEN:
            told = list(self._reveals(summary))
            self.to_reveal = summary.waiting_for
        else:
            told = list(self._turns(summary))
            self.waiting, self.to_reveal = summary.waiting_for, ()
        return told

    def _reveals(self, summary: Summary) -> Iterator[_Told]:
        for seat, player in self._playing(summary.waiting_for):
            if seat not in self.to_reveal and summary.due is not None:
                data = {"seat": seat, "causedByYou": player in self.actors, "revealBy": iso(summary.due)}
                yield Kind.REVEAL_DUE, player, None, data

    def _turns(self, summary: Summary) -> Iterator[_Told]:
        for seat, player in self._playing(summary.waiting_for):
            if seat not in self.waiting or seat in self.movers:
                yield Kind.YOUR_TURN, player, None, {"seat": seat, "causedByYou": player in self.actors}

    def _told_by(self, event: events.MatchEvent) -> Iterator[_Told]:
        match event:
            case events.MatchCreated(terms=terms):
                for player in terms.invited:
                    yield Kind.INVITED, player, terms.creator, {"rematchOf": terms.rematch_of}
            case events.InvitationDeclined():
                for seat, player in self.people.items():
                    yield Kind.INVITATION_DECLINED, player, event.player, {"seat": seat}
            case events.MatchStarted() if self.tournament and (table := table_named(self.id)):
                for seat, player in self.people.items():
                    yield Kind.TABLE_OPENED, player, None, {"seat": seat, "round": table[1]}
            case events.TakebackRequested():
                for seat, player in self._playing(self.to_accept):
                    yield Kind.TAKEBACK_REQUESTED, player, self.people.get(event.seat), {"seat": seat}
            case events.MatchAborted() | events.MatchFinished():
                for seat, player in self.people.items():
                    yield Kind.MATCH_FINISHED, player, None, {"seat": seat} | _outcome(event)
            case events.MatchRefereeCalled():
                table = table_named(self.id) if self.tournament else None
                for referee in sorted(self.called):
                    yield Kind.REFEREE_CALLED, referee, self.people.get(event.seat), {"round": table and table[1]}


def _outcome(event: events.MatchAborted | events.MatchFinished) -> dict[str, Any]:
    if isinstance(event, events.MatchAborted):
        return {"status": "ABORTED", "standings": None}
    standings = [{"seat": each.seat, "rank": each.rank, "score": each.score} for each in event.result.standings]
    return {"status": "FINISHED", "standings": standings}
