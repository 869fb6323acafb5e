"""A match and its events as clients see them."""

from typing import Annotated, Any

from domain.game import EventPayload, LegalMove, Result, View
from domain.match.finality import MatchFinality
from domain.match.rating import MatchUnratedReason
from domain.match.reasons import MatchEndReason, SeatLeftReason
from domain.match.referee import MatchRuling
from domain.match.terms import Bot, ClockRule, Status
from domain.shape import Shape, doc, timestamp
from services.players.names import Player


class Seat(Shape, frozen=True):
    """A place at the table."""

    index: Annotated[int, doc("From 0.")]
    player: Annotated[Player | None, doc("Null while the seat is free.")]
    to_act: Annotated[bool, doc("Whether the match is waiting for this seat.")]
    bot: Annotated[Bot | None, doc("The bot that plays the seat, from the start or since a time-out.")]
    resigned: Annotated[bool, doc("Whether the seat has resigned or forfeited.")]
    score: Annotated[int | None, doc("The running score. Null while the view is.")]
    deadline: Annotated[str | None, timestamp("When the seat's time is up, in ISO 8601. Null while its clock stands.")]
    seconds_left: Annotated[float | None, doc("The time on its clock when that last started or stopped.")]
    kept_for: Annotated[Player | None, doc("The invited player who has yet to take or decline this seat.")] = None
    connected: Annotated[
        bool | None,
        doc("Whether its player has a subscription on the match. Null without `presence`, and for a bot or free seat."),
    ] = None
    left_reason: Annotated[SeatLeftReason | None, doc("Why its player no longer plays it. Null while they do.")] = None
    entropy_hash: Annotated[str | None, doc("In a fair deal, the hash that its player joined with.")] = None
    revealed: Annotated[bool | None, doc("Whether its player has revealed. Null without `entropyHash`.")] = None


class You(Shape, frozen=True):
    """The caller's own part in a match."""

    seat: Annotated[int, doc("The caller's seat.")]
    decision: Annotated[str | None, doc("Names the pending decision. Send it with a move, and a late move is refused.")]
    legal_moves: Annotated[tuple[LegalMove, ...], doc("Every move open now. Empty when there is nothing to decide.")]
    can_undo: Annotated[bool, doc("Whether a free undo would be accepted now.")]
    can_call_referee: Annotated[bool, doc("Whether a call for a referee would be accepted now.")] = False


class MatchCall(Shape, frozen=True):
    """A player's open call for a referee."""

    seat: Annotated[int, doc("The seat that called.")]
    at: Annotated[str, timestamp("When, in ISO 8601.")]


class Takeback(Shape, frozen=True):
    """A request to go back, which every other seat must accept."""

    seat: Annotated[int, doc("The seat that asks.")]
    to_version: Annotated[int, doc("Moves after this version would be undone.")]
    reason: Annotated[str | None, doc("Why, in the player's words.")]
    waiting_for: Annotated[tuple[int, ...], doc("The seats that have yet to accept.")]


class ForkOrigin(Shape, frozen=True):
    """Where a fork branched off."""

    match_id: Annotated[str, doc("The finished match.")]
    version: Annotated[int, doc("Its version at the fork.")]


class MatchChallenge(Shape, frozen=True):
    """The daily challenge at which a match is an attempt."""

    day: Annotated[str, doc("The UTC day, as 2030-05-04.")]
    ends_at: Annotated[str, timestamp("The attempt counts if it is finished before this time.")]
    dropped: Annotated[bool, doc("Whether the day ended first. The attempt can be played on, but does not count.")]


