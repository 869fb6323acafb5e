"""uv run --group bench python -m bench.long_history [URL]: what a long history costs to read and to download.

The store is SQLite, unless the URL names an empty PostgreSQL database. Its matches are copies of two real ones.
"""

import asyncio
import json
import statistics
import sys
import time
from contextlib import closing

from eventsourcing.persistence import StoredEvent

from api.games import load_games
from bench.bystander import bystander
from bench.rig import Figures, Stopwatch, megabytes, scratch_store
from services.ambient import new_id
from services.bootstrap import open_services
from services.settings import Settings
from services.store.database import open_database
from services.store.events import StreamEvent
from tests.harness import ADMIN_TOKEN, LONDON, TOKYO, Server, play_on

WHOLE_GAMES = 2000
SHORT_GAMES = 100_000
_COPIES_AT_ONCE = 100
_CONTROL_SECONDS = 15


def _copy(database: str, id: str, copies: int) -> None:
    with closing(open_database(database)) as store:
        events = store.read_stream(f"match:{id}")
        for start in range(0, copies, _COPIES_AT_ONCE):
            twins = [new_id() for _ in range(min(_COPIES_AT_ONCE, copies - start))]
            store.insert([_twin_of(each, id, twin) for twin in twins for each in events])


def _twin_of(event: StreamEvent, id: str, twin: str) -> StoredEvent:
    return StoredEvent(f"match:{twin}", event.version, event.topic, event.data.replace(id.encode(), twin.encode()))


def _reads(server: Server, player: str) -> Figures:
    """The median milliseconds of each."""
    paths = {
        "profile": f"/v1/players/{player}/profile",
        "50 matches": f"/v1/players/{player}/matches",
        "matches of a game that they never played": f"/v1/players/{player}/matches?game={LONDON}",
        "the feed, with a type that no event has": "/v1/admin/events?type=None&newestFirst=true",
        "the feed of their stream": f"/v1/admin/events?stream={player}",
    }
    with closing(Stopwatch(server)) as watch:
        return {
            name: round(statistics.median(watch.time(path, ADMIN_TOKEN)[0] for _ in range(21)), 1)
            for name, path in paths.items()
        }


def _download(server: Server, player: str) -> Figures:
    memory = {0: round(megabytes(server.process.pid), 1)}
    started, records, size = time.perf_counter(), 0, 0
    with server.http.stream("GET", f"/v1/players/{player}/records") as reply:
        for line in reply.iter_lines():
            records += 1
            size += len(line)
            if records in (100, WHOLE_GAMES // 2, WHOLE_GAMES):
                memory[records] = round(megabytes(server.process.pid), 1)
    seconds = round(time.perf_counter() - started, 1)
    return {"records": records, "MiB": size >> 20, "seconds": seconds, "server's MiB after so many records": memory}


def long_history(database: str) -> Figures:
    with closing(Server(database)) as server:
        (whole, regulars), (short, bots) = server.match(TOKYO), server.match(TOKYO)
        play_on(whole, regulars)
        bots[1].post(f"/v1/matches/{short}/resign")
        server.stop()
        _copy(database, whole, WHOLE_GAMES - 1)
        _copy(database, short, SHORT_GAMES - 1)
        with open_services(Settings(database=database), load_games()) as app:
            asyncio.run(app.projector.catch_up())
        server.start()
        figures = {"milliseconds": _reads(server, bots[0].id), "download": _download(server, regulars[0].id)}
        with bystander(server) as waits:
            _download(server, regulars[0].id)
        with bystander(server) as control:
            time.sleep(_CONTROL_SECONDS)
        return figures | {"a bystander during another download": waits, "a bystander with no download": control}


if __name__ == "__main__":
    with scratch_store() as file:
        print(json.dumps(long_history(sys.argv[1] if sys.argv[1:] else str(file)), indent=2))
