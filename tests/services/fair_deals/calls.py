"""The requests of a fair deal. A player's entropy follows from their id, unless the test gives another."""

from hashlib import sha256

from tests.domain.match.forger import verdict_of
from tests.harness import TOKYO


def entropy_of(player):
    return f"secret of {player.id}"


def hashed(entropy):
    return sha256(entropy.encode()).hexdigest()


def commit(player):
    return {"entropyHash": hashed(entropy_of(player))}


def create(player, seats=2, game=TOKYO, **terms):
    return player.post("/v1/matches", game=game, seats=seats, fairDeal=True, **commit(player), **terms)


def join(player, id, **body):
    return player.post(f"/v1/matches/{id}/join", **commit(player) | body)


def reveal(player, id, entropy=None):
    return player.post(f"/v1/matches/{id}/reveal", entropy=entropy or entropy_of(player))


def full_table(server, seats=2, **terms):
    """A fair deal in which nobody has revealed: its id, and the player in each seat."""
    players = [server.player(name) for name in ("Aki", "Ben", "Chie")[:seats]]
    match = create(players[0], seats, **terms)
    for player in players[1:]:
        join(player, match["id"], inviteCode=match["inviteCode"])
    return match["id"], players


def misses(player):
    """From the player's profile: the missed reveals that count, and those at short notice."""
    profile = player.server.anonymous.get(f"/v1/players/{player.id}/profile")
    return profile["missedReveals"], profile["missedRevealsAtShortNotice"]


def sound_record(player, id):
    record = player.get(f"/v1/matches/{id}/record")
    assert not verdict_of(record).skipped
    return record


def named_as_missing(record):
    return [event["data"]["player"] for event in record["events"] if event["type"] == "RevealMissed"]
