"""Bad input gets a coded refusal that names its cause, and stores nothing."""

import sqlite3
from contextlib import closing

import pytest

from tests.api.documents import ask
from tests.harness import TOKYO, YOKOHAMA, Client, Server, refusal

NEW = {"game": TOKYO, "seats": 2}


@pytest.fixture(scope="module")
def quiet(tmp_path_factory):
    """A server on which nothing else happens, so that its log can be counted."""
    with closing(Server(tmp_path_factory.mktemp("quiet") / "kifu.db")) as server:
        yield server, *server.match(deal={"rounds": [["street-circle"]]})


@pytest.fixture
def table(quiet):
    """A match's id and its first player. The test fails if it stores an event."""
    server, id, players = quiet

    def stored():
        with closing(sqlite3.connect(server.database)) as store:
            return store.execute("SELECT COUNT(*) FROM stored_events").fetchone()

    before = stored()
    yield id, players[0]
    assert stored() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"move": "pass"', "truncated"),
        (b"move=pass", "malformed"),
        (b'["pass"]', "object"),
        (b"", "`move`"),
        (b'{"move": "\xff"}', "UTF-8"),
        (b'{"move": "\\ud800"}', "JSON|truncated"),
        (b'{"move": 7}', "`move`"),
        (b'{"move": null}', "`move`"),
        (b'{"move": "pass", "decison": "d1"}', "`decison`. The fields are matchId, move, decision"),
        (b'{"move": "pass", "matchId": "another"}', "'matchId' two different values"),
        ('{"move": "pass"}'.encode("utf-16")[:-1], "UTF-8"),
        (b'{"move": "%s"}' % (b"x" * 501), "500"),
        (b'{"move": %s}' % (b"[" * 40 + b"]" * 40), "32 levels"),
        (b"[" * 100_000, "32 levels"),
        (b'{"move": %s}' % (b"9" * 5000), "range"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_body(table, content, cause):
    id, aki = table
    refused = refusal(aki.send, "POST", f"/v1/matches/{id}/moves", content=content)
    assert (refused.status, refused.code) == (422, "INVALID_INPUT")
    assert any(word in refused.detail for word in cause.split("|")), refused.detail


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess"}, "yokohama"),
        ({"seats": 5}, "1 to 4"),
        ({"game": YOKOHAMA, "seats": 1}, "2 to 4"),
        ({"options": {"objective": True}}, "`objective`. The fields are objectives, powers, samePencils, sheet"),
        ({"options": {"objectives": "yes"}}, "`objectives`"),
        ({"options": {"powers": "all"}}, "SPECIAL_STATIONS, got 'all' at `powers`"),
        ({"options": {"sheet": "paris"}}, "paris"),
        ({"options": ["objectives"]}, "`options`"),
        ({"deal": {"rounds": [["street-circle", "street-circle"]]}}, "street-circle"),
        ({"deal": {"rounds": [["ace-of-spades"]]}}, "ace-of-spades"),
        ({"deal": {"pencils": ["green"]}}, "green"),
        ({"deal": {"objectives": ["four-stamps"]}}, "objectives"),
        ({"deal": {"pencils": ["blue".ljust(61)]}}, "length <= 60 at `pencils[0]`"),
        ({"deal": {"powers": {"blue".ljust(61): None}}}, "length <= 60"),
        ({"deal": {"deck": []}}, "`deck`"),
        ({"game": YOKOHAMA, "deal": {"firstPlayer": 2}}, "firstPlayer"),
        ({"game": YOKOHAMA, "deal": {"orders": ["order-99"]}}, "order-99"),
        ({"game": YOKOHAMA, "options": {"maxRounds": 0}}, "`maxRounds`"),
        ({"bots": ["STRONG", "STRONG"]}, "room for 1"),
        ({"referees": ["nobody"]}, "nobody"),
        ({"clock": {"kind": "PER_MOVE", "seconds": 5, "incrementSeconds": 1}}, "BANK"),
    ],
)
def test_a_match_that_cannot_be_is_refused_alike_by_both_apis(table, body, cause):
    _, aki = table
    refused = refusal(aki.post, "/v1/matches", **NEW | body)
    assert (refused.status, refused.code) == (422, "INVALID_INPUT") and cause in refused.detail, refused.detail
    same = {"code": "INVALID_INPUT", "detail": refused.detail, "rule": None, "key": refused.problem["key"]}
    assert ask(aki, "mutation", "createMatch", **NEW | body) == {"match": None, "refusal": same}


@pytest.mark.parametrize(
    ("body", "argument"),
    [
        ({"clock": {"kind": "BANK", "seconds": 0}}, ("clock.seconds", 1, None)),
        ({"game": YOKOHAMA, "options": {"maxRounds": 1001}}, ("maxRounds", None, 1000)),
        ({"seats": "two"}, ("seats", None, None)),
        ({"referees": ["nobody"]}, (None, None, None)),
    ],
)
def test_a_problem_names_the_field_and_the_bound_for_a_client_to_word(table, body, argument):
    problem = refusal(table[1].post, "/v1/matches", **NEW | body).problem
    assert (problem["field"], problem["least"], problem["most"]) == argument


