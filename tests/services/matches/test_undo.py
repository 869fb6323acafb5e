"""Free undo, takebacks and referees, through the server."""

from itertools import islice

from tests.api.apis import all_pages, call, denied, each_api, each_game, seal, seats_with_secrets_showing, short
from tests.harness import TOKYO, play_on, refusal

WATCH = "subscription ($id: ID!) { match(id: $id) { version status exposed result { standings { seat } } } }"
FIRST_WINS = [{"seat": 0, "rank": 1, "score": 77}, {"seat": 1, "rank": 2}]


def refereed(server, game, **body):
    referee = server.player("Ref")
    return referee, *server.match(game, referees=[referee.id], options=short(game), **body)


@each_api
@each_game
def test_a_free_undo_is_appended_and_stops_when_the_sealed_moves_resolve(sqlite_server, api, game):
    id, (aki, ben) = sqlite_server.match(game)
    before = aki.match(id)
    assert denied(api, aki, "undo", id) == "UNDO_NOT_ALLOWED: You have no move to undo."
    assert seal(id, aki)["you"]["canUndo"] and not before["you"]["canUndo"]
    assert denied(api, sqlite_server.player(), "undo", id).startswith("FORBIDDEN")

    undone = call(api, aki, "undo", id)

    assert (undone["version"], undone["you"]["canUndo"]) == (before["version"] + 2, False)
    assert aki.match(id)["view"] == before["view"]
    sealed, undo = all_pages(api, ben, "log", id)[0][-2:]
    assert sealed["undone"] and undo["actor"]["id"] == aki.id and "Seat 0 undoes" in undo["text"]
    assert [ben.events(id)[-2][field] for field in ("data", "move")] == [None, None]
    assert refusal(aki.play, id, aki.legal(id)[0], decision=before["you"]["decision"]).code == "STALE_DECISION"
    seal(id, aki, ben)
    for player in (aki, ben):
        assert not call(api, player, "match", id)["you"]["canUndo"]
        assert denied(api, player, "undo", id).startswith("UNDO_NOT_ALLOWED")


@each_api
@each_game
def test_a_takeback_needs_the_option_and_every_other_seat_and_lapses(sqlite_server, api, game):
    plain, players = sqlite_server.match(game)
    assert "without takebacks" in denied(api, players[0], "requestTakeback", plain)
    id, players = sqlite_server.match(game, 3, takebacks=True)
    aki, ben, cho = players
    before = aki.match(id)
    seal(id, *players)

    def ask():
        return call(api, aki, "requestTakeback", id, reason="A slip")["takeback"]

    assert ask() == {"seat": 0, "toVersion": before["version"], "reason": "A slip", "waitingFor": [1, 2]}
    assert call(api, cho, "answerTakeback", id, accept=False)["takeback"] is None
    ask()
    assert play_on(id, players, 1)["takeback"] is None
    assert "lapses" in denied(api, ben, "answerTakeback", id, accept=True)
    call(api, aki, "requestTakeback", id, toVersion=before["version"], reason="A slip")
    assert call(api, ben, "answerTakeback", id, accept=True)["takeback"]["waitingFor"] == [2]
    assert call(api, cho, "answerTakeback", id, accept=True)["takeback"] is None

    assert aki.match(id)["view"] == before["view"]
    last = cho.events(id)[-1]
    assert last["text"].startswith("Seat 0 takes play back") and last["text"].endswith(": A slip")
    assert last["data"].get("acrossReveal", False) == (game == TOKYO)


@each_api
@each_game
def test_only_a_referee_rules_and_the_players_read_each_reason(sqlite_server, api, game):
    referee, id, players = refereed(sqlite_server, game)
    before = players[0].match(id)
    seal(id, *players)
    rulings = {
        "pauseMatch": {},
        "rollBack": {"toVersion": before["version"]},
        "resumeMatch": {},
        "abortMatch": {},
        "setResult": {"standings": FIRST_WINS},
    }
    after = {}
    for number, (ruling, arguments) in enumerate(rulings.items()):
        assert denied(api, players[0], ruling, id, reason="Mine", **arguments).startswith("FORBIDDEN")
        assert denied(api, referee, ruling, id, reason=" ", **arguments).startswith("INVALID_INPUT")
        by = (referee, sqlite_server.admin)[number % 2]
        after[ruling] = call(api, by, ruling, id, reason=f"Rule {number} <b>", **arguments)
        assert players[1].events(id)[-1]["text"].endswith(f": Rule {number} <b>")
        if ruling == "rollBack":
            assert players[0].match(id)["view"] == before["view"]
            assert "paused" in refusal(players[0].play, id, before["you"]["legalMoves"][0]["notation"]).detail

    assert [match["paused"] for match in after.values()] == [True, True, False, False, False]
    assert [match["status"] for match in after.values()] == ["ACTIVE"] * 3 + ["ABORTED", "FINISHED"]
    assert after["setResult"]["result"]["standings"][0]["score"] == 77


