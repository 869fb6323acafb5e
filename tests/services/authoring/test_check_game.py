"""The check passes honest games, and names each planted mistake."""

import json
import re
import textwrap
from enum import StrEnum
from functools import cache
from typing import Annotated

import msgspec
import pytest
from high_tide import HighTide

from api import game_check
from api.game_types import _server_types, require_schemas, require_servable
from api.games import built_in_games
from api.graphql.schema import build_schema
from api.operations import OPERATIONS
from api.rest.openapi import openapi
from api.type_names import was_free
from kifu.engine import Match, load_game
from kifu.game import ALL_SEEING, Refusal, Shape, View, doc, union
from kifu.testing import CheckFailed, check_game
from services.settings import CannotStart
from tests.harness import LONDON, ROOT, TOKYO, YOKOHAMA, kifu, play_on
from tests.services.authoring import mistakes, small_games
from tests.services.authoring.sticks import Sticks

pytestmark = pytest.mark.long

EXAMPLE = str(ROOT / "examples" / "high-tide")


@cache
def _schemas_of(view_type, details_type):
    game = Sticks()
    game.view_type, game.details_type = view_type, details_type
    require_schemas([game])


@pytest.fixture
def schemas_built_once(monkeypatch):
    """Most variants share their types, and building the schemas for each would take most of these tests' time."""
    monkeypatch.setattr(
        game_check, "require_schemas", lambda games: _schemas_of(games[-1].view_type, games[-1].details_type)
    )


def fault_of(game, **arguments):
    with pytest.raises(CheckFailed) as caught:
        check_game(game, **arguments)
    return caught.value


@pytest.mark.parametrize("game", mistakes.MISTAKES, ids=lambda game: game.__name__)
def test_a_planted_mistake_is_named(game, schemas_built_once):
    check, words = mistakes.MISTAKES[game]
    short = {"options": {"rounds": 3}, "matches": 4} if issubclass(game, HighTide) else {}
    fault = fault_of(game(), most_moves=200, **short)
    assert fault.check == check and words in fault.reason, fault


@pytest.mark.parametrize("name", ["Guess", "Bids", "Burial", "Market", "Harvest", "Peek", "Blind", "Showdown"])
def test_an_honest_game_passes(name, schemas_built_once):
    assert check_game(getattr(small_games, name)()).moves > 50


def test_declared_payloads_may_hold_translated_texts(schemas_built_once):
    assert check_game(mistakes.Telling(), matches=1, options={"rounds": 2}).languages == ("fr", "it")


@pytest.mark.parametrize(
    ("id", "options"), [(TOKYO, {}), (LONDON, {"powers": "PENCILS"}), (YOKOHAMA, {"maxRounds": 3})]
)
def test_a_built_in_game_passes(id, options):
    """.ci/example-game gives each the whole check."""
    report = check_game(load_game(id), matches=1, seats=2, options=options)
    hidden = [topic for topic, audiences in report.seen_by.items() if audiences != ("everyone",)]
    assert hidden == (["OrdersDealt"] if id == YOKOHAMA else [])


def test_an_author_settles_what_no_check_can_tell(schemas_built_once):
    assert "declare Dealt as public" in fault_of(small_games.ShownThenHidden()).reason
    check_game(small_games.ShownThenHidden(), public=["Dealt"])

    class OpenHands(small_games.Guess):
        def view(self, state, viewer):
            return super().view(state, ALL_SEEING)

        def view_event(self, event, viewer):
            return super().view_event(event, ALL_SEEING)

    assert check_game(OpenHands()).seen_by["Dealt"] == ("everyone",)
    assert "Dealt is to be seen by one seat at most" in fault_of(OpenHands(), secret=["Dealt"]).reason


def test_a_fault_prints_code_that_reaches_it(schemas_built_once):
    game = mistakes.RefusesAListedMove()
    names = {"Match": Match, "game": game}
    exec(textwrap.dedent(str(fault_of(game)).partition("kifu.engine:")[2]), names)
    match = names["match"]
    (seat,) = match.to_act
    assert match.moves and "take 3" in [move.notation for move in match.legal_moves(seat)]
    with pytest.raises(Refusal, match="Not so late"):
        match.play(seat, "take 3")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"seats": 3}, "2 to 2 seats"),
        ({"matches": 0}, "at least one match"),
        ({"options": {"size": 1}}, "unknown field `size`"),
        ({"secret": ["Heap"]}, "no event with the topic 'Heap'"),
    ],
)
def test_a_bad_argument_is_refused(arguments, words, schemas_built_once):
    with pytest.raises(Refusal, match=words):
        check_game(Sticks(), **arguments)


