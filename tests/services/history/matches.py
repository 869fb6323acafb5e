"""Short matches between given players."""

import json

from tests.harness import TOKYO


def started(first, *others, game=TOKYO, **terms):
    match = first.post("/v1/matches", game=game, seats=1 + len(others), **terms)
    for player in others:
        player.post(f"/v1/matches/{match['id']}/join", inviteCode=match["inviteCode"])
    return match["id"]


def finished(winner, loser, **terms):
    id = started(winner, loser, **terms)
    loser.post(f"/v1/matches/{id}/resign")
    return id


def rule(referee, id, *places):
    """Each place is a rank and a score, in the order of the seats."""
    standings = [{"seat": seat, "rank": rank, "score": score} for seat, (rank, score) in enumerate(places)]
    referee.post(f"/v1/matches/{id}/result", standings=standings, reason="Recounted")


def reopen(referee, id):
    resigned = next(event["version"] for event in reversed(referee.events(id)) if event["type"] == "SeatResigned")
    referee.post(f"/v1/matches/{id}/rollback", toVersion=resigned - 1, reason="A slip of the finger")


def ids(items):
    return [item["id"] for item in items]


def records(client, player, **parameters):
    reply = client.send("GET", f"/v1/players/{player.id}/records", params=parameters)
    return [json.loads(line) for line in reply.content.splitlines()]
