"""gzip, ETag and 304, and the methods that a route allows."""

import gzip
import re

import pytest

from api.negotiation import accepts_gzip
from api.operation import Kind
from api.operations import OPERATIONS
from api.secrecy import RULES
from tests.harness import TOKYO, YOKOHAMA, play_on

PLAIN = {"Accept-Encoding": "identity"}
# Long aliases make any reply large enough to compress.
PADDING = " ".join(f"padding_{'x' * 100}_{number}: __typename" for number in range(12))


def get(client, path, headers=None, method="GET", **parameters):
    return client.server.http.request(method, path, headers=client.headers | (headers or {}), params=parameters or None)


def is_gzipped(reply):
    assert reply.is_success and len(reply.content) > 1024, reply.text
    return reply.headers.get("content-encoding") == "gzip"


@pytest.mark.parametrize("header", ["gzip", "GZip", "br, gzip;q=0.5", "gzip ; q=1.0", "*", "x-gzip", "gzip, *;q=0"])
def test_these_clients_accept_gzip(header):
    assert accepts_gzip(header)


@pytest.mark.parametrize(
    "header",
    ["", "br", "gzip;q=0", "gzip; q=0.000", "*;q=0", "*, gzip;q=0", "gzip;q=nan", "notgzip", "gzip;q=0.1, identity"],
)
def test_these_clients_do_not(header):
    assert not accepts_gzip(header)


def test_files_and_a_spectators_match_are_compressed_only_for_those_who_ask(sqlite_server):
    id, _ = sqlite_server.match(YOKOHAMA)
    for path in [f"/v1/matches/{id}", "/openapi.json", "/schema.graphql", "/static/main.js"]:
        plain = get(sqlite_server.anonymous, path, {"Accept-Encoding": "gzip;q=0"})
        with sqlite_server.http.stream("GET", path, headers={"Accept-Encoding": "gzip"}) as packed:
            raw = b"".join(packed.iter_raw())

        assert not is_gzipped(plain) and gzip.decompress(raw) == plain.content
        assert int(packed.headers["content-length"]) == len(raw) < len(plain.content)
        assert "Accept-Encoding" in plain.headers["vary"] and "Accept-Encoding" in packed.headers["vary"]
    assert "content-encoding" not in get(sqlite_server.anonymous, "/v1/time").headers


def test_a_hand_is_not_compressed_until_the_match_is_over(server):
    id, (aki, ben) = server.match(YOKOHAMA)
    play_on(id, [aki, ben], 12)
    paths = [f"/v1/matches/{id}{rest}" for rest in ("", "/events", "/log", f"?at={aki.match(id)['version'] - 1}")]
    stranger = server.player()

    assert [is_gzipped(get(aki, path)) for path in paths] == [False] * 4
    assert [is_gzipped(get(stranger, path)) for path in paths] == [True] * 4
    assert not is_gzipped(ben.send("POST", f"/v1/matches/{id}/resign"))
    assert [is_gzipped(get(aki, path)) for path in (*paths, f"/v1/matches/{id}/record")] == [True] * 5


def test_a_seats_match_is_not_compressed_while_it_has_a_sealed_move(sqlite_server):
    id, (aki, ben) = sqlite_server.match(TOKYO)
    path = f"/v1/matches/{id}"
    assert is_gzipped(get(aki, path))
    aki.play(id, aki.legal(id)[-1])
    assert (is_gzipped(get(aki, path)), is_gzipped(get(ben, path))) == (False, True)
    ben.play(id, "pass")
    assert is_gzipped(get(aki, path))


def test_what_gives_access_is_neither_compressed_nor_kept(sqlite_server):
    id, (aki, ben) = sqlite_server.match(private=True)
    ben.post(f"/v1/matches/{id}/resign")
    cup = aki.post("/v1/tournaments", name="Cup", game=TOKYO, format="SWISS", rounds=2, tableSize=2)["id"]
    invited = aki.send("POST", f"/v1/tournaments/{cup}/invites", json={"names": [f"Guest {n}" for n in range(12)]})
    replies = [
        invited,
        get(aki, f"/v1/tournaments/{cup}/invites"),
        get(aki, f"/v1/matches/{id}"),
        get(aki, f"/v1/matches/{id}/record"),
        get(sqlite_server.anonymous, f"/v1/matches/{id}", inviteCode=aki.match(id)["inviteCode"]),
    ]

    assert [(is_gzipped(reply), reply.headers["cache-control"]) for reply in replies] == [(False, "no-store")] * 5
    for path in ("/v1/me/export", "/v1/me/tokens", "/v1/me/webhooks"):
        assert get(aki, path).headers["cache-control"] == "no-store"


def test_a_graphql_reply_is_compressed_only_if_no_field_of_it_has_a_secret(sqlite_server):
    id, (aki, _) = sqlite_server.match(YOKOHAMA)
    match = f'match(id: "{id}") {{ version }}'

    def gzipped(client, kind, fields):
        reply = client.send("POST", "/graphql", json={"query": f"{kind} {{ {fields} {PADDING} }}"})
        assert "errors" not in reply.json()
        return is_gzipped(reply)

    assert gzipped(aki, "query", "games { id } me { name }")
    assert gzipped(aki, "query", "__schema { queryType { name } }")
    assert gzipped(sqlite_server.anonymous, "query", match)
    assert not gzipped(aki, "query", f"games {{ id }} {match} time {{ now }}")
    assert not gzipped(aki, "query", "games: webhooks { webhooks { secret } }")
    assert not gzipped(aki, "mutation", "createToken { token { token } }")


