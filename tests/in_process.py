"""A node in the test's own process, under Starlette's TestClient, for tests that would otherwise wait for time."""

from contextlib import ExitStack

from starlette.testclient import TestClient

from api.app import create_app
from api.games import load_games
from services.ambient import RANDOM_IDS, Clock
from services.bootstrap import open_services
from services.settings import Settings
from tests.harness import ADMIN_TOKEN, Client, Server


class MovedClock(Clock):
    """It stands still until the test moves it."""

    def __init__(self):
        self.time = super().now()

    def now(self):
        return self.time

    def advance(self, seconds):
        self.time += round(1000 * seconds)


class Node:
    """It has the clients of a `Server`. Keywords are fields of `Settings`."""

    player, match = Server.player, Server.match

    def __init__(self, database, clock=None, ids=RANDOM_IDS, **flags):
        self.database = str(database)
        self.clock = clock or MovedClock()
        settings = Settings(database=self.database, **({"admin_token": ADMIN_TOKEN, "rate_limit": False} | flags))
        with ExitStack() as stack:
            games = load_games(more=settings.games)
            self.services = stack.enter_context(open_services(settings, games, clock=self.clock, ids=ids))
            self.http = stack.enter_context(TestClient(create_app(self.services)))
            self.close = stack.pop_all().close
        self.anonymous = Client(self)
        self.admin = Client(self, ADMIN_TOKEN, "admin")

    def call(self, function, *arguments):
        """Run a function, or await one, on the node's event loop."""
        return self.http.portal.call(function, *arguments)
