"""Every event of the match's own has a payload, and a game's payload reads the right earlier events, cheaply."""

import copy
from collections import Counter
from functools import cache
from types import SimpleNamespace

import msgspec
import pytest

from domain import keys
from domain.game import SPECTATOR, Viewer
from domain.language import languages, speaking
from domain.match import calls, events, fair_deal, moves, referee, seating, undo
from domain.match.creation import new_match
from domain.match.payloads import MATCH_PAYLOAD_TYPES, payload
from domain.match.sight import OPEN_SIGHT, Sight, shown
from domain.match.terms import ClockKind, ClockRule, OnTimeout
from tests.domain.match.fair_table import REVEAL_SECONDS, FairTable
from tests.domain.match.mix import act_at_random
from tests.domain.match.table import REFEREE, TOKYO, YOKOHAMA, Table, each_game
from tests.domain.match.test_long_logs import Watched, free_undo, long_match, rollback, takeback

PUBLIC, BLIND = Sight(SPECTATOR), Sight(SPECTATOR, blind=True)
OWN_TOPICS = {topic for topic, kind in events.topics(TOKYO).items() if issubclass(kind, events.MatchEvent)}


def payload_of(match, entry, sight=PUBLIC, viewed=None):
    return msgspec.to_builtins(payload(match, entry, sight, shown(match, entry, sight, str).data, viewed))


def open_table(**terms):
    """Three seats, of which only the creator's is taken."""
    table = Table(TOKYO)
    table.match = new_match(TOKYO, id="match", seats=3, seed="00", creator="p0", referees=(REFEREE,), **terms)
    table.do("p0", seating.create)
    table.do("p0", seating.join, "p0")
    return table


@cache
def eventful_matches():
    """Between them they have every event of the match's own."""
    called_off = open_table(invited=("p1",))
    called_off.do("p1", seating.decline)
    called_off.do("p0", seating.leave)
    table = Table(TOKYO, clock=ClockRule(ClockKind.BANK, 60, 0, OnTimeout.FORFEIT), shared_deal=True)
    table.do(None, moves.credit_outage, table.now, table.now + 2500)
    table.play(0)
    table.do("p0", undo.request_takeback, None, "A slip")
    table.do("p1", undo.answer_takeback, True)
    table.do(REFEREE, referee.pause, "Lunch")
    table.do(REFEREE, referee.resume, "Back")
    table.match.rules_version = 0
    table.wait(100)
    table.do(None, moves.time_out_overdue)
    table.do(REFEREE, referee.set_result, [referee.Placing(0, 1, 7), referee.Placing(1, 2)], "A miscount")
    table.do(None, moves.release_secrets)
    unrevealed = FairTable(seats=2)
    unrevealed.reveal(0)
    unrevealed.wait(REVEAL_SECONDS)
    unrevealed.do(None, fair_deal.abort_if_overdue)
    refereed = Table(TOKYO, clock=ClockRule(ClockKind.BANK, 60), tournament="club")
    refereed.do("p1", calls.call)
    refereed.do(REFEREE, referee.add_time, 30, 1, "A spilt drink")
    refereed.do(REFEREE, calls.close)
    refereed.do(None, referee.name_referees, ["another"])
    return refereed.match, unrevealed.match, called_off.match, table.match


def own_entries():
    return [(match, each) for match in eventful_matches() for each in match.entries if each.event.topic in OWN_TOPICS]


def last(topic, sight=PUBLIC):
    match, entry = next(each for each in reversed(own_entries()) if each[1].event.topic == topic)
    return payload_of(match, entry, sight)


@pytest.mark.parametrize("sight", [PUBLIC, BLIND, OPEN_SIGHT])
def test_every_type_of_event_has_a_payload_that_fits_its_declared_type(sight):
    declared = {kind.__name__: kind for kind in MATCH_PAYLOAD_TYPES}

    assert {entry.event.topic for _, entry in own_entries()} == OWN_TOPICS
    assert declared.keys() == {f"{topic}Event" for topic in OWN_TOPICS}
    for match, entry in own_entries():
        sent = payload_of(match, entry, sight)
        assert msgspec.to_builtins(msgspec.convert(sent, declared[f"{entry.event.topic}Event"])) == sent


def test_payloads_hold_what_their_events_say():
    outage, undone = last("ClocksExtended"), last("MovesUndone")

    assert (outage["outageStart"], outage["outageEnd"]) == ("2023-11-14T22:13:20.000Z", "2023-11-14T22:13:22.500Z")
    assert (undone["undoKind"], undone["askingSeat"], undone["reason"]) == ("TAKEBACK", 0, "A slip")
    assert last("SeatResigned") == {"type": "SeatResignedEvent", "seat": 0, "leftReason": "TIMED_OUT", "reason": None}
    assert (last("MatchFinished")["endReason"], last("MatchAborted")["endReason"]) == ("TIME_OUT", "EVERYONE_LEFT")
    assert last("MatchResultSet")["result"]["standings"][0]["breakdown"][-1]["key"] == "referee"


def test_a_seat_that_declines_its_own_takeback_withdraws_it():
    table = Table(TOKYO).play_on(2)
    for seat, withdrawn in ((0, True), (1, False)):
        table.do("p0", undo.request_takeback, None, None)
        table.do(f"p{seat}", undo.answer_takeback, False)
        assert payload_of(table.match, table.match.entries[-1])["withdrawn"] is withdrawn


def test_the_seed_and_the_entropy_are_null_until_they_are_open():
    assert (last("MatchCreated")["seed"], last("PlayerJoined")["entropy"]) == (None, None)
    assert last("MatchCreated", OPEN_SIGHT)["seed"] == eventful_matches()[-1].secret.seed
    assert last("PlayerJoined", OPEN_SIGHT)["entropy"] == "entropy 1"


