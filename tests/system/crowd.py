"""Clients that play and watch throughout a fault, and the three checks that must hold afterwards."""

import asyncio
import random
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx
from websockets.exceptions import ConnectionClosed, WebSocketException

from services.bootstrap import open_services
from services.settings import Settings
from services.store.database import KEPT_TABLES, is_postgres, open_database
from tests.backends import eventually
from tests.harness import TOKYO, YOKOHAMA, Refused

EVENTS = "subscription ($id: ID!, $after: Int) { matchEvents(id: $id, after: $after) { version type } }"


def stored(database, id):
    """A match's events, from the store itself."""
    with closing(open_database(database, create=False)) as store:
        return [(version, row["topic"]) for version, row in enumerate(store.stream(f"match:{id}"), 1)]


def projections(database):
    tables = "pg_tables WHERE schemaname = 'public'" if is_postgres(database) else "sqlite_master WHERE type = 'table'"
    name = "tablename" if is_postgres(database) else "name"
    with closing(open_database(database, create=False)) as store:
        names = {row[name] for row in store.rows(f"SELECT {name} FROM {tables}")} - {"stored_events", *KEPT_TABLES}
        return {table: sorted(map(_from_the_log, store.rows(f"SELECT * FROM {table}"))) for table in names}


def _from_the_log(row):
    """A tournament's `attended` is the director's own note. No event gives it, so a rebuild starts it at 0."""
    return repr({column: value for column, value in dict(row).items() if column != "attended"})


def check_projections_equal_a_rebuild(node):
    with open_services(Settings(database=node.database), {}) as app:
        asyncio.run(app.projector.catch_up())
        kept = projections(node.database)
        asyncio.run(app.projector.rebuild())
    rebuilt = projections(node.database)
    assert kept["matches"] and rebuilt == kept, {
        table: {"kept": set(rows) - set(rebuilt[table]), "rebuilt": set(rebuilt[table]) - set(rows)}
        for table, rows in kept.items()
        if rows != rebuilt[table]
    }


class Watcher:
    """Stays with one node, and resumes from its last event whenever it is cut off."""

    def __init__(self, node, id, follow):
        self.node, self.id, self._follow = node, id, follow
        self.seen, self.endings = [], []

    def run(self, done):
        while not done.is_set():
            try:
                for event in self._follow(self):
                    self.seen.append((event["version"], event["type"]))
                    if done.is_set():
                        return
            except ConnectionClosed as closed:
                self.endings.append(closed.rcvd and closed.rcvd.code)
            except (httpx.TransportError, OSError, WebSocketException, Refused):
                self.endings.append(None)
            time.sleep(0.1)

    def over_sse(self):
        resume = {"Last-Event-ID": str(len(self.seen))}
        with self.node.anonymous.stream(f"/v1/matches/{self.id}/stream", resume) as messages:
            for message in messages:
                if message.get("event") == "refusal":
                    self.endings.append(message["data"]["code"])
                elif "data" in message:
                    yield message["data"]

    def over_websocket(self):
        with self.node.anonymous.socket() as socket:
            socket.subscribe(EVENTS, id=self.id, after=len(self.seen))
            while True:
                yield socket.next(100)


class Crowd:
    """A game of turns and a game of simultaneous answers. Each seat prefers one node, and falls back on the other."""

    def __init__(self, nodes):
        self.nodes = nodes
        self.matches = dict(nodes[0].match(game, 2) for game in (YOKOHAMA, TOKYO))
        self.acknowledged = {(id, seat): [] for id in self.matches for seat in range(2)}
        self.failures = Counter()
        ways = (Watcher.over_sse, Watcher.over_websocket)
        self.watchers = [Watcher(node, id, way) for id in self.matches for node in nodes for way in ways]
        self._rest, self._done, self._abandoned = threading.Event(), threading.Event(), threading.Event()
        self._threads = ThreadPoolExecutor(len(self.acknowledged) + len(self.watchers))
        self._watching = [self._threads.submit(watcher.run, self._done) for watcher in self.watchers]
        self._playing = [self._threads.submit(self._play, *seat) for seat in self.acknowledged]

    @property
    def moves(self):
        for work in self._playing + self._watching:
            if work.done():
                work.result()
        return sum(map(len, self.acknowledged.values()))

    def wait_for_moves(self, more=6):
        wanted = self.moves + more
        eventually(lambda: self.moves >= wanted, 60)

    def rest(self):
        self._rest.set()
        for work in self._playing:
            work.result(60)

    def wait_for_streams(self, seconds=30):
        logs = {id: stored(self.nodes[0].database, id) for id in self.matches}
        eventually(lambda: all(len(each.seen) >= len(logs[each.id]) for each in self.watchers), seconds)
        for watcher in self.watchers:
            assert watcher.seen == logs[watcher.id]

    def check(self):
        self.rest()
        for (id, seat), moves in self.acknowledged.items():
            for node in self.nodes:
                events = self.matches[id][seat].on(node).events(id)
                assert [(event["version"], event["type"]) for event in events] == stored(node.database, id)
                assert moves and [event["move"] for event in events if event["move"] and event["seat"] == seat] == moves
        self.wait_for_streams()
        check_projections_equal_a_rebuild(self.nodes[0])

    def close(self):
        """One last event lets the watchers notice."""
        for signal in (self._rest, self._done, self._abandoned):
            signal.set()
        for id in self.matches:
            standings = [{"seat": seat, "rank": 1, "score": 0} for seat in range(2)]
            self.nodes[0].admin.post(f"/v1/matches/{id}/result", standings=standings, reason="The test is over")
        self._threads.shutdown()

    def _play(self, id, seat):
        chance = random.Random(seat)
        clients = [self.matches[id][seat].on(self.nodes[(seat + n) % 2]) for n in range(2)]
        while not self._rest.wait(0.05):
            you = self._insist(clients, "match", id)["you"]
            if you["legalMoves"]:
                move = chance.choice(you["legalMoves"])["notation"]
                self._insist(clients, "play", id, move, decision=you["decision"], key=uuid.uuid4().hex)
                self.acknowledged[id, seat].append(move)
            else:
                self._rest.wait(0.1)

    def _insist(self, clients, call, *arguments, **body):
        while not self._abandoned.is_set():
            for client in clients:
                try:
                    return getattr(client, call)(*arguments, **body)
                except httpx.TransportError as error:
                    self.failures[type(error).__name__] += 1
                except Refused as refused:
                    assert (refused.status, refused.code) == (503, "UNAVAILABLE"), refused.problem
                    self.failures[refused.code] += 1
            time.sleep(0.1)
        raise TimeoutError


@contextmanager
def playing(nodes):
    """Play is under way when the block begins. The checks run when it ends."""
    with closing(Crowd(nodes)) as crowd:
        eventually(lambda: crowd.moves and all(crowd.acknowledged.values()) and all(w.seen for w in crowd.watchers), 60)
        yield crowd
        crowd.check()
