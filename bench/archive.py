"""The memory and time that a tournament's archive takes, to send and to check, for a small field and a large one.

python -m bench.archive [--players 100 1000] [--rounds 3]. It reads /proc, and so needs Linux.
"""

import argparse
import re
import subprocess
import tempfile
import time
from pathlib import Path

from bench.rig import sqlite_server
from tests.harness import KIFU, ROOT, TOKYO, Server, environment


def peak_mebibytes(pid: int) -> float:
    """The most that the process has had in memory, or 0 once it has ended."""
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def played_by_bots(server: Server, players: int, rounds: int) -> str:
    """The path of a finished Swiss, in which every game was played out."""
    plan = {"game": TOKYO, "format": "SWISS", "rounds": rounds, "tableSize": 4, "duplicate": True}
    path = "/v1/tournaments/" + server.admin.post("/v1/tournaments", name="Open", **plan)["id"]
    server.admin.post(f"{path}/bots", bot="RANDOM", count=players)
    server.admin.post(f"{path}/start", entropy="3 5 1 6")
    while server.admin.get(path)["status"] != "FINISHED":
        time.sleep(5)
    return path


def download(server: Server, path: str, file: Path) -> None:
    with server.http.stream("GET", f"{path}/archive") as reply, file.open("wb") as saved:
        reply.raise_for_status()
        saved.writelines(reply.iter_bytes())


def peak_of_verify(file: Path) -> float:
    process = subprocess.Popen([*KIFU, "verify", file], stdout=subprocess.DEVNULL, cwd=ROOT, env=environment())
    peak = 0.0
    while process.poll() is None:
        peak = max(peak, peak_mebibytes(process.pid))
        time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(f"kifu verify ended with {process.returncode}")
    return peak


def measure(players: int, rounds: int) -> list[str]:
    with sqlite_server() as server, tempfile.TemporaryDirectory() as folder:
        path, file = played_by_bots(server, players, rounds), Path(folder, "archive.zip")
        # A new process has no cache of the tables, and its peak is not that of the play.
        server.stop()
        server.start()
        before, started = peak_mebibytes(server.process.pid), time.perf_counter()
        download(server, path, file)
        after, sent = peak_mebibytes(server.process.pid), time.perf_counter()
        verify = peak_of_verify(file)
        return [
            f"{players:,}",
            f"{file.stat().st_size / 1e6:.1f} MB",
            f"{sent - started:.0f} s",
            f"{before:.0f} and {after:.0f} MiB",
            f"{time.perf_counter() - sent:.0f} s",
            f"{verify:.0f} MiB",
        ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    print("| players | archive | download | server's peak, before and after | `kifu verify` | its peak |")
    for players in arguments.players:
        print("|", " | ".join(measure(players, arguments.rounds)), "|", flush=True)
