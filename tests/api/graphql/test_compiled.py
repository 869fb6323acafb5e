"""The compiled executor gives what strawberry's own does, and a remembered frame reaches only its own viewer."""

import asyncio
import json
import sys
from contextlib import ExitStack
from random import Random

import pytest
from graphql import GraphQLUnionType, get_named_type, is_leaf_type
from msgspec.structs import replace

from api.games import load_games
from api.graphql.executor import Executor, Rejected, Request
from api.graphql.fields import Context
from api.graphql.schema import build_schema
from api.operations import OPERATIONS
from services.bootstrap import open_services
from services.players.caller import Caller
from services.settings import Settings
from tests.api.documents import ask, every_field, follow, schema, unaliased
from tests.harness import LONDON, TOKYO, YOKOHAMA, Client


class Bench:
    """One executor on real services, in this process, since the server offers only the compiled one."""

    def __init__(self, app, runner):
        self.app, self.run = app, runner.run
        self.executor = Executor(build_schema(OPERATIONS, app.table.games.values()), OPERATIONS)
        self.players = [Caller(self.run(app.players.register(Caller(), name)).id) for name in ("Aki", "棋士")]
        options = {"objectives": True, "powers": "PENCILS"}
        kinds = [(TOKYO, options, 7), (YOKOHAMA, {}, 30), (LONDON, {}, 200)]
        self.ids = [self.run(self._played(*kind)) for kind in kinds]

    async def _played(self, game, options, moves):
        matches, chance = self.app.matches, Random(0)
        id = (await matches.create(self.players[0], game, 2, options, None)).id
        await matches.join(self.players[1], id, "", None)
        for _ in range(moves):
            match = await self.app.table.get(id)
            for seat in match.waiting_for[:1]:
                move = chance.choice(match.game.legal_moves(match.play, seat)).notation
                await matches.play(self.players[seat], id, move, None)
        return id

    def compiled(self, request, caller):
        plan = self.executor.plan(request)
        assert plan.roots is not None
        return self.run(self.executor.execute(plan, Context(self.app, caller)))

    def same(self, query, caller, name=None, **variables):
        request = Request(query, variables, name)
        plain = self.run(self.executor.execute_plainly(request, Context(self.app, caller)))
        # Twice, since the second comes from remembered frames. As pairs, since the order of keys counts.
        for _ in range(2):
            assert pairs(self.compiled(request, caller)) == pairs(plain), query
        return json.loads(plain)


def pairs(reply):
    return json.loads(reply, object_pairs_hook=list)


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    settings = Settings(database=str(tmp_path_factory.mktemp("compiled") / "kifu.db"), rate_limit=False)
    with open_services(settings, load_games()) as app, asyncio.Runner() as runner:
        yield Bench(app, runner)


