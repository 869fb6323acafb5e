"""Brings a match of Yokohama to a position, through the API."""

from domain.games.yokohama.opening import achievement_decks, tiles_in_play
from tests.domain.games.yokohama.table import Match
from tests.harness import YOKOHAMA


def _cut(cards, place):
    cards = list(cards)
    place %= len(cards)
    return cards[place:] + cards[:place]


def stacked(seats, cut=0, achievements=(), **tops):
    """A deal that leaves nothing to chance. Each deck has the given cards on top, and the others in a fixed order.

    What a page shows depends on the cards: an order that the starting goods fulfil brings a warning, for one.
    Each step of `cut` moves the decks on by a board's worth of cards, and the achievements by one.
    """
    state = Match(seats).initial
    decks = {
        "layout": tiles_in_play(state),
        "sites": state.data.sites,
        "tokens": state.data.tokens,
        "orders": state.data.orders,
        "technologies": state.data.technology_cards,
    }
    assert tops.keys() <= decks.keys()
    deal = {"firstPlayer": 0}
    for name, cards in decks.items():
        rest = _cut(cards, cut * state.data.limits.board_slots)
        deal[name] = list(dict.fromkeys([*tops.get(name, ()), *rest]))
    groups = achievement_decks(state).values()
    return deal | {"achievements": list(achievements) or [_cut(cards, cut)[0] for cards in groups]}


def dealt(server, seats=2, deal=None, **terms):
    """A match with stacked decks, in which each seat is about to keep an order."""
    return server.match(YOKOHAMA, seats, deal=stacked(seats, **(deal or {})), **terms)


def opened(server, seats, layout, deal=None, **terms):
    """A match with stacked decks, in which the first seat is about to take the first turn."""
    id, players = dealt(server, seats, {"layout": layout} | (deal or {}), **terms)
    for player in players:
        player.play(id, player.legal(id)[0])
    return id, players


def play(id, player, moves):
    for move in moves.split(", "):
        player.play(id, move)
