"""What one reader may see of a match's events, and the sentence for each."""

import re
from collections.abc import Callable

import msgspec

from domain import wording
from domain.game import ALL_SEEING, Result, ScoreLine, Shown, Viewer
from domain.match import events
from domain.match.chain import Entry
from domain.match.permitted import permitted
from domain.match.state import MatchState
from domain.match.terms import OnTimeout
from domain.results import as_result, stored_result

Names = Callable[[str], str]

_WHO = re.compile(r"\{seat:(\d+)\}")
_NEUTRAL = "The log has a new entry."
_TIMEOUTS = {
    OnTimeout.DEFAULT_MOVE: "A default move is played.",
    OnTimeout.BOT: "A bot takes over.",
    OnTimeout.FORFEIT: "The seat is forfeited.",
}


class Sight(msgspec.Struct, frozen=True):
    viewer: Viewer
    blind: bool = False
    """An outsider to a deal that others are still playing sees no card at all."""
    opened: bool = False
    """The seed, the deal and the entropy show too."""


def sight_of(match: MatchState, player: str | None) -> Sight:
    seat = match.seat_of(player)
    if match.opened:
        return Sight(Viewer(seat, sees_all=True), opened=True)
    return Sight(Viewer(seat), blind=match.embargoed and seat is None)


OPEN_SIGHT = Sight(ALL_SEEING, opened=True)


def veiled(result: Result) -> Result:
    """For a blind reader. The lines of a score may name cards, or give away the order of the pencils."""
    totals = (
        msgspec.structs.replace(each, breakdown=(ScoreLine("Total", each.score, "total"),)) for each in result.standings
    )
    return Result(tuple(totals))


def notation(entry: Entry, sight: Sight) -> str | None:
    if entry.seat is None or sight.blind or (entry.event.sealed and not sight.viewer.knows(entry.seat)):
        return None
    return entry.move


def shown(match: MatchState, entry: Entry, sight: Sight, names: Names) -> Shown:
    def at_seat(seat: int) -> str:
        occupant = match.seats[seat]
        if occupant is None:
            return f"Seat {seat}"
        name = names(occupant.player)
        namesakes = sum(names(each.player) == name for each in match.seats if each)
        return f"{name} (seat {seat})" if namesakes > 1 else name

    event = entry.event
    if sight.blind and isinstance(event, events.MatchFinished):
        event = msgspec.structs.replace(event, result=stored_result(veiled(as_result(event.result))))
    if isinstance(event, events.MatchEvent):
        data = permitted(event, sight.opened)
        if data is None:
            return Shown(_NEUTRAL)
        if isinstance(data, events.SeatResigned | events.MatchAborted) and not match.is_referee(entry.actor):
            event = msgspec.structs.replace(data, reason=data.reason and wording.reason(data.reason))
        actor = names(entry.actor) if entry.actor else "The server"
        if _withdraws(match, entry):
            text = f"{actor} withdraws the takeback."
        elif isinstance(event, events.PlayerLeft) and not entry.actor:
            text = f"The player in seat {event.seat} has gone away."
        else:
            text = _of_seats(event, actor, names, at_seat)
        seat = getattr(data, "seat", None)
        return Shown(text, seat if isinstance(seat, int) else None, data)
    if sight.blind:
        return Shown("Play goes on." if entry.seat is None else f"{at_seat(entry.seat)} moves.", entry.seat)
    seen = match.game.view_event(event, sight.viewer)
    text = _WHO.sub(lambda found: at_seat(int(found[1])) if int(found[1]) < len(match.seats) else found[0], seen.text)
    return Shown(text, entry.seat if seen.seat is None else seen.seat, seen.data)


def _withdraws(match: MatchState, entry: Entry) -> bool:
    """The seat that asked for a takeback withdraws it by declining."""
    if not isinstance(entry.event, events.TakebackAnswered):
        return False
    earlier = (match.entries[index].event for index in reversed(range(entry.version - 1)))
    return next((each.seat for each in earlier if isinstance(each, events.TakebackRequested)), None) == entry.event.seat


def _because(reason: str | None) -> str:
    return f": {reason}" if reason else "."


def _of_seats(event: events.MatchEvent, actor: str, names: Names, at_seat: Callable[[int], str]) -> str:
    match event:
        case events.PlayerJoined():
            return f"{names(event.player)} takes a seat."
        case events.PlayerLeft():
            return f"{actor} leaves."
        case events.InvitationDeclined():
            return f"{actor} declines the invitation."
        case events.SeatResigned():
            who = at_seat(event.seat)
            return f"{actor} resigns for {who}: {event.reason}" if event.reason else f"{who} resigns."
        case events.SeatTimedOut():
            return f"{at_seat(event.seat)} is out of time. {_TIMEOUTS[event.outcome]}"
        case events.TakebackRequested():
            return f"{actor} asks to go back to version {event.to_version}{_because(event.reason)}"
        case events.TakebackAnswered():
            return f"{actor} {'accepts' if event.accepted else 'declines'} the takeback."
        case events.MovesUndone(kind=events.UndoKind.FREE):
            return f"{actor} undoes the move at version {event.versions[0]}."
        case events.MovesUndone():
            by = actor if event.seat is None else at_seat(event.seat)
            marks = ", across a reveal" * event.across_reveal + ", and reopens the match" * event.reopens
            return f"{by} takes play back to version {event.versions[0] - 1}{marks}{_because(event.reason)}"
        case events.MatchFinished():
            ranks = ", ".join(f"{each.rank}. {at_seat(each.seat)} {each.score}" for each in event.result.standings)
            return f"{actor} sets the result ({ranks}): {event.reason}" if event.reason else f"The match ends: {ranks}."
    return _of_the_match(event, actor)


def _of_the_match(event: events.MatchEvent, actor: str) -> str:
    match event:
        case events.MatchCreated():
            return f"{actor} creates a {event.terms.seats}-seat match."
        case events.MatchStarted():
            return "The match starts."
        case events.MatchPaused():
            return f"{actor} pauses the match: {event.reason}"
        case events.MatchResumed():
            return f"{actor} resumes the match: {event.reason}"
        case events.MatchAborted():
            return f"{actor} aborts the match: {event.reason}"
        case events.ClocksExtended():
            return f"The clocks get back an outage of {(event.end - event.start) // 1000} s."
        case events.MatchRulesChanged():
            return f"Play goes on under version {event.rules_version} of the rules."
        case events.MatchSecretsReleased():
            return "The shared deal is no longer secret."
    return _NEUTRAL