def test_only_queries_have_a_rule_so_any_other_operation_is_left_plain():
    assert RULES.keys() <= {each.id for each in OPERATIONS if each.kind is Kind.QUERY and each.method == "GET"}


def test_streams_are_not_compressed(sqlite_server):
    id, (aki, ben) = sqlite_server.match()
    ben.post(f"/v1/matches/{id}/resign")
    for path in (f"/v1/matches/{id}/watch", f"/v1/players/{aki.id}/records"):
        with sqlite_server.http.stream("GET", path, headers={"If-None-Match": "*"}) as reply:
            assert reply.status_code == 200 and not {"content-encoding", "etag"} & reply.headers.keys()


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_an_unchanged_reply_gives_304(sqlite_server, method):
    id, (aki, _) = sqlite_server.match()
    for path in ["/", "/explorer", "/openapi.json", "/schema.graphql", f"/v1/matches/{id}", "/graphql?query={me{id}}"]:
        whole = get(aki, path)
        tag = whole.headers["etag"]
        for known in (tag, f"W/{tag}", f'"a,b", W/"c" ,{tag}', "*"):
            reply = get(aki, path, {"If-None-Match": known}, method)
            assert (reply.status_code, reply.content) == (304, b""), path
            assert all(reply.headers[name] == whole.headers[name] for name in ("etag", "vary", "cache-control"))
        for known in ('"other"', tag.strip('"'), '"*"', ""):
            reply = get(aki, path, {"If-None-Match": known}, method)
            assert reply.status_code == 200 and reply.content == (whole.content if method == "GET" else b"")
            assert all(reply.headers[name] == whole.headers[name] for name in ("etag", "content-length"))


def test_a_tag_differs_by_version_caller_language_and_encoding_but_not_by_node(nodes):
    id, (aki, ben) = nodes[0].match(YOKOHAMA)
    path, stranger = f"/v1/matches/{id}", nodes[0].player()
    replies = [get(client, path) for client in (aki, ben, stranger, nodes[0].anonymous)]
    replies += [get(aki, path, lang="fr"), get(stranger, path, PLAIN)]
    known = {"If-None-Match": replies[0].headers["etag"]}

    assert len({reply.headers["etag"] for reply in replies}) == len(replies)
    assert {reply.headers["cache-control"] for reply in replies} == {"private, no-cache"}
    assert "Authorization" in replies[0].headers["vary"]
    assert get(aki.on(nodes[1]), path, known).status_code == 304
    play_on(id, [aki, ben], 1)
    assert get(aki, path, known).json() == aki.match(id)
    aki.post("/v1/me/name", name="Before")
    known = {"If-None-Match": get(aki, path).headers["etag"]}
    aki.post("/v1/me/name", name="After")
    assert get(aki, path, known).status_code == 200


def test_access_is_checked_before_a_tag_and_a_post_ignores_one(sqlite_server):
    id, (aki, _) = sqlite_server.match(private=True)
    path = f"/v1/matches/{id}"
    tag = get(aki, path).headers["etag"]
    assert get(aki, path, {"If-None-Match": tag}).status_code == 304
    assert aki.send("POST", f"{path}/moves", {"If-None-Match": "*"}, json={"move": "pass"}).status_code == 200
    tag = get(aki, path).headers["etag"]
    aki.post("/v1/me/tokens/rotate")

    for known in (tag, "*"):
        assert get(sqlite_server.player(), path, {"If-None-Match": known}).status_code == 404
        assert get(aki, path, {"If-None-Match": known}).status_code == 401


def test_a_page_of_another_origin_may_send_and_read_tags(sqlite_server):
    origin = {"Origin": "https://client.example"}
    for method in ("GET", "HEAD"):
        asking = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": "if-none-match"}
        allowed = sqlite_server.anonymous.send("OPTIONS", "/v1/games", origin | asking).headers
        assert allowed["access-control-allow-headers"] == "if-none-match"
    reply = get(sqlite_server.anonymous, "/v1/games", origin | {"If-None-Match": "*"})
    assert (reply.status_code, reply.headers["access-control-expose-headers"]) == (304, "*")


def test_every_405_names_the_methods_that_the_route_takes(sqlite_server):
    taken = {path: {"GET", "HEAD"} for path in ("/", "/static/main.js", "/docs", "/healthz", "/openapi.json")}
    for each in OPERATIONS:
        methods = {"GET", "HEAD"} if each.method == "GET" else {each.method}
        taken.setdefault(re.sub(r"\{\w+\}", "x", each.path), set()).update(methods)

    for path, methods in taken.items():
        reply = sqlite_server.http.delete(path)
        assert (reply.status_code, reply.json()["key"]) == (405, "wrong-method"), path
        assert set(reply.headers["allow"].split(", ")) == methods, path
