"""Changes a store behind kifu's back, as a bad disk or a careless host would."""

import gzip
import json
from contextlib import closing

from services.store.backup import copy_store
from services.store.database import open_database
from tests.harness import ROOT

ONE_EVENT = "originator_id = ? AND originator_version = ?"


def execute(database, statement, *values):
    with closing(open_database(str(database), store_format=1)) as store:
        store.run(statement, *values)


def rows(database, statement, *values):
    with closing(open_database(str(database), create=False)) as store:
        return [dict(row) for row in store.rows(statement, *values)]


def rewrite(database, stream, version, change):
    """Replace an event's bytes with what `change` makes of them."""
    (row,) = rows(database, f"SELECT state FROM stored_events WHERE {ONE_EVENT}", stream, version)
    changed = change(bytes(row["state"]))
    assert changed != row["state"]
    execute(database, f"UPDATE stored_events SET state = ? WHERE {ONE_EVENT}", changed, stream, version)


def cut(database, stream, version):
    rewrite(database, stream, version, lambda data: data[: len(data) // 2])


def rename_topic(database, stream, version):
    execute(database, f"UPDATE stored_events SET topic = 'FromTheFuture' WHERE {ONE_EVENT}", stream, version)


def delete(database, stream, version):
    execute(database, f"DELETE FROM stored_events WHERE {ONE_EVENT}", stream, version)


def fill_with_format_1(database, folder):
    """Make the location a store as the first release left it. Returns its matches, each with its seats' tokens."""
    frozen = ROOT / "tests/formats/format-1"
    stored = gzip.decompress((frozen / "store.db.gz").read_bytes())
    if "://" in database:
        (folder / "frozen.db").write_bytes(stored)
        copy_store(str(folder / "frozen.db"), database)
    else:
        (folder / database).write_bytes(stored)
    return json.loads(gzip.decompress((frozen / "store-contents.json.gz").read_bytes()))
