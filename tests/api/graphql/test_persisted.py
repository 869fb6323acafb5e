"""Automatic persisted queries. test_clients.py tries them with Apollo's own link."""

import json
from hashlib import sha256

import pytest

from api.graphql.persisted import PersistedQueries, PersistedQuery
from services import limits

NOT_FOUND = "PERSISTED_QUERY_NOT_FOUND"


def naming(query, version=1):
    return {"persistedQuery": {"version": version, "sha256Hash": sha256(query.encode()).hexdigest()}}


def send(client, **body):
    """The data, or else the error's code."""
    reply = client.server.http.post("/graphql", json=body, headers=client.headers).json()
    return reply.get("data") or reply["errors"][0]["extensions"]["code"]


def test_a_hash_stands_for_its_document_over_post_get_and_the_socket(sqlite_server):
    aki, ben, query = sqlite_server.player("Aki"), sqlite_server.player("Ben"), "{ it: me { name } } # é"
    assert send(aki, extensions=naming(query)) == NOT_FOUND

    assert send(aki, query=query, extensions=naming(query)) == {"it": {"name": "Aki"}}

    assert send(ben, extensions=naming(query)) == {"it": {"name": "Ben"}}
    assert ben.get("/graphql", extensions=json.dumps(naming(query))) == {"data": {"it": {"name": "Ben"}}}
    with ben.socket() as socket:
        socket.connection.send(json.dumps({"id": "1", "type": "subscribe", "payload": {"extensions": naming(query)}}))
        assert socket.next() == {"name": "Ben"}


def test_a_document_cannot_take_anothers_hash(sqlite_server):
    aki, query = sqlite_server.player(), "{ honest: me { id } }"

    assert send(aki, query="{ honest: time { now } }", extensions=naming(query)) == "INVALID_INPUT"

    assert send(aki, extensions=naming(query)) == NOT_FOUND


def test_a_document_with_a_string_cannot_be_guessed_by_another_caller(sqlite_server):
    id, (aki, ben) = sqlite_server.match()
    sealed = f'mutation {{ play(matchId: "{id}", move: "pass") {{ refusal {{ code }} }} }}'

    assert send(aki, query=sealed, extensions=naming(sealed)) == {"play": {"refusal": None}}

    assert send(ben, extensions=naming(sealed)) == NOT_FOUND
    assert send(aki, extensions=naming(sealed))["play"]["refusal"]
    by_get = sqlite_server.http.get("/graphql", params={"extensions": json.dumps(naming(sealed))}, headers=aki.headers)
    assert (by_get.status_code, by_get.headers["allow"]) == (405, "POST")


@pytest.mark.parametrize("query", ["{ price }", "{ me { id } }".ljust(limits.QUERY_CHARACTERS + 1)], ids=len)
def test_a_document_that_cannot_run_is_not_kept(sqlite_server, query):
    assert send(sqlite_server.anonymous, query=query, extensions=naming(query)) in ("INVALID_INPUT", "TOO_LARGE")
    assert send(sqlite_server.anonymous, extensions=naming(query)) == NOT_FOUND


@pytest.mark.parametrize(
    ("extensions", "cause"),
    [
        (naming("{ me { id } }", version=2), "version"),
        ({"persistedQuery": {"version": 1, "sha256Hash": "abc"}}, "sha256Hash"),
        ({"persistedQuery": "abc"}, "persistedQuery"),
        ({"other": 1}, "missing required field `query`"),
    ],
)
def test_a_bad_extension_is_named(sqlite_server, extensions, cause):
    reply = sqlite_server.http.post("/graphql", json={"extensions": extensions})
    assert reply.status_code == 400 and cause in reply.json()["errors"][0]["message"]


@pytest.mark.parametrize(
    "body",
    [
        {"extensions": naming("{ neverSent }")},
        {"query": "{ me { id } }", "extensions": naming("{ other }")},
        {"query": "{ __typename }", "extensions": naming("{ __typename }")},
        {"query": "{ me @skip(if: true) { id } __typename }"},
        {"query": "query ($id: ID!) { player(id: $id) { id } }", "variables": {"id": []}},
    ],
    ids=["unknown hash", "wrong hash", "no operation", "skipped operation", "bad variable"],
)
def test_a_request_that_reaches_no_operation_still_counts(start_node, body):
    aki = start_node(rate_limit=True, request_rate="3/hour").player()
    assert [send(aki, **body) == "RATE_LIMITED" for _ in range(4)] == [False, False, False, True]


def test_a_flood_of_documents_leaves_a_bounded_number():
    kept, hashes = PersistedQueries(), [PersistedQuery(1, f"{n:064x}") for n in range(10_000)]
    for each in hashes:
        kept.keep(each, "{a}", "aki")
    assert 1000 < sum(kept.find(each, "aki") is not None for each in hashes) < 8000
