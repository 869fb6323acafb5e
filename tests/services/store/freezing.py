"""Stops a node with SIGSTOP, as a paused virtual machine or a debugger would."""

import signal
import time
from contextlib import contextmanager

from tests.backends import sql

# The lobby's tables have "matches" in their names.
_WRITING_THE_LOBBY = """
    SELECT 1 FROM pg_stat_activity JOIN pg_locks USING (pid)
    WHERE datname = current_database() AND application_name = %s AND state = 'idle in transaction'
    AND mode = 'RowExclusiveLock' AND strpos(relation::regclass::text, 'matches') > 0"""


@contextmanager
def frozen(node):
    node.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        node.process.send_signal(signal.SIGCONT)


@contextmanager
def frozen_in_a_projection(node, name):
    """Freeze the node again and again, until it is caught in a transaction that writes the lobby.

    `name` is the `application_name` in the node's URL, which tells its connections from those of other nodes.
    """
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with frozen(node):
            if sql(node.database, _WRITING_THE_LOBBY, name):
                yield
                return
        time.sleep(0.01)
    raise AssertionError("The node was never caught writing the lobby. Is it serving moves and lists?")