def test_a_blind_reader_gets_totals_and_no_payload_of_the_game():
    match = eventful_matches()[-1]
    with speaking("it"):
        lines = last("MatchResultSet", BLIND)["result"]["standings"][0]["breakdown"]

    assert list(lines) == [{"name": "Totale", "points": 7, "key": "total"}]
    assert {payload_of(match, each, BLIND) for each in match.entries if each.event.topic not in OWN_TOPICS} == {None}


@pytest.mark.parametrize("sight", [PUBLIC, BLIND])
def test_each_sentence_is_translated_and_no_data_is(sight):
    for match, entry in own_entries():
        seen = []
        for language in languages():
            with speaking(language):
                seen.append(shown(match, entry, sight, str))
        assert len({each.text for each in seen}) == len(seen) > 1
        assert all(each.data == seen[0].data for each in seen)


def test_a_referee_who_types_one_of_the_servers_keys_is_quoted():
    table = Table(TOKYO)
    table.do(REFEREE, referee.abort, keys.EVERY_PLAYER_LEFT)
    match, entry = table.match, table.match.entries[-1]

    with speaking("fr"):
        sent, text = payload_of(match, entry), shown(match, entry, PUBLIC, str).text

    assert (sent["endReason"], sent["reason"]) == ("REFEREE_ABORT", keys.EVERY_PLAYER_LEFT)
    assert text.endswith(keys.EVERY_PLAYER_LEFT)


@pytest.fixture
def unchecked(monkeypatch):
    """A game's `payload` may return anything, so that a test can see what it was given."""

    def payloads_of(game):
        return SimpleNamespace(build_or_none=lambda event, data, earlier: game.payload(data, earlier))

    monkeypatch.setattr("domain.match.payloads.payloads_of", payloads_of)


def in_front(others, data):
    return [data, *others]


def iterated(data, earlier):
    return list(earlier)


def summarised(data, earlier):
    next(earlier, None)
    return earlier.summary(in_front, [])


def reading_everything(match, read=iterated):
    """The match with a game whose payload is all of `earlier`, and a count of the calls to `view_event`."""
    match, game, calls = match.copy(), match.game, Counter()
    match.game = copy.copy(game)
    match.game.payload = read
    match.game.view_event = lambda *arguments: calls.update(["view_event"]) or game.view_event(*arguments)
    return match, calls


@each_game
def test_earlier_holds_the_events_that_stood_then_as_the_reader_may_see_them(game, monkeypatch, unchecked):
    monkeypatch.setattr("domain.match.earlier._SUMMARY_INTERVAL", 1)
    met = Counter()
    for seed in range(3):
        table = Table(game, 3, seed, clock=ClockRule(ClockKind.BANK, 300, 0, OnTimeout.FORFEIT))
        for _ in range(150):
            act_at_random(table)
        match, _ = reading_everything(table.match)
        summarising, _ = reading_everything(table.match, summarised)
        sight, viewed, standing = Sight(Viewer(1)), {}, {}
        for entry in match.entries:
            if isinstance(undone := entry.event, events.MovesUndone):
                standing = {version: data for version, data in standing.items() if version not in undone.versions}
                met.update({undone.kind: 1, "reopens": undone.reopens, "survivor": max(standing) > undone.versions[0]})
            elif entry.event.topic not in OWN_TOPICS and (data := game.view_event(entry.event, sight.viewer).data):
                expected = list(reversed(standing.values()))
                assert payload(match, entry, sight, data, viewed) == expected
                # What is kept for one reader must not reach another.
                payload(summarising, entry, OPEN_SIGHT, data)
                assert payload(summarising, entry, sight, data) == expected
                standing[entry.version] = data

    assert all(met[each] for each in (*events.UndoKind, "reopens")), met
    assert met["survivor"] or game is not TOKYO


@pytest.mark.parametrize("again", [free_undo, takeback, rollback])
def test_a_page_reads_no_undone_event_and_each_earlier_one_once(again, unchecked):
    before = long_match(TOKYO, again, 0).match.version
    match, calls = reading_everything(long_match(TOKYO, again, 100).match)
    page, viewed = [each for each in match.entries[-20:] if each.event.topic not in OWN_TOPICS], {}
    match.entries = Watched(match.entries)

    for entry in page:
        assert payload(match, entry, OPEN_SIGHT, entry.event, viewed)

    assert calls["view_event"] == match.entries.read <= before + 30 < match.version - 150


def test_a_summary_of_a_long_match_reads_only_its_newest_events(unchecked):
    table = Table(YOKOHAMA, options={"maxRounds": 100})
    while table.match.waiting_for:
        table.play_turn()
    match, calls = reading_everything(table.match, summarised)
    match.entries = Watched(match.entries)
    assert match.version > 400

    for entry in table.match.entries:
        if entry.event.topic not in OWN_TOPICS:
            calls.clear()
            match.entries.read = 0
            assert payload(match, entry, OPEN_SIGHT, entry.event) is not None
            assert calls["view_event"] <= 32 and match.entries.read <= 70


def test_no_yokohama_payload_reads_far_back_once_a_summary_is_kept():
    table = Table(YOKOHAMA, options={"maxRounds": 100})
    for _ in range(120):
        table.play_turn()
    match = table.play_on(200).match
    for entry in match.entries:
        assert payload_of(match, entry, OPEN_SIGHT)

    for entry in match.entries:
        viewed = {}
        payload_of(match, entry, OPEN_SIGHT, viewed)
        assert len(viewed) < 64
