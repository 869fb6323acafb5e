"""What a release stored opens in every later one. If a change fails here, mend the change, not the fixture."""

import gzip
import json
from pathlib import Path

import pytest

from domain.match.record import FORMAT_VERSION
from services.store.database import STORE_FORMAT
from tests.api.cli.shell import run
from tests.backends import eventually
from tests.domain.match.forger import leaves
from tests.domain.match.table import GAMES
from tests.formats import outside_archive_verifier, outside_verifier
from tests.formats.fair_matches import ENTROPIES
from tests.formats.freeze import PASSWORD
from tests.harness import TOKYO, Client, play_on
from tests.in_process import MovedClock

HERE = Path(__file__).parent
FOLDERS = [HERE / f"format-{number}" for number in range(1, STORE_FORMAT + 1)]
SIGNING = FOLDERS[3:]
RECORDS = sorted(HERE.glob("format-*/*.json"))


def unpacked(file):
    return json.loads(gzip.decompress(file.read_bytes()))


def is_kept(stored, now):
    """A later release may add fields."""
    return set(leaves(stored)) <= set(leaves(now))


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
    matches = unpacked(folder / "store-contents.json.gz")
    listed = unpacked(folder / "proof.json.gz")["matches"] if folder in SIGNING else matches

    server = start_server(tmp_path / "old.db")

    assert {edge["node"]["id"] for edge in server.anonymous.get("/v1/matches", first=100)["edges"]} == set(listed)
    for id, stored in matches.items():
        players, seen = [Client(server, token) for token in stored["tokens"]], stored["seen"]
        # Other rules may list other moves, and a newer key signs the same receipt.
        kept = {name: value for name, value in seen.items() if name not in ("you", "signedReceipt")}
        assert is_kept(kept, players[0].match(id))
        if receipt := seen.get("signedReceipt"):
            key_set, now = server.anonymous.get("/.well-known/jwks.json"), players[0].match(id)["signedReceipt"]
            assert outside_verifier.claims_of(now, key_set) == outside_verifier.claims_of(receipt, key_set)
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
    account = unpacked(folder / "account.json.gz")
    node = start_node(tmp_path / "old.db")

    token = node.anonymous.post("/v1/sessions", handle="frozen-aki", password=PASSWORD)["token"]

    export = Client(node, token).get("/v1/me/export")
    for part in ("account", "chat", "blocked", "webhooks"):
        assert account["export"][part] and is_kept(account["export"][part], export[part])
    assert [(each["name"], each["scopes"]) for each in export["tokens"]][1] == ("An app", ["play"])
    assert node.anonymous.post("/v1/sessions/recover", password="a newer password", **account["login"])["token"]


@pytest.mark.parametrize("folder", SIGNING, ids=lambda folder: folder.name)
def test_stored_signatures_and_archives_still_hold_under_both_stored_keys(folder, file_of):
    proof = unpacked(folder / "proof.json.gz")
    key_set, keys = proof["keySet"], f"--keys={file_of(proof['keySet'])}"
    newer, older = (f"key {key['x']}, one that you gave" for key in key_set["keys"])
    expected = {
        ("signed.json", keys): [older],
        ("fair-deal.json", keys, f"--receipt={proof['receipt']}"): [newer, "before any reveal"],
        ("missed-reveal.json",): ["seat 1", "did not reveal in time"],
        ("archive.zip", keys): [newer, "Spilt tea"],
    }

    for (name, *flags), phrases in expected.items():
        code, said = run("verify", folder / name, *flags)
        # Newer rules make it PARTLY CHECKED.
        assert code in (0, 3) and all(phrase in said for phrase in phrases), said
    for name in ("signed.json", "fair-deal.json"):
        outside_verifier.check_signature(json.loads((folder / name).read_bytes()), key_set)
    assert outside_verifier.check_fair_deal(json.loads((folder / "missed-reveal.json").read_bytes())) == ([0], [1])
    files = outside_archive_verifier.files_in(folder / "archive.zip")
    outside_archive_verifier.check_manifest(files, key_set)
    assert len(outside_archive_verifier.check_tables(files, key_set)) == 2


@pytest.mark.parametrize("folder", SIGNING, ids=lambda folder: folder.name)
def test_a_stored_store_keeps_its_keys_and_all_that_it_committed_to(folder, start_node, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress((folder / "store.db.gz").read_bytes()))
    proof, clock = unpacked(folder / "proof.json.gz"), MovedClock()
    clock.time = proof["at"]
    node = start_node(tmp_path / "old.db", clock=clock)
    get, waiting, running = node.anonymous.get, proof["waiting"], proof["running"]

    assert is_kept(proof["keySet"], get("/.well-known/jwks.json"))
    fair = json.loads((folder / "fair-deal.json").read_bytes())
    assert get(f"/v1/matches/{fair['id']}/record", signed=True) == fair
    last_reveal = Client(node, waiting["token"]).post(f"/v1/matches/{waiting['id']}/reveal", entropy=ENTROPIES[1])
    assert last_reveal["status"] == "ACTIVE"
    (tmp_path / "over.zip").write_bytes(node.anonymous.send("GET", f"/v1/tournaments/{proof['over']}/archive").content)
    files = outside_archive_verifier.files_in(tmp_path / "over.zip")
    assert files["log.ndjson"] == outside_archive_verifier.files_in(folder / "archive.zip")["log.ndjson"]

    organiser, path = Client(node, running["token"]), f"/v1/tournaments/{running['seen']['id']}"
    assert is_kept(running["seen"], get(path))
    assert node.anonymous.post("/v1/invites/redeem", code=running["invite"])["name"] == "Latecomer"
    for number in (1, 2):
        (round,) = eventually(lambda number=number: get(path)["rounds"][number - 1 :])
        (table,) = round["tables"]
        organiser.post(f"/v1/matches/{table['matchId']}/abort", reason="Time to go")
    (tmp_path / "ended.zip").write_bytes(organiser.send("GET", f"{path}/archive").content)
    files = outside_archive_verifier.files_in(tmp_path / "ended.zip")
    assert outside_archive_verifier.Log(files).terms["commitment"] == running["seen"]["commitment"]
    assert len(outside_archive_verifier.check_tables(files, proof["keySet"])) == 2

    for promised in ("commitment", "nextCommitment"):
        assert get(f"/v1/games/{TOKYO}/challenge")["commitment"] == proof["challenge"][promised]
        clock.advance(24 * 3600)


@pytest.mark.parametrize("folder", FOLDERS[4:], ids=lambda folder: folder.name)
def test_a_stored_refereed_tournament_keeps_its_standings_ratings_and_archive(folder, start_node, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress((folder / "store.db.gz").read_bytes()))
    stored = unpacked(folder / "refereed.json.gz")
    assert run("rebuild", "--database", tmp_path / "old.db")[0] == 0

    get = start_node(tmp_path / "old.db").anonymous.get

    assert any(each["annulled"] for each in stored["seen"]["standings"])
    assert is_kept(stored["seen"], get(f"/v1/tournaments/{stored['seen']['id']}"))
    for player, history in stored["ratings"].items():
        assert history["edges"] and is_kept(history, get(f"/v1/players/{player}/ratings/{TOKYO}"))
    code, said = run("verify", folder / "refereed-archive.zip")
    assert code in (0, 3) and "Café noise" in said, said
