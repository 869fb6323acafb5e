"""Starts what is measured, and reads its CPU time and memory from outside."""

import http.client
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from tests.harness import Server

LOAD = Path(__file__).parent / "load"

Figures = dict[str, Any]


def family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(*pids: int) -> float:
    """Of these processes and all their children, ended ones too."""
    total = 0.0
    for process in (each for pid in pids for each in family(pid)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def megabytes(pid: int) -> float:
    return sum(process.memory_info().rss for process in family(pid)) / 2**20


class Script:
    """A Node script that prints a line of JSON at each stage."""

    def __init__(self, name: str, **config: Any) -> None:
        production = os.environ | {"NODE_ENV": "production"}
        command = ["node", name, json.dumps(config)]
        self.process = subprocess.Popen(command, cwd=LOAD, stdout=subprocess.PIPE, text=True, env=production)

    def stage(self) -> Figures:
        assert self.process.stdout
        while line := self.process.stdout.readline():
            if line.startswith("{"):
                return dict(json.loads(line))
        raise RuntimeError(f"{self.process.args[1]} failed")  # type: ignore[index]

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()


@contextmanager
def scratch_store() -> Iterator[Path]:
    """Beside the benchmark: a temporary folder may be in memory, where a commit costs nothing."""
    with tempfile.TemporaryDirectory(prefix=".store-", dir=LOAD) as folder:
        yield Path(folder) / "kifu.db"


@contextmanager
def sqlite_server(**flags: str) -> Iterator[Server]:
    with scratch_store() as store, closing(Server(store, **flags)) as server:
        yield server


class Stopwatch:
    """Times single requests on a bare connection, so that little of the time is the client's."""

    def __init__(self, server: Server) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port)

    def time(self, path: str, token: str, body: Figures | None = None) -> tuple[float, Any]:
        """Milliseconds, and the reply."""
        data = json.dumps(body).encode() if body else None
        started = time.perf_counter()
        self._connection.request("POST" if body else "GET", path, data, {"Authorization": f"Bearer {token}"})
        reply = self._connection.getresponse()
        text = reply.read()
        took = (time.perf_counter() - started) * 1000
        assert reply.status == 200, text
        return took, json.loads(text)

    def close(self) -> None:
        self._connection.close()
