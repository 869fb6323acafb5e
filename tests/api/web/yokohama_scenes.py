"""Brings a match of Yokohama to a position, through the API."""

from tests.harness import YOKOHAMA


def opened(server, seats, layout, **terms):
    """A match in which the first seat is about to take the first turn."""
    deal = {"firstPlayer": 0, "layout": layout} | terms.pop("deal", {})
    id, players = server.match(YOKOHAMA, seats, deal=deal, **terms)
    for player in players:
        player.play(id, player.legal(id)[0])
    return id, players


def play(id, player, moves):
    for move in moves.split(", "):
        player.play(id, move)
