"""Where signatures stand, what they say, and that they do not depend on the node or on a match's age."""

import gzip
import json
from hashlib import sha256

import pytest
from joserfc.errors import BadSignatureError

from domain.canonical import digest, encode
from tests.api.cli.commands import succeeds
from tests.api.documents import ask
from tests.harness import ROOT, TOKYO, YOKOHAMA, Client, play_on
from tests.services import damage
from tests.services.history.matches import finished, records
from tests.services.signing.jose import KEY_SET, checked, published


def claims(server, signature):
    return checked(signature, server.anonymous.get(KEY_SET))[1]


def require_signed(server, record):
    unsigned = {name: value for name, value in record.items() if name != "signature"}
    canonical = json.dumps(unsigned, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    assert claims(server, record["signature"]) == {
        "match": record["id"],
        "version": len(record["events"]),
        "head": record["head"],
        "record": sha256(canonical.encode()).hexdigest(),
    }


def test_the_key_set_has_public_halves_only_in_both_apis(server):
    key_set = server.anonymous.get(KEY_SET)

    (key,) = key_set["keys"]
    assert key == {"kty": "OKP", "crv": "Ed25519", "x": key["x"], "kid": key["x"], "alg": "EdDSA", "use": "sig"}
    assert ask(server.anonymous, "query", "serverKeys") == key_set


def test_a_changed_receipt_fails_in_another_library(sqlite_server):
    aki = sqlite_server.player()
    one, other = (aki.post("/v1/matches", game=TOKYO, seats=2)["signedReceipt"].split(".") for _ in range(2))

    with pytest.raises(BadSignatureError):
        claims(sqlite_server, ".".join([one[0], other[1], one[2]]))


def test_a_signed_receipt_goes_to_whoever_acts_and_to_everyone_after_the_end(server):
    aki, ben = server.player(), server.player()
    created = aki.post("/v1/matches", game=TOKYO, seats=2)
    id = created["id"]
    assert aki.match(id)["signedReceipt"] is None
    joined = ben.post(f"/v1/matches/{id}/join")
    moved = aki.play(id, "pass")

    # Each reply has just been built from the view that these readers share.
    for reader in (aki, ben, server.anonymous, server.admin):
        for seen in (reader.match(id), reader.match(id, at=joined["version"])):
            assert (seen["receipt"], seen["signedReceipt"]) == (None, None)
    with server.anonymous.stream(f"/v1/matches/{id}/watch") as messages:
        assert next(each for each in messages if "data" in each)["data"]["signedReceipt"] is None
    ended = ben.post(f"/v1/matches/{id}/resign")

    events = aki.get(f"/v1/matches/{id}/record")["events"]
    for reply in (created, joined, moved, ended, server.anonymous.match(id)):
        head = events[reply["version"] - 1]["hash"]
        assert claims(server, reply["signedReceipt"]) == {"match": id, "version": reply["version"], "head": head}
        assert reply["receipt"] in (head, None)
    assert (created["receipt"], joined["receipt"]) == (None, None) and moved["receipt"] and ended["receipt"]


def test_every_view_of_a_fair_match_has_a_signed_receipt_until_it_starts(sqlite_server):
    aki = sqlite_server.player()
    created = aki.post("/v1/matches", game=TOKYO, seats=1, fairDeal=True, entropyHash=sha256(b"luck").hexdigest())
    id = created["id"]
    assert sqlite_server.anonymous.match(id)["signedReceipt"] == created["signedReceipt"] is not None

    revealed = aki.post(f"/v1/matches/{id}/reveal", entropy="luck")

    assert claims(sqlite_server, revealed["signedReceipt"])["version"] == revealed["version"]
    assert (revealed["status"], sqlite_server.anonymous.match(id)["signedReceipt"]) == ("ACTIVE", None)


def test_two_nodes_give_the_same_bytes(nodes):
    one, other = nodes
    aki = one.player("あき")
    id = finished(aki, one.player())

    for path in (KEY_SET, f"/v1/matches/{id}/record?signed=true", f"/v1/players/{aki.id}/records?signed=true"):
        assert one.anonymous.send("GET", path).content == other.anonymous.send("GET", path).content
    assert one.anonymous.match(id)["signedReceipt"] == other.anonymous.match(id)["signedReceipt"] is not None


def test_records_in_bulk_are_signed_only_when_asked(server):
    aki, ben = server.player("あき"), server.player()
    ids = [finished(aki, ben), finished(ben, aki, game=YOKOHAMA)]

    signed = records(aki, aki, signed=True)

    assert signed == [aki.get(f"/v1/matches/{id}/record", signed=True) for id in ids]
    page = ask(aki, "query", "playerRecords", playerId=aki.id, signed=True)
    assert [edge["node"]["signature"] for edge in page["edges"]] == [record["signature"] for record in signed]
    for record in signed:
        require_signed(server, record)
    assert ["signature" in record for record in records(aki, aki)] == [False, False]


@pytest.mark.parametrize("number", [1, *(pytest.param(each, marks=pytest.mark.long) for each in (2, 3))])
def test_a_backup_of_an_older_format_is_restored_and_its_matches_get_signatures(number, database, start_node, tmp_path):
    frozen = ROOT / f"tests/formats/format-{number}"
    (tmp_path / "old.db").write_bytes(gzip.decompress((frozen / "store.db.gz").read_bytes()))
    matches = json.loads(gzip.decompress((frozen / "store-contents.json.gz").read_bytes()))

    succeeds("restore", tmp_path / "old.db", "--database", database)

    node = start_node(database)
    assert len(published(node)) == 1
    assert {stored["seen"]["status"] for stored in matches.values()} == {"FINISHED", "ACTIVE"}
    for id, stored in matches.items():
        players = [Client(node, token) for token in stored["tokens"]]
        match = play_on(id, players, moves=1)
        assert claims(node, match["signedReceipt"]) == {
            "match": id,
            "version": match["version"],
            "head": match["receipt"],
        }
        if stored["seen"]["status"] == "FINISHED":
            record = players[0].get(f"/v1/matches/{id}/record", signed=True)
            require_signed(node, record)
            assert record["head"] == stored["seen"]["receipt"]


def test_a_key_that_the_release_stored_still_marks_a_retry(start_node):
    node = start_node()
    aki, ben = node.player(), node.player()
    id = aki.post("/v1/matches", game=TOKYO, seats=2, entropy="luck")["id"]
    ben.post(f"/v1/matches/{id}/join", entropy="more")
    # As release fd739ba wrote them, when these operations had fewer arguments.
    for player, request in (
        (aki, ["createMatch", {"game": TOKYO, "seats": 2, "entropy": "luck"}]),
        (ben, ["joinMatch", {"match_id": id, "entropy": "more"}]),
    ):
        used = json.dumps({"fingerprint": digest(encode(request)), "subject": f"match:{id}"}).encode()
        stream = f"key:{player.id}:{digest(b'once')[:32]}"
        damage.execute(node.database, "INSERT INTO stored_events VALUES (?, 1, 'KeyUsed', ?)", stream, used)

    created = aki.post("/v1/matches", key="once", game=TOKYO, seats=2, entropy="luck", fairDeal=False)
    joined = ben.post(f"/v1/matches/{id}/join", key="once", entropy="more")

    assert [claims(node, reply["signedReceipt"])["match"] for reply in (created, joined)] == [id, id]