def test_a_refused_match_does_not_even_store_its_cards(table):
    _, aki = table
    assert refusal(aki.post, "/v1/matches", game=YOKOHAMA, seats=2, referees=[aki.id]).code == "FORBIDDEN"


@pytest.mark.parametrize("seats", ["2", 2.5, True, None, 10**30])
def test_seats_of_the_wrong_type(table, seats):
    refused = refusal(table[1].post, "/v1/matches", game=TOKYO, seats=seats)
    assert refused.code == "INVALID_INPUT" and "seats" in refused.detail


@pytest.mark.parametrize("move", ["A1-A1", "Z99-B1", "castle", "", "pass +joker", "\x00", "A1-B1 " * 50])
def test_an_illegal_move_names_its_rule(table, move):
    id, aki = table
    refused = refusal(aki.play, id, move)
    assert (refused.status, refused.code) == (422, "ILLEGAL_MOVE") and refused.problem["rule"]
    same = {name: refused.problem[name] for name in ("code", "detail", "rule", "key")}
    assert ask(aki, "mutation", "play", matchId=id, move=move)["refusal"] == same


def test_a_misspelt_power_gets_the_list_of_powers(table):
    id, aki = table
    assert "+double-draw, +double-station" in refusal(aki.play, id, "B3-B1 +double").detail


@pytest.mark.parametrize("name", [" ", "\u200b", "\u3164", "\u2800\u2800", "\ufe0f"], ids=ascii)
def test_a_name_that_shows_as_nothing_is_refused(table, name):
    refused = refusal(table[1].server.player, name)
    assert (refused.code, refused.detail) == ("INVALID_INPUT", "A name must not be empty.")


@pytest.mark.parametrize(
    "path",
    [
        *(f"/v1/matches/ID?{query}" for query in ("at=0", "at=999", "at=now", "version=3")),
        *(f"/v1/matches/ID/events?{query}" for query in ("after=-1", "after=1.5", "limit=1001", f"after={10**30}")),
        *(f"/v1/matches?{query}" for query in ("first=0", "first=201", "after=x", "status=DONE", "game=%00")),
        "/v1/matches/ID/stream?after=999",
        "/v1/matches?status=OPEN&status=ACTIVE",
    ],
)
def test_a_bad_parameter(table, path):
    id, aki = table
    assert refusal(aki.get, path.replace("ID", id)).code == "INVALID_INPUT"


def test_an_argument_in_the_url_of_a_post_is_not_ignored(table):
    refused = refusal(table[1].post, "/v1/matches?private=true", **NEW)
    assert refused.code == "INVALID_INPUT" and "'private'" in refused.detail


def test_the_wrong_caller_route_method_or_size(table):
    id, aki = table
    server, moves = aki.server, f"/v1/matches/{id}/moves"
    for refused, expected in [
        (refusal(server.anonymous.play, id, "pass"), (401, "UNAUTHENTICATED")),
        (refusal(Client(server, aki.token[:-1]).match, id), (401, "UNAUTHENTICATED")),
        (refusal(aki.get, "/v1/match"), (404, "NOT_FOUND")),
        (refusal(aki.get, moves), (405, "METHOD_NOT_ALLOWED")),
        (refusal(aki.send, "POST", moves, content=b" " * (2**20 + 1)), (413, "TOO_LARGE")),
        (refusal(aki.send, "POST", moves, content=iter([b" " * 2**16] * 17)), (413, "TOO_LARGE")),
        (refusal(aki.play, id, "pass", key="k" * 256), (422, "INVALID_INPUT")),
    ]:
        assert (refused.status, refused.code) == expected and refused.problem["status"] == refused.status


@pytest.mark.parametrize("id", ["0" * 20, "%00", "棋譜", "' OR 1=1 --", "x" * 3000])
def test_an_unknown_id_is_not_found_on_either_store(server, id):
    aki = server.player()
    for refused in (refusal(aki.match, id), refusal(aki.play, id, "pass"), refusal(aki.get, f"/v1/players/{id}")):
        assert (refused.status, refused.code) == (404, "NOT_FOUND") and len(refused.detail) < 200


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_input_as_people_and_their_tools_write_it_works(sqlite_server, encoding):
    aki = sqlite_server.player()
    body = '\ufeff {"game": " Next Station Tokyo", "seats": 2.0, "deal": null, "options": {"powers": "pencils"}}\r\n'
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Authorization": f"bearer  {aki.token}"}

    match = aki.send("POST", "/v1/matches", headers, content=body.encode(encoding)).json()

    assert (match["game"], len(match["seats"]), match["options"]["powers"]) == (TOKYO, 2, "PENCILS")
    assert aki.match(match["id"], at=" 1 ")["version"] == 1


def test_a_sheet_is_stored_and_listed_under_its_own_id_however_it_was_typed(sqlite_server):
    aki = sqlite_server.player()

    match = aki.post("/v1/matches", **NEW, options={"sheet": " TOKYO".ljust(10_000)})

    (listed,) = aki.get("/v1/me/matches")["edges"]
    assert match["options"]["sheet"] == listed["node"]["options"]["sheet"] == "tokyo"
