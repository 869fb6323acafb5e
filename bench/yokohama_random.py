"""Plays seeded random games of Yokohama with every invariant checked, and reports what they covered.

python -m bench.yokohama_random --games 2000
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from statistics import median
from time import process_time

from domain.game import Viewer
from domain.games.yokohama.components import face, parse, published
from domain.games.yokohama.events import Played
from domain.games.yokohama.facts.base import Activates
from domain.games.yokohama.terms import Area, Ending
from tests.domain.games.yokohama.random_play import play_random
from tests.domain.games.yokohama.table import GAME, Match

DATA = parse(published())


def occurrences(match: Match) -> Iterable[str]:
    state = match.state
    facts = (fact for event in match.log if isinstance(event, Played) for fact in event.facts)
    yield from (f"area {face(DATA, fact.tile).area}" for fact in facts if isinstance(fact, Activates))
    yield from (f"technology {DATA.technology_cards[card]}" for each in state.players for card in each.technologies)
    yield from (f"achievement {card}" for card in state.achievements for _ in state.posts.get(card, ()))
    yield f"ending {state.ending}"


def time_calls(match: Match, spent: Counter[str]) -> None:
    """Fold the log again, and after each event ask what a server would."""
    state = match.initial
    for event in match.log:
        started = process_time()
        state = GAME.evolve(state, event)
        evolved = process_time()
        seat = (GAME.to_act(state) or (0,))[0]
        GAME.legal_moves(state, seat)
        listed = process_time()
        GAME.view(state, Viewer(seat))
        spent.update(evolve=evolved - started, legal_moves=listed - evolved, view=process_time() - listed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be 1 or more")
    groups = {
        "area": [area for area in Area if area is not Area.CANAL],
        "technology": list(DATA.technologies),
        "achievement": list(DATA.achievements),
        "ending": [ending for ending in Ending if ending not in (Ending.MAX_ROUNDS, Ending.RESIGNATION)],
    }
    met, lengths, spent, rounds, timed = Counter[str](), Counter[int](), Counter[str](), [], 0
    for number in range(games):
        match, listed = play_random(number)
        met.update(occurrences(match))
        lengths += listed
        rounds.append(match.state.turn.round)
        if number % 49 == 0:
            time_calls(match, spent)
            timed += len(match.log)
    short = sum(count for length, count in lengths.items() if length <= 60)
    print(f"{games} games, {lengths.total()} moves, median {median(rounds)} rounds; every invariant held")
    print(f"stopped at maxRounds: {met['ending MAX_ROUNDS']}")
    print(f"decisions with at most 60 moves: {short / lengths.total():.3%}; longest list: {max(lengths)}")
    print("mean processor time:", ", ".join(f"{call} {1e6 * total / timed:.0f} µs" for call, total in spent.items()))
    for group, names in groups.items():
        print(f"{group}:", ", ".join(f"{name} {met[f'{group} {name}']}" for name in names))
    missing = [f"{group} {name}" for group, names in groups.items() for name in names if not met[f"{group} {name}"]]
    print("never met:", ", ".join(missing) or "nothing")
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main())
