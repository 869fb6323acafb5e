"""How a client chooses a language, on every kind of route."""

import json
import socket
from contextlib import contextmanager, suppress
from urllib.parse import parse_qs

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.api.oauth.apps import App
from tests.harness import TOKYO, Socket, refusal

NO_TOURNAMENT = {
    "en": "There is no tournament 'x'.",
    "fr": "Le tournoi 'x' n’existe pas.",
    "it": "Il torneo 'x' non esiste.",
}
WATCH = 'subscription { tournament(id: "x") { id } }'


@contextmanager
def greeted(server, query="", **payload):
    """A socket that has sent connection_init."""
    url = f"ws://127.0.0.1:{server.port}/graphql{query}"
    with connect(url, subprotocols=["graphql-transport-ws"], proxy=None, max_queue=None) as connection:
        # If the server has closed it already, the next read says so again.
        with suppress(ConnectionClosed):
            connection.send(json.dumps({"type": "connection_init", "payload": payload}))
        yield Socket(connection)


@pytest.mark.parametrize(
    ("query", "language"),
    [
        ("lang=fr", "fr"),
        ("lang=it", "it"),
        ("lang=en-GB", "en"),
        ("lang=FR", "fr"),
        ("lang=fr-CA", "fr"),
        ("lang=fr_FR", "fr"),
        ("lang=it_IT.UTF-8", "it"),
        ("lang=it-Latn-CH", "it"),
        ("lang=+fr%20", "fr"),
        ("lang=%C2%A0fr", "fr"),
        ("lang=fr&lang=FR", "fr"),
        ("lang=&lang=fr", "fr"),
        ("lang=tlh", "en"),
        ("lang=zh-Hant-TW", "en"),
    ],
)
def test_a_tag_is_read_as_people_type_it(sqlite_server, query, language):
    reply = sqlite_server.http.get(f"/v1/tournaments/x?{query}")
    assert (reply.json()["detail"], reply.json()["key"]) == (NO_TOURNAMENT[language], "no-such-tournament")
    assert reply.headers.get_list("content-language") == [language]


@pytest.mark.parametrize("query", ["", "?lang=", "?lang"])
def test_accept_language_chooses_nothing(sqlite_server, query):
    reply = sqlite_server.http.get(f"/v1/tournaments/x{query}", headers={"Accept-Language": "fr"})
    assert reply.json()["detail"] == NO_TOURNAMENT["en"]


@pytest.mark.parametrize("tag", ["French", "f", "fr,it", "fr-", "../fr", "%FF", "fr%0D%0AX:1", "f" * 5000])
def test_what_is_no_tag_is_refused(sqlite_server, tag):
    reply = sqlite_server.http.get(f"/v1/games?lang={tag}")
    problem = reply.json()
    assert (reply.status_code, problem["key"]) == (422, "bad-language")
    assert "fr, it" in problem["detail"] and len(problem["detail"]) < 200


def test_two_languages_are_refused(sqlite_server):
    assert sqlite_server.http.get("/v1/games?lang=fr&lang=it").json()["key"] == "two-values"


def test_other_parameters_are_left_alone(sqlite_server):
    player = sqlite_server.player("Slang=fr & co")
    found = sqlite_server.http.get("/v1/players?lang=it&search=slang%3Dfr+%26&first=5", headers=player.headers)
    assert player.id in found.text


def test_a_post_an_event_stream_and_graphql_take_it(sqlite_server):
    aki, french = sqlite_server.player(), NO_TOURNAMENT["fr"]
    assert refusal(aki.post, "/v1/tournaments/x/join?lang=fr").detail == french
    assert refusal(aki.get, "/v1/tournaments/x/watch?lang=fr").detail == french

    join = {"query": 'mutation { joinTournament(tournamentId: "x") { refusal { detail key } } }'}
    reply = aki.send("POST", "/graphql?lang=fr", json=join)
    assert reply.json()["data"]["joinTournament"]["refusal"] == {"detail": french, "key": "no-such-tournament"}
    assert reply.headers["content-language"] == "fr"
    read = sqlite_server.anonymous.get("/graphql", lang="it", query='{ tournament(id: "x") { id } }')
    assert NO_TOURNAMENT["it"] in json.dumps(read["extensions"])