class Match(Shape, frozen=True):
    """A match as its caller sees it."""

    id: Annotated[str, doc("The match's id.")]
    game: Annotated[str, doc("The game's id.")]
    status: Annotated[Status, doc("It is OPEN until every seat is taken and, in a fair deal, all have revealed.")]
    version: Annotated[int, doc("The number of its events.")]
    seats: Annotated[tuple[Seat, ...], doc("Every seat, taken or free.")]
    you: Annotated[You | None, doc("Null for a spectator.")]
    view: Annotated[View | None, doc("The game. Null before the start, and for outsiders to a secret shared deal.")]
    result: Annotated[Result | None, doc("Null until the end.")]
    options: Annotated[dict[str, Any], doc("The game's options, with every default spelt out.")]
    scripted: Annotated[bool, doc("Whether its creator fixed part of the chance with a deal.")]
    rated: Annotated[bool, doc("Whether the result counts for ratings.")]
    exposed: Annotated[bool, doc("Whether it was reopened after its seed became public.")]
    private: Annotated[bool, doc("Whether outsiders need the invite code to join or watch.")]
    invite_code: Annotated[str | None, doc("The code of a private match.")]
    paused: Annotated[bool, doc("Whether a referee has paused it.")]
    takebacks: Annotated[bool, doc("Whether players may ask for a takeback.")]
    takeback: Annotated[Takeback | None, doc("The request that is waiting for answers.")]
    referees: Annotated[tuple[Player, ...], doc("Its referees, beside the admin.")]
    clock: Annotated[ClockRule | None, doc("Null for a match with no time limit.")]
    rules_version: Annotated[int, doc("The version of the game's rules that it is played under.")]
    tournament_id: Annotated[str | None, doc("The tournament of which it is a table.")]
    forked_from: Annotated[ForkOrigin | None, doc("Where it came from, if it is a fork.")]
    created_at: Annotated[str, timestamp("When it was created, in ISO 8601.")]
    commitment: Annotated[str, doc("The SHA-256 of its secret seed.")]
    seed: Annotated[str | None, doc("The seed, once it is revealed.")]
    receipt: Annotated[str | None, doc("The hash chain's head: in the reply to a move, and for all at the end.")]
    declined: Annotated[tuple[Player, ...], doc("The invited players who have declined.")] = ()
    rematch_of: Annotated[str | None, doc("The id of the match of which it is a rematch.")] = None
    quick: Annotated[bool, doc("Whether a seek opened it.")] = False
    end_reason: Annotated[MatchEndReason | None, doc("Why it ended. Null while it is OPEN or ACTIVE.")] = None
    end_text: Annotated[str | None, doc("`endReason` as a sentence.")] = None
    signed_receipt: Annotated[
        str | None, doc("The chain's head as a JWS: with `receipt`, on creating and joining, and before a fair deal.")
    ] = None
    table_receipt: Annotated[
        str | None, doc("A signed receipt that names the commitment and every hash. Null unless `revealBy` is set.")
    ] = None
    fair_deal: Annotated[bool, doc("Whether its players commit to their entropy, and reveal it to start.")] = False
    reveal_by: Annotated[
        str | None, timestamp("When the time to reveal is up. Null unless the match is full and waits for reveals.")
    ] = None
    reveal_seconds: Annotated[int | None, doc("In a fair deal, how long the full table has to reveal.")] = None
    rulings: Annotated[
        tuple[MatchRuling, ...], doc("What the caller could do now as a referee. Empty for others, and in a past view.")
    ] = ()
    calls: Annotated[tuple[MatchCall, ...], doc("The open calls for a referee, oldest first.")] = ()
    unrated_reason: Annotated[MatchUnratedReason | None, doc("Why it is unrated. Null while it is rated.")] = None
    unrated_text: Annotated[str | None, doc("`unratedReason` as a sentence.")] = None
    challenge: Annotated[MatchChallenge | None, doc("Null unless it is an attempt at a daily challenge.")] = None


class MatchEvent(Shape, frozen=True):
    """One event as its reader may see it."""

    version: Annotated[int, doc("Its place in the match, from 1.")]
    type: Annotated[str, doc("What kind of event it is.")]
    seat: Annotated[int | None, doc("The seat that it is about.")]
    data: Annotated[dict[str, Any] | None, doc("Its details, which depend on the type. Null when they are secret.")]
    move: Annotated[str | None, doc("The notation, on the first event of a move that the reader may see.")]
    text: Annotated[str, doc("The event as a sentence.")]
    at: Annotated[str, timestamp("When it happened, in ISO 8601.")]
    payload: Annotated[EventPayload | None, doc("What happened, as a real type. Null when that is secret.")] = None


class EventPage(Shape, frozen=True):
    """Events in order, with no gap."""

    events: Annotated[tuple[MatchEvent, ...], doc("Empty past the end.")]


class LogLine(Shape, frozen=True):
    """One event as a sentence."""

    version: Annotated[int, doc("The event's version.")]
    at: Annotated[str, timestamp("When it happened, in ISO 8601.")]
    actor: Annotated[Player | None, doc("Who caused it. Null for the server and its bots.")]
    text: Annotated[str, doc("What happened, as far as the reader may know.")]
    undone: Annotated[bool, doc("Whether a later event has cancelled it.")]
    goes_back_to: Annotated[
        int | None, doc("The `toVersion` of a rollback to just before it. Null if it is undone, or is no part of play.")
    ] = None


class Preview(Shape, frozen=True):
    """What a move would do, up to the first card that it would reveal."""

    move: Annotated[str, doc("The move's notation as it is listed.")]
    view: Annotated[View, doc("The game after it.")]
    score: Annotated[int, doc("The caller's running score after it.")]
    finality: Annotated[MatchFinality | None, doc("Why a free undo cannot be counted on after it. Null if it can.")] = (
        None
    )


class MatchTakebackPreview(Shape, frozen=True):
    """What a takeback would cancel."""

    to_version: Annotated[int, doc("The `toVersion` that asks for it.")]
    count: Annotated[int, doc("How many moves it would cancel.")]
    moves: Annotated[tuple[MatchEvent, ...], doc("The first event of each, oldest first, for at most 100 moves.")]
    across_reveal: Annotated[bool, doc("Whether a card or a sealed move has been revealed since.")]
    last_move_version: Annotated[
        int | None, doc("The `toVersion` just before the caller's last move. Null if they have made none.")
    ]
