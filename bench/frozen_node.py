"""How long moves and lists wait on one node while another, busy one is stopped by SIGSTOP."""

import time
import uuid
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import httpx

from bench.rig import Figures
from bench.versions import call_in
from tests.backends import Postgres, Redis, eventually, with_parameters
from tests.harness import TOKYO, Server
from tests.services.store.freezing import frozen, frozen_in_a_projection
from tests.services.store.load import SoloPlayer, repeating, served

_AT_ANY_MOMENT, _IN_A_PROJECTION = 10, 2
_GIVE_UP_SECONDS = 60
_CLOCK = {"kind": "PER_MOVE", "seconds": 3600}


class _Waits:
    """Times requests until they are served, as a client that tries again after a 503 would."""

    def __init__(self) -> None:
        self.worst = {"Move": 0.0, "List": 0.0}
        self.unavailable = 0
        self.gave_up = False

    def time(self, kind: str, request: Callable[[], Any]) -> None:
        started = time.perf_counter()
        while served(request) is None:
            self.unavailable += 1
            if time.perf_counter() > started + _GIVE_UP_SECONDS:
                self.gave_up = True
                break
            time.sleep(0.1)
        self.worst[kind] = max(self.worst[kind], 1000 * (time.perf_counter() - started))


def _outlasting_a_freeze(step: Callable[[], Any]) -> None:
    with suppress(httpx.TransportError):
        step()


def _measure(busy: Server, other: Server) -> Figures:
    solos, player, waits, random = [SoloPlayer(busy) for _ in range(3)], other.player(), _Waits(), Random(1)
    ids = [player.post("/v1/matches", game=TOKYO, seats=1, clock=clock)["id"] for clock in (None, _CLOCK)]
    load = [*(solo.step for solo in solos), partial(served, busy.anonymous.get, "/v1/matches")]
    freezes = [partial(frozen, busy)] * _AT_ANY_MOMENT
    freezes += [partial(frozen_in_a_projection, busy, "busy")] * _IN_A_PROJECTION
    with repeating(*(partial(_outlasting_a_freeze, step) for step in load)):
        for freeze in freezes:
            moves = len(solos[0].acknowledged)
            eventually(lambda moves=moves: len(solos[0].acknowledged) > moves)
            time.sleep(random.uniform(0.1, 0.2))
            with freeze():
                for id in ids:
                    waits.time("Move", partial(player.play, id, "pass", key=uuid.uuid4().hex))
                waits.time("List", partial(player.get, "/v1/me/matches"))
            if waits.gave_up:
                break
    worst = {"worstMoveMs": waits.worst["Move"], "worstListMs": waits.worst["List"]}
    return worst | {"unavailable": waits.unavailable, "gaveUp": waits.gave_up}


def worst_waits() -> Figures:
    with closing(Postgres(durable=True)) as postgres, closing(Redis()) as redis:
        database, flags = postgres.new_database(), {"redis": redis.url, "rate_limit": "on"}
        with (
            closing(Server(with_parameters(database, application_name="busy"), **flags)) as busy,
            closing(Server(database, **flags)) as other,
        ):
            return _measure(busy, other)


def frozen_node(versions: dict[str, Path]) -> Figures:
    return {name: call_in(folder, "bench.frozen_node:worst_waits") for name, folder in versions.items()}
