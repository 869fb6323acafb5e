"""A match's log through a running server: it says each thing once, in any language, and stores none of them."""

import json
import re

import pytest

from tests.api.documents import ask
from tests.backends import eventually
from tests.harness import LONDON, TOKYO, YOKOHAMA, Client, kifu, play_on, refusal

each_game = pytest.mark.parametrize("game", [TOKYO, LONDON, YOKOHAMA])


class Speaker(Client):
    """The same player, with `lang` on every request."""

    def __init__(self, client, language):
        super().__init__(client.server, client.token, client.id)
        self.language = language

    def send(self, method, path, headers=None, params=None, **request):
        return super().send(method, path, headers, params=(params or {}) | {"lang": self.language}, **request)


def types_that_say(pattern, events):
    return [event["type"] for event in events if re.search(pattern, event["text"], re.IGNORECASE)]


def assert_result_is_said_once(events, match):
    ending = [event for event in events if event["version"] > max(each["version"] for each in events) - 2]
    standings = match["result"]["standings"]
    both_scores = "".join(rf"(?=.*Seat {each['seat']}\b\D*{each['score']}\b)" for each in standings)

    assert types_that_say(r"\bwins?\b|\bwon\b|match ends", events) == ["MatchFinished"]
    assert types_that_say(both_scores, ending) == ["MatchFinished"]


@each_game
def test_a_resignation_and_its_result_are_each_said_once(sqlite_server, game):
    id, (aki, ben) = sqlite_server.match(game)
    match = aki.post(f"/v1/matches/{id}/resign")
    events = ben.events(id)

    assert types_that_say("resign", events) == ["SeatResigned"]
    assert_result_is_said_once(events, match)
    assert (match["endReason"], match["endText"]) == ("RESIGNATION", "Seat 0 resigned.")
    assert [(seat["resigned"], seat["leftReason"]) for seat in match["seats"]] == [(True, "RESIGNED"), (False, None)]


@each_game
def test_a_forfeit_is_said_once_and_never_as_a_resignation(sqlite_server, game):
    id, (aki, _) = sqlite_server.match(game, clock={"kind": "PER_MOVE", "seconds": 1, "onTimeout": "FORFEIT"})
    eventually(lambda: aki.match(id)["status"] == "FINISHED", 60)
    match, events = ask(aki, "query", "match", id=id), aki.events(id)
    (forfeit,) = (event for event in events if event["type"] == "SeatResigned")
    seat = match["seats"][forfeit["seat"]]

    assert types_that_say("resign", events) == []
    assert types_that_say("out of time", events) == ["SeatTimedOut"]
    assert types_that_say("forfeit", events) == ["SeatResigned"]
    assert_result_is_said_once(events, match)
    assert (match["endReason"], seat["resigned"]) == ("TIME_OUT", True)
    assert seat["leftReason"] == forfeit["payload"]["leftReason"] == "TIMED_OUT"
    past = aki.match(id, at=forfeit["version"] - 1)
    assert (past["endReason"], past["seats"][forfeit["seat"]]["leftReason"]) == (None, None)


@each_game
def test_a_match_played_in_french_gives_one_sound_record_in_every_language(sqlite_server, tmp_path, game):
    host = Speaker(sqlite_server.admin, "fr")
    players = [Speaker(sqlite_server.player(f"Seat {seat}"), "fr") for seat in range(2)]
    options = {"maxRounds": 2} if game == YOKOHAMA else {}
    id = players[0].post("/v1/matches", game=game, seats=2, options=options)["id"]
    path = f"/v1/matches/{id}"
    players[1].post(f"{path}/join")
    refused = refusal(players[0].post, f"{path}/undo")
    assert (refused.detail, refused.problem["key"]) == ("Vous n’avez aucun coup à annuler.", "no-move-to-undo")
    played = play_on(id, players)
    assert (played["endReason"], played["endText"]) == ("PLAYED_OUT", "La partie a été jouée jusqu’au bout.")
    assert_result_is_said_once(sqlite_server.anonymous.events(id), played)
    placings = [{"seat": 0, "rank": 1, "score": 999}, {"seat": 1, "rank": 2}]
    ruled = host.post(f"{path}/result", standings=placings, reason="Total")
    line = ruled["result"]["standings"][0]["breakdown"][-1]
    assert (line["name"], line["key"]) == ("arbitre", "referee")
    assert re.fullmatch("L’administrateur fixe le résultat .*: Total", host.events(id)[-1]["text"])

    records = {Speaker(players[0], language).send("GET", f"{path}/record").content for language in ("en", "fr", "it")}

    (record,) = records
    # The components hold names of places, which no language changes.
    assert json.dumps(json.loads(record) | {"components": None}, ensure_ascii=False).isascii()
    (tmp_path / "record.json").write_bytes(record)
    # It decides every event again in English, and compares.
    assert kifu("verify", tmp_path / "record.json").stdout.splitlines()[-1] == "SOUND"


def test_a_bots_name_is_translated_and_a_namesakes_is_not(sqlite_server):
    namesake = Speaker(sqlite_server.player("Random bot"), "it")
    match = namesake.post("/v1/matches", game=TOKYO, seats=2, bots=["RANDOM"])
    id = match["id"]
    namesake.post(f"/v1/matches/{id}/resign")

    assert [seat["player"]["name"] for seat in match["seats"]] == ["Random bot", "Bot casuale"]
    assert [event["text"] for event in namesake.events(id)[1:3]] == [
        "Random bot prende posto.",
        "Bot casuale prende posto.",
    ]
    assert namesake.get(f"/v1/matches/{id}/record")["names"]["bot-random"] == "Random bot"
