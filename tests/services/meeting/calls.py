"""The calls that the tests of meeting share."""

import itertools

from tests.harness import TOKYO

_seconds = itertools.count(10_000)


def own_terms(**terms):
    """Terms that no other test seeks."""
    return {"game": TOKYO, "seats": 2, "clock": {"kind": "BANK", "seconds": next(_seconds)}} | terms


def people(server, count):
    return [server.player(f"Person {number}") for number in range(count)]


def invite(host, *guests, seats=None, **terms):
    invited = [guest.id for guest in guests]
    return host.post("/v1/matches", game=TOKYO, seats=seats or len(guests) + 1, invited=invited, **terms)


def act(player, match, action, **body):
    """`match` is an id or a view."""
    return player.post(f"/v1/matches/{match if isinstance(match, str) else match['id']}/{action}", **body)


def invitations(player):
    return [edge["node"]["match"]["id"] for edge in player.get("/v1/me/invitations")["edges"]]


def seated(match, field="player"):
    return [seat[field] and seat[field]["id"] for seat in match["seats"]]


def block(player, other):
    player.post(f"/v1/players/{other.id}/block")


def ban(server, player):
    server.admin.post(f"/v1/players/{player.id}/ban", reason="A test")
