"""Whole games through the running server, by clients that read only `legalMoves`."""

import random
from contextlib import ExitStack

import pytest

from tests.domain.games.yokohama.recorded import deal_of, recorded
from tests.harness import LONDON, TOKYO, YOKOHAMA, play_on

WATCH = """subscription ($id: ID!) { match(id: $id) {
  status version you { decision legalMoves { notation } } result { standings { seat score } } } }"""
PLAY = """mutation ($id: ID!, $move: String!, $decision: String) {
  play(matchId: $id, move: $move, decision: $decision) { match { version } refusal { code } } }"""


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        (TOKYO, 1, {}),
        (TOKYO, 4, {"objectives": True, "powers": "special stations"}),
        (LONDON, 2, {"powers": "PENCILS"}),
    ],
)
def test_a_whole_game_over_rest(server, game, seats, options):
    id, players = server.match(game, seats, options=options)

    match = play_on(id, players)

    assert match["status"] == "FINISHED"
    standings = match["result"]["standings"]
    assert sorted(each["seat"] for each in standings) == list(range(seats))
    assert all(sum(line["points"] for line in each["breakdown"]) == each["score"] for each in standings)
    assert [event["version"] for event in server.anonymous.events(id)] == list(range(1, match["version"] + 1))


@pytest.mark.long
def test_a_whole_four_seat_yokohama_game_reaches_an_end_trigger(server):
    game = recorded(4, "STANDARD")
    id, players = server.match(YOKOHAMA, 4, deal=deal_of(game))
    match = players[0].match(id)

    for move in game["moves"]:
        seat = next(seat["index"] for seat in match["seats"] if seat["toAct"])
        if match["you"]["seat"] != seat:
            match = players[seat].match(id)
        (listed,) = (each for each in match["you"]["legalMoves"] if each["notation"] == move)
        match = players[seat].play(id, listed["notation"])

    view, standings = match["view"], match["result"]["standings"]
    assert (match["status"], view["ending"], view["orderDeck"]) == ("FINISHED", "ORDERS", 0)
    assert view["round"] == view["lastRound"] < view["maxRounds"]
    assert {each["seat"]: each["score"] for each in standings} == dict(enumerate(game["scores"]))
    assert all(sum(line["points"] for line in each["breakdown"]) == each["score"] for each in standings)
    assert [event["version"] for event in server.anonymous.events(id)] == list(range(1, match["version"] + 1))


def test_a_whole_game_over_graphql_with_each_seat_on_another_node(nodes):
    id, players = nodes[0].match(TOKYO, 2)
    players[1] = players[1].on(nodes[1])
    chance, version, views = random.Random(1), 0, [{"version": -1}] * 2
    with ExitStack() as stack:
        sockets = [stack.enter_context(player.socket()) for player in players]
        for socket in sockets:
            socket.subscribe(WATCH, id=id)
        while views[0].get("status") != "FINISHED":
            for seat, player in enumerate(players):
                while views[seat]["version"] < version:
                    views[seat] = sockets[seat].next()
                if legal := (you := views[seat]["you"])["legalMoves"]:
                    reply = player.graphql(PLAY, id=id, move=chance.choice(legal)["notation"], decision=you["decision"])
                    version = reply["data"]["play"]["match"]["version"]

    standings = nodes[1].anonymous.match(id)["result"]["standings"]
    assert views[0]["result"]["standings"] == [{"seat": each["seat"], "score": each["score"]} for each in standings]
