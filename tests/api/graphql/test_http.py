"""GraphQL over HTTP: where each kind of failure goes."""

import json
import re

import pytest
from graphql import build_client_schema, get_introspection_query

from tests.api.documents import schema
from tests.harness import TOKYO

NEWER = "application/graphql-response+json"
CREATE = 'mutation %s { createMatch(game: "next-station-tokyo", seats: 1, options: %s) { match { options } } }'


def code_of(reply):
    return reply["errors"][0]["extensions"]["code"]


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("", "INVALID_INPUT"),
        ("tokens", "INVALID_INPUT"),
        ("{ match { id } }", "INVALID_INPUT"),
        ("{ games { price } }", "INVALID_INPUT"),
        ("query A { me { id } } query B { me { id } }", "INVALID_INPUT"),
        ("query ($id: ID!) { match(id: $id) { id } }", "INVALID_INPUT"),
        ("{ ...A } fragment A on Query { ...A }", "INVALID_INPUT"),
        ("type Query { a: Int }", "INVALID_INPUT"),
        ("{ games { id ... @defer { name } } }", "INVALID_INPUT"),
        ('{ match(id: "\\ud800") { id } }', "INVALID_INPUT"),
        ("{ matches(first: %s) { __typename } }" % ("9" * 5000), "INVALID_INPUT"),
        ("{ __schema { a: types { name } b: types { name } c: types { name } d: types { name } } }", "TOO_LARGE"),
        ("{ games { %s} }" % ("id " * 6000), "TOO_LARGE"),
        *((CREATE % ("", "[" * depth + "]" * depth), "TOO_LARGE") for depth in (100, 240, 2000)),
        ("query ($a: %sInt%s) { me { id } }" % ("[" * 600, "]" * 600), "TOO_LARGE"),  # noqa: UP031
    ],
    ids=lambda value: value[:40],
)
def test_a_document_that_cannot_run_gets_a_coded_error_and_no_data(sqlite_server, query, code):
    reply = sqlite_server.anonymous.graphql(query)
    assert (code_of(reply), list(reply)) == (code, ["errors"])


@pytest.mark.parametrize(
    ("method", "sent", "status", "code"),
    [
        ("POST", {"content": b"{"}, 400, "INVALID_INPUT"),
        ("POST", {"json": [{"query": "{ me { id } }"}]}, 400, "INVALID_INPUT"),
        ("POST", {"json": {"query": "{ me { id } }", "variables": []}}, 400, "INVALID_INPUT"),
        ("POST", {"json": {"query": "subscription { myTurn { id } }"}}, 400, "INVALID_INPUT"),
        (
            "POST",
            {"json": {"query": "{ me { id } }"}, "headers": {"Authorization": "Bearer x"}},
            401,
            "UNAUTHENTICATED",
        ),
        ("GET", {}, 400, "INVALID_INPUT"),
        ("GET", {"params": {"query": CREATE % ("", "{}")}}, 405, "METHOD_NOT_ALLOWED"),
    ],
)
def test_a_bad_request_gets_its_status(sqlite_server, method, sent, status, code):
    reply = sqlite_server.http.request(method, "/graphql", **sent)
    assert (reply.status_code, code_of(reply.json())) == (status, code)
    assert ("www-authenticate" in reply.headers) == (status == 401)


def test_a_query_by_get_says_why_a_field_is_null(sqlite_server):
    query = "query ($id: ID!) { match(id: $id) { id } me { id } }"

    reply = sqlite_server.anonymous.get("/graphql", query=query, variables=json.dumps({"id": "none"}))

    assert reply["data"] == {"match": None, "me": None} and "errors" not in reply
    assert [each["code"] for each in reply["extensions"]["absent"]] == ["NOT_FOUND", "UNAUTHENTICATED"]


@pytest.mark.parametrize(("variables", "expected"), [({"on": True}, True), ({}, False)])
def test_a_variable_inside_options_may_be_left_out(sqlite_server, variables, expected):
    body = {"query": CREATE % ("($on: Boolean)", "{objectives: $on, powers: PENCILS}"), "variables": variables}

    reply = sqlite_server.player().send("POST", "/graphql", {"Idempotency-Key": "k"}, json=body).json()

    options = reply["data"]["createMatch"]["match"]["options"]
    assert (options["objectives"], options["powers"]) == (expected, "PENCILS")


def test_no_mutation_runs_after_an_error_that_voids_the_reply(sqlite_server):
    id, (aki, _) = sqlite_server.match(TOKYO)
    query = """mutation ($id: ID!, $move: String = "pass") {
        play(matchId: $id, move: $move) { __typename } resign(matchId: $id) { __typename } }"""

    reply = aki.graphql(query, id=id, move=None)

    assert (reply["data"], code_of(reply), aki.match(id)["status"]) == (None, "INVALID_INPUT", "ACTIVE")


def test_introspection_gives_the_whole_schema(sqlite_server):
    reply = sqlite_server.anonymous.graphql(get_introspection_query())
    assert build_client_schema(reply["data"]).type_map.keys() == schema().type_map.keys()


@pytest.mark.parametrize(
    ("accept", "is_newer"),
    [
        *((each, False) for each in ("", "*/*", "application/json", "text/html", f"{NEWER};q=0", f"{NEWER};q=x")),
        (f"application/json, {NEWER}", False),
        (f"{NEWER};q=0.5, application/json", False),
        (f"{NEWER};q=0.5, */*", False),
        (f"{NEWER};q=0.5, application/*", False),
        (NEWER, True),
        (f"{NEWER}, */*", True),
        (f"{NEWER}, application/json", True),
        (f"application/json;q=0.9, {NEWER.upper()}; charset=utf-8", True),
    ],
)
def test_only_a_client_that_prefers_the_newer_media_type_gets_its_statuses(sqlite_server, accept, is_newer):
    queries = ["{ me { id } }", "{ matches(first: 0) { __typename } }", "{ price }", "{ %s }" % ("a " * 6000)]

    replies = [sqlite_server.http.post("/graphql", json={"query": q}, headers={"Accept": accept}) for q in queries]

    assert [reply.status_code for reply in replies] == ([200, 200, 400, 413] if is_newer else [200] * 4)
    assert {reply.headers["content-type"] for reply in replies} == {NEWER if is_newer else "application/json"}


def test_every_405_says_what_is_allowed(sqlite_server):
    routes = [re.sub(r"\{\w+\}", "x", path) for path in sqlite_server.anonymous.get("/openapi.json")["paths"]]
    for path in [*routes, "/graphql", "/", "/static/app.js", "/docs", "/.well-known/oauth-authorization-server"]:
        reply = sqlite_server.http.put(path)
        assert reply.status_code == 405 and re.search("GET|POST", reply.headers.get("allow", "")), path

    by_get = sqlite_server.http.get("/graphql", params={"query": CREATE % ("", "{}")})
    assert by_get.headers["allow"] == "POST"
