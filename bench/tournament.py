"""A large Swiss through the public API: the import, seating, opening tables, and the size and speed of the reply.

python -m bench.tournament [--players 1000] [--rounds 5]
"""

import argparse
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from domain.tournament.seating import Field, Seating, seat
from domain.tournament.terms import Format
from tests.harness import TOKYO, Server

STANDINGS = "query($id: ID!) { tournament(id: $id) { standings { rank points player { id name } } } }"


def timed(work, *arguments, **keywords):
    started = time.perf_counter()
    answer = work(*arguments, **keywords)
    return 1000 * (time.perf_counter() - started), answer


def seating_alone(tournament):
    """The search for one more round, with no server."""
    points = {each["player"]["id"]: each["points"] for each in tournament["standings"]}
    past = tuple(Seating(tuple(tuple(t["playerIds"]) for t in each["tables"])) for each in tournament["rounds"])
    return timed(seat, Field(Format.SWISS, 4, points, past))[0]


def measure(server, players, rounds):
    host, random = server.player("Host"), Random(1)
    plan = {"game": TOKYO, "format": "SWISS", "rounds": rounds + 1, "tableSize": 4, "duplicate": True}
    id = host.post("/v1/tournaments", name="Open", **plan)["id"]
    path, sheet = f"/v1/tournaments/{id}", "name\n" + "".join(f"Player {n}\n" for n in range(players))
    figures = {"import the players": [timed(host.post, f"{path}/invites", csv=sheet)[0]]}

    def note(what, work, *arguments, **keywords):
        milliseconds, answer = timed(work, *arguments, **keywords)
        figures.setdefault(what, []).append(milliseconds)
        return answer

    def next_round(number):
        while len((tournament := host.get(path))["rounds"]) <= number:
            time.sleep(0.02)
        return tournament

    tournament = note("start, until every table is open", host.post, f"{path}/start")
    for number in range(1, rounds + 1):
        tables = tournament["rounds"][-1]["tables"]
        for index, table in enumerate(tables):
            scores = [random.randrange(60, 160) for _ in table["playerIds"]]
            ranks = [1 + sum(other > score for other in scores) for score in scores]
            standings = [{"seat": n, "rank": ranks[n], "score": scores[n]} for n in range(len(scores))]
            host.post(f"/v1/matches/{table['matchId']}/result", standings=standings, reason="Benchmark")
            if number == rounds and index % 10 == 0 and index < len(tables) - 1:
                size = len(note("GET just after a result", host.send, "GET", path).content)
                note("GET with nothing new", host.send, "GET", path)
                note("GraphQL standings, first read of a version", host.graphql, STANDINGS, id=id)
        tournament = note("last result, until the next round is open", next_round, number)
        figures.setdefault("seating alone", []).append(seating_alone(tournament))
    print(f"{players} players, {rounds} rounds. The last round's reply has {size / 1000:.0f} kB.")
    for what, times in figures.items():
        print(f"{what:45} median {median(times):7.1f} ms   worst {max(times):7.1f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5)
    with tempfile.TemporaryDirectory() as folder, closing(Server(Path(folder) / "kifu.db")) as server:
        measure(server, **vars(parser.parse_args()))
