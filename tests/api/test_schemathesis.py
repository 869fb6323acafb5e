"""Generated requests find no failure of the server, and no reply off its schema."""

from collections import Counter
from contextlib import closing
from itertools import pairwise

import pytest
import schemathesis
from graphql import Visitor, execute, parse, print_ast, visit
from graphql.language import ArgumentNode, FieldNode, NameNode, SelectionSetNode, StringValueNode
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from domain.refusal import Code
from tests.api.documents import schema
from tests.harness import TOKYO, YOKOHAMA, Server

pytestmark = pytest.mark.long

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
KINDS = {"match": "matches", "tournament": "tournaments", "player": "players"}
REFUSALS = set(Code) - {Code.INTERNAL, Code.UNAVAILABLE}


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """Generated requests may ban players and fill lists, so no other test shares it."""
    with closing(Server(tmp_path_factory.mktemp("generated") / "kifu.db")) as server:
        yield server


def scene(server):
    """A player, with real things for requests to be about."""
    active, (aki, ben) = server.match(TOKYO, takebacks=True)
    ended = aki.post("/v1/matches", game=YOKOHAMA, seats=2)["id"]
    ben.post(f"/v1/matches/{ended}/join")
    ben.post(f"/v1/matches/{ended}/resign")
    waiting = ben.post("/v1/matches", game=YOKOHAMA, seats=3)["id"]
    tournament = aki.post("/v1/tournaments", name="Cup", game=TOKYO, format="SWISS", rounds=2, tableSize=2)["id"]
    ben.post(f"/v1/tournaments/{tournament}/join")
    return aki, {"matches": [active, ended, waiting], "tournaments": [tournament], "players": [ben.id]}


def test_rest(own_server):
    api = schemathesis.openapi.from_dict(own_server.anonymous.get("/openapi.json"))
    statuses = Counter()

    def fuzz(operation):
        aki, ids = scene(own_server)
        parts = operation.path.split("/")
        real = {part[1:-1]: ids[kind] for kind, part in pairwise(parts) if kind in ids and "{" in part}
        modes = st.one_of([operation.as_strategy(mode) for mode in GenerationMode])

        @seeded(6)
        @given(modes)
        def call(case):
            turn = statuses.total()
            for name, choices in real.items():
                case.path_parameters[name] = choices[turn % len(choices)]
            if isinstance(case.body, dict) and turn % 2:
                case.body |= {name: value for name, value in (("game", TOKYO), ("move", "pass")) if name in case.body}
            caller = own_server.admin if turn % 4 == 3 else aki
            response = case.call(base_url=own_server.url, headers=caller.headers, proxies={"no_proxy": "127.0.0.1"})
            case.validate_response(response, checks=CHECKS)
            statuses[response.status_code] += 1

        call()

    for result in api.get_all_operations():
        operation = result.ok()
        # A stream never ends. test_streams.py has those.
        if "text/event-stream" not in str(operation.definition.raw["responses"]):
            fuzz(operation)

    assert {200, 201, 403, 409, 422} <= set(statuses)
    assert statuses[200] > statuses[404], statuses


def test_graphql(own_server):
    api = schemathesis.graphql.from_file(own_server.http.get("/schema.graphql").text)
    outcomes = Counter()

    def fuzz(operation):
        aki, ids = scene(own_server)

        @seeded(4)
        @given(operation.as_strategy())
        def call(case):
            query = with_real_ids(case.body, ids, outcomes.total())
            response = own_server.http.post("/graphql", json={"query": query}, headers=aki.headers)
            reply = response.json()
            codes = [error["extensions"]["code"] for error in reply.get("errors", ())]
            assert response.status_code < 500 and set(codes) <= REFUSALS and "INTERNAL" not in response.text, query
            if reply.get("data"):
                # Replaying the reply through graphql-core checks each value against its type.
                replayed = execute(schema(), parse(query), reply["data"], field_resolver=by_key, type_resolver=by_name)
                assert (replayed.data, replayed.errors) == (reply["data"], None), query
            outcomes["refused" if codes else "absent" if "extensions" in reply else "answered"] += 1

        call()

    for result in api.get_all_operations():
        fuzz(result.ok())

    assert outcomes["answered"] > outcomes["absent"] + outcomes["refused"], outcomes


def by_key(source, info, **_):
    return source[info.path.key]


def by_name(source, *_):
    return source["__typename"]


def with_real_ids(query, ids, turn):
    """Each selection also gets __typename, which tells the members of a union apart."""
    document = parse(query)

    class Replacing(Visitor):
        def enter_argument(self, node, key, parent, path, ancestors):
            name, field = node.name.value, ancestors[-1].name.value
            kind = KINDS.get(field if name == "id" else name.removesuffix("Id"))
            if kind:
                return ArgumentNode(name=node.name, value=StringValueNode(value=ids[kind][turn % len(ids[kind])]))
            return None

        def leave_selection_set(self, node, *_):
            return SelectionSetNode(selections=(*node.selections, FieldNode(name=NameNode(value="__typename"))))

    return print_ast(visit(document, Replacing()))
