import pickle
import re
from pathlib import Path
from random import Random

import pytest

from domain.game import SPECTATOR, Viewer
from domain.games.yokohama.terms import Ending
from tests.domain.games.yokohama.random_play import check_conservation, play_random, stored_and_folded
from tests.domain.games.yokohama.recorded import RECORDED, recorded
from tests.domain.games.yokohama.table import GAME, VARIANTS, Match, Table, both_variants

HERE = Path(__file__).parent


@pytest.mark.parametrize("number", range(12))
def test_a_random_game_keeps_every_invariant_and_reads_after_every_event(number):
    match, lengths = play_random(number, audit_every=25)
    assert (
        max(lengths) <= 300 and sum(count for length, count in lengths.items() if length > 60) < lengths.total() / 100
    )
    state = match.initial
    for event in match.log:
        state = GAME.evolve(state, event)
        assert GAME.view(state, SPECTATOR).turn.prompt
        assert re.fullmatch(r"(\{seat:\d\}|The) .+\.", GAME.view_event(event, SPECTATOR).text)
        assert all(GAME.legal_moves(state, seat) for seat in GAME.to_act(state))
    assert pickle.loads(pickle.dumps(state)) == match.state


@pytest.mark.parametrize("game", RECORDED, ids=lambda game: f"{game['seats']}-{game['variant']}")
def test_a_recorded_game_replays_to_its_scores(game):
    match = Match(game["seats"], game["variant"], game["seed"]).play(*game["moves"])
    assert (list(GAME.scores(match.state)), match.state.ending) == (game["scores"], game["ending"])


@both_variants
def test_default_moves_end_the_turn_from_any_step_and_so_does_resigning(variant):
    game = recorded(3, variant)
    match, fork = Match(3, variant, game["seed"]), Match(3, variant, game["seed"])
    for move in game["moves"]:
        fork.state, fork.log = match.state, []
        assert len(fork.pass_turns().log) <= 12
        for leaver in (match.seat, (match.seat + 1) % 3):
            fork.state = match.state
            check_conservation(fork.resign(leaver).state)
            assert GAME.result(fork.state) or (fork.seat != leaver and fork.moves())
        match.play(move)
    assert stored_and_folded(match) == match.state


@pytest.mark.parametrize("number", [0, 3, *(pytest.param(number, marks=pytest.mark.long) for number in (1, 2))])
def test_the_stronger_bot_reaches_a_real_end_ahead_of_a_random_player(number):
    match, random, bot = Match(2, VARIANTS[number % 2], f"{number:02}"), Random(number), number // 2
    while not GAME.result(match.state):
        moves = GAME.legal_moves(match.state, match.seat)
        if match.seat == bot:
            view, moves = pickle.loads(pickle.dumps((match.view(Viewer(bot)), moves)))
            match.play(GAME.strong_move(view, bot, moves, random))
        else:
            match.play(random.choice(moves).notation)
    assert match.state.ending is not Ending.MAX_ROUNDS
    assert GAME.result(match.state).standings[0].seat == bot


def test_unchanged_parts_of_the_view_stay_the_same_objects():
    table = Table()
    before, after = table.view(), table.play("enter bank").view()
    assert [old.id for old, new in zip(before.tiles, after.tiles, strict=True) if old is not new] == ["bank"]
    assert before.church is after.church and before.players[1] is after.players[1]


def test_topics_are_unique_and_none_is_the_servers():
    topics = [event_type.topic for event_type in GAME.event_types]
    assert len(set(topics)) == len(topics)
    assert not [
        topic for topic in topics if topic.startswith(("Match", "Player", "Seat", "Takeback", "Clock", "Moves"))
    ]


def test_every_numbered_rule_and_example_is_cited_by_a_test():
    names = re.findall(r"def (test_\w+)", "".join(path.read_text() for path in HERE.glob("test_*.py")))
    cited = {word for name in names for word in name.split("_")}
    counts = {"y": 100, "v": 11, "r": 27, "e": 15, "f": 16}
    assert {f"{kind}{number}" for kind, count in counts.items() for number in range(1, count + 1)} - cited == set()
