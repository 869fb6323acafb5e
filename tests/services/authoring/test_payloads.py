"""Every event of an outside game has a typed payload in both APIs, whether or not the game declares any."""

from contextlib import closing
from typing import Annotated

import jsonschema_rs
import pytest
from graphql import assert_valid_schema, build_schema, get_named_type

from domain.game_payloads import payloads_of
from kifu.game import EventPayload, doc
from kifu.testing import check_game
from tests.api.graphql.test_unions import selection
from tests.harness import Server, play_on
from tests.services.authoring import released_games
from tests.services.authoring.released_games import Nothing
from tests.services.authoring.sticks import HeapLaid, Sticks, SticksTaken


class ShakyHeapEvent(EventPayload, frozen=True):
    """The heap has changed."""

    sizes: Annotated[tuple[int, ...], doc("The sticks in each heap.")]


class Shaky(Sticks):
    """Only its first payload is sound."""

    id = "shaky"
    payload_types = (ShakyHeapEvent,)

    def payload(self, data, earlier):
        match data:
            case HeapLaid():
                return ShakyHeapEvent((data.sticks,))
            case SticksTaken(sticks=1):
                return ShakyHeapEvent(None)
            case SticksTaken(sticks=2):
                return data
        raise KeyError


class Extended(Shaky):
    """It adds an event that the inherited `payload` knows nothing of."""

    id = "extended"
    event_types = (*Sticks.event_types, Nothing)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = [f"{released_games.__name__}:{name}" for name in ("Attic", "Cellar", "SeatGame")]
    with closing(Server(tmp_path_factory.mktemp("payloads") / "kifu.db", games=",".join(games))) as started:
        yield started


@pytest.fixture(scope="module")
def schema(server):
    return build_schema(server.http.get("/schema.graphql").text)


def payloads(server, game):
    id, (player, _) = server.match(game)
    return [event["payload"] for event in player.events(id)]


def of_type(found, name):
    return [{key: each[key] for key in each if key != "type"} for each in found if each and each["type"] == name]


def test_nested_types_become_shapes(server):
    found = payloads(server, "attic")
    assert of_type(found, "AtticNothingHappenedEvent") == [{"empty": True}]
    line = {"name": "Long roads", "points": 2, "key": "long-roads"}
    assert of_type(found, "AtticNestedEvent") == [
        {
            "owner": {"key": "a", "coins": 3},
            "tree": {"leaf": 1, "branches": [{"leaf": 2, "branches": []}]},
            "journey": {"type": "AtticWalkData", "steps": 2},
            "journeys": [{"type": "AtticRestData", "empty": True}, {"type": "AtticWalkData", "steps": 1}],
            "pair": {"x": 1, "y": 2},
            "box": {"held": 5},
            "spot": {"row": 1, "column": "c"},
            "price": {"amount": 4},
            "note": {"words": "hm", "page": None},
            "result": {"standings": [{"seat": 0, "rank": 1, "score": 2, "breakdown": [line]}]},
            "detour": None,
        }
    ]


def test_collections_become_lists_in_a_fixed_order(server):
    assert of_type(payloads(server, "attic"), "AtticGatheredEvent") == [
        {
            "corner": [1, 2],
            "mixed": {"item0": "a", "item1": 1},
            "stock": [{"key": "silk", "value": 1}, {"key": "tea", "value": 2}],
            "hands": [{"key": "north", "value": ["CUPS"]}],
            "marks": [9, 10],
            "grid": [[1, None]],
            "extra": {"a": [1]},
        }
    ]


def test_enums_and_other_values(server):
    assert of_type(payloads(server, "attic"), "AtticValuedEvent") == [
        {
            "suit": "COINS",
            "rank": "HIGH",
            "mood": "ému",
            "walls": 3,
            "side": "left",
            "blob": "aGk=",
            "day": "2020-01-02",
            "anything": {"b": None},
            "either": "x",
            "huge": 2**40,
            "count": 7,
            "unset": None,
        }
    ]


def test_a_name_that_is_forbidden_or_taken_gives_way(server):
    fields = {"key_": "i", "key": "k", "kind": "t", "from": "f", "groe": 1, "self": 2}
    assert of_type(payloads(server, "attic"), "AtticNamed2Event") == [fields | {"a_b": 3, "field1st": 4, "typename": 5}]
    assert of_type(payloads(server, "seat"), "SeatResigned2Event") == [{"mood": "calm"}]
    assert of_type(payloads(server, "7-cellars"), "Game7CellarsNestedEvent") == [{"sitter": {"chair": "oak"}}]


