"""`node` gives what the plain query gives, to the same callers and at the same cost."""

import pytest

from api.games import load_games
from api.graphql.executor import Executor, Request
from api.graphql.schema import build_schema
from api.operations import OPERATIONS
from services.players.scopes import Scope
from tests.api.documents import every_field
from tests.harness import TOKYO, Client
from tests.services.players.roles.marks import ROLES
from tests.services.players.scene import Scene


def through_node(kind):
    return f"query ($id: ID!) {{ it: node(id: $id) {{ ... on {kind} {every_field(kind)} }} }}"


def plain(kind):
    return f"query ($id: ID!) {{ it: {kind.lower()}(id: $id) {every_field(kind)} }}"


@pytest.mark.parametrize("private", [False, True])
def test_each_role_and_scope_gets_what_the_plain_query_gives(sqlite_server, private):
    scene = Scene(sqlite_server, private)
    ids = {"Match": scene.started, "Tournament": scene.signing_up, "Player": scene.rival.id}
    scoped = [Client(sqlite_server, scene.player.post("/v1/me/tokens", scopes=[each])["token"]) for each in Scope]
    sights = set()

    for caller in [*(getattr(scene, role) for role in ROLES), *scoped]:
        for kind, id in ids.items():
            expected = caller.graphql(plain(kind), id=id)["data"]
            assert caller.graphql(through_node(kind), id=f" {id.upper()}")["data"] == expected
            if kind == "Match":
                sights.add("nothing" if expected["it"] is None else (expected["it"]["you"] or {}).get("seat"))

    assert sights == {0, 1, None, *["nothing"] * private}


def test_a_hidden_match_looks_like_an_unknown_id(sqlite_server):
    id, _ = sqlite_server.match(TOKYO, private=True)
    ask = "query ($id: ID!) { node(id: $id) { id } }"

    hidden, unknown = (sqlite_server.anonymous.graphql(ask, id=each) for each in (id, "0" * 20))

    assert str(hidden).replace(id, "0" * 20) == str(unknown)
    assert (hidden["data"], hidden["extensions"]["absent"][0]["key"]) == ({"node": None}, "no-node")


def test_it_counts_as_one_request_whatever_it_finds(start_node):
    node = start_node(rate_limit=True, request_rate="4/hour")
    aki = node.player()

    replies = [aki.graphql("query ($id: ID!) { node(id: $id) { id } }", id=aki.id) for _ in range(4)]

    # Reading the document was one of the four.
    assert [reply["data"]["node"] for reply in replies] == [{"id": aki.id}] * 3 + [None]
    assert replies[3]["errors"][0]["extensions"]["code"] == "RATE_LIMITED"


def test_a_tournament_is_priced_as_in_the_plain_query_beside_a_fragment_on_match():
    executor = Executor(build_schema(OPERATIONS, load_games().values()), OPERATIONS)
    both = f'{{ node(id: "") {{ ... on Match {{ id }} ... on Tournament {every_field("Tournament")} }} }}'

    (root,), (plain_root,) = (executor.plan(Request(each, {"id": ""})).roots for each in (both, plain("Tournament")))

    priced = root.selection.by_type["Tournament"]
    assert (priced.fields, priced.uses_frames) == (plain_root.selection.fields, False)


@pytest.mark.parametrize("private", [False, True])
def test_a_match_that_it_finds_counts_in_whether_the_reply_may_be_compressed(sqlite_server, private):
    id, (aki, _) = sqlite_server.match(TOKYO, private=private)
    query = f'{{ games {every_field("Game")} node(id: "{id}") {{ ... on Match {{ inviteCode }} }} }}'

    reply = aki.send("POST", "/graphql", json={"query": query})

    assert reply.headers.get("content-encoding") == (None if private else "gzip")
