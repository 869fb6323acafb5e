"""The fixed limits, each at its edge."""

import asyncio
import json
import socket
import threading

import pytest
from websockets.exceptions import ConnectionClosed

from domain.refusal import Refusal
from services import limits
from services.store.database import open_database
from services.store.log import Log
from tests.harness import TOKYO, refusal


@pytest.fixture(scope="module")
def node(nodes):
    return nodes[0]


def raw(node, request):
    """The reply to a request that is never finished."""
    with socket.create_connection(("127.0.0.1", node.port), 30) as connection:
        connection.sendall(request)
        reply = b""
        while not reply.endswith(b"}"):
            reply += connection.recv(4096) or b"}"
        return reply


def code_of(reply):
    return reply["errors"][0]["extensions"]["code"] if "errors" in reply else None


@pytest.mark.parametrize("path", ["/v1/players", "/graphql"])
def test_body_size(node, path):
    body = b'{"name": "Aki"}' if path == "/v1/players" else b'{"query": "{ __typename }"}'
    largest = body.ljust(limits.BODY_BYTES)

    assert node.http.post(path, content=largest).is_success
    chunked = node.http.post(path, content=iter([largest, b" "]))
    assert chunked.status_code == 413 and "TOO_LARGE" in chunked.text
    announced = raw(node, f"POST {path} HTTP/1.1\r\nHost: kifu\r\nContent-Length: {2**40}\r\n\r\n".encode())
    assert announced.startswith(b"HTTP/1.1 413") and b"TOO_LARGE" in announced


def test_header_size(node):
    assert node.http.get("/healthz", headers={"X-Note": "a" * (limits.HEADER_BYTES - 500)}).is_success
    for start, end in (
        (b"GET /?a=", b""),
        (b"GET / HTTP/1.1\r\nX-Note: ", b""),
        (b"GET / HTTP/1.1\r\nA: ", b"\r\n\r\n"),
    ):
        reply = raw(node, start + b"a" * limits.HEADER_BYTES + end)
        assert reply.startswith(b"HTTP/1.1 413") and b'"TOO_LARGE"' in reply


