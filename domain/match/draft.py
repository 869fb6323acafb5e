"""The events that one command adds to a match, before they are stored."""

from collections.abc import Callable

import msgspec

from domain.canonical import encode
from domain.codec import RecurringEvent, UnknownEvent
from domain.game import Event, GameFault
from domain.language import _
from domain.match.chain import Entry, link, shared_move
from domain.match.events import codec_of
from domain.match.fold import apply
from domain.match.state import MatchState
from domain.match.terms import Status
from domain.refusal import Code, Refusal, forbidden


class BadEvent(GameFault):
    """A game gave an event that could not be read back from the store."""


class Draft:
    """Works on its own copy of the match, so a refusal halfway leaves no trace."""

    def __init__(
        self,
        match: MatchState,
        actor: str | None,
        now: int,
        salt: Callable[[], str],
        *,
        in_place: bool = False,
        checked: bool = True,
    ) -> None:
        """`in_place` saves the copy, for a caller who owns the match and discards it after any exception.

        `checked` raises a GameFault for an event or a result that must not be stored. Turn it off for stored ones.
        """
        self.checked = checked
        self.match = match if in_place else match.copy()
        self.actor = actor
        # Nodes' clocks may differ a little. A log's times never run backwards.
        self.now = max(now, match.entries[-1].at) if match.entries else now
        self._salt = salt
        self._base = match.version

    @property
    def entries(self) -> list[Entry]:
        return self.match.entries[self._base :]

    def add(self, event: Event, step: int = 0, seat: int | None = None, move: str | None = None) -> None:
        match = self.match
        version, salt = match.version + 1, self._salt()
        if seat is not None and (occupant := match.seats[seat]) and occupant.player == self.actor:
            # Each request brings its own copy of the id, which the entry would keep alive.
            self.actor = occupant.player
        body = {
            "version": version,
            "type": event.topic,
            "at": self.now,
            "actor": self.actor,
            "step": step,
            "seat": seat,
            "move": move,
            "data": msgspec.Raw(self._readable(event)) if self.checked else event,
        }
        hashed = link(match.head, salt, body)
        if self.checked and isinstance(event, RecurringEvent):
            event = event.shared()
        apply(match, Entry(version, event, self.now, self.actor, step, seat, shared_move(move), salt, hashed))

    def _readable(self, event: Event) -> bytes:
        """The event's JSON, once the codec has read it back."""
        game = self.match.game
        try:
            data = encode(event)
            codec_of(game).decode(event.topic, data)
        except UnknownEvent:
            raise BadEvent(f"{type(event).__name__} is not among the `event_types` of {game.id}.") from None
        except (TypeError, ValueError, msgspec.MsgspecError) as error:
            raise BadEvent(f"{type(event).__name__} of {game.id} cannot be stored and read back: {error}") from error
        return data

    def own_seat(self) -> int:
        seat = self.match.seat_of(self.actor)
        if seat is None:
            raise forbidden(_("You have no seat in this match."), key="no-seat")
        return seat


def require_live(match: MatchState) -> None:
    if match.status is not Status.ACTIVE:
        raise status_refusal(match)


def status_refusal(match: MatchState, code: Code = Code.WRONG_STATUS) -> Refusal:
    """The refusal for a command that the match's status does not allow."""
    match match.status:
        case Status.OPEN if match.yet_to_reveal:
            reason = _("The match has not started: it is waiting for its players to reveal their entropy.")
            return Refusal(code, reason, key="match-not-started")
        case Status.OPEN:
            return Refusal(code, _("The match has not started: it is waiting for players."), key="match-not-started")
        case Status.ACTIVE:
            return Refusal(code, _("The match has already started."), key="match-started")
        case Status.FINISHED:
            return Refusal(code, _("The match is finished."), key="match-finished")
        case Status.ABORTED:
            return Refusal(code, _("The match is aborted."), key="match-aborted")