def test_nobody_referees_a_match_that_they_play_in(sqlite_server):
    aki, referee = sqlite_server.player(), sqlite_server.player()
    id = aki.post("/v1/matches", game=TOKYO, seats=2, referees=[referee.id])["id"]

    assert refusal(aki.post, "/v1/matches", game=TOKYO, seats=2, referees=[aki.id.upper()]).code == "FORBIDDEN"
    for client in (referee, sqlite_server.admin):
        assert refusal(client.post, f"/v1/matches/{id}/join").code == "FORBIDDEN"


@each_api
@each_game
def test_a_referee_sees_secrets_only_by_a_look_that_is_logged(sqlite_server, api, game):
    referee, id, (aki, ben) = refereed(sqlite_server, game)
    version = seal(id, aki)["version"]
    for client in (referee, sqlite_server.admin):
        assert seats_with_secrets_showing(call(api, client, "match", id)["view"]) == []
        assert denied(api, client, "match", id, secrets=True).startswith("FORBIDDEN")
    assert denied(api, ben, "inspectMatch", id, reason="Curious").startswith("FORBIDDEN")

    seen = call(api, referee, "inspectMatch", id, reason="A dispute")

    assert seats_with_secrets_showing(seen["match"]["view"]) == [0] and seen["events"][-1]["move"]
    (look,), _ = all_pages(api, ben, "looks", id)
    assert (look["referee"]["id"], look["version"], look["reason"]) == (referee.id, version, "A dispute")
    ended = call(api, referee, "abortMatch", id, reason="Enough")
    assert ended["version"] == version + 1 and ended["seed"] not in str(seen)


@each_game
def test_subscribers_and_projections_follow_an_undo_that_reopens_a_match(server, game):
    referee, (id, players) = server.admin, server.match(game, options=short(game))
    aki, ben = players
    version = play_on(id, players, 4)["version"]
    waiting = next(player for player in players if player.legal(id))

    def listed(**filters):
        return [edge["node"]["id"] for edge in waiting.get("/v1/me/matches", **filters)["edges"]]

    def ratings():
        return aki.get(f"/v1/players/{aki.id}/ratings")["ratings"]

    ended = ben.post(f"/v1/matches/{id}/resign")
    assert ended["rated"] and ended["seed"] and ratings() and listed(status="FINISHED") == [id]
    with (
        server.anonymous.socket() as socket,
        aki.stream(f"/v1/matches/{id}/stream", after=ended["version"]) as stream,
        waiting.stream("/v1/me/turns") as turns,
    ):
        socket.subscribe(WATCH, id=id)
        assert socket.next()["status"] == "FINISHED"

        reopened = referee.post(f"/v1/matches/{id}/rollback", toVersion=version, reason="A misclick")

        assert socket.next() == {"version": reopened["version"], "status": "ACTIVE", "exposed": True, "result": None}
        (event,), (turn,) = (islice((m["data"] for m in each if "data" in m), 1) for each in (stream, turns))
    assert event["data"]["reopens"] and event["data"]["versions"] == list(range(version + 1, ended["version"] + 1))
    assert turn["id"] == id and turn["you"]["legalMoves"]
    assert not reopened["rated"] and not any(seat["resigned"] for seat in reopened["seats"])
    assert (listed(status="FINISHED"), listed(myTurn=True), ratings()) == ([], [id], [])
    assert refusal(aki.get, f"/v1/matches/{id}/record").code == "FORBIDDEN"
    again = aki.post(f"/v1/matches/{id}/resign")
    assert (again["result"]["standings"][0]["seat"], again["rated"], again["exposed"]) == (1, False, True)
    assert (listed(status="FINISHED"), ratings()) == ([id], [])
