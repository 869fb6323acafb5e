"""Whole games, in which the project's stronger bot played every seat."""

import json
from pathlib import Path

from tests.domain.games.yokohama.table import Match

RECORDED = [json.loads(line) for line in Path(__file__).with_name("bot-games.jsonl").read_text().splitlines()]


def recorded(seats, variant):
    return next(game for game in RECORDED if (game["seats"], game["variant"]) == (seats, variant))


def deal_of(game):
    """The deal that repeats the game under any seed."""
    city, *later = Match(game["seats"], game["variant"], game["seed"]).play(*game["moves"]).log

    def drawn(deck, *boards):
        laid_out = [card for board in boards for card in city.boards.get(board, ())]
        return laid_out + [card for event in later for card in getattr(event, deck, ())]

    return {
        "firstPlayer": city.first,
        "layout": [tile.id for tile in city.tiles],
        "sites": [tile.site for tile in city.tiles if tile.site],
        "tokens": [tile.token for tile in city.tiles if tile.token],
        "achievements": city.achievements,
        "orders": drawn("orders", "port", "dock"),
        "technologies": drawn("technologies", "laboratory", "research-center"),
    }
