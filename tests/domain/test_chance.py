"""Dice and bags are fair, follow the published formulas, and leave decks as they were."""

from collections import Counter
from hashlib import sha256

import pytest

from domain.chance import Chance

SEED = bytes(range(32)).hex()


def frame(text):
    return len(text.encode()).to_bytes(4, "big") + text.encode()


def number(label, kind, index):
    """From docs/records.md."""
    key = sha256(bytes.fromhex(SEED) + frame("lucky")).digest()
    return int.from_bytes(sha256(key + frame(label) + frame(kind) + frame(str(index))).digest(), "big")


def test_dice_and_bags_follow_the_published_formulas():
    chance = Chance(SEED, ["lucky"])
    assert chance.roll("é", 20, 12) == tuple(1 + number("é", "die", index) % 20 for index in range(12))
    left = ["blue", "blue", "green", "red", "red", "red"]
    tokens = tuple(left.pop(number("b", "bag", index) % len(left)) for index in range(6))
    assert chance.draw_from_bag("b", {"red": 3, "blue": 2, "green": 1, "none": 0}, 6) == tokens
    assert chance.draw_from_bag("b", iter(tokens), 6) == tokens


def test_two_dice_are_fair_and_independent():
    throws = Counter(Chance(SEED).roll(f"turn-{turn}", 6, 2) for turn in range(7200))
    assert set(throws) == {(one, other) for one in range(1, 7) for other in range(1, 7)}
    # Chi-squared with 35 degrees of freedom passes 66.6 once in a thousand.
    assert sum((count - 200) ** 2 / 200 for count in throws.values()) < 66.6


def test_a_bag_of_nine_reds_and_a_blue_gives_red_nine_times_in_ten():
    tokens = Counter(Chance(SEED).draw_from_bag(f"turn-{turn}", ["red"] * 9 + ["blue"]) for turn in range(5000))
    assert tokens["red",] == pytest.approx(4500, abs=70)


def test_a_deck_is_not_moved_by_dice_and_still_counts_each_card_once():
    chance = Chance(SEED, ["lucky", ""])
    chance.roll("die", 6)
    assert chance.draw("pencils", ["pink"] * 9 + ["purple"]) == "purple"
    assert chance.deal("pencils", ["blue", "brown", "pink", "purple"], 4) == ("purple", "brown", "blue", "pink")


def test_what_was_drawn_repeats_as_a_script_under_another_seed():
    def outcomes(chance):
        return chance.roll("d", 100, 2), chance.roll("d", 100, 5), chance.draw_from_bag("b", "aabcdefg", 6)

    first = Chance(SEED)
    assert outcomes(first) == outcomes(Chance("ff", script=first.drawn)) != outcomes(Chance("ff"))


def test_a_script_cannot_give_a_face_or_a_token_that_is_not_there():
    chance = Chance(SEED, script={"d": ["7", "0", "x"], "b": ["a", "a", "z"]})
    assert chance.roll("d", 6, 3) == Chance(SEED).roll("d", 6, 3)
    assert chance.draw_from_bag("b", "abb", 3) == ("a", "b", "b")


@pytest.mark.parametrize(
    ("method", "arguments", "words"),
    [
        (Chance.roll, (0,), "not 0"),
        (Chance.roll, (6, -1), "-1 dice"),
        (Chance.draw_from_bag, (["red"], 2), "2 tokens from a bag of 1"),
        (Chance.draw_from_bag, ({"red": -1},), "whole number"),
    ],
)
def test_an_impossible_request_is_named(method, arguments, words):
    with pytest.raises(ValueError, match=words):
        method(Chance(SEED), "label", *arguments)
