"""Cached matches share their equal parts, and nobody can tell but by the memory that they take."""

import gc
import tracemalloc

import msgspec
import pytest

from domain.game import SPECTATOR
from domain.games.next_station.events import Answer, AnswerSealed, TurnRevealed
from domain.language import speaking
from domain.match import moves
from domain.match.chain import Entry
from domain.match.draft import BadEvent, Draft
from domain.match.events import MatchStarted
from domain.match.fold import blank, fold
from services.store.events import StreamEvent
from services.store.match_codec import decode_entries, encode_entries
from tests.domain.match.table import TOKYO, Table, each_game

SALT, HASH = "0123456789abcdef" * 2, "fedcba9876543210" * 4


def from_the_store(match):
    cold = blank(match.game, match.terms, match.secret, match.components)
    encoded = enumerate(encode_entries(cold, match), 1)
    stored = [StreamEvent("match:match", version, each.topic, each.data) for version, each in encoded]
    return fold(cold, decode_entries(match.game, stored))


@pytest.mark.parametrize("salt", [SALT, "0" * 32, "", SALT.upper(), SALT + "0", " " + SALT[1:], "1_" + SALT[2:], "é"])
@pytest.mark.parametrize("hash", [HASH, "0" * 63 + "1", "", HASH[1:], HASH + "\n", "0x" + HASH[2:], "\u0661" * 64])
def test_an_entry_gives_back_any_salt_and_hash_letter_for_letter(salt, hash):
    entry = Entry(1, MatchStarted(), 0, None, 0, None, None, salt, hash)
    changed = msgspec.structs.replace(entry, at=1)

    assert (entry.salt, entry.hash) == (changed.salt, changed.hash) == (salt, hash)


@each_game
def test_a_match_from_the_store_equals_the_one_that_was_played(game):
    match = Table(game, 3).play_on(20).match
    game.legal_moves(match.play, match.waiting_for[0])

    assert from_the_store(match) == match
    assert (match.version, match.head) == (len(match.entries), match.entries[-1].hash)


def test_two_matches_hold_one_object_for_the_same_answer():
    tables = Table(TOKYO, seed=1), Table(TOKYO, seed=2)
    for table in tables:
        table.play(0, "Pass")
    one, other = tables[0].match.entries[-1], from_the_store(tables[1].match).entries[-1]

    assert one.event is other.event and one.move is other.move
    assert one.actor is tables[0].match.players[0]


def test_an_event_that_only_equals_a_shared_one_is_still_checked():
    table = Table(TOKYO)
    before = table.match
    table.play(1, "pass")

    with pytest.raises(BadEvent):
        Draft(before, "p1", 0, lambda: SALT).add(AnswerSealed(True, Answer()))


def test_a_refused_event_never_stands_for_an_equal_one():
    match = Table(TOKYO).match

    def reveal(may_branch):
        draft = Draft(match, None, 0, lambda: SALT)
        draft.add(TurnRevealed(1, 99, ("street-joker",), None, may_branch))
        return draft.match

    with pytest.raises(BadEvent):
        reveal(1)
    after = reveal(True)

    assert after.entries[-1].event.may_branch is after.play.turn.may_branch is True


def test_a_seat_given_as_true_leaves_no_trace_in_other_matches():
    match = Table(TOKYO, 3).match
    answer = Answer(doubled="B3")
    TOKYO.evolve(match.play, AnswerSealed(True, answer))

    assert type(TOKYO.evolve(match.play, AnswerSealed(1, answer)).sealed[0].seat) is int


def test_shared_score_lines_are_english_whoever_asked_first():
    table = Table(TOKYO, seed=77)
    with speaking("fr"):
        moves.preview(table.match, 0, table.legal(0)[-1])
        table.play_on(20)

    names = [line.name for line in TOKYO.view(table.match.play, SPECTATOR).seats[0].breakdown]
    assert names[0].endswith(" line") and names[-3:] == ["Interchanges", "Stamps", "Loop penalty"]


def test_an_event_of_a_cached_match_takes_less_than_500_bytes():
    match = Table(TOKYO, 4, takebacks=False, referees=()).play_on(100).match
    from_the_store(match)
    tracemalloc.start()
    try:
        held = [from_the_store(match) for _ in range(5)]
        gc.collect()
        size, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert size < 500 * len(held) * match.version
