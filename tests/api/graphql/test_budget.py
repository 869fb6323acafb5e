"""A document may select all of a large union, and still cannot multiply the work of validating or answering it."""

import pytest
from graphql import GraphQLUnionType, build_schema, get_named_type, is_leaf_type, parse, validate

from api.games import load_games
from api.graphql.budget import check_budget
from api.graphql.executor import Executor, Request
from api.graphql.schema import build_schema as kifu_schema
from api.operations import OPERATIONS
from domain.refusal import Refusal
from tests.api.documents import every_field, schema
from tests.harness import YOKOHAMA

MEMBERS = [f"Member{n}" for n in range(100)]
LARGE_UNION = build_schema(
    f"type Query {{ payload: Payload }} union Payload = {' | '.join(MEMBERS)} type Place {{ x: Int }} "
    + " ".join(f"type {name} {{ seat: Int to: Place }}" for name in MEMBERS)
)


def in_members(count, selection):
    return f"{{ payload {{ __typename {' '.join(f'... on {name} {{ {selection} }}' for name in MEMBERS[:count])} }} }}"


def aliases(count, field):
    return " ".join(f"a{n}: {field}" for n in range(count))


def as_apollo_asks(kind):
    """Every field with no alias, and `__typename` in each selection."""
    if isinstance(kind, GraphQLUnionType):
        return f"{{ __typename {' '.join(f'... on {each.name} {as_apollo_asks(each)}' for each in kind.types)} }}"
    if is_leaf_type(kind):
        return ""
    fields = (f"{name} {as_apollo_asks(get_named_type(each.type))}" for name, each in kind.fields.items())
    return f"{{ {' '.join(fields)} __typename }}"


@pytest.mark.parametrize(
    "query", [in_members(80, "__typename seat to { __typename x }"), in_members(2, aliases(30, "seat"))], ids=len
)
def test_each_member_of_a_union_counts_apart(query):
    check_budget(LARGE_UNION, parse(query))
    assert validate(LARGE_UNION, parse(query)) == []


@pytest.mark.parametrize(
    ("query", "limit"),
    [
        (in_members(1, aliases(31, "seat")), "aliases and repeats of seat"),
        (in_members(1, f"{aliases(16, 'to { x }')} ... on Member0 {{ {aliases(15, 'to { x }')} }}"), "repeats of to"),
        (in_members(1, f"{aliases(30, 'seat')} ... on Payload {{ ... on Member0 {{ seat }} }}"), "repeats of seat"),
        (in_members(1, aliases(2, f"to {{ {aliases(16, 'x')} }}")), "aliases and repeats of x"),
        (in_members(31, "unknown"), "aliases and repeats of unknown"),
        (in_members(7, "seat " * 30), "pairs"),
        (in_members(100, "to { x x x }"), "pairs"),
        ("{ payload { %s } }" % " ".join(f"same: field{n}" for n in range(300)), "pairs"),  # noqa: UP031
    ],
    ids=lambda value: value[-30:],
)
def test_a_union_is_no_way_around_the_limits(query, limit):
    with pytest.raises(Refusal, match=limit):
        check_budget(LARGE_UNION, parse(query))


@pytest.mark.parametrize(
    "select", [lambda name: as_apollo_asks(schema().get_type(name)), every_field], ids=["plain", "aliased"]
)
def test_one_document_can_select_every_field_of_a_match_and_of_every_event(sqlite_server, select):
    id, (aki, _) = sqlite_server.match(YOKOHAMA)
    query = f"query ($id: ID!) {{ match(id: $id) {select('Match')} events(matchId: $id) {select('EventPage')} }}"

    reply = aki.graphql(query, id=id)

    assert "errors" not in reply, reply
    assert len(reply["data"]["events"]["events"]) == reply["data"]["match"]["version"]


def test_a_union_is_priced_as_its_largest_member():
    executor = Executor(kifu_schema(OPERATIONS, load_games().values()), OPERATIONS)
    view = f"... on NextStationView {{ {aliases(20, 'round')} }} ... on YokohamaView {{ {aliases(9, 'round')} }}"

    (root,) = executor.plan(Request(f'{{ preview(matchId: "", move: "") {{ score view {{ {view} }} }} }}')).roots

    assert root.selection.fields == 2 + 20
