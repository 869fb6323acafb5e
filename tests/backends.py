"""A real PostgreSQL, PgBouncer, Redis and Caddy on loopback.

Each comes from the PATH, or is fetched into a cache folder: PgBouncer from the system's apt sources, and the rest from
conda-forge.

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
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import psycopg
import redis
from filelock import FileLock
from psycopg.conninfo import conninfo_to_dict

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
    prefix = _cached(folder, lambda to: subprocess.run([sys.executable, "-c", INSTALL, to, *packages], check=True))
    return prefix / "bin" / name


def _cached(name, install):
    """A folder that `install(folder)` fills the first time that anyone asks for it."""
    # PostgreSQL runs as `nobody` under root, and nobody can read root's home.
    home = tempfile.gettempdir() if is_root() else os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    prefix = Path(home) / f"kifu-test-{name}"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not (prefix / "installed").exists():
            install(prefix)
            (prefix / "installed").touch()
    return prefix


@cache
def pgbouncer_program():
    """The program, and the environment variables that it needs. conda-forge does not have it."""
    if found := shutil.which("pgbouncer", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"])):
        return Path(found), {}
    if not shutil.which("apt-get"):
        raise FileNotFoundError("These tests need PgBouncer. Install it, and put `pgbouncer` on the PATH.")
    prefix = _cached("pgbouncer", _unpack_pgbouncer)
    libraries = [*prefix.glob("usr/lib/*-linux-*"), *prefix.glob("lib/*-linux-*")]
    return prefix / "usr/sbin/pgbouncer", {"LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries))}


def _unpack_pgbouncer(prefix):
    """Unpack the package and its libraries. apt keeps its lists in a scratch folder, so this needs no root."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "partial").mkdir()
        options = ["-o", f"Dir::State::Lists={scratch}", "-o", f"Dir::Cache={scratch}"]

        def run(*command):
            return subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.PIPE, text=True).stdout

        run("apt-get", *options, "update")
        needs = run("apt-cache", *options, "depends", "pgbouncer").split()
        libraries = [name for name in needs if name.startswith(("libevent", "libc-ares", "libcares"))]
        run("apt-get", *options, "download", "pgbouncer", *libraries)
        for package in Path(scratch).glob("*.deb"):
            run("dpkg-deb", "--extract", package, prefix)


def sql(url, statement, *values):
    """Run SQL on a connection of its own. Returns the rows as tuples, or None if the statement gives none."""
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None


def with_parameters(url, **parameters):
    """The PostgreSQL URL with more of libpq's parameters."""
    parts = urlsplit(url)
    query = urlencode([*parse_qsl(parts.query), *parameters.items()], quote_via=quote)
    return f"{parts.scheme}://{parts.netloc}{parts.path}?{query}"


def _unprivileged_folder(name):
    """A new folder, and the arguments that make `subprocess` run a server in it. These servers refuse to be root."""
    folder = Path(tempfile.mkdtemp(prefix=f"kifu-{name}-"))
    run_as = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    if is_root():
        shutil.chown(folder, "nobody")
        run_as["user"] = "nobody"
    return folder, run_as


def _accepts_connections(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True


def _create_database(url):
    name = f"kifu_{uuid.uuid4().hex[:12]}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return name


class Postgres:
    def __init__(self, durable=False, port=None, **settings):
        """Keywords are PostgreSQL's settings. Tests never cut the power, so only a benchmark asks for `durable`."""
        self.port, self.durable, self.settings = port or free_port(), durable, settings
        self.folder, self._run_as = _unprivileged_folder("postgres")
        self._bin = program("initdb").parent
        self._make_data()
        self.start()

    def _make_data(self):
        initdb = [self._bin / "initdb", "-D", "data", "-U", "kifu", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(initdb, check=True, **self._run_as)

    def url(self, name="postgres"):
        return f"postgresql://kifu@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        return self.url(_create_database(self.url()))

    def start(self):
        flags = ["-D", "data", "-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-N", "200"]
        flags += [f"--{name}={value}" for name, value in self.settings.items()]
        if not self.durable:
            flags.append("-F")
        self.process = subprocess.Popen([self._bin / "postgres", *flags], **self._run_as)
        eventually(lambda: _accepts_connections(self.url()))

    def set(self, name, value):
        """Change a setting of the running server. Sessions take it up a moment later."""
        sql(self.url(), f"ALTER SYSTEM SET {name} = '{value}'")
        sql(self.url(), "SELECT pg_reload_conf()")

    def crash(self):
        """End every process of the server at once, with nothing flushed. `start` then recovers from the log."""
        # This is PostgreSQL's immediate shutdown. Unlike kill -9, it leaves no shared memory behind.
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)


class Standby(Postgres):
    """A streaming replica of `primary`, which is read-only until it is promoted."""

    def __init__(self, primary, port=None):
        self._primary = primary
        super().__init__(primary.durable, port, **primary.settings)
        eventually(lambda: sql(primary.url(), "SELECT 1 FROM pg_stat_replication WHERE state = 'streaming'"))

    def _make_data(self):
        flags = ["-D", "data", "-d", self._primary.url(), "--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
        subprocess.run([self._bin / "pg_basebackup", *flags, "--no-manifest"], check=True, **self._run_as)

    def make_synchronous(self):
        self._primary.set("synchronous_standby_names", "*")
        eventually(lambda: sql(self._primary.url(), "SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync'"))

    def cut_off(self):
        """Take in all that the primary has flushed so far, and nothing after it."""
        [(flushed,)] = sql(self._primary.url(), "SELECT pg_current_wal_flush_lsn()")
        eventually(lambda: sql(self.url(), "SELECT 1 WHERE pg_last_wal_receive_lsn() >= %s::pg_lsn", flushed))
        self.set("primary_conninfo", "")
        eventually(lambda: not sql(self.url(), "SELECT 1 FROM pg_stat_activity WHERE backend_type = 'walreceiver'"))

    def promote(self):
        assert sql(self.url(), "SELECT pg_promote()") == [(True,)]


class PgBouncer:
    """A pooler in transaction mode, in front of every database of the server at `url`."""

    def __init__(self, url, pool_size):
        self.port = free_port()
        self.folder, run_as = _unprivileged_folder("pgbouncer")
        server = conninfo_to_dict(url)
        login = " ".join(f"{name}={server[name]}" for name in ("host", "port", "user", "password") if name in server)
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": self.port,
            "unix_socket_dir": "",
            "auth_type": "any",
            "pool_mode": "transaction",
            "default_pool_size": pool_size,
            # Otherwise a quiet client gets the same connection each time, and its session state seems to last.
            "server_round_robin": 1,
        }
        lines = ["[databases]", f"* = {login}", "[pgbouncer]", *(f"{key} = {value}" for key, value in settings.items())]
        (self.folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        binary, variables = pgbouncer_program()
        self.process = subprocess.Popen([binary, "pgbouncer.ini"], env=os.environ | variables, **run_as)
        eventually(lambda: _accepts_connections(self.pooled(url)))

    def pooled(self, url):
        """The URL of the same database through the pooler."""
        return f"postgresql://kifu@127.0.0.1:{self.port}{urlsplit(url).path}"

    def close(self):
        self.process.kill()
        self.process.wait()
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
