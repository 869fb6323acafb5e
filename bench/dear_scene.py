"""What each row of dear_requests.py sends its requests through."""

import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import msgspec

from bench.large_store import Contents
from bench.rig import Figures
from tests.backends import sql
from tests.harness import Client, Server

SERVED = "served"
_SECONDS_FOR_A_ROW = 60


class _GraphQLReply(msgspec.Struct):
    data: dict[str, msgspec.Raw] | None = None
    errors: list[Figures] = []


class Scene:
    """A server on a copy of the large store, and a count of what the caller has got from it."""

    def __init__(self, server: Server, contents: Contents) -> None:
        self.server, self.contents = server, contents
        self.player = Client(server, contents.player_token)
        self.referee = Client(server, contents.referee_token)
        self.long_match = f"/v1/matches/{contents.long_match}"
        self.outcomes: Counter[str] = Counter()
        self.figures: Figures = {}
        """What a row measures beyond the bystander's figures."""
        self._deadline = time.monotonic() + _SECONDS_FOR_A_ROW

    @property
    def seconds_left(self) -> float:
        return max(0, self._deadline - time.monotonic())

    def send(self, client: Client, path: str, body: Figures | None = None) -> bytes | None:
        """GET, or POST if there is a body. Counts the outcome, and returns the reply if it was served."""
        reply = self._request(client, path, body)
        if reply is None:
            return None
        self.outcomes[SERVED if reply.is_success else reply.json()["code"]] += 1
        return reply.content if reply.is_success else None

    def send_at_once(self, client: Client, path: str, bodies: list[Figures | None]) -> None:
        with ThreadPoolExecutor(len(bodies)) as threads:
            list(threads.map(lambda body: self.send(client, path, body), bodies))

    def send_aliases(self, client: Client, fields: list[str]) -> None:
        """One GraphQL query with all these root fields. Counts the outcome of each."""
        query = "{ " + " ".join(f"a{number}: {field}" for number, field in enumerate(fields)) + " }"
        if (reply := self._request(client, "/graphql", {"query": query})) is None:
            return
        result = msgspec.json.decode(reply.content, type=_GraphQLReply)
        self.outcomes.update(SERVED for value in (result.data or {}).values() if len(value) > len("null"))
        self.outcomes.update(error["extensions"]["code"] for error in result.errors)

    def _request(self, client: Client, path: str, body: Figures | None) -> httpx.Response | None:
        if not self.seconds_left:
            self.outcomes["not sent in time"] += 1
            return None
        method = "GET" if body is None else "POST"
        try:
            return self.server.http.request(method, path, headers=client.headers, json=body, timeout=self.seconds_left)
        except httpx.TransportError as error:
            self.outcomes[type(error).__name__] += 1
            return None

    def stored_bytes(self, stream: str) -> int:
        statement = f"SELECT SUM(length(state)) FROM stored_events WHERE originator_id = '{stream}'"
        if "://" in self.server.database:
            return int(sql(self.server.database, statement)[0][0])
        with closing(sqlite3.connect(self.server.database)) as connection:
            return int(connection.execute(statement).fetchone()[0])
