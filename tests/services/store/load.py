"""Clients that keep working in the background while a fault strikes."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.harness import TOKYO, Refused


def served(call, *arguments, **body):
    """The call's reply, or None if the store is unavailable. Any other refusal is raised."""
    try:
        return call(*arguments, **body)
    except Refused as refused:
        if (refused.status, refused.code) != (503, "UNAVAILABLE"):
            raise
        return None


@contextmanager
def repeating(*steps):
    """Call each step over and over, on a thread of its own, until the block ends. A step's error is raised then."""
    done = threading.Event()

    def repeat(step):
        while not done.wait(0.002):
            step()

    with ThreadPoolExecutor(len(steps)) as threads:
        loops = [threads.submit(repeat, step) for step in steps]
        try:
            yield
        finally:
            done.set()
            for loop in loops:
                loop.result()


class SoloPlayer:
    """Passes in one solo match after another. It sends a request that got a 503 again, with the same key."""

    def __init__(self, node):
        self.client = node.player("Solo")
        self.acknowledged = []
        """The match and its version, from each reply."""
        self._match = None
        self._key = uuid.uuid4().hex

    def step(self):
        if self._match:
            match = served(self.client.play, self._match, "pass", key=self._key)
        else:
            match = served(self.client.post, "/v1/matches", game=TOKYO, seats=1, key=self._key)
        if match:
            self.acknowledged.append((match["id"], match["version"]))
            self._match = match["id"] if match["status"] == "ACTIVE" else None
            self._key = uuid.uuid4().hex
