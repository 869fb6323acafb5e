"""The bytes that a seat is sent for a move: kifu's patches, and boardgame.io's for the same views.

uv run --group bench python -m bench.peer_bytes
"""

import json
import socket
import tempfile
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import click
import jsonpatch

from bench.node_modules import install_node_modules
from bench.rig import Figures, Script, sqlite_server
from tests.backends import free_port
from tests.harness import TOKYO, Client, Server

_SEATS = 4


@dataclass
class Sent:
    """Bytes, summed over seats and moves."""

    socket: int = 0
    patches: int = 0
    """Only the operations on the view, as compact JSON."""
    replies: int = 0


@dataclass
class Recording:
    views: list[list[Figures]]
    """For each seat, its whole Match at the start and after each move."""
    moves: list[Figures] = field(default_factory=list)


class _PatchStream:
    """One seat's `/watch?patch=true` on a bare socket, so that the framing is counted too."""

    def __init__(self, player: Client, id: str) -> None:
        self._socket = socket.create_connection(("127.0.0.1", player.server.port), timeout=30)
        self._file = self._socket.makefile("rb")
        request = f"GET /v1/matches/{id}/watch?patch=true HTTP/1.1\r\nHost: kifu\r\n"
        self._socket.sendall(f"{request}Authorization: Bearer {player.token}\r\n\r\n".encode())
        assert b" 200 " in self._file.readline()
        while self._file.readline().strip():
            pass

    def next(self) -> tuple[Any, int]:
        """The next message, and the bytes that arrived up to its end."""
        text, arrived = b"", 0
        while not (b"data: " in text and text.endswith(b"\n\n")):
            size = self._file.readline()
            chunk = self._file.read(int(size, 16) + len(b"\r\n"))
            text += chunk.removesuffix(b"\r\n")
            arrived += len(size) + len(chunk)
        return json.loads(text.partition(b"data: ")[2]), arrived

    def close(self) -> None:
        self._file.close()
        self._socket.close()


def _size(value: Any) -> int:
    return len(json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode())


def play_on_kifu(server: Server, chance: Random, sent: Sent) -> Recording:
    """Play random moves to the end, each after every seat has read the last."""
    id, players = server.match(TOKYO, _SEATS)
    with ExitStack() as stack:
        streams = [stack.enter_context(closing(_PatchStream(player, id))) for player in players]
        recording = Recording(views=[[stream.next()[0]] for stream in streams])
        while (match := recording.views[0][-1])["status"] == "ACTIVE":
            seat = chance.choice([each["index"] for each in match["seats"] if each["toAct"]])
            move = chance.choice(recording.views[seat][-1]["you"]["legalMoves"])["notation"]
            recording.moves.append({"seat": seat, "move": move})
            reply = players[seat].send("POST", f"/v1/matches/{id}/moves", json={"move": move})
            sent.replies += reply.num_bytes_downloaded
            for stream, views in zip(streams, recording.views, strict=True):
                patch, arrived = stream.next()
                views.append(jsonpatch.apply_patch(views[-1], patch))
                assert views[-1]["version"] == reply.json()["version"], "a stream skipped a version"
                sent.socket += arrived
                sent.patches += _size(patch)
    return recording


def replay_on_the_peer(recording: Recording, sent: Sent) -> None:
    """Fails unless the peer's patches take each seat through exactly the recorded views."""
    with ExitStack() as stack:
        file = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "recording.json"
        file.write_text(json.dumps(vars(recording)))
        port = free_port()
        stack.enter_context(closing(Script("peer-server.cjs", port=port, replay=str(file)))).stage()
        client = stack.enter_context(closing(Script("replay.js", url=f"http://127.0.0.1:{port}", replay=str(file))))
        seen = client.stage()
    sent.socket += seen["bytes"]
    for views, patches in zip(recording.views, seen["patches"], strict=True):
        for before, after, patch in zip(views[:-1], views[1:], patches, strict=True):
            on_the_view = [each | {"path": each["path"][2:]} for each in patch if each["path"].startswith("/G/")]
            assert jsonpatch.apply_patch(before, on_the_view) == after, "the peer showed another view"
            sent.patches += _size(on_the_view)


@click.command()
@click.option("--matches", default=3, show_default=True, type=click.IntRange(1))
def main(matches: int) -> None:
    """Print the mean bytes for each seat and move of four-seat Tokyo, without each stream's first message."""
    install_node_modules()
    ours, theirs = Sent(), Sent()
    with sqlite_server() as server:
        recordings = [play_on_kifu(server, Random(seed), ours) for seed in range(matches)]
    for recording in recordings:
        replay_on_the_peer(recording, theirs)
    moves = sum(len(recording.moves) for recording in recordings)
    click.echo("| server | on the socket | the view's patch alone | with the reply to the mover |\n|---|---|---|---|")
    for name, sent in (("kifu", ours), ("boardgame.io, deltaState", theirs)):
        totals = (sent.socket, sent.patches, sent.socket + sent.replies)
        click.echo(f"| {name} | {' | '.join(f'{total / moves / _SEATS:,.0f} B' for total in totals)} |")
    click.echo(f"\n{moves} moves. On the socket, kifu ÷ boardgame.io is {ours.socket / theirs.socket:.2f}.")


if __name__ == "__main__":
    main()
