"""A store's format grows at start, and nodes of another format cannot damage it."""

import signal
import subprocess
import sys
from contextlib import closing
from functools import partial

import psycopg
import pytest

from services.bootstrap import sole_server
from services.settings import CannotStart, Settings
from services.store.database import STORE_FORMAT, open_database
from services.store.migrations import MIGRATIONS
from tests.api.cli.commands import succeeds
from tests.harness import ROOT, Client, at_once, environment, play_on, refusal
from tests.services.damage import execute, fill_with_format_1, rows

KILLED_BEFORE_ITS_COMMIT = """
import os, signal, sys
from services.store import migrations
from services.store.database import open_database

def dying(sql, database):
    first(sql, database)
    os.kill(os.getpid(), signal.SIGKILL)

done, first, *later = migrations.MIGRATIONS
migrations.MIGRATIONS = (done, dying, *later)
open_database(sys.argv[1])
"""


def format_of(database):
    return int(rows(database, "SELECT value FROM meta WHERE name = 'format'")[0]["value"])


def tables_of(database):
    with closing(open_database(database, create=False)) as store:
        return store.columns(store.rows)


def test_there_is_a_migration_for_each_format():
    assert len(MIGRATIONS) == STORE_FORMAT


def test_a_migration_that_is_killed_leaves_the_old_format_whole_and_runs_again(database, start_node, tmp_path):
    matches = fill_with_format_1(database, tmp_path)
    before = tables_of(database)

    killed = subprocess.run([sys.executable, "-c", KILLED_BEFORE_ITS_COMMIT, database], cwd=ROOT, env=environment())

    assert killed.returncode == -signal.SIGKILL
    assert (format_of(database), tables_of(database)) == (1, before)
    node = start_node(database)
    assert format_of(database) == STORE_FORMAT
    assert {edge["node"]["id"] for edge in node.anonymous.get("/v1/matches")["edges"]} == set(matches)
    for id, stored in matches.items():
        assert play_on(id, [Client(node, token) for token in stored["tokens"]])["status"] == "FINISHED"
    assert "sound" in succeeds("check", "--database", database)


def test_a_format_1_store_that_has_lost_a_table_is_migrated(start_node, tmp_path):
    database = str(tmp_path / "kifu.db")
    matches = fill_with_format_1(database, tmp_path)
    execute(database, "DROP TABLE positions")

    listed = start_node(database).anonymous.get("/v1/matches")["edges"]

    assert {edge["node"]["id"] for edge in listed} == set(matches)


def test_nodes_that_start_together_migrate_once(postgres, tmp_path):
    database = postgres.new_database()
    fill_with_format_1(database, tmp_path)

    for store in at_once([partial(open_database, database)] * 4):
        store.close()

    assert format_of(database) == STORE_FORMAT


def test_check_and_backup_leave_the_format_alone(database, tmp_path):
    fill_with_format_1(database, tmp_path)

    succeeds("check", "--database", database)
    succeeds("backup", tmp_path / "backup.db", "--database", database)

    assert format_of(database) == format_of(tmp_path / "backup.db") == 1


def test_a_file_is_not_migrated_under_an_older_server(tmp_path):
    database = str(tmp_path / "kifu.db")
    fill_with_format_1(database, tmp_path)

    with sole_server(Settings(database=database)), pytest.raises(CannotStart, match="Stop the older one first"):
        open_database(database)

    assert format_of(database) == 1


@pytest.mark.parametrize(
    "write",
    [
        "INSERT INTO stored_events VALUES ('match:old', 1, 'MatchCreated', '')",
        "INSERT INTO names VALUES ('old', 'Aki')",
        "UPDATE meta SET value = '1' WHERE name = 'heartbeat'",
    ],
)
def test_postgres_refuses_an_older_nodes_writes_on_a_connection_that_was_open(postgres, write):
    database = postgres.new_database()
    open_database(database, store_format=1).close()
    with psycopg.connect(database) as older:
        older.execute(write)
        older.rollback()

        open_database(database).close()

        with pytest.raises(psycopg.Error, match="upgrade this node"):
            older.execute(write)


def test_this_release_stands_back_when_a_newer_one_migrates_the_store(postgres, start_node):
    node = start_node(postgres.new_database())
    id, (aki,) = node.match(seats=1)
    with closing(open_database(node.database)) as store, store.transaction() as sql:
        store.refuse_older_nodes(sql, STORE_FORMAT + 1)
        sql.run("UPDATE meta SET value = ? WHERE name = 'format'", str(STORE_FORMAT + 1))

    assert refusal(aki.play, id, "pass").code == "UNAVAILABLE"
    assert "Upgrade the node" in refusal(aki.get, "/readyz").detail
    with pytest.raises(CannotStart, match="upgrade kifu"):
        open_database(node.database)


def test_sqlite_waits_for_the_drive_itself(tmp_path):
    with closing(open_database(str(tmp_path / "kifu.db"))) as store:
        settings = {name: store.rows(f"PRAGMA {name}")[0][name] for name in ("fullfsync", "synchronous")}

    assert settings == {"fullfsync": 1, "synchronous": 2}


def test_only_the_store_names_the_events_table():
    sources = [file for package in ("api", "domain", "kifu", "services") for file in (ROOT / package).rglob("*.py")]
    naming = {file.parent for file in sources if "stored_events" in file.read_text()}

    assert naming == {ROOT / "services/store", ROOT / "services/store/migrations"}
