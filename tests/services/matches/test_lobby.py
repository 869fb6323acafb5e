"""Finding, joining and leaving matches."""

import pytest

from tests.api.documents import ask
from tests.harness import LONDON, TOKYO, YOKOHAMA, play_on, refusal


def listed(client, path="/v1/me/matches", **filters):
    return [edge["node"]["id"] for edge in client.get(path, **filters)["edges"]]


def seated(match):
    return [seat["player"] and seat["player"]["name"] for seat in match["seats"]]


def test_a_match_is_open_until_its_last_seat_is_taken(server):
    aki, ben, cho = map(server.player, ("Aki", "Ben", "Cho"))
    match = aki.post("/v1/matches", game=TOKYO, seats=2)
    path = f"/v1/matches/{match['id']}"
    assert (match["status"], seated(match), match["view"], match["you"]["seat"]) == ("OPEN", ["Aki", None], None, 0)
    assert refusal(aki.play, match["id"], "pass").code == "NOT_YOUR_TURN"
    assert refusal(aki.post, f"{path}/join").code == "ALREADY_JOINED"

    match = ben.post(f"{path}/join", entropy="coin")

    assert (match["status"], seated(match), match["you"]["seat"]) == ("ACTIVE", ["Aki", "Ben"], 1)
    assert refusal(cho.post, f"{path}/join").code == "MATCH_FULL"
    assert refusal(ben.post, f"{path}/leave").code == "WRONG_STATUS"
    assert match["signedReceipt"]
    assert cho.get(path) == server.anonymous.get(path) == match | {"you": None, "signedReceipt": None}


def test_a_seat_that_was_left_is_free_again_and_the_last_to_leave_aborts_the_match(server):
    aki, ben, cho = map(server.player, ("Aki", "Ben", "Cho"))
    id = aki.post("/v1/matches", game=TOKYO, seats=3)["id"]
    ben.post(f"/v1/matches/{id}/join")

    assert seated(aki.post(f"/v1/matches/{id}/leave")) == [None, "Ben", None]
    assert (listed(aki), listed(ben)) == ([], [id])
    assert refusal(aki.post, f"/v1/matches/{id}/leave").code == "FORBIDDEN"
    assert cho.post(f"/v1/matches/{id}/join")["you"]["seat"] == 0
    ben.post(f"/v1/matches/{id}/leave")
    assert cho.post(f"/v1/matches/{id}/leave")["status"] == "ABORTED"
    assert refusal(aki.post, f"/v1/matches/{id}/join").code == "WRONG_STATUS"
    assert id in listed(aki, "/v1/matches", status="aborted", first=200)


def test_the_lobby_and_my_matches_filter_and_page_newest_first(server):
    aki = server.player()
    kinds = [(TOKYO, 2), (LONDON, 1), (YOKOHAMA, 2), (TOKYO, 1), (TOKYO, 3)]
    a, b, c, d, e = (aki.post("/v1/matches", game=game, seats=seats)["id"] for game, seats in kinds)
    for path in ("/v1/matches", "/v1/me/matches"):
        for filters, expected in [
            ({}, [e, d, c, b, a]),
            ({"game": "Next Station Tokyo"}, [e, d, a]),
            ({"status": "active"}, [d, b]),
            ({"game": TOKYO, "status": "OPEN"}, [e, a]),
        ]:
            assert listed(aki, path, first=len(expected), **filters) == expected

    first = aki.get("/v1/me/matches", first=3)
    aki.post("/v1/matches", game=TOKYO, seats=2)
    second = ask(aki, "query", "myMatches", first=3, after=first["pageInfo"]["endCursor"])

    assert [edge["node"]["id"] for edge in first["edges"] + second["edges"]] == [e, d, c, b, a]
    assert [page["pageInfo"]["hasNextPage"] for page in (first, second)] == [True, False]


