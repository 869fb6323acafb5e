"""The rates and quotas that a host sets. The fixture `strict` has the figures."""

import asyncio
import sys
from contextlib import ExitStack
from functools import partial

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from services.rates import Rate
from services.relay import connect
from tests.backends import eventually, free_port
from tests.harness import TOKYO, Refused, play_on, refusal


def accepted(calls):
    """How many pass before the rate is reached."""
    for count, call in enumerate(calls):
        try:
            call()
        except Refused as refused:
            assert (refused.status, refused.code) == (429, "RATE_LIMITED")
            return count
    raise AssertionError("no limit")


def on_each(strict, client, times):
    for n in range(times):
        client.server = strict[n % 2]
        yield client


def test_an_address_has_one_request_rate_on_all_nodes(strict, visitor):
    client = visitor(strict[0])

    assert accepted(partial(each.get, "/v1/matches") for each in on_each(strict, client, 40)) == 30
    assert client.graphql("{ games { id } }")["errors"][0]["extensions"]["code"] == "RATE_LIMITED"
    assert int(strict[0].http.get("/v1/games", headers=client.headers).headers["Retry-After"]) > 0
    assert client.get("/readyz") and visitor(strict[0]).get("/v1/matches")


def test_players_at_one_address_have_a_rate_each(strict, visitor):
    aki = visitor(strict[0], registered=True)
    ben = visitor(strict[0], aki.address, registered=True)

    assert accepted(partial(each.get, "/v1/me") for each in on_each(strict, aki, 40)) == 30
    assert ben.get("/v1/me")["id"] == ben.id


def test_unknown_tokens_count_against_their_address(strict, visitor):
    client = visitor(strict[0])
    client.headers["Authorization"] = "Bearer kifu_mistyped_token"

    assert [refusal(client.get, "/v1/me").status for _ in range(31)] == [401] * 30 + [429]


def test_rejected_documents_count(strict, visitor):
    client = visitor(strict[0])

    codes = [client.graphql("{ mistyped }")["errors"][0]["extensions"]["code"] for _ in range(31)]

    assert codes == ["INVALID_INPUT"] * 30 + ["RATE_LIMITED"]


@pytest.mark.parametrize("path", ["/v1/players", "/graphql"])
def test_unreadable_bodies_count(strict, visitor, path):
    headers = visitor(strict[0]).headers

    statuses = [strict[0].http.post(path, content="{", headers=headers).status_code for _ in range(31)]

    assert 429 not in statuses[:30] and statuses[30] == 429


def test_without_redis_a_node_counts_alone():
    async def hits():
        async with connect(f"redis://127.0.0.1:{free_port()}") as away:
            rate = Rate("requests", "2/hour", away, "")
            return await asyncio.gather(*map(rate.hit, ["aki", "aki", "aki", "ben"]), return_exceptions=True)

    assert [outcome and outcome.code for outcome in asyncio.run(hits())] == [None, None, "RATE_LIMITED", None]


@pytest.mark.parametrize(
    "address",
    [
        lambda n: "198.19.0.1",
        lambda n: f"198.19.1.{n}, 198.19.0.2, 10.1.2.3",
        lambda n: f"2001:db8:0:1::{n}",
        lambda n: ["198.19.0.3", "::ffff:198.19.0.3"][n % 2],
    ],
    ids=["plain", "a claim of the client's, and two proxies", "one IPv6 network", "IPv4 written as IPv6"],
)
def test_registrations_count_by_the_address_that_the_proxy_saw(strict, visitor, address):
    assert accepted(partial(visitor, strict[n % 2], address(n), registered=True) for n in range(5)) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_the_header_counts_for_nothing_from_anyone_else(strict):
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2")) as direct:
        replies = [
            direct.post(
                f"{strict[0].url}/v1/players", json={"name": "Aki"}, headers={"X-Forwarded-For": f"198.19.2.{n}"}
            )
            for n in range(4)
        ]

    assert [reply.status_code for reply in replies] == [201, 201, 201, 429]


@pytest.mark.parametrize(("registered", "most"), [(True, 2), (False, 3)])
def test_sockets_and_streams_for_each_caller(strict, visitor, registered, most):
    id = visitor(strict[0], registered=True).post("/v1/matches", game=TOKYO, seats=2)["id"]
    client, path = visitor(strict[0], registered=registered), f"/v1/matches/{id}/stream"
    socket = partial(client.socket, additional_headers={"X-Forwarded-For": client.address})

    def stream_opens():
        with strict[0].http.stream("GET", path, headers=client.headers) as reply:
            return reply.status_code == 200

    with ExitStack() as stack:
        for _ in range(most - 1):
            stack.enter_context(socket())
        stack.enter_context(client.stream(path))

        assert refusal(stack.enter_context, client.stream(path)).code == "RATE_LIMITED"
        with pytest.raises(ConnectionClosed, match=r"4429.*RATE_LIMITED"):
            stack.enter_context(socket())
    eventually(stream_opens)


def test_open_matches_for_each_player(strict, visitor):
    aki, new = visitor(strict[0], registered=True), {"game": TOKYO, "seats": 2}
    others = visitor(strict[0], registered=True).post("/v1/matches", **new)["id"]
    ids = [aki.post("/v1/matches", key=str(n), **new)["id"] for n in range(2)]
    aki.server = strict[1]

    assert refusal(aki.post, "/v1/matches", **new).code == "RATE_LIMITED"
    assert refusal(aki.post, f"/v1/matches/{others}/join").code == "RATE_LIMITED"
    assert aki.post("/v1/matches", key="1", **new)["id"] == ids[1]
    aki.post(f"/v1/matches/{ids[0]}/leave")
    assert aki.post(f"/v1/matches/{others}/join")["status"] == "ACTIVE"


def test_events_for_each_match(strict, visitor):
    aki = visitor(strict[0], registered=True)
    id = aki.post("/v1/matches", game=TOKYO, seats=1)["id"]

    refused = refusal(play_on, id, [aki])

    assert (refused.status, refused.code) == (409, "LIMIT_REACHED") and "24 events" in refused.detail
    assert "12 events" in refusal(aki.post, f"/v1/matches/{id}/undo").detail
    assert aki.post(f"/v1/matches/{id}/resign")["status"] == "FINISHED"


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/players", {"name": "Aki"}),
        ("/graphql", {"query": 'mutation { createPlayer(name: "Aki") { refusal { code } } }'}),
        ("/graphql", {"query": "{ games { id } }"}),
        ("/graphql", {"query": "{ mistyped }"}),
        ("/graphql", []),
    ],
    ids=["REST", "a mutation", "a query", "a new document", "an unreadable request"],
)
def test_retry_after_is_the_rest_of_the_hour(strict, visitor, path, body):
    client = visitor(strict[0])
    for _ in range(30):
        client.get("/v1/time")

    for node in strict:
        reply = node.http.post(path, json=body, headers=client.headers)
        assert "RATE_LIMITED" in reply.text and 3400 < int(reply.headers["Retry-After"]) <= 3600
