"""The limits that a host puts on commands, beside the rules of the game."""

import msgspec

from domain.language import _
from domain.match.draft import Draft
from domain.match.referee import MatchRuling, open_rulings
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
            raise Refusal(
                Code.RATE_LIMITED,
                _("You have {most} unfinished matches, the limit. End or leave one.").format(most=most),
                key="too-many-matches",
            )

    def require_in_time(self, match: MatchState, seat: int) -> None:
        """A move that comes well after its deadline is refused, even if the time-out is yet to be stored."""
        deadline = match.deadline(seat)
        if deadline is not None and self.received_at > deadline + limits.LATE_MOVE_MILLISECONDS:
            raise Refusal(Code.NOT_YOUR_TURN, _("Your time ran out."), key="out-of-time")

    def require_room_to_join(self, match: MatchState) -> None:
        if match.version >= self.most_events:
            raise _too_long(_("This match has reached {most} events, the limit for joining."), self.most_events)

    def require_room_to_move(self, match: MatchState) -> None:
        if match.version >= self.most_events:
            raise _too_long(_("This match has reached {most} events, the limit for moves."), self.most_events)

    def require_room_to_undo(self, match: MatchState) -> None:
        """Undo stops well before moves do, so that a match full of undos can still be finished."""
        if match.version >= (most := self.most_events // 2):
            raise _too_long(_("This match has reached {most} events, the limit for undo."), most)

    def require_room_to_rule(self, draft: Draft) -> None:
        """Rulings go on a little longer than moves, so that a full match can still be put right."""
        match = draft.match
        if not match.is_referee(draft.actor):
            # The ruling itself refuses them, and says why.
            return
        if match.rulings >= limits.RULINGS:
            raise Refusal(
                Code.LIMIT_REACHED,
                _("This match has had {most} rulings, the limit.").format(most=limits.RULINGS),
                key="too-many-rulings",
            )
        if match.version >= (most := self.most_events + limits.EVENTS_FOR_RULINGS):
            raise _too_long(_("This match has reached {most} events, the limit for rulings."), most)


def rulings_within_limit(match: MatchState) -> tuple[MatchRuling, ...]:
    """What the rules let a referee do now, less what the limit on rulings refuses."""
    if match.rulings < limits.RULINGS:
        return open_rulings(match)
    refused = {MatchRuling.PAUSE, MatchRuling.ADD_TIME, MatchRuling.ROLL_BACK}
    if match.over:
        refused.add(MatchRuling.SET_RESULT)
    return tuple(ruling for ruling in open_rulings(match) if ruling not in refused)


def _too_long(sentence: str, most: int) -> Refusal:
    return Refusal(Code.LIMIT_REACHED, sentence.format(most=most), key="too-many-events")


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
