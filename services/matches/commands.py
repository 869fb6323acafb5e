"""What a caller can ask to be done to a match. Each command is a value, and `MatchHandler` runs it."""

from typing import ClassVar

import msgspec

from domain.language import _
from domain.match import calls, fair_deal, moves, referee, seating, undo
from domain.match.draft import Draft
from domain.match.terms import Bot
from domain.refusal import wrong_status
from services.matches.quotas import Allowance


def tidy_hash(pasted: str) -> str:
    """A hash in lower case, without spaces, quotes, a byte order mark or the dash that `sha256sum` prints after it."""
    return "".join(pasted.lower().split()).strip("\ufeff\"'*-")


class Command(msgspec.Struct, frozen=True):
    takes_seat: ClassVar[bool] = False
    """It counts against the caller's quota of unfinished matches."""
    gives_receipt: ClassVar[bool] = False
    gives_signed_receipt: ClassVar[bool] = False
    """The reply has `signedReceipt` even without `receipt`."""
    ends_a_wait: ClassVar[bool] = False
    """It can start a match that a player was not allowed to leave."""

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        """Add the command's events to the draft, or raise a Refusal. It may run again, on a newer draft."""
        raise NotImplementedError


class Join(Command, frozen=True):
    takes_seat = True
    gives_signed_receipt = True
    entropy: str = ""
    entropy_hash: str = ""

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        allowance.require_another_match()
        allowance.require_room_to_join(draft.match)
        assert draft.actor
        seating.join(draft, draft.actor, self.entropy, entropy_hash=tidy_hash(self.entropy_hash))


class KeepOrTakeSeat(Join, frozen=True):
    """Like `Join`, but a caller who has a seat already is not refused."""

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        if draft.match.called_off:
            raise wrong_status(_("The match is aborted."), key="match-aborted")
        if draft.match.seat_of(draft.actor) is None:
            super().decide(draft, allowance)


class Reveal(Command, frozen=True):
    gives_signed_receipt = True
    ends_a_wait = True
    entropy: str

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        fair_deal.reveal(draft, self.entropy)


class Decline(Command, frozen=True):
    def decide(self, draft: Draft, allowance: Allowance) -> None:
        seating.decline(draft)


class AddBot(Command, frozen=True):
    bot: Bot

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        seating.add_bot(draft, self.bot)


class Leave(Command, frozen=True):
    def decide(self, draft: Draft, allowance: Allowance) -> None:
        seating.leave(draft)


class Play(Command, frozen=True):
    gives_receipt = True
    move: str
    decision: str | None = None

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        seat = draft.own_seat()
        allowance.require_room_to_move(draft.match)
        allowance.require_in_time(draft.match, seat)
        moves.play(draft, seat, self.move, self.decision)


class Resign(Command, frozen=True):
    def decide(self, draft: Draft, allowance: Allowance) -> None:
        moves.resign(draft, draft.own_seat())


class Undo(Command, frozen=True):
    def decide(self, draft: Draft, allowance: Allowance) -> None:
        draft.own_seat()
        allowance.require_room_to_undo(draft.match)
        undo.undo(draft)


class RequestTakeback(Command, frozen=True):
    to_version: int | None = None
    reason: str | None = None

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        draft.own_seat()
        allowance.require_room_to_undo(draft.match)
        undo.request_takeback(draft, self.to_version, self.reason)


class AnswerTakeback(Command, frozen=True):
    accept: bool

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        undo.answer_takeback(draft, self.accept)


class RollBack(Command, frozen=True):
    to_version: int
    reason: str

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        allowance.require_room_to_rule(draft)
        referee.roll_back(draft, self.to_version, self.reason)


class Pause(Command, frozen=True):
    reason: str

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        allowance.require_room_to_rule(draft)
        referee.pause(draft, self.reason)


class Resume(Command, frozen=True):
    """It needs no room, so that no limit leaves a match paused. Each one follows a pause, which did."""

    reason: str

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        referee.resume(draft, self.reason)


class AddTime(Command, frozen=True):
    seconds: int
    seat: int | None
    reason: str

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        allowance.require_room_to_rule(draft)
        referee.add_time(draft, self.seconds, self.seat, self.reason)


class CallReferee(Command, frozen=True):
    """It needs no room: a seat has only a few calls, and a full match is a reason for one."""

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        calls.call(draft)


class CloseCall(Command, frozen=True):
    def decide(self, draft: Draft, allowance: Allowance) -> None:
        calls.close(draft)


class Abort(Command, frozen=True):
    """It needs no room, so that a full match can still be ended."""

    reason: str

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        referee.abort(draft, self.reason)


class SetResult(Command, frozen=True):
    placings: tuple[referee.Placing, ...]
    reason: str

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        # Only a correction needs room, so that a full match can still be ended.
        if draft.match.over:
            allowance.require_room_to_rule(draft)
        referee.set_result(draft, self.placings, self.reason)
