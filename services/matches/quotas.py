"""The limits that a host puts on commands, beside the rules of the game."""

import msgspec

from domain.match.draft import Draft
from domain.match.state import MatchState
from domain.refusal import Code, Refusal
from services import limits
from services.ambient import Clock
from services.matches.lobby import Lobby
from services.players.caller import Caller
from services.settings import Settings


class Allowance(msgspec.Struct, frozen=True):
    """What one request may do. A command checks it while it decides, so that a repeated key still succeeds."""

    received_at: int
    most_events: int
    unfinished_matches: int | None = None
    """Set if the caller has reached this quota."""

    def require_another_match(self) -> None:
        if (most := self.unfinished_matches) is not None:
            raise Refusal(Code.RATE_LIMITED, f"You have {most} unfinished matches, the limit. End or leave one.")

    def require_in_time(self, match: MatchState, seat: int) -> None:
        """A move that comes well after its deadline is refused, even if the time-out is yet to be stored."""
        deadline = match.deadline(seat)
        if deadline is not None and self.received_at > deadline + limits.LATE_MOVE_MILLISECONDS:
            raise Refusal(Code.NOT_YOUR_TURN, "Your time ran out.")

    def require_room(self, match: MatchState, purpose: str) -> None:
        _require_fewer_events(match, self.most_events, purpose)

    def require_room_to_undo(self, match: MatchState) -> None:
        """Undo stops well before moves do, so that a match full of undos can still be finished."""
        _require_fewer_events(match, self.most_events // 2, "undo")

    def require_room_to_rule(self, draft: Draft) -> None:
        """Rulings go on a little longer than moves, so that a full match can still be put right."""
        match = draft.match
        if not match.is_referee(draft.actor):
            # The ruling itself refuses them, and says why.
            return
        if match.rulings >= limits.RULINGS:
            raise Refusal(Code.LIMIT_REACHED, f"This match has had {limits.RULINGS} rulings, the limit.")
        _require_fewer_events(match, self.most_events + limits.EVENTS_FOR_RULINGS, "rulings")


def _require_fewer_events(match: MatchState, most: int, purpose: str) -> None:
    if match.version >= most:
        raise Refusal(Code.LIMIT_REACHED, f"This match has reached {most} events, the limit for {purpose}.")


class Quotas:
    def __init__(self, settings: Settings, lobby: Lobby, clock: Clock) -> None:
        self._settings = settings
        self._lobby = lobby
        self._clock = clock

    async def allowance(self, caller: Caller, *, takes_seat: bool) -> Allowance:
        """Call it as soon as the request arrives. It refuses the admin a seat."""
        settings = self._settings
        allowance = Allowance(received_at=self._clock.now(), most_events=settings.events_per_match)
        if takes_seat:
            caller.require_player()
            if settings.rate_limit and await self._lobby.has_unfinished(caller.id, settings.open_matches):
                return msgspec.structs.replace(allowance, unfinished_matches=settings.open_matches)
        return allowance
