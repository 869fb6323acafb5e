"""The CPU time that the projection of notices takes for each move. Run `uv run python -m bench.notices`."""

import tempfile
import time
from collections import defaultdict
from contextlib import closing
from itertools import chain, zip_longest

from services.projections.notices import NoticeProjection
from services.store.database import Database, open_database
from services.store.events import LoggedEvent
from services.store.match_codec import envelope_of, match_id_of
from tests.backends import any_postgres
from tests.harness import TOKYO, YOKOHAMA, play_on
from tests.in_process import Node

GAMES = (TOKYO, YOKOHAMA) * 50
MOVES = 20
ROUNDS = 3


def _appends(database: Database) -> list[list[LoggedEvent]]:
    """The matches take turns, as on a busy server, so that no transaction saves work by having one match twice."""
    by_match: dict[str, list[list[LoggedEvent]]] = defaultdict(lambda: [[]])
    for event in database.read_log(0, database.last_position(), 1_000_000):
        if id := match_id_of(event):
            by_match[id][-1].append(event)
            if envelope_of(event).summary:
                by_match[id].append([])
    return [append for append in chain(*zip_longest(*by_match.values())) if append]


def _seconds(database: Database, appends: list[list[LoggedEvent]], at_once: int) -> float:
    with database.transaction() as sql:
        for table in NoticeProjection.tables:
            sql.run(f"DELETE FROM {table}")
    started = time.process_time()
    for start in range(0, len(appends), at_once):
        with database.transaction() as sql:
            NoticeProjection().project(sql, list(chain(*appends[start : start + at_once])))
    return time.process_time() - started


def measure(store: str, location: str) -> None:
    with closing(Node(location)) as node:
        for game in GAMES:
            play_on(*node.match(game), moves=MOVES)
    with closing(open_database(location)) as database:
        appends = _appends(database)
        for at_once in (1, 10, 100):
            median = sorted(_seconds(database, appends, at_once) for _ in range(ROUNDS))[ROUNDS // 2]
            print(
                f"{store}, {at_once} at once: {1e6 * median / len(appends):.0f} µs for each of {len(appends)} appends"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(any_postgres()) as postgres:
        measure("SQLite", f"{folder}/kifu.db")
        measure("PostgreSQL", postgres.new_database())
