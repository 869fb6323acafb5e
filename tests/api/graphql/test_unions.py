"""One query can ask for every game at once."""

import pytest
from graphql import GraphQLUnionType, get_named_type, is_leaf_type, parse, validate

from tests.api.documents import schema
from tests.harness import LONDON, TOKYO, YOKOHAMA, play_on


def selection(kind):
    """Every field at every depth, with no alias."""
    if isinstance(kind, GraphQLUnionType):
        return f"{{ type: __typename {' '.join(f'... on {each.name} {selection(each)}' for each in kind.types)} }}"
    if is_leaf_type(kind):
        return ""
    return f"{{ {' '.join(f'{name} {selection(get_named_type(each.type))}' for name, each in kind.fields.items())} }}"


def query():
    view, details = (selection(schema().get_type(name)) for name in ("View", "MoveDetails"))
    return f"query ($id: ID!) {{ match(id: $id) {{ view {view} you {{ legalMoves {{ details {details} }} }} }} }}"


def events_query():
    payload = selection(schema().get_type("EventPayload"))
    return f"query ($id: ID!) {{ events(matchId: $id) {{ events {{ payload {payload} }} }} }}"


@pytest.mark.parametrize("document", [query, events_query])
def test_no_two_games_give_one_name_two_types(document):
    assert [error.message for error in validate(schema(), parse(document()))] == []


@pytest.mark.parametrize("game", [TOKYO, YOKOHAMA])
def test_the_query_for_every_game_answers_as_rest_does(sqlite_server, game):
    id, (player, _) = sqlite_server.match(game)
    match = player.match(id)
    moves = [{"details": move["details"]} for move in match["you"]["legalMoves"]]

    assert player.graphql(query(), id=id) == {"data": {"match": {"view": match["view"], "you": {"legalMoves": moves}}}}


@pytest.mark.parametrize("game", [TOKYO, LONDON, YOKOHAMA])
def test_the_query_for_every_payload_answers_as_rest_does(sqlite_server, game):
    id, players = sqlite_server.match(game)
    play_on(id, players, moves=20)
    players[0].post(f"/v1/matches/{id}/resign")
    events = [{"payload": event["payload"]} for event in players[0].events(id)]

    assert all(event["payload"] for event in events)
    assert players[0].graphql(events_query(), id=id) == {"data": {"events": {"events": events}}}
