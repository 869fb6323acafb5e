"""The payloads of the events that every match has.

GraphQL lets one query select every member of a union only if a field's name has one type in all of them.
So `reason` may always be null, and a name that a game might want for something else is avoided.
"""

from typing import Annotated

from domain.game import EventPayload, Result
from domain.match.events import UndoKind
from domain.match.reasons import MatchEndReason, SeatLeftReason
from domain.match.terms import Bot, ClockRule, OnTimeout
from domain.shape import doc, timestamp

_RefereesReason = Annotated[str | None, doc("Why, in the referee's words.")]
_Rated = Annotated[bool, doc("Whether the result counts for ratings.")]


class MatchCreatedEvent(EventPayload, frozen=True):
    """The match was created. `Match.options` has the game's options."""

    game_id: Annotated[str, doc("The game's id.")]
    rules_version: Annotated[int, doc("The version of the game's rules that it began under.")]
    seat_count: Annotated[int, doc("How many seats it has.")]
    creator_id: Annotated[str | None, doc("The player who created it. Null if the server did.")]
    referee_ids: Annotated[tuple[str, ...], doc("Its referees, beside the admin.")]
    invited_ids: Annotated[tuple[str, ...], doc("The players for whom seats are kept.")]
    clock_rule: Annotated[ClockRule | None, doc("Null for a match with no time limit.")]
    private: Annotated[bool, doc("Whether outsiders need the invite code.")]
    takebacks: Annotated[bool, doc("Whether players may ask for a takeback.")]
    scripted: Annotated[bool, doc("Whether its creator fixed part of the chance with a deal.")]
    shared_deal: Annotated[bool, doc("Whether other matches have the same cards.")]
    tournament_id: Annotated[str | None, doc("The tournament of which it is a table.")]
    forked_from_id: Annotated[str | None, doc("The match of which it is a fork.")]
    rematch_of_id: Annotated[str | None, doc("The match of which it is a rematch.")]
    commitment: Annotated[str, doc("The SHA-256 of its secret seed.")]
    seed: Annotated[str | None, doc("The seed. Null until it is revealed.")]
    fair_deal: Annotated[bool, doc("Whether its players commit to their entropy, and reveal it to start.")] = False
    reveal_seconds: Annotated[int | None, doc("In a fair deal, how long the full table has to reveal.")] = None


class PlayerJoinedEvent(EventPayload, frozen=True):
    """A person or a bot took a seat."""

    seat: Annotated[int, doc("The seat.")]
    player_id: Annotated[str, doc("Who took it.")]
    bot: Annotated[Bot | None, doc("Null for a person.")]
    entropy: Annotated[
        str | None, doc("What the player added to the seed. Null until the seed is revealed, and with `entropyHash`.")
    ]
    entropy_hash: Annotated[str | None, doc("In a fair deal, the SHA-256 of a person's entropy.")] = None


class EntropyRevealedEvent(EventPayload, frozen=True):
    """In a fair deal, a player gave the server the entropy that they had committed to."""

    seat: Annotated[int, doc("The seat.")]
    entropy: Annotated[str | None, doc("What the player added to the seed. Null until the seed is revealed.")]


class RevealMissedEvent(EventPayload, frozen=True):
    """In a fair deal, a player did not reveal their entropy. The match is aborted next."""

    seat: Annotated[int, doc("The seat.")]
    player_id: Annotated[str, doc("Who did not reveal.")]
    walked_away: Annotated[bool, doc("Whether the player left. If not, their time ran out.")]
    short_notice: Annotated[bool, doc("Whether they had little time, through no choice of their own.")]


class PlayerLeftEvent(EventPayload, frozen=True):
    """A player gave up a seat before the start."""

    seat: Annotated[int, doc("The seat, which is free again.")]


class InvitationDeclinedEvent(EventPayload, frozen=True):
    """An invited player declined."""

    player_id: Annotated[str, doc("Who declined.")]


class MatchStartedEvent(EventPayload, frozen=True):
    """Every seat is taken, and the game begins."""

    setup_follows: Annotated[bool, doc("Whether the game's opening events follow. If not, play begins here.")]


class SeatResignedEvent(EventPayload, frozen=True):
    """A seat is out of the game, by its player's choice or not."""

    seat: Annotated[int, doc("The seat.")]
    left_reason: Annotated[SeatLeftReason, doc("Why it is out. A forfeit on time is TIMED_OUT.")]
    reason: Annotated[str | None, doc("Why a tournament took the seat out, for a person.")]


