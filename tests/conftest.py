"""Servers for the tests. Shared ones last the whole run, so a test must not count on an empty store."""

from contextlib import ExitStack, closing

import pytest

from tests.backends import any_postgres, any_redis
from tests.harness import Server
from tests.in_process import Node


@pytest.fixture(scope="session")
def postgres():
    with closing(any_postgres()) as started:
        yield started


@pytest.fixture(scope="session")
def redis():
    with closing(any_redis()) as started:
        yield started


@pytest.fixture(scope="session")
def sqlite_server(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("store") / "kifu.db")) as started:
        yield started


@pytest.fixture(scope="session")
def nodes(postgres, redis):
    """Two nodes on one PostgreSQL and one Redis."""
    database = postgres.new_database()
    with closing(Server(database, redis=redis.url)) as one, closing(Server(database, redis=redis.url)) as other:
        yield one, other


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def server(request):
    """The test runs on each store."""
    if request.param == "sqlite":
        return request.getfixturevalue("sqlite_server")
    return request.getfixturevalue("nodes")[0]


@pytest.fixture
def start_server(tmp_path):
    """Starts servers of the test's own, on a new SQLite file unless it names a database."""
    with ExitStack() as stack:
        yield lambda database=tmp_path / "kifu.db", **flags: stack.enter_context(closing(Server(database, **flags)))


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """The location of a new, empty store. The test runs on each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "kifu.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def start_node(tmp_path):
    """Like `start_server`, for a node in this process with a clock that the test moves."""
    with ExitStack() as stack:
        yield lambda database=tmp_path / "kifu.db", **flags: stack.enter_context(closing(Node(database, **flags)))
