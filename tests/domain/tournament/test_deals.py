"""Table seeds, public entropy, and when a tournament's seed may be shown."""

import re

import pytest

from domain.chance import commitment
from domain.refusal import Refusal
from domain.tournament import rounds
from domain.tournament.deals import LONGEST_ENTROPY, public_seed, table_seed
from tests.domain.tournament.club import HOST, Club
from tests.formats import outside_table_seeds as outside
from tests.harness import ROOT

SEED = "5e" * 32


def waiting(seed=SEED, players=4, entropy=None, **terms):
    """A tournament whose first round is seated, and waits for the organiser."""
    club = Club(players, table_size=2, rounds=3, manual_rounds=True, start=False, seed=seed, **terms)
    club.do(rounds.start, HOST, entropy)
    club.propose()
    return club


def play_round(club, entropy=None):
    club.do(rounds.start_round, HOST, len(club.state.rounds) + 1, entropy)
    club.finish_round()
    club.propose()


def key_of_refusal(club, *command):
    with pytest.raises(Refusal) as refused:
        club.do(*command)
    return refused.value.key


@pytest.mark.parametrize(
    ("name", "duplicate", "number", "table"),
    [("round 1, table 2", False, 1, 2), ("round 2, table 12", False, 2, 12), ("round 2, duplicate", True, 2, 7)],
)
def test_the_worked_example_holds_for_kifu_and_for_an_outside_verifier(name, duplicate, number, table):
    example = dict(
        re.findall(r"^(\w[\w ,]*?) += (.*)$", (ROOT / "docs/tournament-seed.md").read_text("utf-8"), re.MULTILINE)
    )
    seed, first, second = example["seed"], example["entropy at the start"], example["entropy of round 2"]
    club = waiting(seed, players=24, entropy=first, duplicate=duplicate)
    play_round(club)
    play_round(club, second)
    played = [{"number": 1, "entropy": None}, {"number": 2, "entropy": second}]
    shown = {"seed": seed, "duplicate": duplicate, "entropy": first, "rounds": played}

    assert table_seed(club.state, number, table - 1) == outside.table_seed(shown, number, table) == example[name]
    assert commitment(seed) == outside.commitment_of(seed) == example["commitment"]


def test_entropy_changes_the_deals_of_its_round_and_of_all_later_ones():
    plain, thrown = waiting(), waiting()
    for entropy in (None, "4 4 2", None):
        play_round(plain)
        play_round(thrown, entropy)

    same = [table_seed(plain.state, number, 0) == table_seed(thrown.state, number, 0) for number in (1, 2, 3)]

    assert same == [True, False, False]


def test_a_rounds_entropy_is_fixed_once():
    club = waiting()
    play_round(club)
    play_round(club, "4 4 2")

    assert rounds.start_round(club.state, HOST, 2, " 4 4 2\n") == rounds.start_round(club.state, HOST, 2) == []
    assert key_of_refusal(club, rounds.start_round, HOST, 2, "6 6 6") == "round-entropy-fixed"
    assert key_of_refusal(club, rounds.start_round, HOST, 1, "4 4 2") == "round-entropy-fixed"


def test_the_entropy_of_the_start_is_fixed_once():
    club = waiting(entropy="4 4 2")

    assert rounds.start(club.state, HOST, "4 4 2") == []
    assert key_of_refusal(club, rounds.start, "p1", "4 4 2") == key_of_refusal(club, rounds.start, "p1")
    assert key_of_refusal(club, rounds.start, HOST) == "tournament-started"
    assert key_of_refusal(club, rounds.start, HOST, "6 6 6") == "tournament-entropy-fixed"
    assert key_of_refusal(waiting(), rounds.start, HOST, "6 6 6") == "tournament-entropy-fixed"


@pytest.mark.parametrize(
    "typed", ["Zoë 4", "  Zoë 4\r\n", "\ufeffZoe\u0308 4\t", "Zoe\u200b\u0308 \u00a0 4\ufe0f\U000e0031"]
)
def test_entropy_is_stored_the_same_however_it_was_typed(typed):
    assert waiting(entropy=typed).state.entropy == "Zoë 4"


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        (" ", "text-empty"),
        ("\u2065", "text-empty"),
        ("4\n2", "text-not-one-line"),
        ("4\x1b[2J", "text-not-one-line"),
        ("4\u202e21", "text-not-one-line"),
        ("\ud800", "text-not-one-line"),
        ("6" * (LONGEST_ENTROPY + 1), "text-too-long"),
    ],
)
def test_entropy_that_is_not_one_visible_line_is_refused(typed, key):
    assert key_of_refusal(waiting(), rounds.start_round, HOST, 1, typed) == key


def test_the_seed_is_public_once_the_last_round_is_over():
    club = waiting()
    for _ in range(3):
        assert public_seed(club.state) is None
        play_round(club)
    assert public_seed(club.state) == SEED


def test_after_an_abort_the_seed_waits_until_the_tables_are_closed():
    between_rounds, in_a_round = waiting(), waiting()
    in_a_round.open_round()
    assert rounds.close_tables(in_a_round.state) == []
    for club in (between_rounds, in_a_round):
        club.do(rounds.abort, HOST, "Rain")
    assert (public_seed(between_rounds.state), public_seed(in_a_round.state)) == (SEED, None)

    in_a_round.do(rounds.close_tables)

    assert public_seed(in_a_round.state) == SEED
    assert rounds.close_tables(in_a_round.state) == []
