"""A real PostgreSQL, Redis and Caddy on loopback: from the PATH, or from conda-forge into a cache folder.

KIFU_TEST_POSTGRES and KIFU_TEST_REDIS name running servers to use instead, except in tests that stop theirs.
"""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from functools import cache
from glob import glob
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis
from filelock import FileLock

# In a process of its own: rattler's threads can crash an interpreter that is shutting down.
INSTALL = """
import asyncio, os, sys
from rattler import VirtualPackage, install, solve
async def main():
    await install(await solve(["conda-forge"], sys.argv[2:], virtual_packages=VirtualPackage.detect()), sys.argv[1])
asyncio.run(main())
os._exit(0)
"""


_TURNS = itertools.count(int.from_bytes(os.urandom(2), "big"))


def is_root():
    return hasattr(os, "geteuid") and os.geteuid() == 0


def eventually(check, seconds=30):
    """The first truthy value of `check()`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.05)
    return value


def free_port():
    """Below the range that the system hands to clients, so that it stays free across a restart."""
    # Each test process has a share of its own, or two could pick one port before either server has started.
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    ports = range(10_000 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]) % workers, 30_000, workers)
    while True:
        port = ports[next(_TURNS) % len(ports)]
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


@cache
def program(name):
    folder, packages = ("caddy", ["caddy"]) if name == "caddy" else ("servers", ["postgresql", "redis-server"])
    path = os.pathsep.join([os.environ["PATH"], *glob("/usr/lib/postgresql/*/bin")])
    if found := shutil.which(name, path=path):
        return Path(found).resolve()
    # PostgreSQL runs as `nobody` under root, and nobody can read root's home.
    home = tempfile.gettempdir() if is_root() else os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    prefix = Path(home) / f"kifu-test-{folder}"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not (prefix / "installed").exists():
            subprocess.run([sys.executable, "-c", INSTALL, prefix, *packages], check=True)
            (prefix / "installed").touch()
    return prefix / "bin" / name


def _create_database(url):
    name = f"kifu_{uuid.uuid4().hex[:12]}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return name


class Postgres:
    def __init__(self, durable=False):
        """Tests never cut the power, so they need no fsync. A benchmark asks for it."""
        self.port, self.durable = free_port(), durable
        self.folder = Path(tempfile.mkdtemp(prefix="kifu-postgres-"))
        self._bin = program("initdb").parent
        self._run_as = {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if is_root():
            shutil.chown(self.folder, "nobody")
            self._run_as["user"] = "nobody"
        initdb = [self._bin / "initdb", "-D", "data", "-U", "kifu", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(initdb, check=True, **self._run_as)
        self.start()

    def url(self, name="postgres"):
        return f"postgresql://kifu@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        return self.url(_create_database(self.url()))

    def start(self):
        flags = ["-D", "data", "-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-N", "200"]
        self.process = subprocess.Popen(
            [self._bin / "postgres", *flags, *(["-F"] * (not self.durable))], **self._run_as
        )
        eventually(self._answers)

    def _answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)


class GivenPostgres:
    """Its user must be able to create databases. Those made here are dropped at the end."""

    def __init__(self, url):
        self._url, self._made = url, []

    def url(self, name=None):
        parts = urlsplit(self._url)
        return f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}" if name else self._url

    def new_database(self):
        self._made.append(_create_database(self._url))
        return self.url(self._made[-1])

    def close(self):
        with psycopg.connect(self._url, autocommit=True) as connection:
            for name in self._made:
                connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


class GivenRedis:
    """Each store has its own prefix there, and every key expires."""

    def __init__(self, url):
        self.url = url

    def client(self):
        return redis.Redis.from_url(self.url, decode_responses=True)

    def close(self):
        pass


class Redis(GivenRedis):
    def __init__(self):
        self.port = free_port()
        super().__init__(f"redis://127.0.0.1:{self.port}")
        self.start()

    def start(self):
        """Always empty: it saves nothing."""
        flags = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen([program("redis-server"), *flags], stdout=subprocess.DEVNULL)
        eventually(self._answers)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.kill()
        self.process.wait()

    close = stop


def any_postgres():
    return GivenPostgres(url) if (url := os.environ.get("KIFU_TEST_POSTGRES")) else Postgres()


def any_redis():
    return GivenRedis(url) if (url := os.environ.get("KIFU_TEST_REDIS")) else Redis()
