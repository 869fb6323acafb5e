"""A webhook receiver on loopback: the only place that these tests deliver to."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from time import monotonic

from tests.backends import eventually

HANG = "hang"
WEBHOOK_FLAGS = {"webhook_allow": "127.0.0.1", "webhook_retry": 0.1}


@dataclass
class Post:
    path: str
    headers: dict
    body: bytes
    status: object
    at: float

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def type(self):
        return json.loads(self.body)["type"]

    @property
    def data(self):
        return json.loads(self.body)["data"]


class Receiver:
    """It answers with each of `script` in turn, and then with `status`. HANG gives no answer."""

    def __init__(self, tls=None):
        self.posts, self.script, self.status = [], [], 204
        closed = self._closed = threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                status = receiver.script.pop(0) if receiver.script else receiver.status
                headers = {name.lower(): value for name, value in self.headers.items()}
                receiver.posts.append(Post(self.path, headers, body, status, monotonic()))
                if status == HANG:
                    closed.wait()
                    return
                self.send_response(status)
                self.send_header("location", f"{receiver.url}/elsewhere")
                self.end_headers()

            do_GET = do_POST

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02]).start()

    def first(self, count):
        eventually(lambda: len(self.posts) >= count)
        return self.posts[:count]

    def until(self, test):
        """Every post up to the first that passes."""
        last = eventually(lambda: next((post for post in self.posts if test(post)), None))
        return self.posts[: self.posts.index(last) + 1]

    def close(self):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()


class Hooks:
    """Registers webhooks, and deletes them before their receiver's port can pass to anyone else."""

    def __init__(self):
        self._owners = []

    def add(self, player, receiver, *events, path="/kifu"):
        self._owners.append(player)
        return player.post("/v1/me/webhooks", url=receiver.url + path, events=list(events) or None)

    def close(self):
        for player in self._owners:
            for hook in listed(player):
                player.post(f"/v1/me/webhooks/{hook['id']}/delete")


def listed(player):
    return player.get("/v1/me/webhooks")["webhooks"]


def drained(player):
    eventually(lambda: not any(hook["waiting"] for hook in listed(player)))
