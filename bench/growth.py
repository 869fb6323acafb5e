"""Does anything slow down as a game gets long, or as the store fills?"""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any

import msgspec

from api.games import load_games
from bench.rig import Figures, Stopwatch, scratch_store, sqlite_server
from domain.games.yokohama import Yokohama
from domain.match import moves, seating
from domain.match.draft import Draft
from services.ambient import new_id
from services.bootstrap import Services, open_services
from services.players.caller import Caller
from services.settings import Settings
from tests.harness import TOKYO, YOKOHAMA, Client, Server

GAMES = 8
STORED = (10_000, 100_000)
_LISTS = {"lobby": f"/v1/matches?status=OPEN&game={TOKYO}", "mine": "/v1/me/matches"}


class _Listed(msgspec.Struct):
    notation: str
    label: str
    details: Yokohama.details_type  # type: ignore[name-defined]


def _timed_game(server: Server, watch: Stopwatch, seed: int) -> tuple[str, Client, list[float]]:
    """The stronger bot plays all four seats over REST, so the game ends by a real trigger."""
    id, players = server.match(YOKOHAMA, 4)
    random, times, match = Random(seed), [], players[0].match(id)
    while match["status"] == "ACTIVE":
        seat = next(each["index"] for each in match["seats"] if each["toAct"])
        if match["you"]["seat"] != seat:
            match = players[seat].match(id)
        view: Any = msgspec.convert(match["view"], Yokohama.view_type)
        legal: Any = msgspec.convert(match["you"]["legalMoves"], list[_Listed])
        move = Yokohama.strong_move(view, seat, legal, random)
        took, match = watch.time(f"/v1/matches/{id}/moves", players[seat].token, {"move": move})
        times.append(took)
    return id, players[0], times


def long_games() -> Figures:
    with sqlite_server() as server:
        with closing(Stopwatch(server)) as watch:
            games = [_timed_game(server, watch, seed) for seed in range(GAMES + 1)]
        server.stop()
        server.start()
        with closing(Stopwatch(server)) as watch:
            reads = [[watch.time(f"/v1/matches/{id}", one.token) for _ in range(21)] for id, one, _ in games]
    # The first game and the first read only warm the process up.
    times, reads = [each for _, _, each in games[1:]], reads[1:]
    return {
        "moves": mean(map(len, times)),
        "events": mean(each[0][1]["version"] for each in reads),
        "earlyMs": median(took for each in times for took in each[: len(each) // 10]),
        "lateMs": median(took for each in times for took in each[-len(each) // 10 :]),
        "coldMs": median(each[0][0] for each in reads),
        "warmMs": median(took for each in reads for took, _ in each[1:]),
    }


async def _fill(app: Services, count: int) -> str:
    """Two-seat matches, nine in ten ended by a resignation. Returns the token of a player who sits in one in fifty."""
    regular, *others = [await app.players.register(Caller(), f"Player {n}") for n in range(200)]

    async def add(numbers: Iterator[int]) -> None:
        for number in numbers:
            first = regular if number % 50 == 1 else others[number % len(others)]

            def seat(draft: Draft, first: str = first.id, number: int = number) -> None:
                seating.join(draft, first)
                if number % 10:
                    seating.join(draft, others[(number + 1) % len(others)].id)
                    moves.resign(draft, 0)

            await app.table.create(app.table.prepare(new_id(), TOKYO, 2), first.id, seat)

    numbers = iter(range(count))
    await asyncio.gather(*(add(numbers) for _ in range(200)))
    await app.projector.catch_up()
    return regular.token


def _filled(store: Path, count: int) -> str:
    with open_services(Settings(database=str(store), rate_limit=False), load_games()) as app:
        return asyncio.run(_fill(app, count))


def full_stores(rounds: int) -> Figures:
    with ExitStack() as stack:
        stores = []
        for count in STORED:
            store = stack.enter_context(scratch_store())
            token = _filled(store, count)
            stores.append((count, stack.enter_context(closing(Server(store))), token))
        times: dict[str, dict[int, list[float]]] = {name: {n: [] for n in STORED} for name in ("move", "lobby", "mine")}
        for _ in range(3 * rounds):
            for count, server, token in stores:
                id, (player,) = server.match(TOKYO, 1)
                with closing(Stopwatch(server)) as watch:
                    for _ in range(20):
                        path = f"/v1/matches/{id}/moves"
                        times["move"][count].append(watch.time(path, player.token, {"move": "pass"})[0])
                    for _ in range(50):
                        for name, path in _LISTS.items():
                            took, page = watch.time(path, token)
                            assert len(page["edges"]) == 50, "both stores must fill the page"
                            times[name][count].append(took)
    return {name: {str(count): median(each) for count, each in by_size.items()} for name, by_size in times.items()}
