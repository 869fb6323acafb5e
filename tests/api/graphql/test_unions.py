"""One query can ask for every game at once."""

import pytest
from graphql import GraphQLUnionType, get_named_type, is_leaf_type, parse, validate

from tests.api.documents import schema
from tests.harness import TOKYO, YOKOHAMA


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


def test_no_two_games_give_one_name_two_types():
    assert [error.message for error in validate(schema(), parse(query()))] == []


@pytest.mark.parametrize("game", [TOKYO, YOKOHAMA])
def test_the_query_for_every_game_answers_as_rest_does(sqlite_server, game):
    id, (player, _) = sqlite_server.match(game)
    match = player.match(id)
    moves = [{"details": move["details"]} for move in match["you"]["legalMoves"]]

    assert player.graphql(query(), id=id) == {"data": {"match": {"view": match["view"], "you": {"legalMoves": moves}}}}
