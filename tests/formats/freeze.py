"""Writes the fixtures of a new record or store format: `python -m tests.formats.freeze tests/formats/format-5`.

Never run it on the folder of a format that has been released. Those files stand for what users have stored.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.api.apis import seal
from tests.backends import eventually
from tests.formats.fair_matches import full_table, reveal
from tests.harness import TOKYO, YOKOHAMA, Server, kifu, play_on
from tests.services.tournaments.event import Event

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


def eventful_tournament(server, **plan):
    """Two rounds for five players, with entropy twice, a swap, a resignation, a tie and an aborted table."""
    event = Event(server, players=5, start=False, manualRounds=True, **plan)
    event.do("start", entropy="3 5 1 6")
    event.do("rounds", number=1)
    (played, players), (tied, _) = event.tables()
    play_on(played, players, 4)
    players[1].post(f"/v1/matches/{played}/resign")
    event.rule(tied, 1, 1)
    (_, (one, _)), (_, (_, other)) = event.tables()
    event.do("swap", playerIds=[one.id, other.id])
    event.do("rounds", number=2, entropy="Zoë threw 4 4 2")
    (aborted, _), (ruled, _) = event.tables()
    event.host.post(f"/v1/matches/{aborted}/abort", reason="Spilt tea")
    event.rule(ruled, 2, 1)
    return event


def archive_of(event):
    return event.host.send("GET", f"{event.path}/archive").content


def save_record(server, id, file, **parameters):
    file.write_bytes(server.anonymous.send("GET", f"/v1/matches/{id}/record", params=parameters).content + b"\n")


def use_signatures_and_fair_deals(server, folder, finished):
    """`signed.json` and the start of the running tournament are from before the key and the secret were rotated."""
    save_record(server, finished, folder / "signed.json", signed=True)
    running = Event(server, players=2, start=False)
    running.do("start", entropy="2 2 4 1")
    for command in ("rotate-key", "rotate-secret"):
        assert kifu(command, "--database", server.database).returncode == 0

    fair, players, replies = full_table(server, bots=["RANDOM"])
    reveal(fair, players)
    for player in players:
        player.post(f"/v1/matches/{fair}/resign")
    save_record(server, fair, folder / "fair-deal.json", signed=True)

    missed, players, _ = full_table(server, revealSeconds=2)
    reveal(missed, players[:1])
    eventually(lambda: players[0].match(missed)["status"] == "ABORTED")
    save_record(server, missed, folder / "missed-reveal.json")

    waiting, players, _ = full_table(server)
    reveal(waiting, players[:1])
    (invite,) = running.do("invites", names=["Latecomer"])["invites"]
    over = eventful_tournament(server)
    (folder / "archive.zip").write_bytes(archive_of(over))
    return {
        "at": round(1000 * time.time()),
        "keySet": server.anonymous.get("/.well-known/jwks.json"),
        "receipt": replies[-1]["tableReceipt"],
        "waiting": {"id": waiting, "token": players[1].token},
        "running": {"token": running.host.token, "seen": running.read(), "invite": invite["code"]},
        "over": over.id,
        "challenge": server.anonymous.get(f"/v1/games/{TOKYO}/challenge"),
        "matches": [edge["node"]["id"] for edge in server.anonymous.get("/v1/matches", first=100)["edges"]],
    }


def use_referees_and_policies(server, folder):
    """A round robin with an edit, a referee, check-in, announcements, a call, added time, a pause and a leaver."""
    plan = {"name": "Refereed", "game": TOKYO, "format": "ROUND_ROBIN", "rounds": None, "tableSize": 2}
    event, referee = Event(server, players=5, start=False, **plan), server.player("Referee")
    event.do("settings", checkIn=True, clock={"kind": "BANK", "seconds": 86400, "incrementSeconds": 5}, **plan)
    for player in list(event.players)[:4]:
        event.do("check-in", playerId=player)
    for text in ("Lunch is at one.", "Lunch is at two."):
        event.do("announcements", text=text)
    event.do("announcements/remove", number=1)
    event.do("start")
    event.do("referees", playerIds=[referee.id])
    (played, players), (_, (_, absent)) = event.tables()
    play_on(played, players, 4)
    players[0].post(f"/v1/matches/{played}/call")
    eventually(lambda: referee.match(played)["rulings"])
    for ruling, arguments in {"pause": {}, "time": {"seconds": 60, "seat": 0}, "resume": {}}.items():
        referee.post(f"/v1/matches/{played}/{ruling}", reason="Café noise", **arguments)
    referee.post(f"/v1/matches/{played}/call/close")
    event.do("no-show", playerId=absent.id)
    play_on(played, players)
    for number in (2, 3):
        eventually(lambda number=number: len(event.read()["rounds"]) == number)
        event.finish_round()
    eventually(lambda: event.read()["seed"])
    save_record(server, played, folder / "refereed-table.json")
    (folder / "refereed-archive.zip").write_bytes(archive_of(event))
    ratings = {each.id: each.get(f"/v1/players/{each.id}/ratings/{TOKYO}") for each in players}
    return {"seen": event.read(), "ratings": ratings}


def save_packed(file, value):
    file.write_bytes(gzip.compress(json.dumps(value).encode(), mtime=0))


def freeze(folder):
    folder.mkdir(exist_ok=True)
    matches = {}
    with tempfile.TemporaryDirectory() as scratch:
        with closing(Server(Path(scratch, "kifu.db"), webhook_allow="127.0.0.1")) as server:
            for game in OPTIONS:
                id, players = eventful_match(server, game)
                save_record(server, id, folder / f"{game}.json")
                live, rivals = server.match(game, options={"maxRounds": 3} if game == YOKOHAMA else {})
                play_on(live, rivals, 5)
                for each, seated in ((id, players), (live, rivals)):
                    matches[each] = {"tokens": [player.token for player in seated], "seen": seated[0].match(each)}
            account = use_the_tables_beside_the_log(id, players)
            refereed = use_referees_and_policies(server, folder)
            proof = use_signatures_and_fair_deals(server, folder, id)
        with closing(sqlite3.connect(server.database)) as store:
            store.execute("VACUUM INTO ?", [f"{scratch}/copy.db"])
        (folder / "store.db.gz").write_bytes(gzip.compress(Path(scratch, "copy.db").read_bytes(), mtime=0))
    save_packed(folder / "store-contents.json.gz", matches)
    save_packed(folder / "account.json.gz", account)
    save_packed(folder / "proof.json.gz", proof)
    save_packed(folder / "refereed.json.gz", refereed)


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
