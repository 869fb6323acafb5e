"""PostgreSQL as hosts set it up: behind a pooler, in a schema, and with defaults that kifu did not choose."""

import socket
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.api.cli.commands import fails, succeeds
from tests.backends import PgBouncer, Postgres, eventually, sql, with_parameters
from tests.harness import TOKYO, at_once, play_on
from tests.services.store.load import served
from tests.services.store.soundness import check_sound, check_the_record_verifies, every_item
from tests.services.tournaments.event import Event
from tests.system.pair import two_nodes

pytestmark = pytest.mark.long

ANOTHER_PROGRAMS_TABLES = """
    CREATE TABLE public.matches AS SELECT 'Arsenal' AS home;
    CREATE TABLE public.meta AS SELECT 'format' AS name, '99' AS value;
    CREATE TABLE public.stored_events AS SELECT 'theirs' AS event"""
EVENTS = "SELECT originator_id, originator_version, topic, state FROM stored_events ORDER BY notification_id"


def play_an_evening(nodes):
    """A whole game and a whole tournament, with writers and readers racing on both nodes."""
    one, other = nodes
    id, (aki, ben) = one.match(clock={"kind": "PER_MOVE", "seconds": 3600})
    assert play_on(id, [aki, ben.on(other)])["status"] == "FINISHED"
    check_the_record_verifies(other, id)
    assert len(every_item(other.anonymous, f"/v1/games/{TOKYO}/leaderboard")) == 2

    raced, seats = one.match(seats=4)
    for _ in range(4):
        moves = [partial(player.on(nodes[seat % 2]).play, raced, "pass") for seat, player in enumerate(seats)]
        lists = [partial(node.anonymous.get, "/v1/matches") for node in nodes]
        refusals = [reply for reply in at_once([*moves, *lists, one.player, other.player]) if isinstance(reply, str)]
        assert refusals == []

    event = Event(other, players=4, rounds=2)
    event.finish_round()
    eventually(lambda: len(event.read()["rounds"]) == 2)
    event.finish_round()
    eventually(lambda: [each["status"] for each in every_item(one.anonymous, "/v1/tournaments")] == ["FINISHED"])
    check_sound(one, other)


def check_a_backup_restores(source, target, folder):
    succeeds("backup", folder / "backup.db", "--database", source)
    succeeds("restore", folder / "backup.db", "--database", target)
    assert sql(target, EVENTS) == sql(source, EVENTS)
    succeeds("check", "--database", target)


def test_behind_pgbouncer_in_transaction_mode(postgres, tmp_path):
    database = postgres.new_database()
    with closing(PgBouncer(database, pool_size=3)) as pooler:
        with two_nodes(pooler.pooled(database)) as nodes:
            play_an_evening(nodes)
        check_a_backup_restores(pooler.pooled(database), pooler.pooled(postgres.new_database()), tmp_path)

        # The pooler's connections outlive the nodes, and would hand any leftover to the next program.
        with psycopg.connect(pooler.pooled(database), autocommit=True, prepare_threshold=None) as connection:
            for _ in range(3):
                assert connection.execute("SELECT name FROM pg_settings WHERE source = 'session'").fetchall() == []
                assert connection.execute("SELECT name FROM pg_prepared_statements").fetchall() == []
                locks = "SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()"
                assert connection.execute(locks).fetchall() == []


def test_under_a_serializable_default(postgres, tmp_path):
    source, target = postgres.new_database(), postgres.new_database()
    for database in (source, target):
        sql(database, f"ALTER DATABASE {urlsplit(database).path[1:]} SET default_transaction_isolation = serializable")

    with two_nodes(source) as nodes:
        play_an_evening(nodes)
    check_a_backup_restores(source, target, tmp_path)


def test_two_stores_in_schemas_of_their_own_beside_another_program(postgres, start_server, tmp_path):
    database, role = postgres.new_database(), f"kifu_{uuid.uuid4().hex[:12]}"
    sql(database, ANOTHER_PROGRAMS_TABLES)
    sql(database, f"CREATE ROLE {role} LOGIN PASSWORD '{role}'; ALTER ROLE {role} SET search_path = club, public")
    sql(database, f'CREATE SCHEMA club AUTHORIZATION {role}; CREATE SCHEMA "Board Games"')
    by_role = with_parameters(database, user=role, password=role)
    by_option = with_parameters(database, options=r'-csearch_path="Board\ Games",public')

    with two_nodes(by_role) as nodes:
        play_an_evening(nodes)
        check_a_backup_restores(by_role, by_option, tmp_path)
        copy = start_server(by_option)
        id, players = copy.match(seats=1)
        assert play_on(id, players)["status"] == "FINISHED"

        assert nodes[0].http.get(f"/v1/matches/{id}").status_code == 404
        check_sound(*nodes)
        check_sound(copy)

    in_public = "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind <> 't' ORDER BY 1"
    assert sql(database, in_public) == [("matches",), ("meta",), ("stored_events",)]
    assert sql(database, "SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace") == []
    assert sql(database, "SELECT * FROM matches, meta, stored_events") == [("Arsenal", "format", "99", "theirs")]


def test_a_crash_loses_no_acknowledged_write_though_the_server_commits_lazily(start_server):
    with closing(Postgres(synchronous_commit="off", wal_writer_delay="10s")) as postgres:
        node = start_server(postgres.url())

        def crash():
            postgres.crash()
            postgres.start()
            eventually(lambda: served(node.anonymous.get, "/v1/matches"))

        # A durable commit flushes all earlier ones, so each kind of write is the last before a crash of its own.
        id, (aki,) = node.match(seats=1)
        for _ in range(3):
            match = aki.play(id, "pass")
        crash()
        ben = node.player("Ben")
        crash()
        cleo = node.player("Cleo")
        cleo.post(f"/v1/players/{cleo.id}/erase")
        crash()

        fresh = start_server(postgres.url())
        assert aki.on(fresh).match(id) == match | {"receipt": None, "signedReceipt": None}
        assert ben.on(fresh).get("/v1/me")["name"] == "Ben"
        assert fresh.anonymous.get(f"/v1/players/{cleo.id}")["name"] == "(erased)"
        check_sound(fresh)


def test_the_connect_timeout_of_the_url_counts(tmp_path):
    """The host accepts and never answers. kifu's own time-out would hang up after 5 s, and the URL's is longer."""
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as thread:
        listener.settimeout(60)
        url = f"postgresql://kifu@127.0.0.1:{listener.getsockname()[1]}/kifu?connect_timeout=60&sslmode=disable"
        command = thread.submit(fails, "backup", tmp_path / "backup.db", "--database", url)
        connection, _ = listener.accept()
        listener.close()
        with connection:
            assert connection.recv(1000), "the client's greeting"
            connection.settimeout(6)
            with pytest.raises(TimeoutError):
                connection.recv(1000)

        assert "Cannot use PostgreSQL" in command.result()
