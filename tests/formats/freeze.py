"""Writes the fixtures of a new record or store format: `python -m tests.formats.freeze tests/formats/format-2`.

Never run it on the folder of a format that has been released. Those files stand for what users have stored.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.api.apis import seal
from tests.harness import TOKYO, YOKOHAMA, Server, play_on

PASSWORD = "a frozen password"
OPTIONS = {TOKYO: {"objectives": True, "powers": "SPECIAL_STATIONS"}, YOKOHAMA: {"maxRounds": 12}}


def eventful_match(server, game):
    """With an undo, a takeback, a pause and a rollback."""
    clock = {"kind": "BANK", "seconds": 86400, "incrementSeconds": 5}
    id, players = server.match(game, options=OPTIONS[game], takebacks=True, clock=clock, entropy='運 "luck"\n')
    path = f"/v1/matches/{id}"
    seal(id, players[0])
    players[0].post(f"{path}/undo")
    play_on(id, players, 6)
    players[0].post(f"{path}/takeback", reason="A slip")
    players[1].post(f"{path}/takeback/answer", accept=True)
    version = play_on(id, players, 4)["version"]
    play_on(id, players, 4)
    for ruling, arguments in {"pause": {}, "rollback": {"toVersion": version}, "resume": {}}.items():
        server.admin.post(f"{path}/{ruling}", reason="Café noise", **arguments)
    play_on(id, players)
    return id, players


def use_the_tables_beside_the_log(id, players):
    aki, ben = players
    login = aki.post("/v1/me/account", handle="Frozen_Aki", password=PASSWORD)
    aki.post("/v1/me/tokens", name="An app", scopes=["play"])
    aki.post("/v1/me/webhooks", url="http://127.0.0.1/frozen", events=["INVITED"])
    aki.post(f"/v1/matches/{id}/chat", text="Good game, 棋士")
    aki.post(f"/v1/players/{ben.id}/block")
    return {"login": login, "export": aki.get("/v1/me/export")}


def freeze(folder):
    folder.mkdir(exist_ok=True)
    matches = {}
    with tempfile.TemporaryDirectory() as scratch:
        with closing(Server(Path(scratch, "kifu.db"), webhook_allow="127.0.0.1")) as server:
            for game in OPTIONS:
                id, players = eventful_match(server, game)
                record = players[0].send("GET", f"/v1/matches/{id}/record").content
                (folder / f"{game}.json").write_bytes(record + b"\n")
                live, rivals = server.match(game, options={"maxRounds": 3} if game == YOKOHAMA else {})
                play_on(live, rivals, 5)
                for each, seated in ((id, players), (live, rivals)):
                    matches[each] = {"tokens": [player.token for player in seated], "seen": seated[0].match(each)}
            account = use_the_tables_beside_the_log(id, players)
        with closing(sqlite3.connect(server.database)) as store:
            store.execute("VACUUM INTO ?", [f"{scratch}/copy.db"])
        (folder / "store.db.gz").write_bytes(gzip.compress(Path(scratch, "copy.db").read_bytes(), mtime=0))
    (folder / "store-contents.json.gz").write_bytes(gzip.compress(json.dumps(matches).encode(), mtime=0))
    (folder / "account.json.gz").write_bytes(gzip.compress(json.dumps(account).encode(), mtime=0))


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
