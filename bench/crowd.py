"""What one more spectator costs, and what ten thousand quiet sockets cost."""

import asyncio
import json
import threading
import time
from contextlib import closing
from random import Random
from statistics import median
from typing import Any

from api.games import load_games
from api.graphql.fields import Context
from api.graphql.schema import build_schema
from api.operations import OPERATIONS
from bench.rig import LOAD, Figures, Script, cpu_seconds, megabytes, scratch_store, sqlite_server
from services.bootstrap import Services, open_services
from services.players.caller import Caller
from services.settings import Settings
from tests.harness import TOKYO

SPECTATORS = 2000
# The middle of a game, where a frame has about its mean size.
SKIP, MOVES = 40, 40
# About a whole four-seat game, so that matches end during a run as fast as the others grow.
GAME_MOVES = 150


def _served(spectators: int) -> tuple[float, Figures]:
    with sqlite_server() as server:
        config = {"url": server.url, "game": TOKYO, "spectators": spectators, "skip": SKIP, "moves": MOVES}
        with closing(Script("crowd.js", **config)) as script:
            script.stage()
            before = cpu_seconds(server.process.pid)
            seen = script.stage()
            return cpu_seconds(server.process.pid) - before, seen


async def _stock_seconds(app: Services, spectators: int) -> float:
    """The same subscription on strawberry's executor, up to its JSON. It pays for no socket, which favours it."""
    schema, random = build_schema(OPERATIONS, app.table.games.values()), Random(0)
    callers = [Caller((await app.players.register(Caller(), "Seat")).id) for _ in range(4)]
    id = (await app.matches.create(callers[0], TOKYO, 4, None, None)).id
    for caller in callers[1:]:
        await app.matches.join(caller, id, "", None)

    async def move() -> None:
        match = await app.table.visible(id, None)
        seat = match.waiting_for[0]
        await app.matches.play(
            callers[seat], id, random.choice(match.game.legal_moves(match.play, seat)).notation, None
        )

    for _ in range(SKIP):
        await move()
    query = (LOAD / "tokyo.graphql").read_text()
    streams: list[Any] = [await schema.subscribe(query, {"id": id}, Context(app, Caller())) for _ in range(spectators)]
    for stream in streams:
        await anext(stream)
    started = time.process_time()
    for _ in range(MOVES):
        await move()
        for stream in streams:
            json.dumps((await anext(stream)).data["match"])
    spent = time.process_time() - started
    for stream in streams:
        await stream.aclose()
    return spent


def _stock(spectators: int) -> float:
    with scratch_store() as store, open_services(Settings(database=str(store), rate_limit=False), load_games()) as app:
        return asyncio.run(_stock_seconds(app, spectators))


def spectators(rounds: int) -> Figures:
    ours, stock, waits = [], [], []
    for _ in range(rounds):
        (few, _), (many, seen) = _served(1), _served(SPECTATORS)
        assert seen["frames"] == SPECTATORS * MOVES
        ours.append(1e6 * (many - few) / (SPECTATORS - 1) / MOVES)
        stock.append(1e6 * (_stock(21) - _stock(1)) / 20 / MOVES)
        waits.append(seen["msPerMove"])
    return {"microseconds": median(ours), "stockMicroseconds": median(stock), "msToReachAll": median(waits)}


def idle_sockets(minutes: float) -> Figures:
    with sqlite_server() as server:
        config = {"url": server.url, "game": TOKYO, "tables": 2500, "finished": 400, "stagger": GAME_MOVES, "churn": 50}
        with closing(Script("idle.js", seconds=60 * minutes, **config)) as script:
            script.stage()
            done: Figures = {}
            waiting = threading.Thread(target=lambda: done.update(script.stage()))
            waiting.start()
            samples = [megabytes(server.process.pid)]
            while waiting.is_alive():
                waiting.join(60)
                samples.append(megabytes(server.process.pid))
            sockets = server.http.get("/metrics").text.partition("\nkifu_sockets ")[2].split()[0]
    assert done and float(sockets) >= 9_990, "the load ended early"
    return {"megabytesEachMinute": samples, "sockets": float(sockets), **done}
