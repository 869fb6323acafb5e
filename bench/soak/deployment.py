"""Nodes, Redis and PostgreSQL with a standby, and the faults that can strike them."""

import signal
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random

import httpx

from tests.backends import Postgres, Redis, Standby, eventually, free_port, sql
from tests.harness import Refused, Server

NODES = 3
_START_SECONDS = 90
# A standby finds its primary again soon after a restart, and the primary still has the log that it needs.
_REPLICATION = {"wal_retrieve_retry_interval": "100ms", "wal_keep_size": "64MB"}
_STREAMING = "SELECT 1 FROM pg_stat_replication WHERE state = 'streaming'"


@dataclass(frozen=True)
class Fault:
    kind: str
    node: int
    """Which node it strikes, if it strikes one."""
    seconds: float
    """How long its victim stays away, beyond the time that it needs to start."""


class Deployment:
    """It signals only the processes that it has started."""

    def __init__(self, stack: ExitStack, synchronous: bool) -> None:
        """All its processes end when `stack` closes."""
        self._synchronous = synchronous
        self._returns: dict[Server, Future[None]] = {}
        self._servers = [Postgres(durable=True, **_REPLICATION)]
        """The primary, and then its standby."""
        stack.callback(self._close_postgres)
        self._add_standby(free_port())
        hosts = ",".join(f"127.0.0.1:{server.port}" for server in self._servers)
        self.database = f"postgresql://kifu@{hosts}/postgres"
        self._redis = Redis()
        stack.callback(self._redis.close)
        self.nodes: list[Server] = []
        stack.callback(self.end_nodes)
        for _ in range(NODES):
            self.nodes.append(Server(self.database, redis=self._redis.url, rate_limit="on"))
        self._threads = stack.enter_context(ThreadPoolExecutor(NODES))

    @property
    def primary(self) -> Postgres:
        return self._servers[0]

    def strike(self, fault: Fault) -> None:
        """Cause the fault and repair it. A node comes back in the background, so the next faults may overlap."""
        KINDS[fault.kind].strike(self, fault)

    def wait_for_nodes(self) -> None:
        for coming_back in self._returns.values():
            coming_back.result()

    def check_nodes(self) -> None:
        """Each node must take a write. Clients go on to another node, so they would not notice one that is stuck."""
        for node in self.nodes:
            _check_running(node)
            eventually(lambda node=node: _takes_a_write(node))

    def end_nodes(self) -> None:
        for node in self.nodes:
            if node.process.returncode is None:
                node.kill()

    def kill_a_node(self, fault: Fault) -> None:
        node = self._victim(fault)
        node.kill()
        self._returns[node] = self._threads.submit(_restart, node, after=fault.seconds)

    def freeze_a_node(self, fault: Fault) -> None:
        node = self._victim(fault)
        node.process.send_signal(signal.SIGSTOP)
        self._returns[node] = self._threads.submit(_thaw, node, after=fault.seconds)

    def restart_redis(self, fault: Fault) -> None:
        self._redis.stop()
        time.sleep(fault.seconds)
        self._redis.start()

    def restart_postgres(self, fault: Fault) -> None:
        self.primary.stop()
        self._start_the_primary(after=fault.seconds)

    def crash_postgres(self, fault: Fault) -> None:
        self.primary.crash()
        self._start_the_primary(after=fault.seconds)

    def fail_over(self, fault: Fault) -> None:
        """The standby is cut off first, so a move that is acknowledged without it is certain to be lost."""
        failed, standby = self._servers
        standby.cut_off()
        time.sleep(fault.seconds)
        failed.crash()
        self._servers.remove(failed)
        failed.close()
        # It has inherited `synchronous_standby_names`, so its commits wait for the next standby.
        standby.promote()
        self._add_standby(failed.port)

    def _victim(self, fault: Fault) -> Server:
        """The fault's node, or if that is still away, the next one that is serving."""
        in_turn = self.nodes[fault.node :] + self.nodes[: fault.node]
        serving = eventually(lambda: [node for node in in_turn if not self._is_away(node)], _START_SECONDS)
        _check_running(serving[0])
        return serving[0]

    def _is_away(self, node: Server) -> bool:
        coming_back = self._returns.get(node)
        return coming_back is not None and (not coming_back.done() or coming_back.exception() is not None)

    def _start_the_primary(self, after: float) -> None:
        time.sleep(after)
        self.primary.start()
        eventually(lambda: sql(self.primary.url(), _STREAMING))

    def _add_standby(self, port: int) -> None:
        standby = Standby(self.primary, port)
        self._servers.append(standby)
        if self._synchronous:
            standby.make_synchronous()

    def _close_postgres(self) -> None:
        for server in self._servers:
            server.close()


def _check_running(node: Server) -> None:
    status = node.process.poll()
    assert status is None, f"the node on port {node.port} ended by itself, with status {status}"


def _takes_a_write(node: Server) -> bool:
    try:
        node.admin.post("/v1/players", name="Probe")
    except (Refused, httpx.TransportError):
        return False
    return True


def _thaw(node: Server, after: float) -> None:
    time.sleep(after)
    node.process.send_signal(signal.SIGCONT)


def _restart(node: Server, after: float) -> None:
    """A node refuses to start while PostgreSQL is away. This tries again, as a supervisor would."""

    def starts() -> bool:
        try:
            node.start()
        except (AssertionError, httpx.TransportError):
            node.kill()
            return False
        return True

    time.sleep(after)
    eventually(starts, _START_SECONDS)


@dataclass(frozen=True)
class Kind:
    strike: Callable[[Deployment, Fault], None]
    weight: int
    seconds: tuple[float, float]


KINDS = {
    "node-kill": Kind(Deployment.kill_a_node, weight=4, seconds=(0, 0.3)),
    "node-freeze": Kind(Deployment.freeze_a_node, weight=5, seconds=(0.5, 6)),
    "redis-restart": Kind(Deployment.restart_redis, weight=3, seconds=(0, 2)),
    "postgres-restart": Kind(Deployment.restart_postgres, weight=2, seconds=(0, 1)),
    "postgres-crash": Kind(Deployment.crash_postgres, weight=3, seconds=(0, 1)),
    "failover": Kind(Deployment.fail_over, weight=3, seconds=(0.3, 0.6)),
}


def draw_faults(count: int, kinds: list[str], chance: Random) -> list[Fault]:
    drawn = chance.choices(kinds, [KINDS[kind].weight for kind in kinds], k=count)
    return [Fault(kind, chance.randrange(NODES), chance.uniform(*KINDS[kind].seconds)) for kind in drawn]