def test_my_turn_lists_only_the_matches_that_wait_for_me(server):
    id, (aki, ben) = server.match()
    aki.post("/v1/matches", game=TOKYO, seats=2)

    def waiting():
        return [listed(player, myTurn=True) for player in (aki, ben)]

    assert waiting() == [[id], [id]]
    aki.play(id, "pass")
    assert waiting() == [[], [id]]
    ben.play(id, "pass")
    assert waiting() == [[id], [id]]
    ben.post(f"/v1/matches/{id}/resign")
    assert waiting() == [[], []]
    assert listed(ben, status="FINISHED") == [id]


@pytest.mark.parametrize("route", ["", "/events", "/log", "/looks", "/record", "/stream", "/watch"])
def test_a_private_match_looks_like_no_match_without_its_code(sqlite_server, route):
    id, _ = sqlite_server.match(private=True)
    unknown = "0" * len(id)
    for outsider in (sqlite_server.player(), sqlite_server.anonymous):
        for code in ({}, {"inviteCode": "0" * 16}, {"inviteCode": "招待"}):
            hidden = refusal(outsider.get, f"/v1/matches/{id}{route}", **code)
            missing = refusal(outsider.get, f"/v1/matches/{unknown}{route}", **code)
            assert (hidden.status, hidden.detail.replace(id, unknown)) == (404, missing.detail)


def test_an_invite_code_lets_others_watch_and_join_however_it_is_typed(server):
    aki, ben = server.player(), server.player()
    match = aki.post("/v1/matches", game=TOKYO, seats=2, private=True)
    id, code = match["id"], match["inviteCode"]
    assert id not in listed(aki, "/v1/matches") and listed(aki) == [id]
    for route, body in (("join", {}), ("moves", {"move": "pass"}), ("resign", {}), ("bots", {})):
        assert refusal(ben.post, f"/v1/matches/{id}/{route}", **body).code == "NOT_FOUND"

    assert server.anonymous.match(id, inviteCode=code)["status"] == "OPEN"
    ben.post(f"/v1/matches/{id.upper()}/join", inviteCode=f" {code[:8].upper()}-{code[8:]} ")
    assert ben.match(id)["status"] == "ACTIVE"


def test_a_resignation_at_two_seats_ends_the_match(server):
    id, (aki, _) = server.match()

    match = aki.post(f"/v1/matches/{id}/resign")

    assert [(each["seat"], each["rank"]) for each in match["result"]["standings"]] == [(1, 1), (0, 2)]
    assert refusal(aki.post, f"/v1/matches/{id}/resign").code == "WRONG_STATUS"


@pytest.mark.parametrize("moves", [0, 10])
def test_yokohama_at_three_seats_plays_on_after_a_resignation(server, moves):
    id, players = server.match(YOKOHAMA, 3, options={"maxRounds": 4})
    gone = next(seat["index"] for seat in play_on(id, players, moves)["seats"] if seat["toAct"])

    match = players[gone].post(f"/v1/matches/{id}/resign")

    assert (match["status"], match["seats"][gone]["resigned"], match["you"]["legalMoves"]) == ("ACTIVE", True, [])
    assert refusal(players[gone].play, id, "end turn").detail == "You have resigned."
    match = play_on(id, players)
    assert (match["view"]["round"], match["view"]["ending"]) == (4, "MAX_ROUNDS")
    assert [each["rank"] for each in match["result"]["standings"] if each["seat"] == gone] == [3]


def test_the_log_tells_namesakes_apart_by_their_seats(sqlite_server):
    one, other, ben = map(sqlite_server.player, ("Aki", "Aki", "Ben"))
    id = one.post("/v1/matches", game=TOKYO, seats=3)["id"]
    for player in (other, ben):
        player.post(f"/v1/matches/{id}/join")
    for player in (other, ben):
        player.play(id, "pass")

    assert [event["text"] for event in one.events(id)[-2:]] == ["Aki (B) seals an answer.", "Ben seals an answer."]
