"""Checks a record offline, by giving each command again and comparing the events that it yields."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from domain.canonical import canonical, digest, encode
from domain.chance import commitment
from domain.game import Game
from domain.match import events, moves, referee, seating, undo
from domain.match.chain import NO_HASH, Entry, link
from domain.match.draft import Draft
from domain.match.fold import apply, blank
from domain.match.record import Record, RecordedEvent, record_of
from domain.match.state import MatchState
from domain.refusal import Refusal


class Unsound(Exception):
    """The first thing that is wrong with a record."""


class Verdict(msgspec.Struct):
    passed: list[str] = []
    skipped: list[str] = []
    notes: list[str] = []


def verify(record: Record, games: Mapping[str, Game[Any]], receipts: Sequence[str] = ()) -> Verdict:
    verdict = Verdict()
    _check_chain(record, receipts, verdict)
    created = _created(record)
    verdict.passed += ["the seed matches its commitment", "the components match their pinned hash"]
    game = games.get(created.terms.game)
    if game is None:
        verdict.skipped.append(f"shuffles, moves and score: no game called {created.terms.game!r} is installed")
        return verdict
    match, entries = opened(record, game)
    if match.rules_version == game.rules_version:
        with blamed(1):
            _check_terms(match, verdict)
    match, unchecked = _replay(match, entries)
    if unchecked:
        verdict.skipped.append(
            f"shuffles, legality and scoring in {unchecked} of {len(entries)} events: they were played under "
            f"another version of the rules, and this kifu has version {game.rules_version}"
        )
    else:
        verdict.passed += ["every shuffle follows from the seed", "every move and undo is legal, with its outcome"]
    _check_summary(record, match)
    verdict.passed.append("the result follows from the events")
    for entry in entries:
        if isinstance(event := entry.event, events.MatchResultSet):
            verdict.notes.append(f"a referee set the result at version {entry.version}")
        elif isinstance(event, events.MovesUndone) and event.across_reveal:
            verdict.notes.append(f"play was taken back across a reveal at version {entry.version}")
    if match.terms.scripted:
        verdict.notes.append("the match was created with a deal")
    return verdict


def opened(record: Record, game: Game[Any]) -> tuple[MatchState, list[Entry]]:
    """The match before its first event, and its events."""
    created = _created(record)
    assert created.secret
    with blamed(1):
        seating.check_seats(game, created.terms.seats)
        match = blank(game, created.terms, created.secret, encode(record.components))
    return match, [_entry(game, each) for each in record.events]


@contextmanager
def blamed(version: int) -> Iterator[None]:
    try:
        yield
    except Unsound:
        raise
    except Refusal as refusal:
        rule = f" (rule {refusal.rule})" if refusal.rule else ""
        raise Unsound(f"event {version} is not allowed{rule}: {refusal.reason}") from None
    except Exception as error:  # A forged event can break a fold in any way, since folds trust their events.
        raise Unsound(f"event {version} makes no sense here: {error!r}") from None


def _entry(game: Game[Any], each: RecordedEvent) -> Entry:
    with blamed(each.version):
        event = msgspec.convert(each.data, events.topics(game)[each.type])
    return Entry(each.version, event, each.at, each.actor, each.step, each.seat, each.move, each.salt, each.hash)


def _check_chain(record: Record, receipts: Sequence[str], verdict: Verdict) -> None:
    head = NO_HASH
    for version, each in enumerate(record.events, 1):
        if each.version != version:
            raise Unsound(f"event {version} is missing or out of place: version {each.version} stands there")
        body = msgspec.structs.asdict(each)
        del body["salt"], body["hash"]
        head = link(head, each.salt, body)
        if head != each.hash:
            raise Unsound(f"event {version} does not match its hash")
    if head != record.head:
        raise Unsound("the chain does not end at the record's head")
    verdict.passed.append(f"the hash chain holds over {len(record.events)} events")
    versions = {each.hash: each.version for each in record.events}
    for receipt in receipts:
        if receipt not in versions:
            raise Unsound(f"the receipt {receipt} is not in the chain, so events up to it were changed")
        verdict.passed.append(f"the receipt protects events 1 to {versions[receipt]} of {len(versions)}")


def _created(record: Record) -> events.MatchCreated:
    with blamed(1):
        if record.events[0].type != events.MatchCreated.topic:
            raise Unsound("event 1 does not create the match")
        created = msgspec.convert(record.events[0].data, events.MatchCreated)
        if not created.secret or created.secret.seed != record.seed:
            raise Unsound("the seed is not the one that the match was created with")
        if commitment(record.seed) != created.terms.commitment:
            raise Unsound("the seed does not match its commitment")
    if created.terms.rules_version < 1:
        raise Unsound("event 1 names a rules version that never existed")
    if digest(encode(record.components)) != created.terms.components:
        raise Unsound("the components are not those that the match pinned")
    return created


def _check_terms(match: MatchState, verdict: Verdict) -> None:
    game, terms, secret = match.game, match.terms, match.secret
    if not terms.fork and (secret.opening or secret.script != seating.script_of(game, match.initial, secret.deal)):
        raise Unsound("the fixed cards do not follow from the deal")
    if secret.deal and not terms.scripted:
        raise Unsound("the match has a deal but was not marked as scripted")
    try:
        installed = game.components(seating.read_options(game, terms.options))
    except Refusal:
        verdict.notes.append("the match was played with its host's own components")
        return
    if canonical(installed) != match.components:
        raise Unsound("the components differ from those that this kifu has under the same name")


def _replay(match: MatchState, entries: list[Entry]) -> tuple[MatchState, int]:
    unchecked = 0
    while match.version < len(entries):
        entry = entries[match.version]
        with blamed(entry.version):
            if match.rules_version != match.game.rules_version or isinstance(entry.event, events.MatchRulesChanged):
                apply(match, entry)
                unchecked += 1
                continue
            salts = (each.salt for each in entries[match.version :])
            draft = Draft(match, entry.actor, entry.at, lambda salts=salts: next(salts, ""))  # type: ignore[misc]
            _give_again(draft, entry)
        if not draft.entries:
            raise Unsound(f"event {entry.version} ({entry.event.topic}) has no cause")
        for expected in draft.entries:
            _compare(expected, entries[expected.version - 1] if expected.version <= len(entries) else None)
        match = draft.match
    return match, unchecked


def _compare(expected: Entry, found: Entry | None) -> None:
    version = expected.version
    if found is None:
        raise Unsound(f"event {version} ({expected.event.topic}) is missing from the end")
    if encode(found.event) != encode(expected.event) or found.event.topic != expected.event.topic:
        given = f"{expected.event.topic} {encode(expected.event).decode()[:300]}"
        raise Unsound(f"event {version} ({found.event.topic}) is not what the seed and the rules give: {given}")
    if found.hash != expected.hash:
        raise Unsound(f"event {version} ({found.event.topic}) has the wrong time, actor, step, notation or fields")


def _give_again(draft: Draft, entry: Entry) -> None:
    match, event = draft.match, entry.event
    if entry.seat is not None and entry.move is not None:
        if match.seat_of(entry.actor) != entry.seat and not (entry.actor is None and match.bot_at(entry.seat)):
            raise Unsound(f"event {entry.version} is a move by someone who does not hold seat {entry.seat}")
        moves.play(draft, entry.seat, entry.move)
    elif isinstance(event, events.MatchCreated) and entry.version == 1:
        seating.create(draft)
    else:
        _give_seat_command(draft, event)
        _give_ruling(draft, event)


def _give_seat_command(draft: Draft, event: object) -> None:
    match event:
        case events.PlayerJoined():
            seating.join(draft, event.player, event.entropy, event.bot)
        case events.PlayerLeft():
            seating.leave(draft)
        case events.SeatResigned():
            moves.resign(draft, draft.own_seat() if draft.actor else event.seat)
        case events.SeatTimedOut():
            moves.time_out(draft, event.seat)
        case events.MovesUndone(kind=events.UndoKind.FREE):
            undo.undo(draft)
        case events.TakebackRequested():
            undo.request_takeback(draft, event.to_version, event.reason)
        case events.TakebackAnswered():
            undo.answer_takeback(draft, event.accepted)


def _give_ruling(draft: Draft, event: object) -> None:
    match event:
        case events.MovesUndone(kind=events.UndoKind.ROLLBACK, reason=str(reason)):
            referee.roll_back(draft, event.versions[0] - 1, reason)
        case events.MatchPaused():
            referee.pause(draft, event.reason)
        case events.MatchResumed():
            referee.resume(draft, event.reason)
        case events.MatchAborted():
            referee.abort(draft, event.reason)
        case events.MatchResultSet(reason=str(reason)):
            placings = [referee.Placing(each.seat, each.rank, each.score) for each in event.result.standings]
            referee.set_result(draft, placings, reason)
        case events.ClocksExtended():
            moves.credit_outage(draft, event.start, event.end)
        case events.MatchSecretsReleased():
            moves.release_secrets(draft)


def _check_summary(record: Record, match: MatchState) -> None:
    if not match.over:
        raise Unsound("the record stops before the end of the match")
    expected = record_of(match, record.events, record.names)
    for field in msgspec.structs.fields(Record):
        if getattr(record, field.name) != getattr(expected, field.name):
            raise Unsound(f"the record's `{field.encode_name}` does not agree with its events")
    ending = next((e.event for e in reversed(match.entries) if isinstance(e.event, events.MatchFinished)), None)
    if match.result and type(ending) is events.MatchFinished and match.result != match.game.result(match.play):
        raise Unsound("the result is not the one that the game's events give")
