"""Requests that meet on two nodes."""

from collections import Counter
from functools import partial

import pytest

from tests.harness import TOKYO, at_once, refusal
from tests.system.crowd import playing, stored

pytestmark = pytest.mark.long


def moves_of(player, id):
    return [event["move"] for event in player.events(id) if event["move"]]


def last_seat(nodes):
    id = nodes[0].player().post("/v1/matches", game=TOKYO, seats=2)["id"]
    rivals = [nodes[n % 2].player() for n in range(6)]

    replies = at_once([partial(rival.post, f"/v1/matches/{id}/join") for rival in rivals])

    (winner,) = (rival for rival, reply in zip(rivals, replies, strict=True) if reply != "MATCH_FULL")
    assert [node.anonymous.match(id)["seats"][1]["player"]["id"] for node in nodes] == [winner.id] * 2


def simultaneous_answers(nodes):
    id, players = nodes[0].match(TOKYO, 4)
    players = [player.on(nodes[seat % 2]) for seat, player in enumerate(players)]
    for _ in range(3):
        decisions = [player.match(id)["you"]["decision"] for player in players]
        replies = at_once([partial(p.play, id, "pass", decision=d) for p, d in zip(players, decisions, strict=True)])
        assert all(isinstance(reply, dict) for reply in replies), replies

    types = Counter(topic for _, topic in stored(nodes[0].database, id))
    assert (types["AnswerSealed"], types["TurnResolved"]) == (12, 3), types


def one_key_to_both(nodes):
    player = nodes[0].player()
    twins = [player.on(node) for node in nodes * 2]

    created = at_once([partial(twin.post, "/v1/matches", key="create", game=TOKYO, seats=1) for twin in twins])
    (id,) = {match["id"] for match in created}
    played = at_once([partial(twin.play, id, "pass", key="move") for twin in twins])

    assert len({match["version"] for match in played}) == 1
    assert moves_of(player, id) == ["pass"]
    assert len(twins[1].get("/v1/me/matches")["edges"]) == 1
    assert refusal(twins[1].play, id, "B3-B1", key="move").code == "INVALID_INPUT"


def stale_cache(nodes):
    """Nobody subscribes, so the second node hears nothing of what the first one stores."""
    id, (aki, ben) = nodes[0].match()
    old = aki.on(nodes[1]).match(id)["you"]["decision"]

    aki.play(id, "pass")
    assert refusal(aki.on(nodes[1]).play, id, "pass").code == "NOT_YOUR_TURN"
    ben.play(id, "pass")
    aki.on(nodes[1]).play(id, "pass")
    ben.play(id, "pass")
    assert refusal(aki.on(nodes[1]).play, id, "pass", decision=old).code == "STALE_DECISION"
    version = aki.play(id, "pass")["version"]
    assert nodes[1].anonymous.match(id)["version"] == version
    assert (moves_of(aki, id), moves_of(ben, id)) == (["pass"] * 3, ["pass"] * 2)


def test_races_across_nodes(own_nodes, subtests):
    with playing(own_nodes):
        for race in (last_seat, simultaneous_answers, one_key_to_both, stale_cache):
            with subtests.test(race.__name__):
                for _ in range(2):
                    race(own_nodes)
