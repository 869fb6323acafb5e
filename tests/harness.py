"""Real server processes, and clients that know only the public API."""

import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.backends import free_port

ROOT = Path(__file__).parent.parent
ADMIN_TOKEN = "admin-token-of-the-tests"
TOKYO, LONDON, YOKOHAMA = "next-station-tokyo", "next-station-london", "yokohama"
KIFU = [sys.executable, "-m", "api.cli"]


def environment(**extra):
    """No setting leaks in. Bytecode is kept, because the suite starts a hundred processes."""
    dropped = ("KIFU_", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(dropped)} | extra


def kifu(*arguments, **variables):
    """Run a command to its end."""
    command = [*KIFU, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=environment(**variables), timeout=200)


class Server:
    """`kifu serve`. Keywords are its flags. It keeps its port across restarts."""

    def __init__(self, database, **flags):
        self.database = str(database)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.flags = {"admin_token": ADMIN_TOKEN, "rate_limit": "off"} | flags
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        self.anonymous = Client(self)
        self.admin = Client(self, ADMIN_TOKEN, "admin")
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.start()

    def start(self):
        flags = {"port": self.port, "database": self.database} | self.flags
        words = [word for name, value in flags.items() for word in (f"--{name.replace('_', '-')}", str(value))]
        self.process = subprocess.Popen(
            [*KIFU, "serve", *words], stdout=subprocess.PIPE, stderr=self._log, cwd=ROOT, env=environment(), text=True
        )
        assert self.url in self.process.stdout.readline(), self.log()
        assert self.http.get("/readyz").status_code == 200

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def close(self):
        self.http.close()
        if self.process.returncode is None:
            self.stop()
        log = self.log()
        self._log.close()
        assert '"trace"' not in log and "Traceback" not in log, log

    def player(self, name="Aki"):
        made = self.anonymous.post("/v1/players", name=name)
        return Client(self, made["token"], made["id"])

    def match(self, game=TOKYO, seats=2, **body):
        """A started match: its id, and the player in each seat."""
        players = [self.player(f"Seat {seat}") for seat in range(seats)]
        match = players[0].post("/v1/matches", game=game, seats=seats, **body)
        for player in players[1:]:
            player.post(f"/v1/matches/{match['id']}/join", inviteCode=match["inviteCode"])
        return match["id"], players


class Refused(Exception):
    def __init__(self, reply):
        super().__init__(reply.text)
        self.problem = reply.json()
        self.status, self.code, self.detail = reply.status_code, self.problem["code"], self.problem["detail"]


def refusal(call, *arguments, **body):
    """The refusal that the call must meet."""
    try:
        reply = call(*arguments, **body)
    except Refused as refused:
        return refused
    raise AssertionError(f"accepted: {str(reply)[:300]}")


def at_once(calls):
    """Each call's reply, or the code of its refusal."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        except Refused as refused:
            return refused.code

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


class Client:
    def __init__(self, server, token=None, id=None):
        self.server, self.token, self.id = server, token, id
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def on(self, server):
        """The same player through another node."""
        return Client(server, self.token, self.id)

    def send(self, method, path, headers=None, **request):
        reply = self.server.http.request(method, path, headers=self.headers | (headers or {}), **request)
        if not reply.is_success:
            raise Refused(reply)
        return reply

    def get(self, path, /, **parameters):
        return self.send("GET", path, params=parameters or None).json()

    def post(self, path, /, key=None, **body):
        return self.send("POST", path, {"Idempotency-Key": key} if key else {}, json=body).json()

    def graphql(self, query, /, **variables):
        """The whole reply, errors too."""
        body = {"query": query, "variables": variables}
        return self.server.http.post("/graphql", json=body, headers=self.headers).json()

    def match(self, id, **parameters):
        return self.get(f"/v1/matches/{id}", **parameters)

    def legal(self, id):
        return [move["notation"] for move in self.match(id)["you"]["legalMoves"]]

    def play(self, id, move, **body):
        return self.post(f"/v1/matches/{id}/moves", move=move, **body)

    def events(self, id):
        events = []
        while page := self.get(f"/v1/matches/{id}/events", after=len(events))["events"]:
            events += page
        return events

    @contextmanager
    def stream(self, path, headers=None, **parameters):
        """Yields an iterator of server-sent messages: dicts with `data` as JSON, and `id`, `event` or `comment`."""
        with self.server.http.stream("GET", path, headers=self.headers | (headers or {}), params=parameters) as reply:
            if not reply.is_success:
                reply.read()
                raise Refused(reply)
            yield _messages(reply.iter_lines())

    @contextmanager
    def socket(self, **options):
        url = f"ws://127.0.0.1:{self.server.port}/graphql"
        with connect(url, subprotocols=["graphql-transport-ws"], proxy=None, max_queue=None, **options) as connection:
            connection.send(json.dumps({"type": "connection_init", "payload": self.headers}))
            assert json.loads(connection.recv(30)) == {"type": "connection_ack"}
            yield Socket(connection)


def _messages(lines):
    message = {}
    for line in lines:
        name, _, value = line.partition(": ")
        if line and name != "retry":
            message[name or "comment"] = json.loads(value) if name == "data" else value
        elif message:
            yield message
            message = {}


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self._ids = itertools.count(1)

    def subscribe(self, query, /, **variables):
        id = str(next(self._ids))
        self.connection.send(
            json.dumps({"id": id, "type": "subscribe", "payload": {"query": query, "variables": variables}})
        )
        return id

    def message(self, seconds=30):
        return json.loads(self.connection.recv(seconds))

    def next(self, seconds=30):
        """The root field of the next result."""
        message = self.message(seconds)
        assert message["type"] == "next" and "errors" not in message["payload"], message
        (value,) = message["payload"]["data"].values()
        return value


def play_on(id, players, moves=100_000, seed=0):
    """Seeded random moves from `legalMoves`, until the end or for that many. Returns the last match read."""
    chance = random.Random(seed)
    match = players[0].match(id)
    while moves and match["status"] == "ACTIVE":
        seat = next(seat["index"] for seat in match["seats"] if seat["toAct"])
        if match["you"]["seat"] != seat:
            match = players[seat].match(id)
        match = players[seat].play(id, chance.choice(match["you"]["legalMoves"])["notation"])
        moves -= 1
    return match
