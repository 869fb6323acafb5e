"""Servers for the tests. Shared ones last the whole run, so a test must not count on an empty store."""

import itertools
from contextlib import ExitStack, closing

import pytest

from tests.backends import any_postgres, any_redis
from tests.harness import Client, Server
from tests.in_process import Node
from tests.services.webhooks.receiver import WEBHOOK_FLAGS, Hooks, Receiver
from tests.system.pair import two_nodes

_addresses = (f"198.18.{n // 250}.{n % 250 + 1}" for n in itertools.count())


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


@pytest.fixture(scope="module")
def own_nodes(postgres, redis):
    """Like `nodes`, on a store in which no other module's clocks, bots or tournaments run."""
    with two_nodes(postgres.new_database(), redis=redis.url) as started:
        yield started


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


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.long)])
def database(request, tmp_path):
    """The location of a new, empty store. The test runs on SQLite, and again on PostgreSQL among the long tests."""
    if request.param == "sqlite":
        return str(tmp_path / "kifu.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def start_node(tmp_path):
    """Like `start_server`, for a node in this process with a clock that the test moves."""
    with ExitStack() as stack:
        yield lambda database=tmp_path / "kifu.db", **flags: stack.enter_context(closing(Node(database, **flags)))


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """A server that may post to loopback, and has a game from outside the package."""
    database = tmp_path_factory.mktemp("authors") / "kifu.db"
    with closing(Server(database, games="tests.services.authoring.sticks:Sticks", **WEBHOOK_FLAGS)) as started:
        yield started


@pytest.fixture
def start_receiver():
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Receiver(**options)))


@pytest.fixture
def receiver(start_receiver):
    return start_receiver()


@pytest.fixture
def hooks(start_receiver, start_server):
    """It asks for those two, so that they outlast it."""
    with closing(Hooks()) as registered:
        yield registered


@pytest.fixture(scope="module")
def strict(postgres, redis):
    """Two nodes with small rates and quotas, which trust a proxy on 127.0.0.1."""
    flags = {
        "redis": redis.url,
        "rate_limit": "on",
        "trusted_proxies": "127.0.0.1, 10.0.0.0/8",
        "request_rate": "30/hour",
        "registration_rate": "3 per hour",
        "sockets_per_player": 2,
        "sockets_per_address": 3,
        "open_matches": 2,
        "events_per_match": 24,
        "log_level": "INFO",
    }
    with two_nodes(postgres.new_database(), **flags) as started:
        yield started


@pytest.fixture
def visitor():
    """Makes a client that the proxy reports at an address: a new one, unless it is given. Nothing is sent there."""

    def make(node, address=None, registered=False):
        client = Client(node)
        client.address = address or next(_addresses)
        client.headers["X-Forwarded-For"] = client.address
        if registered:
            made = client.post("/v1/players", name="Aki")
            client.id, client.token = made["id"], made["token"]
            client.headers["Authorization"] = f"Bearer {client.token}"
        return client

    return make
