"""Measures the bytes that a reader is sent for a move, and the server's CPU time for each way of sending them.

uv run --group bench python -m bench.wire
"""

import argparse
import threading
from statistics import median

from bench.rig import cpu_seconds, sqlite_server
from tests.api.rest.traffic import Traffic, traffic_of_a_match
from tests.harness import LONDON, TOKYO, YOKOHAMA, Client, Server

TABLES = [
    (TOKYO, 1, {}),
    (TOKYO, 4, {}),
    (TOKYO, 1, {"powers": "SPECIAL_STATIONS"}),
    (LONDON, 1, {}),
    (LONDON, 4, {}),
    (LONDON, 1, {"powers": "PENCILS"}),
    (LONDON, 4, {"powers": "PENCILS"}),
    (YOKOHAMA, 2, {"maxRounds": 20}),
    (YOKOHAMA, 4, {"maxRounds": 20}),
]
# The Accept-Encoding of each request, and the value of `patch` on each seat's stream.
WAYS = [("identity", None), ("gzip", None), ("gzip", "false"), ("gzip", "true")]


def cells(readers: list[Traffic]) -> str:
    moves = sum(each.moves for each in readers)
    whole, packed, patch = (sum(getattr(each, name) for each in readers) / moves for name in ("whole", "gzip", "patch"))
    return f"{whole:,.0f} | {packed:,.0f} | {patch:,.0f} | {patch / whole:.1%}"


def print_bytes(server: Server, matches: int) -> None:
    print("| game | seats | options | a seat: whole | gzip | patch | share | worst seat | a spectator's share |")
    for game, seats, options in TABLES:
        played = [traffic_of_a_match(server, game, seats, options, seed) for seed in range(matches)]
        seated, watching = [each for match in played for each in match[:-1]], [match[-1] for match in played]
        worst = max(each.patch / each.whole for each in seated)
        share = sum(each.patch for each in watching) / sum(each.whole for each in watching)
        print(f"| {game} | {seats} | {options} | {cells(seated)} | {worst:.1%} | {share:.1%} |", flush=True)


def drain(server: Server, id: str, player: Client, patch: str, opened: threading.Barrier) -> None:
    """Read a seat's stream until the match has ended."""
    with server.http.stream("GET", f"/v1/matches/{id}/watch?patch={patch}", headers=player.headers) as reply:
        opened.wait()
        next(line for line in reply.iter_lines() if '"FINISHED"' in line)


def milliseconds_a_move(server: Server, encoding: str, patch: str | None) -> float:
    """Of the server's CPU, over three four-seat matches of Tokyo in which every move is a pass."""
    spent, moves = 0.0, 0
    server.http.headers["Accept-Encoding"] = encoding
    for _ in range(3):
        id, players = server.match(TOKYO, 4)
        match, opened = players[0].match(id), threading.Barrier(5 if patch else 1)
        readers = [threading.Thread(target=drain, args=(server, id, each, patch, opened)) for each in players if patch]
        for reader in readers:
            reader.start()
        opened.wait()
        started = cpu_seconds(server.process.pid)
        while match["status"] == "ACTIVE":
            match = players[next(seat["index"] for seat in match["seats"] if seat["toAct"])].play(id, "pass")
            moves += 1
        for reader in readers:
            reader.join()
        spent += cpu_seconds(server.process.pid) - started
    return 1000 * spent / moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3, help="matches for each row, and rounds of the timing")
    rounds = parser.parse_args().rounds
    if rounds < 1:
        parser.error("--rounds must be 1 or more")
    with sqlite_server() as server:
        print_bytes(server, rounds)
        timings = [[milliseconds_a_move(server, *way) for way in WAYS] for _ in range(rounds)]
    for (encoding, patch), times in zip(WAYS, zip(*timings, strict=True), strict=True):
        streams = f"four streams with patch={patch}" if patch else "no stream"
        print(f"Accept-Encoding: {encoding}, {streams}: {median(times):.2f} ms ({min(times):.2f} to {max(times):.2f})")


if __name__ == "__main__":
    main()
