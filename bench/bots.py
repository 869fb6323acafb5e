"""How strong is a game's stronger bot? It plays through the Game protocol alone.

python -m bench.bots next-station-london next-station-tokyo yokohama --games 200
"""

import argparse
import json
from hashlib import sha256
from random import Random
from statistics import mean, stdev
from time import process_time
from typing import Any

import msgspec

from domain.chance import Chance
from domain.game import Game, Standing, Viewer
from domain.games.next_station import next_station_games
from domain.games.yokohama import Yokohama


def play(game: Game[Any], options: Any, seats: int, number: int, thinking: list[float]) -> tuple[Standing, int]:
    """The bot's standing against uniformly random rivals, and how many it beat. Its seat moves on with each game."""
    bot, random = number % seats, Random(number)
    chance = Chance(sha256(f"bots {number}".encode()).hexdigest())
    state = game.initial(seats, options, game.components(options))
    events = game.setup(state, chance)
    while True:
        for event in events:
            state = game.evolve(state, event)
        if result := game.result(state):
            own = next(standing for standing in result.standings if standing.seat == bot)
            return own, sum(standing.rank > own.rank for standing in result.standings)
        seat = game.to_act(state)[0]
        moves = game.legal_moves(state, seat)
        if seat == bot:
            view, started = game.view(state, Viewer(seat)), process_time()
            move = game.strong_move(view, seat, moves, random)
            thinking.append(1000 * (process_time() - started))
        else:
            move = random.choice(moves).notation
        events = game.decide(state, seat, move, chance)


def measure(game: Game[Any], options: Any, numbers: range) -> None:
    thinking: list[float] = []
    print(f"{game.id}, {len(numbers)} games for each figure")
    if game.min_seats == 1:
        scores = [play(game, options, 1, number, thinking)[0].score for number in numbers]
        print(f"  solo: mean {mean(scores):.1f}, standard error {stdev(scores) / len(scores) ** 0.5:.1f}")
    wins = sum(play(game, options, 2, number, thinking)[1] for number in numbers)
    print(f"  two seats: ahead of a random player in {wins} ({wins / len(numbers):.1%})")
    print(f"  processor time for a move: mean {mean(thinking):.1f} ms, longest {max(thinking):.1f} ms")


def main() -> None:
    known: list[Game[Any]] = [*next_station_games(), Yokohama()]
    games = {game.id: game for game in known}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ids", nargs="*", metavar="GAME", help=f"any of {', '.join(games)}; all by default")
    parser.add_argument("--games", type=int, default=200, help="games for each figure")
    parser.add_argument("--first", type=int, default=0, help="the first game's number, which seeds it")
    parser.add_argument("--options", type=json.loads, default={}, help="the match options, as JSON")
    args = parser.parse_args()
    if unknown := set(args.ids) - set(games):
        parser.error(f"there is no game {', '.join(sorted(unknown))}")
    if args.games < 2:
        parser.error("--games must be 2 or more")
    for game in (games[each] for each in args.ids or games):
        try:
            options = msgspec.convert(args.options, game.options_type)
        except msgspec.ValidationError as error:
            parser.error(f"--options for {game.id}: {error}")
        measure(game, options, range(args.first, args.first + args.games))


if __name__ == "__main__":
    main()
