"""What a release stored opens in every later one. If a change fails here, mend the change, not the fixture."""

import gzip
import json
from pathlib import Path

import pytest

from domain.match.record import FORMAT_VERSION
from services.store.database import STORE_FORMAT
from tests.api.cli.shell import run
from tests.domain.match.forger import leaves
from tests.domain.match.table import GAMES
from tests.formats.freeze import PASSWORD
from tests.harness import Client, play_on

HERE = Path(__file__).parent
FOLDERS = [HERE / f"format-{number}" for number in range(1, STORE_FORMAT + 1)]
RECORDS = sorted(HERE.glob("format-*/*.json"))


def test_each_record_format_has_a_stored_record():
    assert {json.loads(file.read_bytes())["formatVersion"] for file in RECORDS} == set(range(1, FORMAT_VERSION + 1))


@pytest.mark.parametrize("file", RECORDS, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_stored_record_still_verifies_and_replays(file):
    record = json.loads(file.read_bytes())

    code, said = run("verify", file, "--receipt", record["head"])

    assert code == (0 if record["rulesVersion"] == GAMES[record["game"]].rules_version else 3), said
    code, said = run("replay", file)
    assert code == 0 and len(said.splitlines()) == len(record["events"])


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_stored_store_still_opens_and_its_live_matches_go_on(folder, start_server, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress((folder / "store.db.gz").read_bytes()))
    matches = json.loads(gzip.decompress((folder / "store-contents.json.gz").read_bytes()))

    server = start_server(tmp_path / "old.db")

    assert {edge["node"]["id"] for edge in server.anonymous.get("/v1/matches")["edges"]} == set(matches)
    for id, stored in matches.items():
        players, seen = [Client(server, token) for token in stored["tokens"]], stored["seen"]
        # A later release may add fields, and other rules may list other moves.
        kept = {name: value for name, value in seen.items() if name != "you"}
        assert set(leaves(kept)) <= set(leaves(players[0].match(id)))
        assert all((each["payload"] is None) == (each["data"] is None) for each in players[0].events(id))
        if seen["status"] == "FINISHED":
            assert players[0].match(id)["endReason"] == "PLAYED_OUT"
            exported = json.loads((folder / f"{seen['game']}.json").read_bytes())
            assert players[0].get(f"/v1/matches/{id}/record")["events"] == exported["events"]
        else:
            play_on(id, players, 6)
            assert players[1].post(f"/v1/matches/{id}/resign")["result"]["standings"][0]["seat"] == 0


@pytest.mark.parametrize("folder", FOLDERS[2:], ids=lambda folder: folder.name)
def test_a_stored_account_still_signs_in_and_has_all_that_it_had(folder, start_node, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress((folder / "store.db.gz").read_bytes()))
    account = json.loads(gzip.decompress((folder / "account.json.gz").read_bytes()))
    node = start_node(tmp_path / "old.db")

    token = node.anonymous.post("/v1/sessions", handle="frozen-aki", password=PASSWORD)["token"]

    export = Client(node, token).get("/v1/me/export")
    for part in ("account", "chat", "blocked", "webhooks"):
        assert account["export"][part] and set(leaves(account["export"][part])) <= set(leaves(export[part]))
    assert [(each["name"], each["scopes"]) for each in export["tokens"]][1] == ("An app", ["play"])
    assert node.anonymous.post("/v1/sessions/recover", password="a newer password", **account["login"])["token"]
