"""The dearest things that one caller may do within the default limits.

Each is a generator in `ROWS`. What comes before its `yield` is preparation, and only what follows is measured.
"""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any

import httpx

from bench.dear_scene import SERVED, Scene
from bench.large_store import LONG_MATCH_EVENTS
from bench.rig import Figures, cpu_seconds
from tests.harness import TOKYO, YOKOHAMA, Client, Socket

_SECONDS_FOR_BOTS = 10


Row = Callable[[Scene], Iterator[None]]
ROWS: dict[str, Row] = {}


def _row(row: Row) -> Row:
    """Its name is for `--row`, and its docstring is its label in the report."""
    ROWS[row.__name__.replace("_", "-")] = row
    return row


def _late_versions(count: int) -> list[int]:
    """All different, so that no answer can be used twice."""
    return [LONG_MATCH_EVENTS - 101 * number for number in range(1, count + 1)]


def _ruling(number: int) -> Figures:
    """It reverses the one before."""
    winner = number % 2
    standings = [{"seat": seat, "rank": 1 if seat == winner else 2, "score": int(seat == winner)} for seat in (0, 1)]
    return {"standings": standings, "reason": "A correction"}


@_row
def nothing(scene: Scene) -> Iterator[None]:
    """does nothing"""
    yield
    time.sleep(3)


@_row
def cold_read(scene: Scene) -> Iterator[None]:
    """reads a match of 50,000 passes and undos, cold"""
    yield
    scene.send(scene.player, scene.long_match)


@_row
def past_reads(scene: Scene) -> Iterator[None]:
    """reads it with `?at=`, 5 times"""
    scene.player.get(scene.long_match)
    yield
    for version in _late_versions(5):
        scene.send(scene.player, f"{scene.long_match}?at={version}")


@_row
def past_aliases(scene: Scene) -> Iterator[None]:
    """sends 30 aliases of `match(at:)`"""
    scene.player.get(scene.long_match)
    yield
    id = scene.contents.long_match
    scene.send_aliases(scene.player, [f'match(id: "{id}", at: {at}) {{ version }}' for at in _late_versions(30)])


@_row
def record(scene: Scene) -> Iterator[None]:
    """reads its record"""
    scene.player.get(scene.long_match)
    yield
    scene.send(scene.player, f"{scene.long_match}/record")


@_row
def record_aliases(scene: Scene) -> Iterator[None]:
    """sends 10 aliases of `record`"""
    scene.player.get(scene.long_match)
    yield
    scene.send_aliases(scene.player, [f'record(matchId: "{scene.contents.long_match}")'] * 10)


@_row
def refused_forks(scene: Scene) -> Iterator[None]:
    """sends 30 forks of it with too many bots"""
    scene.player.get(scene.long_match)
    yield
    forks: list[Figures | None] = [{"at": at, "bots": ["RANDOM"] * 3} for at in _late_versions(30)]
    scene.send_at_once(scene.player, f"{scene.long_match}/fork", forks)


@_row
def corrections(scene: Scene) -> Iterator[None]:
    """corrects a result 900 times"""
    id, _ = scene.server.match(referees=[scene.referee.get("/v1/me")["id"]])
    yield
    for number in range(900):
        scene.send(scene.referee, f"/v1/matches/{id}/result", _ruling(number))
    scene.figures["storedBytes"] = scene.stored_bytes(f"match:{id}")


@_row
def early_corrections(scene: Scene) -> Iterator[None]:
    """corrects a match with 10,000 later rated games, and reads the leaderboard, 10 times"""
    leaderboard = f"/v1/games/{TOKYO}/leaderboard"
    before = scene.referee.get(leaderboard, first=200)
    yield
    scene.send(scene.referee, f"/v1/matches/{scene.contents.early_rated_match}/result", _ruling(0))
    # While a long repair runs, the leaderboard answers with the ratings from before it.
    while (after := scene.send(scene.referee, f"{leaderboard}?first=200")) and json.loads(after) == before:
        assert scene.seconds_left > 10, "the correction must change ratings"
    for number in range(1, 10):
        scene.send(scene.referee, f"/v1/matches/{scene.contents.early_rated_match}/result", _ruling(number))
        scene.send(scene.referee, leaderboard)


