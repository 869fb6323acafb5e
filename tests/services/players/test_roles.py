"""Every operation as every role and with every scope, over REST and over GraphQL."""

import json
import re
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

import pytest
from graphql import build_schema, get_named_type, is_leaf_type

from api.operation import Kind
from api.operations import OPERATIONS
from tests.harness import Client
from tests.services.players import roles
from tests.services.players.roles.marks import ANY_SCOPE, MARKS, ROLES
from tests.services.players.scene import Scene

_FILES = [import_module(each.name) for each in iter_modules(roles.__path__, f"{roles.__name__}.")]
TABLE = {name: row for file in _FILES for name, row in getattr(file, "ROWS", {}).items()}


def over_rest(client, operation, sent):
    """The code of the refusal, or None."""
    path, rest = operation.path.format(**sent), {k: v for k, v in sent.items() if f"{{{k}}}" not in operation.path}
    request = {"params" if operation.method == "GET" else "json": rest}
    with client.server.http.stream(operation.method, path, headers=client.headers, **request) as reply:
        if reply.is_success and operation.kind is Kind.SUBSCRIPTION:
            return None
        body = reply.read()
        return None if reply.is_success else json.loads(body)["code"]


@cache
def schema_of(server):
    return build_schema(server.http.get("/schema.graphql").text)


def over_graphql(client, operation, sent):
    kind = operation.kind.value
    field = getattr(schema_of(client.server), f"{kind}_type").fields[operation.name]
    declared = ", ".join(f"${name}: {field.args[name].type}" for name in sent).join("()") if sent else ""
    passed = ", ".join(f"{name}: ${name}" for name in sent).join("()") if sent else ""
    selected = "{ refusal { code } }" if operation.kind is Kind.MUTATION else "{ __typename }"
    if is_leaf_type(get_named_type(field.type)):
        selected = ""
    document = f"{kind} {declared} {{ it: {operation.name}{passed} {selected} }}"
    if operation.kind is Kind.SUBSCRIPTION:
        with client.socket() as socket:
            socket.subscribe(document, **sent)
            if not sent:
                # With no turn waiting there is no result, but a refusal would come before this answer.
                socket.subscribe("{ __typename }")
            message = socket.message()
        return message["payload"][0]["extensions"]["code"] if message["type"] == "error" else None
    reply = client.graphql(document, **sent)
    if "errors" in reply:
        return reply["errors"][0]["extensions"]["code"]
    if reply["data"]["it"] is None:
        return reply["extensions"]["absent"][0]["code"]
    return (reply["data"]["it"].get("refusal") or {}).get("code") if operation.kind is Kind.MUTATION else None


def test_every_route_and_field_has_a_row(hosted):
    schema, paths = schema_of(hosted), hosted.anonymous.get("/openapi.json")["paths"]
    of_the_api = [path for path in paths if path.startswith(("/v1/", "/.well-known/jwks.json"))]
    routes = {each["operationId"] for path in of_the_api for each in paths[path].values()}
    fields = [
        name for root in (schema.query_type, schema.mutation_type, schema.subscription_type) for name in root.fields
    ]

    assert set(TABLE) == {operation.id for operation in OPERATIONS} == routes
    # `node` stands for three other queries, and tests/api/graphql/test_node.py holds it to their rules.
    assert sorted(fields) == sorted(["node", *(operation.name for operation in OPERATIONS)])


def long_if_it_writes(operation):
    """Each write that succeeds needs a new scene."""
    return pytest.param(operation, id=operation.id, marks=[pytest.mark.long] if operation.kind is Kind.MUTATION else [])


@pytest.mark.parametrize("operation", [long_if_it_writes(operation) for operation in OPERATIONS])
def test_each_role(hosted, operation):
    wanted, _, arguments = TABLE[operation.id]
    scene, found = Scene(hosted), {}
    for role in ROLES:
        for call in (over_rest, over_graphql):
            sent = arguments(scene)
            code = call(getattr(scene, role), operation, sent)
            found[role, call.__name__] = MARKS.get(code, code)
            if code is None and operation.kind is Kind.MUTATION:
                scene = Scene(hosted)

    marks = dict(zip(ROLES, wanted.replace(" ", ""), strict=True))
    assert found == {(role, api): marks[role] for role, api in found}


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.id)
@pytest.mark.long
def test_each_scope(hosted, operation):
    wanted, scopes, arguments = TABLE[operation.id]
    marks = dict(zip(ROLES, wanted.replace(" ", ""), strict=True))
    role = next(role for role in ("player", "referee", "admin", "stranger", "rival") if marks[role] == "+")
    scene, found = Scene(hosted), {}
    for scope in ANY_SCOPE.split():
        for call in (over_rest, over_graphql):
            sent, holder = arguments(scene), getattr(scene, role)
            token = holder.post("/v1/me/tokens", scopes=[scope])
            found[scope, call.__name__] = call(Client(hosted, token["token"]), operation, sent)
            if holder is hosted.admin:
                holder.post(f"/v1/me/tokens/{token['id']}/revoke")
            if found[scope, call.__name__] is None and operation.kind is Kind.MUTATION:
                scene = Scene(hosted)

    assert found == {(scope, api): None if scope in scopes.split() else "FORBIDDEN" for scope, api in found}


def test_a_private_match_does_not_exist_for_a_stranger(hosted):
    stranger, about_a_match = hosted.player(), [each for each in OPERATIONS if re.match(r"/v1/matches/\{", each.path)]
    found = {}
    for operation in about_a_match:
        sent = TABLE[operation.id][2](Scene(hosted, private=True))
        found[operation.id] = [call(stranger, operation, sent) for call in (over_rest, over_graphql)]

    assert len(found) > 20 and found == {id: ["NOT_FOUND"] * 2 for id in found}