def test_a_view_keeps_a_type_whose_name_the_server_has_since_taken(server, schema):
    id, (player, _) = server.match("seat")
    query = "query ($id: ID!) { match(id: $id) { view { ... on SeatGameView { undo } } } }"
    assert player.graphql(query, id=id) == {"data": {"match": {"view": {"undo": "NONE"}}}}
    assert schema.get_type("SeatGameView").fields["undo"].type.of_type.name == "SeatUndoKind"
    assert {"UndoKind", "SeatUndoKind"} <= player.get("/openapi.json")["components"]["schemas"].keys()


def test_a_redacted_copy_tells_no_more_than_its_data(server):
    id, (player, _) = server.match("attic")
    assert [event["payload"] for event in player.events(id) if event["type"] == "Hidden"] == [
        {"type": "AtticUntypedEvent", "topic": "Hidden", "data": {"cards": 1}},
        {"type": "AtticUntypedEvent", "topic": "Hidden", "data": {"how": "blanked", "card": None}},
        {"type": "AtticHiddenEvent", "how": "masked", "card": "?"},
        None,
    ]


def test_only_what_cannot_be_typed_is_json(schema):
    assert_valid_schema(schema)
    shapes = [kind for name, kind in schema.type_map.items() if name.startswith("Attic") and hasattr(kind, "fields")]
    fields = {f"{kind.name}.{name}": field for kind in shapes for name, field in kind.fields.items()}
    assert all(each.description for each in (*shapes, *fields.values()))
    assert {name for name, field in fields.items() if get_named_type(field.type).name == "JSON"} == {
        "AtticTreeData.branches",
        "AtticGatheredEvent.extra",
        "AtticValuedEvent.anything",
        "AtticValuedEvent.either",
        "AtticUntypedEvent.data",
    }


def graphql_payloads(schema, player, id, prefix):
    members = (each for each in schema.get_type("EventPayload").types if each.name.startswith(prefix))
    fragments = " ".join(f"... on {each.name} {selection(each)}" for each in members)
    query = f"query ($id: ID!) {{ events(matchId: $id) {{ events {{ payload {{ type: __typename {fragments} }} }} }} }}"
    reply = player.graphql(query, id=id)
    assert "errors" not in reply, reply
    return [event["payload"] for event in reply["data"]["events"]["events"]]


@pytest.mark.parametrize(("game", "prefix"), [("attic", "Attic"), ("7-cellars", "Game7Cellars")])
def test_both_apis_give_each_event_of_a_whole_match_as_their_schemas_say(server, schema, game, prefix):
    id, players = server.match(game)
    play_on(id, players)
    events = players[0].events(id)
    schemas = players[0].get("/openapi.json")["components"]["schemas"]
    closed = {
        name: each | {"additionalProperties": False} if "properties" in each else each for name, each in schemas.items()
    }
    validator = jsonschema_rs.Draft202012Validator(
        {"$ref": "#/components/schemas/MatchEvent", "components": {"schemas": closed}}
    )
    for event, payload in zip(events, graphql_payloads(schema, players[0], id, prefix), strict=True):
        validator.validate(event)
        assert (event["payload"] is None) == (event["data"] is None)
        assert payload == event["payload"] or not payload["type"].startswith(prefix)
    assert events[-2]["payload"] == {"type": f"{prefix}SticksWonEvent", "seat": events[-2]["seat"]}


def test_a_payload_that_fails_costs_only_itself_and_is_logged_once(start_node, caplog):
    node = start_node(games=f"{__name__}:Shaky")
    schema = build_schema(node.http.get("/schema.graphql").text)
    id, players = node.match("shaky")
    for turn, move in enumerate(("take 1", "take 2", "take 3")):
        players[turn % 2].play(id, move)
    laid, *taken = players[0].events(id)[-4:]
    expected = [{"type": "ShakyHeapEvent", "sizes": [laid["data"]["sticks"]]}, None, None, None]

    assert [event["payload"] for event in (laid, *taken)] == expected
    assert [event["data"]["sticks"] for event in taken] == [1, 2, 3]
    assert graphql_payloads(schema, players[0], id, "Shaky")[-4:] == expected
    assert caplog.text.count("The game shaky gives no payload for SticksTaken.") == 1


def test_a_subclass_gets_derived_types_for_just_the_events_that_it_adds():
    names = [kind.__name__ for kind in payloads_of(Extended()).types]
    assert names == ["ShakyHeapEvent", "ExtendedNothingHappenedEvent", "ExtendedUntypedEvent"]


@pytest.mark.parametrize(
    ("game", "untyped"),
    [(released_games.Attic, ("Hidden",)), (released_games.Cellar, ()), (released_games.SeatGame, ())],
)
def test_a_released_game_still_passes_the_check(game, untyped):
    assert check_game(game(), matches=1).untyped == untyped