class _TurnSocket:
    """A socket with as many `myTurn` subscriptions as it may have."""

    def __init__(self, scene: Scene, socket: Socket) -> None:
        self._scene, self._socket = scene, socket
        self.frames = {socket.subscribe("subscription { myTurn { id } }"): 0 for _ in range(100)}
        """How many each subscription has had. One that is refused drops out."""

    def wait_until_each_has(self, frames: int) -> None:
        behind = {id for id, count in self.frames.items() if count < frames}
        while behind:
            message = self._socket.message(self._scene.seconds_left)
            id = message.get("id")
            if message["type"] == "error":
                self._scene.outcomes[message["payload"][0]["extensions"]["code"]] += 1
                del self.frames[id]
                behind.discard(id)
            elif message["type"] == "next":
                self.frames[id] += 1
                if self.frames[id] >= frames:
                    behind.discard(id)


@_row
def my_turn(scene: Scene) -> Iterator[None]:
    """holds 200 `myTurn` subscriptions with 400 waiting matches, and plays 20 moves"""
    player, pid = scene.server.player(), scene.server.process.pid
    ids = [player.post("/v1/matches", game=TOKYO, seats=1)["id"] for _ in range(400)]
    yield
    with ExitStack() as stack:
        sockets = [_TurnSocket(scene, stack.enter_context(player.socket(ping_interval=None))) for _ in range(2)]
        try:
            for socket in sockets:
                socket.wait_until_each_has(len(ids))
            # What the bystander costs is taken off.
            cpu_before = cpu_seconds(pid)
            time.sleep(2)
            usual_cores = (cpu_seconds(pid) - cpu_before) / 2
            cpu_before, started, played = cpu_seconds(pid), time.monotonic(), 0
            for id in ids[:20]:
                played += scene.send(player, f"/v1/matches/{id}/moves", {"move": "pass"}) is not None
                for socket in sockets:
                    socket.wait_until_each_has(len(ids) + played)
        except TimeoutError:
            scene.outcomes["updates not received in time"] += 1
            return
        cpu = cpu_seconds(pid) - cpu_before - usual_cores * (time.monotonic() - started)
        scene.figures["cpuMsPerMove"] = 1000 * cpu / max(played, 1)
        scene.outcomes["subscriptions served"] = sum(len(socket.frames) for socket in sockets)


@_row
def bot_tournaments(scene: Scene) -> Iterator[None]:
    """starts 20 Yokohama tournaments of 64 stronger bots"""
    plan = {"name": "Bots", "game": YOKOHAMA, "format": "SWISS", "rounds": 3, "tableSize": 4}
    paths = [f"/v1/tournaments/{scene.player.post('/v1/tournaments', **plan)['id']}" for _ in range(20)]
    yield
    for path in paths:
        scene.send(scene.player, f"{path}/bots", {"bot": "STRONG", "count": 64})
        scene.send(scene.player, f"{path}/start", {})
    time.sleep(_SECONDS_FOR_BOTS)


@_row
def hanging_bots(scene: Scene) -> Iterator[None]:
    """starts 40 matches of a game whose bot hangs"""
    yield
    for _ in range(40):
        reply = scene.send(scene.player, "/v1/matches", {"game": "hanging", "seats": 4, "bots": ["STRONG"] * 3})
        if reply:
            # The bots then have only each other to wait for.
            scene.send(scene.player, f"/v1/matches/{json.loads(reply)['id']}/resign", {})
    time.sleep(_SECONDS_FOR_BOTS)


@_row
def yokohama_forks(scene: Scene) -> Iterator[None]:
    """sends 30 forks of a long Yokohama game, with bots in the other seats"""
    path = f"/v1/matches/{scene.contents.long_yokohama}"
    last = scene.player.get(path)["version"]
    yield
    forks: list[Figures | None] = [{"at": last - 10 * n, "bots": ["RANDOM"] * 3} for n in range(2, 32)]
    scene.send_at_once(scene.player, f"{path}/fork", forks)


@_row
def inspections(scene: Scene) -> Iterator[None]:
    """inspects the match of 50,000 events at 30 versions at once"""
    scene.referee.get(scene.long_match)
    yield
    looks: list[Figures | None] = [{"at": at, "reason": "A dispute"} for at in _late_versions(30)]
    scene.send_at_once(scene.referee, f"{scene.long_match}/inspect", looks)


@_row
def event_pages(scene: Scene) -> Iterator[None]:
    """sends 30 aliases of a page of 1,000 events"""
    id = scene.contents.long_match
    scene.player.get(scene.long_match)
    yield
    page = "{ events { version type at text data } }"
    scene.send_aliases(
        scene.player, [f'events(matchId: "{id}", after: {1000 * n}, limit: 1000) {page}' for n in range(30)]
    )


