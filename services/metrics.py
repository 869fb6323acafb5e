"""Prometheus metrics. No label holds an id, a name or a move."""

import os
from functools import cache

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

from domain.match.state import MatchState
from domain.refusal import Code

_SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

MOVES = Counter("kifu_moves", "Moves stored.", ["game"])
REFUSALS = Counter("kifu_refusals", "Requests refused.", ["code"])
LATENCY = Histogram(
    "kifu_operation_seconds",
    "Time to carry out an operation.",
    ["operation"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
SOCKETS = Gauge("kifu_sockets", "Open WebSockets and event streams.", multiprocess_mode="livesum")
PROJECTION_LAG = Gauge(
    "kifu_projection_lag_events",
    "How far a projection was behind the log.",
    ["projection"],
    multiprocess_mode="livemostrecent",
)
STREAMS_SET_ASIDE = Counter("kifu_streams_set_aside", "Streams that could not be read.")

_moves_of = cache(MOVES.labels)

# A series that starts at 0 lets a rate see its first refusal.
for _code in Code:
    REFUSALS.labels(_code)


def count_moves(before: MatchState, after: MatchState) -> None:
    if played := [entry for entry in after.entries[before.version :] if entry.move is not None]:
        _moves_of(after.terms.game).inc(len(played))


def report() -> bytes:
    folder = os.environ.get(_SHARED_FOLDER)
    if not folder:
        return generate_latest(REGISTRY)
    _forget_dead_workers(folder)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _forget_dead_workers(folder: str) -> None:
    """A killed worker cannot take its own sockets off the gauge."""
    for name in os.listdir(folder):
        if name.startswith("gauge_livesum_") and os.name == "posix":
            pid = int(name.removesuffix(".db").rpartition("_")[2])
            try:
                os.kill(pid, 0)
            except OSError:
                multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