def test_every_documented_route_takes_it(sqlite_server):
    """With no token and a made-up id, so that nothing changes. The parameter must make no difference to the outcome."""
    for path, methods in sqlite_server.http.get("/openapi.json").json()["paths"].items():
        url = path.replace("{", "").replace("}", "")
        for method in methods.keys() & {"get", "post"}:
            with (
                sqlite_server.http.stream(method, url) as plain,
                sqlite_server.http.stream(method, f"{url}?lang=fr") as french,
            ):
                assert french.status_code == plain.status_code, path
                if plain.is_error:
                    assert json.loads(french.read()).get("key") == json.loads(plain.read()).get("key"), path


@pytest.mark.parametrize("path", ["/", "/healthz", "/openapi.json", "/.well-known/oauth-authorization-server"])
def test_a_route_with_no_texts_takes_it(sqlite_server, path):
    assert sqlite_server.http.get(f"{path}?lang=fr").content == sqlite_server.http.get(path).content


def test_oauth_passes_it_to_the_consent_page(sqlite_server):
    app, aki = App(sqlite_server, scope="webhooks"), sqlite_server.player()
    page = sqlite_server.http.get(f"/oauth/authorize?lang=FR&{app.request}").headers["location"]
    request = page.partition("#/authorize?")[2]
    assert parse_qs(request) == parse_qs(app.request) | {"lang": ["fr"]}

    asked = aki.get("/v1/oauth/request", request=request, lang="fr")
    assert asked["scopes"] == [{"name": "webhooks", "meaning": "Voir, ajouter et supprimer vos webhooks"}]


def test_an_oauth_error_stays_in_english_because_it_must_be_ascii(sqlite_server):
    reply = sqlite_server.http.post("/oauth/device?lang=fr", data={"client_id": "x" * 201})
    assert reply.json()["error_description"] == "client_id may have at most 200 characters."
    assert reply.headers.get_list("content-language") == ["en"]


def test_a_repeat_in_another_language_is_the_same_request(sqlite_server):
    aki = sqlite_server.player()
    made = [aki.post(f"/v1/matches{query}", "k", game=TOKYO, seats=2) for query in ("?lang=fr", "?lang=it", "")]
    assert len({match["id"] for match in made}) == 1


@pytest.mark.parametrize("pipelined", [False, True])
def test_a_connection_does_not_carry_a_language_to_its_next_request(sqlite_server, pipelined):
    queries = {"?lang=fr": "fr", "": "en", "?lang=it": "it", "?lang=": "en"}
    requests = [f"GET /v1/tournaments/x{query} HTTP/1.1\r\nHost: kifu\r\n\r\n".encode() for query in queries]
    with (
        socket.create_connection(("127.0.0.1", sqlite_server.port), 30) as connection,
        connection.makefile("rb") as replies,
    ):
        if pipelined:
            connection.sendall(b"".join(requests))
        for request, language in zip(requests, queries.values(), strict=True):
            if not pipelined:
                connection.sendall(request)
            headers = dict(line.rstrip().partition(b": ")[::2] for line in iter(replies.readline, b"\r\n"))
            assert json.loads(replies.read(int(headers[b"content-length"])))["detail"] == NO_TOURNAMENT[language]


@pytest.mark.parametrize(
    ("query", "payload", "language"),
    [
        ("", {}, "en"),
        ("?lang=fr", {}, "fr"),
        ("", {"lang": " IT-ch"}, "it"),
        ("?lang=fr", {"lang": "it"}, "it"),
        ("?lang=fr", {"lang": "en"}, "en"),
        ("?lang=fr", {"lang": "tlh"}, "en"),
        ("?lang=fr", {"lang": None}, "fr"),
        ("?lang=fr", {"lang": ""}, "fr"),
    ],
)
def test_connection_init_beats_the_url(sqlite_server, query, payload, language):
    with greeted(sqlite_server, query, **payload) as opened:
        assert opened.message() == {"type": "connection_ack"}
        opened.subscribe(WATCH)
        assert opened.message()["payload"][0]["message"] == NO_TOURNAMENT[language]


@pytest.mark.parametrize(
    ("query", "payload"), [("?lang=French", {}), ("", {"lang": "French"}), ("", {"lang": 7}), ("", {"lang": ["fr"]})]
)
def test_a_socket_is_closed_with_the_reason_for_what_is_no_tag(sqlite_server, query, payload):
    with greeted(sqlite_server, query, **payload) as opened, pytest.raises(ConnectionClosed) as closed:
        opened.message()
    assert closed.value.rcvd.code == 4400
    assert closed.value.rcvd.reason.startswith("INVALID_INPUT: `lang` must be a language's tag")
