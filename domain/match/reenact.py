"""Gives each command of a record again, and compares the events that it yields with the recorded ones."""

from collections.abc import Sequence

import msgspec

from domain.canonical import encode
from domain.codec import Codec
from domain.match import calls, events, fair_deal, moves, referee, seating, undo
from domain.match.chain import Entry
from domain.match.difference import first_difference, stray_field
from domain.match.draft import Draft
from domain.match.record import RecordedEvent
from domain.match.recorded_rules import RecordedRules
from domain.match.result_lines import MOST_STORED_CORRECTIONS, corrections
from domain.match.state import MatchState
from domain.match.verdict import Unsound, blamed

_BY_THE_SERVER = (events.SeatTimedOut, events.ClocksExtended)


def reenact(
    match: MatchState, entries: list[Entry], rules: RecordedRules, recorded: Sequence[RecordedEvent], codec: Codec
) -> MatchState:
    """Change `match` in place, and return it. Raises Unsound at the first event that differs.

    `entries` are the `recorded` events as the codec reads them. The caller has checked their chain.
    """
    salts = (entry.salt for entry in entries)
    while match.version < len(entries):
        entry = cause = entries[match.version]
        draft = Draft(match, entry.actor, entry.at, lambda: next(salts, ""), in_place=True, checked=False)
        if isinstance(entry.event, events.MatchRulesChanged) and entry.version < len(entries):
            # The move or resignation after it is what brings it about.
            cause = entries[entry.version]
        try:
            with blamed(cause.version):
                _give_again(draft, cause)
            if not draft.entries:
                raise Unsound(f"event {entry.version} ({entry.event.topic}) has no cause")
            for expected in draft.entries:
                index = expected.version - 1
                if index == len(entries):
                    raise Unsound(f"event {expected.version} ({expected.event.topic}) is missing from the end")
                if entries[index].hash != expected.hash:
                    _compare(expected, entries[index], recorded[index], codec)
                # The chain goes on from the stored bytes, which may be in an older shape.
                match.entries[index] = entries[index]
            match.head = match.entries[-1].hash
        except Unsound as fault:
            raise Unsound(f"{fault}{rules.excuse()}") from None
    return match


def _compare(expected: Entry, found: Entry, recorded: RecordedEvent, codec: Codec) -> None:
    """Raise Unsound, unless the hashes differ only because this event or an earlier one has an older shape."""
    named = f"event {found.version} ({found.event.topic})"
    if found.event.topic != expected.event.topic:
        raise Unsound(f"{named} is not what the seed and the rules give: it should be {expected.event.topic}")
    if found.event == events.MatchStarted():
        # Older records lack `no_setup`. Such a match could not be played, but it could be resigned or aborted.
        expected = msgspec.structs.replace(expected, event=found.event)
    if difference := first_difference(_fields(found), _fields(expected)):
        raise Unsound(f"{named} is not what the seed and the rules give: {difference}")
    stored = encode(recorded.data)
    if stored == encode(expected.event):
        return
    upcast = msgspec.json.decode(codec.upcast(recorded.type, stored))
    if encode(upcast) == stored or stray_field(upcast, found.event) is not None:
        raise Unsound(f"{named} has a field in its data that kifu does not write")


def _fields(entry: Entry) -> dict[str, object]:
    """As the record names them."""
    return {name: getattr(entry, name) for name in ("actor", "at", "move", "seat", "step")} | {"data": entry.event}


def _give_again(draft: Draft, entry: Entry) -> None:
    match, event = draft.match, entry.event
    if entry.seat is not None and entry.move is not None:
        if match.seat_of(entry.actor) != entry.seat and not (entry.actor is None and match.bot_at(entry.seat)):
            raise Unsound(f"event {entry.version} is a move by someone who does not hold seat {entry.seat}")
        moves.play(draft, entry.seat, entry.move)
    elif isinstance(event, _BY_THE_SERVER) and entry.actor is not None:
        raise Unsound(f"event {entry.version} ({event.topic}) can only come from the server")
    elif isinstance(event, events.MatchCreated) and entry.version == 1:
        seating.create(draft)
    else:
        _give_seat_command(draft, event)
        _give_call(draft, event)
        _give_ruling(draft, event)


def _give_seat_command(draft: Draft, event: object) -> None:
    match event:
        case events.PlayerJoined():
            seating.join(draft, event.player, event.entropy, event.bot, event.entropy_hash)
        case events.EntropyRevealed():
            fair_deal.reveal(draft, event.entropy)
        case events.RevealMissed() if draft.actor is None:
            fair_deal.abort_if_overdue(draft)
        case events.PlayerLeft() | events.RevealMissed() if draft.actor:
            seating.leave(draft)
        case events.PlayerLeft():
            seating.unseat(draft, event.seat)
        case events.InvitationDeclined():
            seating.decline(draft)
        case events.SeatResigned() if draft.actor:
            moves.resign(draft, draft.own_seat())
        case events.SeatResigned():
            moves.resign(draft, event.seat, event.reason)
        case events.SeatTimedOut():
            moves.time_out(draft, event.seat)
        case events.MovesUndone(kind=events.UndoKind.FREE):
            undo.undo(draft)
        case events.TakebackRequested():
            undo.request_takeback(draft, event.to_version, event.reason)
        case events.TakebackAnswered():
            undo.answer_takeback(draft, event.accepted)


def _give_call(draft: Draft, event: object) -> None:
    match event:
        case events.MatchRefereeCalled():
            calls.call(draft)
        case events.MatchCallsClosed():
            calls.close(draft)


def _give_ruling(draft: Draft, event: object) -> None:
    match event:
        case events.MovesUndone(kind=events.UndoKind.ROLLBACK, reason=str(reason)):
            referee.roll_back(draft, event.versions[0] - 1, reason)
        case events.MatchPaused():
            referee.pause(draft, event.reason)
        case events.MatchResumed():
            referee.resume(draft, event.reason)
        case events.MatchTimeAdded():
            referee.add_time(draft, event.seconds, event.seat, event.reason)
        case events.MatchRefereesNamed():
            referee.name_referees(draft, event.referees)
        case events.MatchAborted():
            referee.abort(draft, event.reason)
        case events.MatchResultSet(reason=str(reason)):
            placings = [referee.Placing(each.seat, each.rank, each.score) for each in event.result.standings]
            most = max((corrections(each.breakdown) for each in event.result.standings), default=0)
            referee.set_result(draft, placings, reason, stack_all=most > MOST_STORED_CORRECTIONS)
        case events.ClocksExtended():
            moves.credit_outage(draft, event.start, event.end)
        case events.MatchSecretsReleased():
            moves.release_secrets(draft)