class SeatTimedOutEvent(EventPayload, frozen=True):
    """A seat's time ran out."""

    seat: Annotated[int, doc("The seat.")]
    on_timeout: Annotated[OnTimeout, doc("What follows. After FORFEIT, a `SeatResignedEvent` takes the seat out.")]


class ClocksExtendedEvent(EventPayload, frozen=True):
    """The running clocks, or the time to reveal, got back the time for which the server was down."""

    outage_start: Annotated[str, timestamp("When the outage began.")]
    outage_end: Annotated[str, timestamp("When it ended.")]


class MovesUndoneEvent(EventPayload, frozen=True):
    """Earlier events were cancelled."""

    undo_kind: Annotated[UndoKind, doc("What kind of undo it was.")]
    undone_versions: Annotated[tuple[int, ...], doc("The versions of the cancelled events, in rising order.")]
    asking_seat: Annotated[int | None, doc("The seat that wanted it. Null for a referee's rollback.")]
    reason: Annotated[str | None, doc("Why, in the words of the player or the referee.")]
    across_reveal: Annotated[bool, doc("Whether a cancelled event had shown someone a secret.")]
    reopens: Annotated[bool, doc("Whether the match was over, and now goes on.")]


class TakebackRequestedEvent(EventPayload, frozen=True):
    """A seat asked the others to go back."""

    seat: Annotated[int, doc("The seat that asks.")]
    to_version: Annotated[int, doc("Moves after this version would be undone.")]
    reason: Annotated[str | None, doc("Why, in the player's words.")]


class TakebackAnsweredEvent(EventPayload, frozen=True):
    """A seat accepted, declined or withdrew the request for a takeback."""

    seat: Annotated[int, doc("The seat that answers.")]
    accepted: Annotated[bool, doc("Whether it agrees. If not, the request is over.")]
    withdrawn: Annotated[bool, doc("Whether the seat that had asked took its request back.")]


class MatchPausedEvent(EventPayload, frozen=True):
    """A referee stopped play and the clocks."""

    reason: _RefereesReason


class MatchResumedEvent(EventPayload, frozen=True):
    """A referee let play go on."""

    reason: _RefereesReason


class MatchAbortedEvent(EventPayload, frozen=True):
    """The match ended with no result."""

    end_reason: Annotated[MatchEndReason, doc("Why, for a program.")]
    reason: Annotated[str | None, doc("Why, for a person: a referee's own words, or the server's sentence.")]


class MatchFinishedEvent(EventPayload, frozen=True):
    """The match ended with the result that its game gave."""

    end_reason: Annotated[MatchEndReason, doc("Why it ended.")]
    result: Annotated[Result, doc("Outsiders to a secret shared deal get only the totals.")]
    rated: _Rated


class MatchResultSetEvent(EventPayload, frozen=True):
    """A referee ended the match with a result, or corrected its result."""

    end_reason: Annotated[MatchEndReason, doc("Always REFEREE_RESULT.")]
    result: Annotated[Result, doc("Outsiders to a secret shared deal get only the totals.")]
    rated: _Rated
    reason: _RefereesReason


class MatchRulesChangedEvent(EventPayload, frozen=True):
    """The server was upgraded, and play goes on under its rules."""

    rules_version: Annotated[int, doc("The version of the game's rules from here on.")]


class MatchSecretsReleasedEvent(EventPayload, frozen=True):
    """Nobody is still playing the match's shared deal, so outsiders may see its cards."""

    released_at: Annotated[str, timestamp("When the deal stopped being secret.")]


class MatchTimeAddedEvent(EventPayload, frozen=True):
    """A referee added time to one clock, or to all."""

    added_seconds: Annotated[int, doc("How much each of them got.")]
    added_to_seat: Annotated[int | None, doc("Whose clock it is. Null for every seat.")]
    reason: _RefereesReason


class MatchRefereeCalledEvent(EventPayload, frozen=True):
    """A player called a referee. Play and the clocks go on."""

    seat: Annotated[int, doc("The seat that calls.")]


class MatchCallsClosedEvent(EventPayload, frozen=True):
    """A referee closed the open calls, or a player their own."""

    calling_seats: Annotated[tuple[int, ...], doc("The seats that had called.")]
    withdrawn: Annotated[bool, doc("Whether the player took their own call back.")]


class MatchRefereesNamedEvent(EventPayload, frozen=True):
    """The tournament changed the referees of this table."""

    referee_ids: Annotated[tuple[str, ...], doc("Its referees from here on, beside the admin.")]
