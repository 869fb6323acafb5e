"""Each projection stands alone: it is built, mended and held up by itself."""

import asyncio
import threading
from contextlib import closing

import pytest
from eventsourcing.persistence import StoredEvent

from domain.refusal import Refusal
from services.projections.projection import Projection
from services.projections.projector import Projector
from services.store.database import open_database
from services.store.event_store import EventStore
from tests.api.cli.commands import succeeds
from tests.backends import eventually
from tests.harness import TOKYO, play_on
from tests.services import damage

LISTS = ["/v1/matches", f"/v1/games/{TOKYO}/leaderboard", "/v1/tournaments", f"/v1/games/{TOKYO}/challenge"]


class Streams(Projection):
    name = "streams"
    tables = {"streams": "stream TEXT PRIMARY KEY"}  # noqa: RUF012

    def project(self, sql, events):
        sql.run_many("INSERT INTO streams VALUES (?)", ([event.stream] for event in events if event.version == 1))


class StreamsWithTopics(Streams):
    tables = {"streams": "stream TEXT PRIMARY KEY, topic TEXT"}  # noqa: RUF012
    revision = 2

    def project(self, sql, events):
        firsts = [(event.stream, event.topic) for event in events if event.version == 1]
        sql.run_many("INSERT INTO streams VALUES (?, ?)", firsts)


def streams_in(database):
    return sorted(
        row["originator_id"] for row in damage.rows(database, "SELECT DISTINCT originator_id FROM stored_events")
    )


def read(database, projection, statement):
    """What another node, which has this projection, reads from it."""
    with closing(EventStore(open_database(database), shared=True)) as store:
        return [dict(row) for row in asyncio.run(Projector(store).add(projection).rows(statement))]


@pytest.fixture
def node(database, start_node):
    """With something in each list."""
    started = start_node(database)
    id, (aki, _) = started.match()
    aki.post(f"/v1/matches/{id}/resign")
    aki.post("/v1/tournaments", name="Cup", game=TOKYO, format="SWISS", tableSize=2, rounds=1)
    play_on(aki.post(f"/v1/games/{TOKYO}/challenge")["id"], [aki])
    return started


def lists_of(node):
    return [node.anonymous.get(path) for path in LISTS]


HARM = [
    "DROP TABLE matches",
    "ALTER TABLE ratings RENAME COLUMN rating TO points",
    "ALTER TABLE tournaments RENAME TO old_tournaments",
    "UPDATE meta SET value = 'lost' WHERE name = 'projection:challenges'",
]


def test_a_serving_node_makes_dropped_and_altered_tables_anew(node):
    before = lists_of(node)

    for statement in HARM:
        damage.execute(node.database, statement)

    assert lists_of(node) == before


def test_rebuild_makes_dropped_altered_and_wrong_tables_anew(node, start_node):
    before = lists_of(node)
    node.close()
    for statement in (*HARM, "DELETE FROM seatings"):
        damage.execute(node.database, statement)

    succeeds("rebuild", "--database", node.database)

    assert len(damage.rows(node.database, "SELECT * FROM seatings")) == 3
    assert lists_of(start_node(node.database)) == before


def test_a_new_projection_is_built_and_a_reshaped_one_is_built_again(node):
    assert sorted(row["stream"] for row in read(node.database, Streams(), "SELECT * FROM streams")) == streams_in(
        node.database
    )

    reshaped = read(node.database, StreamsWithTopics(), "SELECT * FROM streams")

    assert sorted(row["stream"] for row in reshaped) == streams_in(node.database)
    assert "MatchCreated" in {row["topic"] for row in reshaped}


def test_an_older_node_leaves_a_newer_projection_alone(node):
    built = read(node.database, StreamsWithTopics(), "SELECT * FROM streams")

    with pytest.raises(Refusal, match="A newer release keeps this list"):
        read(node.database, Streams(), "SELECT * FROM streams")

    assert damage.rows(node.database, "SELECT * FROM streams") == built


def test_a_projection_fills_with_nobody_reading_it(node, start_node):
    node.close()
    damage.execute(node.database, "DROP TABLE ratings")

    start_node(node.database)

    eventually(lambda: len(damage.rows(node.database, "SELECT * FROM ratings")) == 2)


def test_a_projection_that_is_stuck_holds_up_no_other_list_and_no_move(postgres, start_node):
    node = start_node(postgres.new_database())
    stuck, release = threading.Event(), threading.Event()

    class Stuck(Streams):
        def project(self, sql, events):
            stuck.set()
            release.wait()

    node.player()
    runner = node.services.projector.add(Stuck())
    node.call(node.services.background.start, runner.catch_up())
    try:
        assert stuck.wait(30)
        id, (aki,) = node.match(seats=1)
        version = aki.play(id, "pass")["version"]

        assert [edge["node"]["version"] for edge in aki.get("/v1/me/matches")["edges"]] == [version]
    finally:
        release.set()


def test_a_projection_that_fails_on_one_stream_takes_in_all_the_others(node):
    bad = next(stream for stream in streams_in(node.database) if stream.startswith("tournament:"))

    class Failing(Streams):
        def project(self, sql, events):
            super().project(sql, events)
            assert all(event.stream != bad for event in events)

    taken = read(node.database, Failing(), "SELECT * FROM streams")

    assert sorted(row["stream"] for row in taken) == [stream for stream in streams_in(node.database) if stream != bad]


def test_the_lag_counts_streams_while_it_is_short_and_takes_nothing_in(database):
    async def lags(store):
        runner = Projector(store).add(Streams())
        found = []
        for stream, count in (("a", 300), ("b", 300), ("c", 500)):
            await store.append([StoredEvent(stream, version + 1, "Noted", b"{}") for version in range(count)])
            found.append(await runner.rows_and_lag("SELECT stream FROM streams"))
        await runner.catch_up()
        damage.execute(database, "DELETE FROM streams")
        found.append(await runner.rows_and_lag("SELECT stream FROM streams"))
        damage.execute(database, "DROP TABLE streams")
        return [*found, await runner.rows_and_lag("SELECT stream FROM streams")]

    with closing(EventStore(open_database(database), shared=True)) as store:
        assert asyncio.run(lags(store)) == [([], 1), ([], 2), ([], 1100), ([], 0), ([], 1100)]