def test_frame_size(node):
    with node.anonymous.socket() as ws:
        ws.connection.send('{"type": "ping"}'.ljust(limits.FRAME_BYTES))
        assert ws.message() == {"type": "pong"}
        with pytest.raises(ConnectionClosed) as closed:
            ws.connection.send(" " * (limits.FRAME_BYTES + 1))
            ws.message()
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize(("depth", "refused"), [(limits.JSON_DEPTH, 0), (limits.JSON_DEPTH + 1, 1), (200_000, 1)])
def test_json_nesting(node, depth, refused):
    reply = node.http.post("/v1/players", content='{"name": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}").json()

    assert reply["code"] == "INVALID_INPUT" and reply["detail"].count(f"{limits.JSON_DEPTH} levels") == refused


def nested(depth):
    return '{ __type(name: "Match") {' + "ofType {" * (depth - 2) + "name" + "}" * depth


def aliased(count):
    return "{" + " ".join(f"a{n}: __typename" for n in range(count)) + "}"


def costly(roots):
    return "{" + " ".join(f"a{n}: me {{ id }} b{n}: games {{ id }}" for n in range(roots // 2)) + "}"


@pytest.mark.parametrize(
    ("within", "beyond", "named"),
    [
        (nested(limits.QUERY_DEPTH), nested(limits.QUERY_DEPTH + 1), "depth"),
        (aliased(limits.QUERY_ALIASES), aliased(limits.QUERY_ALIASES + 1), "aliases"),
        (costly(limits.QUERY_COST // 100 - 2), costly(limits.QUERY_COST // 100), "cost"),
        (aliased(1).ljust(limits.QUERY_CHARACTERS), aliased(1).ljust(limits.QUERY_CHARACTERS + 1), "characters"),
        (aliased(1), "{" + "a " * limits.QUERY_TOKENS + "}", "tokens"),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_graphql_documents(node, within, beyond, named):
    assert code_of(node.anonymous.graphql(within)) is None
    reply = node.anonymous.graphql(beyond)
    assert code_of(reply) == "TOO_LARGE" and named in reply["errors"][0]["message"]


def test_subscriptions_per_socket(node):
    id, _ = node.match()
    watch = "subscription ($id: ID!) { match(id: $id) { version } }"
    with node.anonymous.socket() as ws:
        ids = [ws.subscribe(watch, id=id) for _ in range(limits.SUBSCRIPTIONS_PER_SOCKET + 1)]
        (error,) = (message for message in [ws.message() for _ in ids] if message["type"] == "error")
        ws.connection.send(json.dumps({"type": "complete", "id": ids[0]}))
        ws.subscribe(watch, id=id)

        assert (error["id"], error["payload"][0]["extensions"]["code"]) == (ids[-1], "RATE_LIMITED")
        assert ws.next()["version"]


def test_sizes_of_fields(node):
    id, (aki, _) = node.match()
    referee, new = node.player().id, {"game": TOKYO, "seats": 1}
    calls = {
        limits.REASON: lambda n: node.admin.post(f"/v1/matches/{id}/pause", reason="r" * n),
        limits.NAME: lambda n: aki.post("/v1/players", name="語" * n),
        limits.PAGE: lambda n: aki.get("/v1/matches", first=n),
        limits.EVENT_PAGE: lambda n: aki.get(f"/v1/matches/{id}/events", limit=n),
        limits.ENTROPY: lambda n: aki.post("/v1/matches", entropy="e" * n, **new),
        limits.IDEMPOTENCY_KEY: lambda n: aki.post("/v1/matches", key="k" * n, **new),
        limits.REFEREES: lambda n: aki.post("/v1/matches", referees=[referee] * n, **new),
    }
    moves = [refusal(aki.play, id, "m" * n).code for n in (limits.MOVE, limits.MOVE + 1)]

    assert moves == ["ILLEGAL_MOVE", "INVALID_INPUT"] and len(calls) == 7
    for most, call in calls.items():
        refused = refusal(call, most + 1)
        assert (refused.status, refused.code) == (422, "INVALID_INPUT") and str(most) in refused.detail
        call(most)


def test_tokens_per_player(node):
    aki = node.player()
    last = [aki.post("/v1/me/tokens") for _ in range(limits.TOKENS_PER_PLAYER - 1)][-1]

    assert refusal(aki.post, "/v1/me/tokens").code == "LIMIT_REACHED"
    aki.post(f"/v1/me/tokens/{last['id']}/revoke")
    assert aki.post("/v1/me/tokens")["token"]


def test_bad_tickets_count_against_their_address(strict, visitor):
    stranger = visitor(strict[0])

    codes = [refusal(stranger.get, "/v1/me/turns", ticket="expired").code for _ in range(31)]

    assert codes == ["UNAUTHENTICATED"] * 30 + ["RATE_LIMITED"]


def test_work_does_not_pile_up_behind_a_store_that_hangs(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_FOR_STORE", 3)
    log, answers = Log(open_database(str(tmp_path / "kifu.db")), shared=False), threading.Event()

    async def pile_up():
        heads = [log.head("match:none") for _ in range(3)]
        with pytest.raises(Refusal, match="waiting for the store"):
            log.head("match:none")
        assert await asyncio.gather(*heads) == [0, 0, 0]
        reads = [asyncio.create_task(log.read(answers.wait, 30)) for _ in range(4)]
        await asyncio.wait(reads[3:], timeout=5)
        answers.set()
        return await asyncio.gather(*reads, return_exceptions=True)

    *served, refused = asyncio.run(pile_up())
    log.close()

    assert served == [True] * 3 and refused.code == "UNAVAILABLE"
