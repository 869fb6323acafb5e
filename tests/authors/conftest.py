from contextlib import ExitStack, closing

import pytest

from tests.authors.receiver import WEBHOOK_FLAGS, Hooks, Receiver
from tests.harness import Server


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """A server that may post to loopback, and has a game from outside the package."""
    database = tmp_path_factory.mktemp("authors") / "kifu.db"
    with closing(Server(database, games="tests.authors.sticks:Sticks", **WEBHOOK_FLAGS)) as started:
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