@_row
def event_streams(scene: Scene) -> Iterator[None]:
    """streams all 50,000 events, 4 times at once"""
    last = b"id: %d\n" % scene.player.get(scene.long_match)["version"]
    yield

    def read_to_the_end(_: Any) -> str:
        url, tail = f"{scene.long_match}/stream?after=0", b""
        with (
            suppress(httpx.TransportError),
            scene.server.http.stream("GET", url, headers=scene.player.headers) as reply,
        ):
            for chunk in reply.iter_raw():
                tail = tail[-len(last) :] + chunk
                if last in tail or not scene.seconds_left:
                    break
        return SERVED if last in tail else "cut short"

    with ThreadPoolExecutor(4) as threads:
        scene.outcomes.update(threads.map(read_to_the_end, range(4)))


def _new_tournament(organiser: Client) -> str:
    plan = {"name": "Open", "game": TOKYO, "format": "SWISS", "rounds": 3, "tableSize": 4, "maxPlayers": 10_000}
    return str(organiser.post("/v1/tournaments", **plan)["id"])


def _sign_up_sheet(players: int) -> str:
    return "name\n" + "".join(f"Player {number}\n" for number in range(players))


def _import_and_start(scene: Scene, organiser: Client, players: int) -> Iterator[None]:
    path = f"/v1/tournaments/{_new_tournament(organiser)}"
    yield
    scene.send(organiser, f"{path}/invites", {"csv": _sign_up_sheet(players)})
    scene.send(organiser, f"{path}/start", {})


@_row
def large_import(scene: Scene) -> Iterator[None]:
    """imports 1,900 players, which the registration rate allows, and starts the tournament"""
    return _import_and_start(scene, scene.player, players=1900)


@_row
def largest_import(scene: Scene) -> Iterator[None]:
    """imports 10,000 players as the admin, and starts the tournament"""
    return _import_and_start(scene, scene.server.admin, players=10_000)


@_row
def tournament_reads(scene: Scene) -> Iterator[None]:
    """reads a tournament of 10,000 players, its two CSV files, and 30 aliases of its standings"""
    id = _new_tournament(scene.server.admin)
    path = f"/v1/tournaments/{id}"
    scene.server.admin.post(f"{path}/invites", csv=_sign_up_sheet(10_000))
    scene.server.admin.post(f"{path}/start")
    yield
    for ending in ("", "/standings.csv", "/pairings.csv"):
        scene.send(scene.player, path + ending)
    standings = f'tournament(id: "{id}") {{ standings {{ rank points player {{ id name }} }} }}'
    scene.send_aliases(scene.player, [standings] * 30)


@_row
def archives(scene: Scene) -> Iterator[None]:
    """downloads the archive of a tournament of 1,000 players, 4 times at once"""
    admin = scene.server.admin
    path = f"/v1/tournaments/{_new_tournament(admin)}"
    admin.post(f"{path}/invites", csv=_sign_up_sheet(1000))
    admin.post(f"{path}/start")
    admin.post(f"{path}/abort", reason="Benchmark")
    yield
    scene.send_at_once(scene.player, f"{path}/archive", [None] * 4)


@_row
def signed_record(scene: Scene) -> Iterator[None]:
    """reads the signed record of the match of 50,000 passes and undos"""
    scene.player.get(scene.long_match)
    yield
    scene.send(scene.player, f"{scene.long_match}/record?signed=true")


@_row
def sign_ins(scene: Scene) -> Iterator[None]:
    """signs in with a password 300 times, 30 at once"""
    login = {"handle": "regular", "password": "a long password"}
    scene.server.player().post("/v1/me/account", **login)
    yield
    for _ in range(10):
        scene.send_at_once(scene.server.anonymous, "/v1/sessions", [login] * 30)


@_row
def searches(scene: Scene) -> Iterator[None]:
    """searches for a page of 200 players 300 times, 30 at once"""
    path = "/v1/players?search=p&first=200"
    scene.player.get(path)
    yield
    for _ in range(10):
        scene.send_at_once(scene.player, path, [None] * 30)


@_row
def seeks(scene: Scene) -> Iterator[None]:
    """seeks a quick match on 300 different terms, 30 at once"""
    seeker = scene.server.player()
    yield
    for start in range(60, 360, 30):
        clocks = ({"kind": "PER_MOVE", "seconds": seconds} for seconds in range(start, start + 30))
        scene.send_at_once(seeker, "/v1/seeks", [{"game": TOKYO, "seats": 2, "clock": clock} for clock in clocks])
