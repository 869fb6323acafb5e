"""An ordinary player, who measures how the server treats them while someone else keeps it busy."""

import http.client
import json
import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import datetime
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Event
from typing import Any

from bench.rig import Figures
from tests.harness import TOKYO, Server

_SECONDS_BETWEEN_MOVES = 0.02
_SECONDS_BETWEEN_CLOCKS = 0.25
_SHORT_CLOCK = {"kind": "PER_MOVE", "seconds": 1, "onTimeout": "FORFEIT"}
# A little more than the clock and the target for its lateness.
_SECONDS_FOR_THE_LAST_CLOCK = 1.6
_MATCHES_IN_STOCK = 60


class _Line:
    """A bare connection, so that little of a wait is the client's."""

    def __init__(self, port: int, token: str) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self._headers = {"Authorization": f"Bearer {token}"}
        self.failures = 0
        self.worst_creation_ms = 0.0

    def ask(self, path: str, body: Figures | None = None) -> Any:
        """The reply, or None after a failure."""
        try:
            self._connection.request("POST" if body else "GET", path, body and json.dumps(body), self._headers)
            reply = self._connection.getresponse()
            text = reply.read()
            if reply.status < 300:
                return json.loads(text)
        except (OSError, http.client.HTTPException):
            self._connection.close()
        self.failures += 1
        return None

    def new_match(self, **terms: Any) -> Any:
        started = time.perf_counter()
        match = self.ask("/v1/matches", {"game": TOKYO, "seats": 1, **terms})
        self.worst_creation_ms = max(self.worst_creation_ms, 1000 * (time.perf_counter() - started))
        return match

    def close(self) -> None:
        self._connection.close()


def _play(line: _Line, stock: list[str], done: Event) -> list[float]:
    """The milliseconds that each move took. Making a new match, once the stock is used up, is timed apart."""
    waits = []
    while not done.is_set():
        if not stock and (match := line.new_match()):
            stock.append(match["id"])
        started = time.perf_counter()
        if stock:
            match = line.ask(f"/v1/matches/{stock[-1]}/moves", {"move": "pass"})
            if not match or match["status"] != "ACTIVE":
                stock.pop()
        took = time.perf_counter() - started
        waits.append(1000 * took)
        time.sleep(max(0, _SECONDS_BETWEEN_MOVES - took))
    return waits


def _let_clocks_run_out(line: _Line, done: Event) -> list[tuple[float, bool]]:
    """For each clock, the seconds from its first deadline to its time-out or to now, and whether it has fired."""
    deadlines = {}
    while not done.wait(_SECONDS_BETWEEN_CLOCKS):
        if match := line.new_match(clock=_SHORT_CLOCK):
            deadlines[match["id"]] = _timestamp(match["seats"][0]["deadline"])
    time.sleep(_SECONDS_FOR_THE_LAST_CLOCK)
    clocks = []
    for id, deadline in deadlines.items():
        if page := line.ask(f"/v1/matches/{id}/events"):
            fired = [_timestamp(event["at"]) for event in page["events"] if event["type"] == "SeatTimedOut"]
            clocks.append((min(fired, default=time.time()) - deadline, bool(fired)))
    return clocks


def _timestamp(iso: str) -> float:
    return datetime.fromisoformat(iso).timestamp()


def _stand_by(port: int, token: str, done: Event, parent: Connection) -> None:
    with closing(_Line(port, token)) as mover, closing(_Line(port, token)) as timer, ThreadPoolExecutor(1) as thread:
        stock = [mover.new_match()["id"] for _ in range(_MATCHES_IN_STOCK)]
        mover.ask(f"/v1/matches/{stock[-1]}/moves", {"move": "pass"})
        timing = thread.submit(_let_clocks_run_out, timer, done)
        parent.send("ready")
        waits = sorted(_play(mover, stock, done))
        clocks = timing.result()
    parent.send(
        {
            "moves": len(waits),
            "worstMs": waits[-1],
            "p99Ms": waits[len(waits) * 99 // 100],
            "worstCreationMs": max(mover.worst_creation_ms, timer.worst_creation_ms),
            "latestClockSeconds": max(late for late, _ in clocks),
            "clocksNotFired": sum(not fired for _, fired in clocks),
            "failures": mover.failures + timer.failures,
        }
    )


@contextmanager
def bystander(server: Server) -> Iterator[Figures]:
    """Plays and has clocks running throughout the block. The figures are filled in when it ends."""
    # In a process of its own, so that it never waits for the busy caller's interpreter.
    context = multiprocessing.get_context("spawn")
    done, (ours, theirs) = context.Event(), context.Pipe()
    process = context.Process(target=_stand_by, args=(server.port, server.player("Bystander").token, done, theirs))
    process.start()
    theirs.close()
    figures: Figures = {}
    try:
        ours.recv()
        # Until the first clocks are about to run out.
        time.sleep(1)
        yield figures
        done.set()
        figures |= ours.recv()
    finally:
        process.kill()
        process.join()
