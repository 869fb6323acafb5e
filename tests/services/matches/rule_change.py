"""Two releases of each game, for `--games`. The second changes a scoring rule."""

from contextlib import ExitStack
from unittest.mock import patch

from domain.games.next_station import next_station_games
from domain.games.next_station import scoring as station_scoring
from domain.games.yokohama import Yokohama
from domain.games.yokohama import scoring as yokohama_scoring

FLAG_POINTS = 7
BEFORE = "tests.services.matches.rule_change:tokyo_1,tests.services.matches.rule_change:yokohama_1"
AFTER = BEFORE.replace("_1", "_2")


def _named(game):
    game.id = f"house-{game.id}"
    return game


def _rescored(game):
    def under_the_new_rule(function):
        def call(*arguments):
            with ExitStack() as stack:
                stack.enter_context(patch.object(station_scoring, "LOOP_PENALTY", 5))
                stack.enter_context(patch.object(yokohama_scoring, "_flag_points", lambda state, seat: FLAG_POINTS))
                return function(*arguments)

        return call

    game.rules_version = 2
    for name in ("setup", "decide", "resign", "preview"):
        setattr(game, name, under_the_new_rule(getattr(game, name)))
    return game


def tokyo_1():
    return _named(next_station_games()[0])


def yokohama_1():
    return _named(Yokohama())


def tokyo_2():
    return _rescored(tokyo_1())


def yokohama_2():
    return _rescored(yokohama_1())