def shape(name, base=Shape, field=int):
    return msgspec.defstruct(name, [("heap", Annotated[field, doc("It.")])], bases=(base,), frozen=True)


def with_view(name="OwnView", field=int):
    game = Sticks()
    game.view_type = shape(name, View, field)
    return game


def test_exactly_the_names_in_either_schema_are_taken():
    games = built_in_games()
    graphql = build_schema(OPERATIONS, games)._schema.type_map
    names = {*graphql, *openapi(OPERATIONS, games)["components"]["schemas"]}
    assert {"Seat", "MatchPayload", "YokohamaView", "Problem"} < names
    assert {name for name, _ in _server_types()} - names == set()
    # Relay's interface, and the schemas of a game's options and deal, give way to a game's own type.
    giving_way = {"Node", "YokohamaOptions", "YokohamaDeal"}
    giving_way |= {f"NextStation{city}{form}" for city in ("Tokyo", "London") for form in ("Options", "Deal")}
    giving_way |= {name for name in names if name.partition("_")[0] in giving_way}
    for name in sorted(name for name in names - giving_way if not name.startswith("__")):
        with pytest.raises(CannotStart, match=f"a type called {name},"):
            require_servable([*games, with_view(name)])


def test_exactly_the_names_that_the_release_left_free_give_way():
    released = "".join((ROOT / "tests" / "baseline" / each).read_text() for each in ("schema.graphql", "openapi.json"))
    pattern = r'^(?:type|union|enum|input|scalar) (\w+)|^   "([A-Z]\w+)": {'
    taken = {"".join(found) for found in re.findall(pattern, released, re.MULTILINE)}
    taken |= {"ID", "String", "Int", "Float", "Boolean"}
    assert [name for name, _ in _server_types() if was_free(name) == (name in taken)] == []


@pytest.mark.parametrize(
    ("field", "words"),
    [
        (tuple[shape("Player"), ...], "a type called Player"),
        (StrEnum("Status", {"UP": "UP"}) | None, "a type called Status"),
        (tuple[int, int], "OwnView.heap must be"),
        (msgspec.defstruct("Nothing", [], bases=(Shape,), frozen=True), "Nothing has no field"),
        (int | str, "OwnView.heap must be"),
        (Annotated[shape("Up", View) | shape("Down", View), union("Seat", "A way.")], "a union called Seat"),
    ],
)
def test_a_type_that_breaks_a_schema_is_named(field, words):
    fault = fault_of(with_view(field=field))
    assert fault.check == "types" and words in str(fault)


CALLED_SEAT = "tests.services.authoring.mistakes:ViewIsCalledSeat"
RENAME = "Rename tests.services.authoring.mistakes.Seat, for example to SticksSeat."


def test_no_schema_is_printed_with_a_type_name_that_is_taken():
    run = kifu("schema", "openapi", "--games", CALLED_SEAT, PYTHONPATH=EXAMPLE)
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.endswith(f"{RENAME}\n")


def test_a_server_plays_a_game_whose_type_name_is_taken_and_describes_the_rest(start_node, caplog):
    node = start_node(games=CALLED_SEAT)

    assert play_on(*node.match("sticks"))["status"] == "FINISHED"
    assert node.anonymous.get("/openapi.json") == json.loads((ROOT / "openapi.json").read_text())
    assert RENAME in caplog.text


@pytest.mark.parametrize(
    ("name", "words"), [("DieIsADeck", "    match.play(0, 'launch "), ("EventListsASet", "Sort a set before")]
)
def test_the_command_says_what_broke(name, words):
    run = kifu(
        "check-game",
        f"tests.services.authoring.mistakes:{name}",
        "--matches",
        1,
        PYTHONPATH=EXAMPLE,
        PYTHONHASHSEED="3",
    )
    assert (run.returncode, run.stderr) == (1, "")
    assert run.stdout.startswith("BROKEN ") and words in run.stdout


def test_the_command_checks_a_variant_that_keeps_the_id_of_an_installed_game():
    run = kifu("check-game", "tests.services.authoring.small_games:Namesake", "--matches", 1)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout
