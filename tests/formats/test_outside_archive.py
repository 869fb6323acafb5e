"""A tournament's archive and its seeds, checked from the docs alone."""

import io
import json

import pytest

from tests.formats import outside_archive_verifier as outside
from tests.formats.freeze import archive_of, eventful_tournament


@pytest.fixture(scope="module")
def key_set(sqlite_server):
    return sqlite_server.anonymous.get("/.well-known/jwks.json")


@pytest.fixture(scope="module")
def swiss(sqlite_server):
    return outside.files_in(io.BytesIO(archive_of(eventful_tournament(sqlite_server))))


def test_it_checks_the_manifest_each_table_and_the_points(swiss, key_set):
    outside.check_manifest(swiss, key_set)
    seeds = outside.check_tables(swiss, key_set)

    assert len({*seeds[1], *seeds[2]}) == 4
    # Each round has two tables that give 5 and 1, and a bye that gives 5.
    assert sum(outside.check_points(swiss).values()) == 34


def test_it_finds_one_seed_for_each_round_of_a_duplicate_event(sqlite_server, key_set):
    files = outside.files_in(io.BytesIO(archive_of(eventful_tournament(sqlite_server, duplicate=True))))

    seeds = outside.check_tables(files, key_set)

    assert seeds[1][0] == seeds[1][1] != seeds[2][0] == seeds[2][1]


def test_it_catches_a_dropped_or_swapped_table_even_without_the_manifest(swiss, key_set):
    one, other, *_ = (name for name in swiss if name.startswith("tables/"))
    forgeries = {
        "a table is missing": {name: content for name, content in swiss.items() if name != one},
        "terms": swiss | {one: swiss[other], other: swiss[one]},
        "seed": swiss | {"log.ndjson": swiss["log.ndjson"].replace(b"3 5 1 6", b"6 6 6 6")},
    }

    for cause, files in forgeries.items():
        with pytest.raises(AssertionError, match="files"):
            outside.check_manifest(files, key_set)
        with pytest.raises(AssertionError, match=cause):
            outside.check_tables(files, key_set)


def test_it_catches_points_that_nobody_earned(swiss):
    first, *rest = json.loads(swiss["standings.json"])

    with pytest.raises(AssertionError, match="points"):
        outside.check_points(swiss | {"standings.json": json.dumps([first | {"points": 11}, *rest])})
