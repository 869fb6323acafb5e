"""Today's stronger Yokohama bot against that of an earlier commit, which runs from git in a process of its own.

python -m bench.yokohama_rival --games 200 --first 900000
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from random import Random
from statistics import mean, quantiles
from time import process_time

import msgspec

from bench.versions import ROOT, TODAY, checkouts
from domain.chance import Chance
from domain.game import LegalMove, Viewer
from domain.games.yokohama import Yokohama
from domain.games.yokohama.moves import YokohamaMove, details
from domain.games.yokohama.shapes import YokohamaView
from domain.games.yokohama.terms import Kind, Variant

RELEASE = "fd739ba"
GAME = Yokohama()

Bot = Callable[[YokohamaView, int, Sequence[LegalMove], int], tuple[str, float]]
"""From a view, its seat, its moves and a seed to a move and the processor seconds that choosing it took."""


def think(view: YokohamaView, seat: int, moves: Sequence[LegalMove], seed: int) -> tuple[str, float]:
    """The bot of the code that this process imported."""
    started = process_time()
    move = GAME.strong_move(view, seat, moves, Random(seed))
    return move, process_time() - started


def serve() -> None:
    """Answer each line of standard input with `think`. It runs in the earlier commit's folder."""
    assert Path(sys.modules[Yokohama.__module__].__file__ or "").is_relative_to(Path.cwd())
    question = msgspec.json.Decoder(tuple[YokohamaView, int, list[tuple[str, str, YokohamaMove]], int])
    for line in sys.stdin.buffer:
        view, seat, moves, seed = question.decode(line)
        print(json.dumps(think(view, seat, [LegalMove(*move) for move in moves], seed)), flush=True)


@contextmanager
def bot_of(commit: str) -> Iterator[Bot]:
    command = [sys.executable, "-c", "from bench.yokohama_rival import serve; serve()"]
    with (
        checkouts(commit) as folders,
        subprocess.Popen(command, cwd=folders[commit], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
    ):

        def ask(view: YokohamaView, seat: int, moves: Sequence[LegalMove], seed: int) -> tuple[str, float]:
            assert process.stdin and process.stdout
            listed = [(move.notation, move.label, move.details) for move in moves]
            process.stdin.write(msgspec.json.encode((view, seat, listed, seed)) + b"\n")
            process.stdin.flush()
            return msgspec.json.decode(process.stdout.readline(), type=tuple[str, float])

        yield ask


@dataclass
class Side:
    """A bot, and what it did in all its seats."""

    name: str
    bot: Bot
    scores: list[int] = field(default_factory=list)
    winning_scores: list[int] = field(default_factory=list)
    turn_seconds: list[float] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def count(self, move: YokohamaMove) -> None:
        self.counts["achievements claimed"] += move.kind is Kind.CLAIM
        self.counts["Chinatown visits"] += move.tile == "chinatown" and move.at_power is not None
        self.counts["exchanges"] += move.kind is Kind.EXCHANGE

    def report(self) -> None:
        seats, milliseconds = len(self.scores), [1000 * seconds for seconds in self.turn_seconds]
        as_winner = f", and {mean(self.winning_scores):.1f} in its wins" if self.winning_scores else ""
        print(f"{self.name}\n  mean score: {mean(self.scores):.1f}{as_winner}")
        print("  in a seat's game: " + ", ".join(f"{count / seats:.2f} {what}" for what, count in self.counts.items()))
        print(
            f"  processor time for a turn: mean {mean(milliseconds):.1f} ms, "
            f"99th percentile {quantiles(milliseconds, n=100, method='inclusive')[-1]:.1f} ms, "
            f"worst {max(milliseconds):.1f} ms"
        )


def play(sides: Sequence[Side], variant: Variant, number: int) -> str:
    """Play the game with this number, with a side for each seat, and give its ending. Seat 0 goes first."""
    options, random = GAME.options_type(variant=variant), Random(number)
    chance = Chance(sha256(f"rival {number}".encode()).hexdigest())
    state = GAME.initial(len(sides), options, GAME.components(options), first_seat=0)
    events, thinking = GAME.setup(state, chance), [0.0] * len(sides)
    while True:
        for event in events:
            state = GAME.evolve(state, event)
        if result := GAME.result(state):
            break
        seat = GAME.to_act(state)[0]
        moves = GAME.legal_moves(state, seat)
        notation, seconds = sides[seat].bot(GAME.view(state, Viewer(seat)), seat, moves, random.getrandbits(64))
        move = next(details(move) for move in moves if move.notation == notation)
        sides[seat].count(move)
        thinking[seat] += seconds
        if move.kind is Kind.END_TURN:
            sides[seat].turn_seconds.append(thinking[seat])
            thinking[seat] = 0
        events = GAME.decide(state, seat, notation, chance)
    for standing in result.standings:
        sides[standing.seat].scores.append(standing.score)
    sides[result.standings[0].seat].winning_scores.append(result.standings[0].score)
    return state.ending or "MAX_ROUNDS"


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate."""
    z = 1.96
    middle = wins + z**2 / 2
    spread = z * (wins * (games - wins) / games + z**2 / 4) ** 0.5
    return (middle - spread) / (games + z**2), (middle + spread) / (games + z**2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", default=RELEASE, help="the commit whose bot takes every other seat")
    parser.add_argument("--games", type=int, default=200, help="today's bot moves on one seat with each")
    parser.add_argument("--first", type=int, default=0, help="the first game's number, which seeds it")
    parser.add_argument("--seats", type=int, choices=range(GAME.min_seats, GAME.max_seats + 1), default=2)
    parser.add_argument("--variant", type=Variant, choices=list(Variant), default=Variant.STANDARD)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")
    if subprocess.run(
        ["git", "cat-file", "-e", f"{args.against}^{{commit}}"], cwd=ROOT, capture_output=True
    ).returncode:
        parser.error(f"--against: this clone has no commit {args.against!r}")
    endings: Counter[str] = Counter()
    with bot_of(args.against) as earlier_bot:
        today, earlier = Side(TODAY, think), Side(args.against, earlier_bot)
        for number in range(args.first, args.first + args.games):
            sides = [today if seat == number % args.seats else earlier for seat in range(args.seats)]
            endings[play(sides, args.variant, number)] += 1
    wins = len(today.winning_scores)
    low, high = wilson_interval(wins, args.games)
    print(f"{args.seats} seats, {args.variant}: today's bot won {wins} of {args.games} games")
    print(f"  {wins / args.games:.1%}, with a 95% interval of {low:.1%} to {high:.1%}")
    print("  ended by: " + ", ".join(f"{ending} {count}" for ending, count in endings.most_common()))
    today.report()
    earlier.report()


if __name__ == "__main__":
    main()
