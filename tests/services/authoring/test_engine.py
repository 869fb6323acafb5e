"""The engine plays by the server's rules, with no server."""

import json
import random

import pytest
from high_tide import HighTide
from msgspec.structs import replace

from kifu.engine import GameFault, Match, Unsound, load_game, load_record
from kifu.game import ALL_SEEING, Refusal
from tests.harness import ROOT, TOKYO, kifu
from tests.services.authoring import mistakes
from tests.services.authoring.small_games import Blind, Guess, Market
from tests.services.authoring.sticks import Sticks


def play_on(match, moves=10_000, seed=0):
    chance = random.Random(seed)
    while moves and not match.over:
        seat = match.to_act[0]
        match.play(seat, chance.choice(match.legal_moves(seat)).notation)
        moves -= 1
    return match


def test_a_seed_and_its_moves_give_one_record_and_the_command_verifies_it(tmp_path):
    game = load_game(TOKYO)
    played, replayed = play_on(Match(game, 2, seed=7)), Match(game, 2, seed=7)
    for move in played.moves:
        replayed.play(move.seat, move.move)
    assert replayed.record() == played.record()
    (tmp_path / "record.json").write_bytes(played.record())
    assert kifu("verify", tmp_path / "record.json").stdout.split()[-1] == "SOUND"


def test_matches_without_a_seed_differ():
    assert Match(Sticks()).seed != Match(Sticks()).seed


def test_a_copy_is_independent_and_meets_the_same_cards():
    match = play_on(Match(HighTide(), seed=1), moves=3)
    before = (match.version, match.moves, match.view(ALL_SEEING))
    copy = play_on(match.copy())
    assert copy.over and (match.version, match.moves, match.view(ALL_SEEING)) == before
    assert play_on(match).record() == copy.record()


def test_the_past_is_as_it_was_and_can_be_played_on_between_moves():
    match = play_on(Match(HighTide(), seed=2), moves=2)
    version, view = match.version, match.view(0)
    play_on(match)
    assert match.at(version).view(0) == view
    assert load_record(play_on(match.at(version), seed=1).record(), HighTide()).moves != match.moves
    with pytest.raises(Refusal, match="in the middle of a move"):
        match.at(version + 1).resign(0)


def test_views_logs_and_previews_keep_a_seats_secrets():
    match = Match(HighTide(), deal={"boats": ["dory-1", "dory-2", "dory-3"], "tides": [[2, 2]]})
    assert [match.view(seat).seats[0].hand for seat in (0, 1)] == [("dory-1", "dory-2", "dory-3"), None]
    assert ["dory-1" in repr(match.log(seat)) for seat in (0, 1)] == [True, False]
    assert match.preview(0, "launch dory-2").seats[0].hand == ("dory-1", "dory-3")
    assert match.moves == ()


def test_undo_stops_at_a_draw_and_a_rollback_does_not():
    sticks = Match(Sticks())
    heap = sticks.view().heap
    sticks.play(0, " Take  2")
    sticks.undo(0)
    assert (sticks.view().heap, sticks.moves, sticks.to_act) == (heap, (), (0,))
    tide = Match(HighTide())
    version, view = tide.version, tide.view(0)
    with pytest.raises(Refusal):
        play_on(tide, moves=1).undo(0)
    tide.roll_back(version)
    assert tide.view(0) == view


def test_a_game_with_no_opening_event_can_be_played():
    match = Match(Market())
    assert match.to_act == (0,)
    assert load_record(play_on(match).record(), Market()).result == match.result


@pytest.mark.parametrize(("game", "format"), [(Guess(), 1), (Market(), 2), (Blind(), 2)])
def test_a_record_has_format_2_if_its_game_has_no_opening_event_or_is_cooperative(game, format):
    assert json.loads(play_on(Match(game)).record())["formatVersion"] == format


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (lambda match: match.play(0, "take 4"), "ILLEGAL_MOVE"),
        (lambda match: match.play(1, "take 1"), "NOT_YOUR_TURN"),
        (lambda match: match.play(-1, "take 1"), "INVALID_INPUT"),
        (lambda match: match.at(99), "INVALID_INPUT"),
        (lambda match: match.record(), "WRONG_STATUS"),
        (lambda match: Match(match.game, seats=3), "INVALID_INPUT"),
        (lambda match: Match(match.game, seed="lucky"), "INVALID_INPUT"),
        (lambda match: load_game("chess"), "INVALID_INPUT"),
    ],
)
def test_a_refusal_has_a_code_and_changes_nothing(command, code):
    match = Match(Sticks())
    version = match.version
    with pytest.raises(Refusal) as caught:
        command(match)
    assert (caught.value.code, match.version) == (code, version)


def test_a_result_that_a_server_would_not_store_is_a_fault_of_the_game():
    with pytest.raises(GameFault, match="exactly once"):
        Match(mistakes.ResultOmitsTheLoser()).resign(0)


RELEASED = sorted((ROOT / "tests/formats/format-1").glob("*.json"))


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_record_of_the_release_loads_whole(path):
    record = json.loads(path.read_bytes())
    match = load_record(path.read_bytes())
    assert [move.move for move in match.moves] == [move["move"] for move in record["moves"]]
    assert json.loads(match.record()) == record


def test_a_record_of_the_release_loads_for_a_game_with_no_opening_event():
    """Release fd739ba exported it. No seat could move there, and seat 0 resigned."""

    class NoSetup(Sticks):
        def initial(self, *arguments):
            return replace(super().initial(*arguments), heap=13)

        def setup(self, state, chance):
            return []

    match = load_record((ROOT / "tests/services/authoring/released-with-no-setup.json").read_bytes(), NoSetup())
    assert [standing.seat for standing in match.result.standings] == [1, 0]


def test_a_forged_record_or_one_of_an_unknown_game_does_not_load():
    record = play_on(Match(Sticks(), seed=0)).record().decode()
    with pytest.raises(Refusal, match="No game called 'sticks'"):
        load_record(record)
    with pytest.raises(Unsound):
        load_record(record.replace('"sticks":1', '"sticks":2', 1), Sticks())
    with pytest.raises(Unsound):
        load_record("[]")


@pytest.mark.parametrize("mistaken", [Sticks, "sticks"])
def test_a_class_or_an_id_in_place_of_a_game_is_named(mistaken):
    record = play_on(Match(Sticks())).record()
    for call in (lambda: Match(mistaken), lambda: load_record(record, mistaken)):
        with pytest.raises(TypeError, match="instance of a Game"):
            call()