DOCUMENTS = {
    "every field": f"query ($id: ID!) {{ match(id: $id) {every_field('Match')} }}",
    "aliases": """query ($id: ID!) { a: match(id: $id) { o: id id: version seats { x: index index: toAct } }
        b: match(id: $id, at: 2) { __class__: status view { __typename } } }""",
    "merged fields": """query ($id: ID!) { match(id: $id) { seats { index } id seats { player { id } } }
        games { id } match(id: $id) { id seats { player { name } index } } }""",
    "fragments": """query ($id: ID!) { ...Root } fragment Root on Query { match(id: $id) { ...A ...B ...A } }
        fragment A on Match { you { seat } ... { version } } fragment B on Match { ...A you { canUndo } }""",
    "unions": """query ($id: ID!) { match(id: $id) { view { ...V ... on YokohamaView { round ... on View { ...V } } }
        you { legalMoves { details { ... on NextStationMove { power } } } } } }
        fragment V on View { __typename ... on NextStationView { round sheet { riverPath districtGrid } } }""",
    "node": """query ($id: ID!) { node(id: $id) { __typename ...N ... on Player { name } ... on Match { version } }
        none: node(id: "none") { id } matchAt(id: $id, version: 2) { matchId seats { player { ...N } } } }
        fragment N on Node { id is: __typename ... on Match { you { seat } } }""",
    "typename": """query ($id: ID!) { __typename t: __typename
        match(id: $id) { __typename result { t: __typename } seats { __typename } } }""",
    "nothing left": "query ($id: ID!) { match(id: $id) { id @skip(if: true) } games @include(if: false) { id } }",
    "lists": f"""query ($id: ID!) {{ games {every_field("Game")} matches {every_field("MatchSummaryConnection")}
        events(matchId: $id, limit: 9) {every_field("EventPage")} me {{ name }} }}""",
    "errors": """query ($id: ID!) { early: match(id: $id, at: 0) { id } match(id: $id) { id }
        missing: match(id: "none") { id } record(matchId: $id) }""",
    "refusals": """mutation ($id: ID!) { a: play(matchId: $id, move: "no") { match { id } refusal { code rule } }
        b: createMatch(game: "yokohama", seats: 9, bots: RANDOM, clock: {kind: BANK, seconds: 5},
          options: {variant: RULEBOOK}) { __typename refusal { detail } } }""",
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_gives_the_same_reply(bench, name):
    for id, caller in zip([*bench.ids, bench.ids[0]], [*bench.players, bench.players[0], Caller()], strict=True):
        reply = bench.same(DOCUMENTS[name], caller, id=id)
        assert reply["data"] and ("errors" in reply) == (name == "errors")


def test_one_document_follows_its_variables_and_its_operation_name(bench):
    query = """query A($id: ID!, $a: Boolean!, $b: Boolean = true) { match(id: $id) {
        id @skip(if: $a) version @include(if: $b) status @skip(if: $a) @include(if: $b)
        ...F @include(if: $a) ... @skip(if: $b) { game } } games @include(if: $a) { id } }
        query B { games { name } } fragment F on Match { seats { index @skip(if: $b) toAct } }"""
    switches = [{"a": a, **b} for a in (True, False) for b in ({"b": True}, {"b": False}, {})]

    replies = [bench.same(query, Caller(), "A", id=bench.ids[0], **each) for each in switches]

    assert len({json.dumps(reply) for reply in replies}) == 4
    assert list(bench.same(query, Caller(), "B")["data"]) == ["games"]


TEXT_ONLY = """query ($id: ID!, $code: String, $after: String) {
    match(id: $id, inviteCode: $code) { id version } other: match(id: $id) { status }
    matches(after: $after) { edges { node { id } } } }"""


@pytest.mark.parametrize(
    ("changes", "skips_coercion"),
    [
        ({}, True),
        ({"code": "abc", "undeclared": "x"}, True),
        ({"id": "none"}, True),
        ({"after": "no cursor"}, True),
        ({"code": None}, False),
        ({"id": 7}, False),
    ],
)
def test_text_variables_give_the_same_reply_without_coercion(bench, changes, skips_coercion):
    variables = {"id": bench.ids[0]} | changes
    plain = bench.same(TEXT_ONLY, Caller(), **variables)

    for _ in range(2):
        context = Context(bench.app, Caller())
        plan = bench.run(bench.executor.metered_plan(Request(TEXT_ONLY, variables), context))
        assert json.loads(bench.run(bench.executor.execute(plan, context))) == plain

    assert (plan.variables is None) == skips_coercion


@pytest.mark.parametrize("variables", [{}, {"id": None}, {"id": "x", "code": 3}, {"id": ["x"]}, {"code": "x"}])
def test_bad_variables_are_rejected_after_good_ones_skipped_coercion(bench, variables):
    def planned(sent):
        return bench.run(bench.executor.metered_plan(Request(TEXT_ONLY, sent), Context(bench.app, Caller())))

    assert [planned({"id": "x"}).variables for _ in range(2)][-1] is None
    with pytest.raises(Rejected) as rejected:
        planned(variables)
    assert "Variable '$" in rejected.value.errors[0]["message"]


@pytest.mark.parametrize(
    "query",
    [
        'query ($id: ID!, $of: String = "yokohama") { matches(game: $of) { edges { cursor } } node(id: $id) { id } }',
        "query ($id: ID!) { match(id: $id, at: 2) { version } }",
    ],
    ids=["a default", "a literal"],
)
def test_what_the_document_itself_gives_is_never_skipped(bench, query):
    plain = bench.same(query, Caller(), id=bench.ids[0])

    for _ in range(2):
        context = Context(bench.app, Caller())
        plan = bench.run(bench.executor.metered_plan(Request(query, {"id": bench.ids[0]}), context))
        assert json.loads(bench.run(bench.executor.execute(plan, context))) == plain


def test_a_refusal_names_the_same_argument_once_the_document_is_known(bench):
    query = "mutation ($p: String!, $h: String!) { signIn(password: $p, handle: $h) { refusal { detail } } }"

    def reply():
        context = Context(bench.app, Caller())
        plan = bench.run(bench.executor.metered_plan(Request(query, {"p": "x" * 5000, "h": "x" * 5000}), context))
        return bench.run(bench.executor.execute(plan, context))

    first, second = reply(), reply()
    assert b"`handle`" in first and second == first


def test_a_crowd_that_sends_a_new_document_at_once_shares_one_plan(bench):
    query = "query ($id: ID!) { match(id: $id) { ... on Match { crowd: id } } }"

    async def plan_for_a_crowd():
        contexts = [Context(bench.app, Caller(address=f"192.0.2.{number}")) for number in range(20)]
        return await asyncio.gather(*(bench.executor.metered_plan(Request(query, {"id": "x"}), c) for c in contexts))

    assert len({id(plan.roots) for plan in bench.run(plan_for_a_crowd())}) == 1


class Writer:
    """Seeded random documents that are valid."""

    def __init__(self, seed):
        self.chance, self.fragments = Random(seed), []

    def document(self):
        selection = self.selection(schema().get_type("Match"), 0)
        head = "query ($id: ID!, $a: Boolean!, $b: Boolean!)"
        both = "games @skip(if: $a) @include(if: $b) { id }"
        return f"{head} {{ match(id: $id) {selection} {both} }} {' '.join(self.fragments)}"

    def selection(self, kind, depth):
        return f"{{ {' '.join(self.part(kind, depth) for _ in range(self.chance.randint(1, 4 if depth < 3 else 2)))} }}"

    def part(self, kind, depth):
        pick = self.chance.choice
        directive = pick([""] * 6 + [f"@{pick(['skip', 'include'])}(if: {pick(['$a', '$b', 'true', 'false'])})"] * 2)
        is_union = isinstance(kind, GraphQLUnionType)
        if depth > 5 or self.chance.random() < 0.08:
            return f"__typename {directive}"
        if is_union or self.chance.random() < 0.15:
            on = pick(kind.types) if is_union else kind
            inner = self.selection(on, depth + 1)
            if self.chance.random() < 0.5:
                return f"... on {on.name} {directive} {inner}"
            self.fragments.append(f"fragment F{len(self.fragments)} on {on.name} {inner}")
            return f"...F{len(self.fragments) - 1} {directive}"
        nested = [name for name, field in kind.fields.items() if not is_leaf_type(get_named_type(field.type))]
        name = pick(pick([nested or list(kind.fields), list(kind.fields), ["view", "you"]][: 2 + (depth == 0)]))
        inner = get_named_type(kind.fields[name].type)
        # Members of a union may not share a key that has two types.
        in_member = kind.name.endswith(("View", "Move"))
        alias = pick([f"{kind.name}_{name}: ", f"{kind.name}2{name}: ", *[""] * 3 * (not in_member)])
        return f"{alias}{name} {directive} {'' if is_leaf_type(inner) else self.selection(inner, depth + 1)}"


def test_generated_documents_give_the_same_reply(bench):
    filled = 0
    for seed in range(60):
        writer = Writer(seed)
        pick = writer.chance.choice
        variables = {"id": pick(bench.ids), "a": pick([True, False]), "b": pick([True, False])}
        reply = bench.same(writer.document(), pick([*bench.players, Caller()]), **variables)
        assert "errors" not in reply
        filled += len(json.dumps(reply["data"]["match"])) > 100
    assert filled > 15


def test_remembered_frames_keep_only_so_many_matches_alive(bench):
    """A narrow selection makes a tiny frame, which holds a whole match all the same."""
    (root,) = bench.executor.plan(Request('{ match(id: "") { you { seat } } }')).roots
    match = bench.run(bench.app.audit.match(bench.players[0], bench.ids[0], None, None, None, False))
    # Each copy that is alive holds these options.
    before = sys.getrefcount(match.options)

    for version in range(5000):
        assert bytes(root.select(replace(match, version=version))) == b'{"you":{"seat":0}}'

    alive = sys.getrefcount(match.options) - before
    assert 0 < alive <= 128


@pytest.mark.parametrize("game", [TOKYO, YOKOHAMA])
def test_viewers_who_send_one_document_each_get_their_own_frame(sqlite_server, game):
    id, players = sqlite_server.match(game, 3)
    viewers = [*players, sqlite_server.player(), sqlite_server.anonymous]
    with ExitStack() as stack:
        sockets = [stack.enter_context(viewer.socket()) for viewer in viewers]
        for socket in sockets:
            follow(socket, "match", id=id)
        for mover in (None, *players):
            if mover:
                mover.play(id, mover.legal(id)[-1])
            # REST encodes each reply afresh.
            expected = [viewer.match(id) for viewer in viewers]
            assert [unaliased(socket.next()) for socket in sockets] == expected
            assert [ask(viewer, "query", "match", id=id) for viewer in viewers] == expected
            assert len({json.dumps(each) for each in expected}) == 4


def ends_with(socket):
    message = socket.message()
    assert message["type"] == "error", message
    return message["payload"][0]["extensions"]["code"]


def test_no_frame_reaches_one_who_has_left_a_private_match(server):
    aki, ben = server.player(), server.player()
    match = aki.post("/v1/matches", game=TOKYO, seats=3, private=True)
    id, code = match["id"], match["inviteCode"]
    ben.post(f"/v1/matches/{id}/join", inviteCode=code)
    with ben.socket() as bens, server.anonymous.socket() as guests:
        follow(bens, "match", id=id)
        follow(guests, "match", id=id, inviteCode=code)
        assert (bens.next()["you"]["seat"], guests.next()["you"]) == (1, None)

        ben.post(f"/v1/matches/{id}/leave")

        assert guests.next()["seats"][1]["player"] is None
        assert ends_with(bens) == "NOT_FOUND"
    assert ask(ben, "query", "match", id=id, inviteCode=code)["id"] == id
    assert ask(ben, "query", "match", id=id, inviteCode=None) is None


def test_no_frame_reaches_a_revoked_token(server):
    id, (aki, ben) = server.match()
    token = aki.post("/v1/me/tokens")
    revoked = Client(server, token["token"])
    with aki.socket() as kept, revoked.socket() as lost:
        for socket in (kept, lost):
            follow(socket, "match", id=id)
            assert socket.next()["you"]["seat"] == 0

        aki.post(f"/v1/me/tokens/{token['id']}/revoke")
        ben.play(id, "pass")

        assert unaliased(kept.next())["view"]["answered"] == [1]
        assert ends_with(lost) == "UNAUTHENTICATED"
        follow(lost, "match", id=id)
        assert ends_with(lost) == "UNAUTHENTICATED"
        lost.subscribe("query ($id: ID!) { match(id: $id) { you { seat } } }", id=id)
        assert ends_with(lost) == "UNAUTHENTICATED"
