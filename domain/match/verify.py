"""Checks a record offline: its chain, its signature, its seed, every command in it, and its summary."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, cast

import msgspec

from domain.canonical import canonical, digest, encode
from domain.chance import commitment
from domain.codec import Codec, UnknownEvent
from domain.game import Game, Result
from domain.match import events, seating
from domain.match.chain import Entry
from domain.match.difference import first_difference
from domain.match.fair_deal_report import report_fair_deal
from domain.match.fold import blank
from domain.match.receipts import check_receipts
from domain.match.record import SIGNED_FORMAT, Record, RecordedEvent, record_of
from domain.match.recorded_rules import RecordedRules
from domain.match.reenact import reenact
from domain.match.signed import SIGNED_RECORD_PATH, check_chain, check_signer, signer_of
from domain.match.state import MatchState
from domain.match.verdict import Unsound, Verdict, blamed, within_limits
from domain.policy import FIRST_POLICY, POLICY
from domain.refusal import Refusal, quoted


def verify(
    record: Record,
    games: Mapping[str, Game[Any]],
    receipts: Sequence[str | Record] = (),
    keys: Collection[str] | None = None,
) -> Verdict:
    """What was checked and what was skipped. Raises Unsound at the first fault.

    A receipt is a hash, a JWS, or another signed record. `keys` are the ids of one server's keys.
    """
    return within_limits(lambda: _verify(record, games, receipts, keys))


def _verify(
    record: Record, games: Mapping[str, Game[Any]], receipts: Sequence[str | Record], keys: Collection[str] | None
) -> Verdict:
    verdict = Verdict()
    check_chain(record)
    verdict.passed.append(f"the hash chain holds over {len(record.events)} events")
    signer = signer_of(record)
    if signer is not None:
        check_signer(signer, keys, verdict, of="the record", passed="the whole record, with its `names`, is signed")
    elif keys is not None:
        verdict.skipped.append(f"the signature: the record has none. Get a signed one from {SIGNED_RECORD_PATH}")
    covered = check_receipts(record, signer, receipts, keys, verdict)
    created = _created(record)
    verdict.passed += ["the seed matches its commitment", "the components match their pinned hash"]
    game = games.get(created.terms.game)
    if game is None:
        _check_heading(record, created)
        verdict.skipped.append(f"shuffles, moves and score: no game called {quoted(created.terms.game)} is installed")
        return verdict
    match, entries = opened(record, game)
    with blamed(1):
        _check_terms(match, verdict)
    rules = RecordedRules(match, entries)
    match.game = cast(Game[Any], rules)
    match = reenact(match, entries, rules, record.events, events.codec_of(game))
    rules.report(verdict)
    _check_summary(record, match)
    verdict.passed.append("the result follows from the events")
    if match.terms.fair_deal:
        report_fair_deal(match, covered, verdict)
    verdict.notes += _remarks(match)
    if ruling := _ruling_past(max(covered, default=0), entries):
        _report_ruling(ruling, verdict, vouched_for=signer is not None and keys is not None)
    return verdict


def opened(record: Record, game: Game[Any]) -> tuple[MatchState, list[Entry]]:
    """The match before its first event, and its events."""
    created = _created(record)
    assert created.secret
    with blamed(1):
        seating.check_seats(game, created.terms.seats)
        seating.check_invited(created.terms)
        match = blank(game, created.terms, created.secret, encode(record.components))
    return match, [_entry(game, each) for each in record.events]


def _entry(game: Game[Any], each: RecordedEvent) -> Entry:
    try:
        event = events.codec_of(game).convert(each.type, each.data)
    except UnknownEvent:
        unknown = f"event {each.version} has the type {quoted(each.type)}, which {game.name} does not have"
        raise Unsound(unknown) from None
    except msgspec.ValidationError as error:
        raise Unsound(f"event {each.version} ({each.type}) has malformed data: {error}") from None
    return Entry(each.version, event, each.at, each.actor, each.step, each.seat, each.move, each.salt, each.hash)


def _created(record: Record) -> events.MatchCreated:
    with blamed(1):
        if record.events[0].type != events.MatchCreated.topic:
            raise Unsound("event 1 does not create the match")
        created = Codec([events.MatchCreated]).convert(record.events[0].type, record.events[0].data)
        assert isinstance(created, events.MatchCreated)
        if not created.secret or created.secret.seed != record.seed:
            raise Unsound("the seed is not the one that the match was created with")
        if commitment(record.seed) != created.terms.commitment:
            raise Unsound("the seed does not match its commitment")
    if digest(encode(record.components)) != created.terms.components:
        raise Unsound("the components are not those that the match pinned")
    return created


def _check_heading(record: Record, created: events.MatchCreated) -> None:
    """The part of the summary that needs no game."""
    terms = created.terms
    endings = (events.MatchFinished.topic, events.MatchResultSet.topic, events.MatchAborted.topic)
    result = next((each.data.get("result") for each in reversed(record.events) if each.type in endings), None)
    if encode([record.id, record.game, record.options, record.result]) != encode(
        [terms.id, terms.game, terms.options, result]
    ):
        raise Unsound("the record's `id`, `game`, `options` or `result` does not agree with its events")


def _check_terms(match: MatchState, verdict: Verdict) -> None:
    game, terms, secret = match.game, match.terms, match.secret
    if terms.rules_version < 1:
        raise Unsound("event 1 names a rules version that never existed")
    if not FIRST_POLICY <= terms.policy <= POLICY:
        raise Unsound("event 1 names a policy that never existed")
    if terms.admins_referees and not terms.rematch_of:
        raise Unsound("event 1 inherits referees, but the match is no rematch")
    if not terms.fork and (secret.opening or secret.script != seating.script_of(game, match.initial, secret.deal)):
        raise Unsound("the fixed cards do not follow from the deal")
    if secret.deal and not terms.scripted:
        raise Unsound("the match has a deal but was not marked as scripted")
    try:
        installed = game.components(seating.read_options(game, terms.options))
    except Refusal:
        verdict.notes.append("the match was played with its host's own components")
        return
    if canonical(installed) == match.components:
        return
    # A fork keeps the components of its parent, however old.
    if (1 if terms.fork else terms.rules_version) < game.rules_version:
        verdict.skipped.append("the components: they differ from today's, and may be those of an older version")
    else:
        raise Unsound("the components differ from those that this kifu has under the same name")


def _check_summary(record: Record, match: MatchState) -> None:
    if not match.over:
        raise Unsound("the record stops before the end of the match")
    expected = record_of(match, record.events, record.names)
    if record.signature is not None:
        signed_format = max(expected.format_version, SIGNED_FORMAT)
        expected = msgspec.structs.replace(expected, format_version=signed_format, signature=record.signature)
    elif record.format_version == SIGNED_FORMAT > expected.format_version:
        raise Unsound(f"the record's signature was removed: only with one would its `formatVersion` be {SIGNED_FORMAT}")
    for field in msgspec.structs.fields(Record):
        name = field.encode_name
        if name == "events":
            continue
        if difference := first_difference({name: getattr(record, field.name)}, {name: getattr(expected, field.name)}):
            raise Unsound(f"the record's summary does not agree with its events: {difference}")
    if match.result and not _adds_up(match.result, match.terms.seats):
        raise Unsound("the result does not give each seat one score that is the sum of its breakdown")


def _adds_up(result: Result, seats: int) -> bool:
    sums = all(each.score == sum(line.points for line in each.breakdown) for each in result.standings)
    return sums and sorted(each.seat for each in result.standings) == list(range(seats))


def _ruling_past(covered: int, entries: Sequence[Entry]) -> Entry | None:
    """The first ruling after version `covered`, if the match had ended by that version."""
    ended = False
    for entry in entries[:covered]:
        if isinstance(entry.event, events.MatchFinished | events.MatchAborted | events.MovesUndone):
            ended = not isinstance(entry.event, events.MovesUndone)
    later = entries[covered:] if ended else ()
    harmless = (events.MatchSecretsReleased, events.MatchRefereesNamed)
    return next((entry for entry in later if not isinstance(entry.event, harmless)), None)


def _report_ruling(ruling: Entry, verdict: Verdict, *, vouched_for: bool) -> None:
    """Whoever holds a receipt of the end trusts the result. Anyone can append a ruling, and sign it with a new key."""
    late = f"event {ruling.version} ({ruling.event.topic}) comes after the end and after your last receipt"
    if vouched_for:
        verdict.notes.append(f"{late}. The server has signed it, so your receipt is for an earlier result")
    else:
        verdict.skipped.append(f"the result: {late}. If it is real, the server has a newer final head")


def _remarks(match: MatchState) -> list[str]:
    """What is within the rules, but would serve a forger who has no receipt to fear."""
    remarks = []
    if fork := match.terms.fork:
        remarks.append(f"the match is a fork: its first cards and moves come from match {fork.match}, not its seed")
    elif match.terms.scripted:
        remarks.append("the match was created with a deal")
    for entry in match.entries:
        match entry.event:
            case events.MatchResultSet():
                remarks.append(f"a referee set the result at event {entry.version}")
            case events.MatchTimeAdded():
                remarks.append(f"a referee added time at event {entry.version}")
            case events.MatchAborted():
                remarks.append(f"the match was aborted at event {entry.version}")
            case events.MovesUndone(reopens=True):
                remarks.append(f"the match was reopened at event {entry.version}, when its seed was public")
            case events.MovesUndone(across_reveal=True):
                remarks.append(f"play was taken back across a reveal at event {entry.version}")
    return remarks
