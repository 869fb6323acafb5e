"""Fair deals through the public API, for the format tests and their fixtures."""

from hashlib import sha256

from tests.harness import TOKYO

ENTROPIES = ('運 "luck"\n, and 9f8e7d6c5b4a39281706', "0123456789abcdefghijklmnopqrstuv")


def hash_of(entropy):
    return sha256(entropy.encode()).hexdigest()


def full_table(server, entropies=ENTROPIES, bots=(), **terms):
    """A fair match that waits for every reveal: its id, its people, and their replies to creating and joining."""
    players = [server.player(f"Seat {seat}") for seat in range(len(entropies))]
    terms = {"game": TOKYO, "seats": len(players) + len(bots), "bots": bots, "fairDeal": True} | terms
    replies = [players[0].post("/v1/matches", entropyHash=hash_of(entropies[0]), **terms)]
    id = replies[0]["id"]
    for player, entropy in zip(players[1:], entropies[1:], strict=True):
        replies.append(player.post(f"/v1/matches/{id}/join", entropyHash=hash_of(entropy)))
    return id, players, replies


def reveal(id, players, entropies=ENTROPIES):
    """The reply to each of these players."""
    pairs = zip(players, entropies, strict=False)
    return [player.post(f"/v1/matches/{id}/reveal", entropy=entropy) for player, entropy in pairs]
