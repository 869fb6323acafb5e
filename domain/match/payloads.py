"""A match's events as typed payloads, built only from what the reader may see."""

import msgspec

from domain.game import EventPayload, Result
from domain.game_payloads import payloads_of
from domain.instant import iso
from domain.match import events
from domain.match import payload_types as types
from domain.match.chain import Entry
from domain.match.earlier import EarlierInMatch, Viewed
from domain.match.reasons import why_resigned
from domain.match.result_lines import shown_result
from domain.match.sentences import is_withdrawal, worded_reason
from domain.match.sight import Sight, veiled
from domain.match.state import MatchState
from domain.match.terms import clock_rule
from domain.results import as_result

MATCH_PAYLOAD_TYPES: tuple[type[EventPayload], ...] = tuple(
    kind for name, kind in vars(types).items() if name.endswith("Event")
)


def payload(
    match: MatchState, entry: Entry, sight: Sight, data: msgspec.Struct | None, viewed: Viewed | None = None
) -> EventPayload | None:
    """`data` is what `shown` gave this reader for the entry.

    Pass one `viewed` for a whole page, and the game is asked only once for each earlier event that a payload reads.
    """
    if data is None:
        return None
    if isinstance(entry.event, events.MatchEvent):
        found = _of_a_seat(match, entry, data) or _of_refereeing(match, entry, data)
        return found or _of_the_match(match, entry, sight, data)
    earlier = EarlierInMatch(match, entry.version - 1, sight.viewer, {} if viewed is None else viewed)
    return payloads_of(match.game).build_or_none(entry.event, data, earlier)


def _of_a_seat(match: MatchState, entry: Entry, data: msgspec.Struct) -> EventPayload | None:
    match data:
        case events.PlayerJoined():
            return types.PlayerJoinedEvent(
                seat=data.seat,
                player_id=data.player,
                bot=data.bot,
                entropy=None if data.entropy_hash else _entropy(data),
                entropy_hash=data.entropy_hash or None,
            )
        case events.EntropyRevealed():
            return types.EntropyRevealedEvent(seat=data.seat, entropy=_entropy(data))
        case events.RevealMissed():
            return types.RevealMissedEvent(
                seat=data.seat,
                player_id=data.player,
                walked_away=entry.actor is not None,
                short_notice=data.short_notice,
            )
        case events.PlayerLeft():
            return types.PlayerLeftEvent(seat=data.seat)
        case events.InvitationDeclined():
            return types.InvitationDeclinedEvent(player_id=data.player)
        case events.SeatResigned():
            return types.SeatResignedEvent(
                seat=data.seat,
                left_reason=why_resigned(match.entries, entry),
                reason=worded_reason(match, entry, data.reason),
            )
        case events.SeatTimedOut():
            return types.SeatTimedOutEvent(seat=data.seat, on_timeout=data.outcome)
        case events.TakebackRequested():
            return types.TakebackRequestedEvent(seat=data.seat, to_version=data.to_version, reason=data.reason)
        case events.TakebackAnswered():
            withdrawn = is_withdrawal(match, entry)
            return types.TakebackAnsweredEvent(seat=data.seat, accepted=data.accepted, withdrawn=withdrawn)
        case events.MovesUndone():
            return types.MovesUndoneEvent(
                undo_kind=data.kind,
                undone_versions=data.versions,
                asking_seat=data.seat,
                reason=data.reason,
                across_reveal=data.across_reveal,
                reopens=data.reopens,
            )
    return None


def _of_refereeing(match: MatchState, entry: Entry, data: msgspec.Struct) -> EventPayload | None:
    match data:
        case events.MatchTimeAdded():
            return types.MatchTimeAddedEvent(added_seconds=data.seconds, added_to_seat=data.seat, reason=data.reason)
        case events.MatchRefereeCalled():
            return types.MatchRefereeCalledEvent(seat=data.seat)
        case events.MatchCallsClosed():
            withdrawn = match.seat_of(entry.actor) is not None
            return types.MatchCallsClosedEvent(calling_seats=data.seats, withdrawn=withdrawn)
        case events.MatchRefereesNamed():
            return types.MatchRefereesNamedEvent(referee_ids=data.referees)
    return None


def _entropy(data: events.PlayerJoined | events.EntropyRevealed) -> str | None:
    """None while it is secret."""
    return data.entropy if isinstance(data.entropy, str) else None


def _of_the_match(match: MatchState, entry: Entry, sight: Sight, data: msgspec.Struct) -> EventPayload | None:
    match data:
        case events.MatchCreated():
            return _created(data)
        case events.MatchStarted():
            return types.MatchStartedEvent(setup_follows=not data.no_setup)
        case events.ClocksExtended():
            return types.ClocksExtendedEvent(outage_start=iso(data.start), outage_end=iso(data.end))
        case events.MatchPaused():
            return types.MatchPausedEvent(reason=data.reason)
        case events.MatchResumed():
            return types.MatchResumedEvent(reason=data.reason)
        case events.MatchAborted():
            reason = worded_reason(match, entry, data.reason)
            return types.MatchAbortedEvent(end_reason=match.end_reasons[entry.version], reason=reason)
        case events.MatchResultSet():
            return types.MatchResultSetEvent(
                end_reason=match.end_reasons[entry.version],
                result=_result(match, sight, data),
                rated=data.rated,
                reason=data.reason,
            )
        case events.MatchFinished():
            result = _result(match, sight, data)
            return types.MatchFinishedEvent(
                end_reason=match.end_reasons[entry.version], result=result, rated=data.rated
            )
        case events.MatchRulesChanged():
            return types.MatchRulesChangedEvent(rules_version=data.rules_version)
        case events.MatchSecretsReleased():
            return types.MatchSecretsReleasedEvent(released_at=iso(entry.at))
    return None


def _result(match: MatchState, sight: Sight, ending: events.MatchFinished) -> Result:
    """A blind reader's data has only totals, which are no line of the game's."""
    return veiled(as_result(ending.result)) if sight.blind else shown_result(match.game, ending, keyed=True)


def _created(data: events.MatchCreated) -> types.MatchCreatedEvent:
    terms = data.terms
    return types.MatchCreatedEvent(
        game_id=terms.game,
        rules_version=terms.rules_version,
        seat_count=terms.seats,
        creator_id=terms.creator,
        referee_ids=terms.referees,
        invited_ids=terms.invited,
        clock_rule=clock_rule(terms.clock),
        private=terms.private,
        takebacks=terms.takebacks,
        scripted=terms.scripted,
        shared_deal=terms.shared_deal,
        tournament_id=terms.tournament,
        forked_from_id=terms.fork.match if terms.fork else None,
        rematch_of_id=terms.rematch_of,
        commitment=terms.commitment,
        seed=data.secret.seed if data.secret else None,
        fair_deal=terms.fair_deal,
        reveal_seconds=terms.reveal_seconds or None,
    )
