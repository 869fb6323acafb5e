"""Exported records, `kifu verify` and `kifu replay`, and the formats in docs/records.md."""

import json
import re
import unicodedata
from hashlib import sha256
from pathlib import Path

import pytest

from domain.chance import Chance
from domain.match.chain import link
from domain.match.record import FORMAT_VERSION
from tests.api.apis import call, each_game, seal, short
from tests.api.cli.shell import run
from tests.domain.match.forger import changed, index_of, rechained
from tests.domain.match.table import GAMES, Table
from tests.formats import outside_verifier as outside
from tests.harness import ROOT, TOKYO, YOKOHAMA, kifu, play_on

STORED = Path(__file__).parent / "format-1"
TEXT = (STORED / f"{TOKYO}.json").read_text("utf-8")
RECORD = json.loads(TEXT)
AWKWARD = 'é運🎲 "quoted" \\ / \n\t\x01\x7f\u2028'


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (file := tmp_path / "my game.json").write_bytes(
            content if isinstance(content, bytes) else json.dumps(content).encode()
        )
        return file

    return save


@each_game
def test_an_exported_record_verifies_against_every_receipt_and_by_the_docs_alone(server, game, saved):
    id, players = server.match(game, options=short(game), entropy=AWKWARD)
    receipts = [seal(id, players[0])["receipt"]]
    assert players[1].match(id)["receipt"] is None
    assert not re.search("salt|hash", str(players[0].events(id)))
    players[0].post(f"/v1/matches/{id}/undo")
    receipts += [play_on(id, players, 1)["receipt"] for _ in range(12)]
    players[1].post(f"/v1/matches/{id}/resign")
    head = server.anonymous.match(id)["receipt"]

    record = call("rest", server.anonymous, "record", id)

    assert call("graphql", server.anonymous, "record", id) == record and record["head"] == head
    assert len({event["salt"] for event in record["events"]}) == len(record["events"])
    code, said = run("verify", saved(record), *(f"--receipt={each}" for each in (*receipts, f' "{head.upper()}" ')))
    assert (code, said.count("the receipt protects"), said.splitlines()[-1]) == (0, 14, "SOUND")
    outside.check_chain(record)
    assert outside.check_shuffles(record) > 10


@pytest.mark.parametrize(
    ("game", "how"),
    [
        (TOKYO, {"deal": {"rounds": [["street-switch", "metro-joker"]], "pencils": ["pink"]}}),
        ("next-station-london", {"shared_deal": True, "options": {"objectives": True, "powers": "PENCILS"}}),
        (TOKYO, {"options": {"objectives": True, "powers": "SPECIAL_STATIONS"}}),
        (YOKOHAMA, {"seats": 4, "options": {"maxRounds": 10}}),
    ],
)
def test_the_outside_verifier_follows_whole_games_and_catches_a_forged_card(game, how):
    record = Table(GAMES[game], **how).play_on().record()
    topic, field = ("OrdersDealt", "orders") if game == YOKOHAMA else ("TurnRevealed", "cards")
    card = record["events"][index_of(record, topic)]["data"][field][0]
    forged = changed(record, index_of(record, topic, 1), "data", field, 0, to=card)

    outside.check_chain(record)
    assert outside.check_shuffles(record) > 24
    with pytest.raises(AssertionError, match="event"):
        outside.check_chain(forged)
    with pytest.raises(AssertionError, match=r"round-1|orders"):
        outside.check_shuffles(forged)


def test_the_worked_vectors_in_the_docs_hold_for_kifu_and_for_the_outside_verifier():
    vector = dict(re.findall(r"^(\w+) += (.*)$", (ROOT / "docs/records.md").read_text("utf-8"), re.MULTILINE))
    body, entropy, order = (json.loads(vector[name]) for name in ("body", "entropy", "order"))
    seed, label = vector["seed"], vector["label"]
    key = outside.chance_key(seed, entropy)

    assert outside.canonical(body).decode() == vector["body"]
    assert outside.link(vector["previous"], body | {"salt": vector["salt"]}) == vector["hash"]
    assert link(vector["previous"], vector["salt"], body) == vector["hash"]
    assert (sha256(bytes.fromhex(seed)).hexdigest(), key.hex()) == (vector["commitment"], vector["key"])
    assert sha256(key + outside.frame(label) + outside.frame(order[0])).hexdigest() == vector["lowest"]
    assert outside.shuffled(key, label, sorted(order)) == order
    assert list(Chance(seed, entropy).deal(label, sorted(order), len(order))) == order


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return [backwards(each) for each in value] if isinstance(value, list) else value


RESAVED = {
    "other key order": lambda: json.dumps(backwards(RECORD)).encode(),
    "indented, with a BOM and CRLF": lambda: json.dumps(RECORD, indent="\t").replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda: TEXT.encode("utf-16"),
    "numbers as floats": lambda: json.dumps(json.loads(TEXT, parse_int=float)).encode(),
    "escaped slashes": lambda: TEXT.replace("/", "\\/").encode(),
    "accents decomposed": lambda: unicodedata.normalize("NFD", TEXT).encode(),
    "a whole GraphQL reply": lambda: json.dumps({"data": {"record": RECORD}}).encode(),
    "a name erased": lambda: json.dumps(RECORD | {"names": {}}).encode(),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_resaved_record_still_passes(saved, how):
    assert run("verify", saved(RESAVED[how]()), "--receipt", RECORD["head"])[0] == 0


def test_swapped_names_pass_but_never_without_a_word(saved):
    swapped = dict(zip(RECORD["names"], reversed(RECORD["names"].values()), strict=True))

    code, said = run("verify", saved(RECORD | {"names": swapped}), "--receipt", RECORD["head"])

    assert code == 0 and "note     no hash covers `names`" in said


BROKEN = {
    "not JSON": [b"", TEXT[:5000].encode(), b"\xff\x00\x81", b"[" * 100_000, b'{"format": "\\ud800"}'],
    "not a kifu record": [b"[]", b'{"code": "FORBIDDEN"}'],
    "refusal by the server: Not yet": [
        {"code": "FORBIDDEN", "detail": "Not yet."},
        {"data": None, "errors": [{"message": "Not yet."}]},
    ],
    "repeats a key": [TEXT.replace("{", '{"seed": "00", ', 1).encode()],
    "malformed": [RECORD | {"events": 5}, RECORD | {"formatVersion": "1"}],
    "no part of its format": [RECORD | {"winner": "me"}, changed(RECORD, 3, "bonus", to=5)],
    "format 0": [RECORD | {"formatVersion": 0}],
    "has no events": [RECORD | {"events": [], "head": "0" * 64}],
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_fails_with_its_cause(saved, cause):
    for content in BROKEN[cause]:
        for command in ("verify", "replay"):
            code, said = run(command, saved(content))
            assert code == 1 and cause in said, said


def test_the_exit_code_tells_a_forgery_from_what_cannot_be_checked(saved):
    index = RECORD["moves"][3]["version"] - 1
    forged = kifu("verify", saved(rechained(changed(RECORD, index, "move", to="A1-J10 \x1b[2J"))))
    assert forged.returncode == 1 and forged.stdout.startswith(f"UNSOUND: event {index + 1} is not allowed")
    assert "\x1b" not in forged.stdout

    assert run("verify", saved(RECORD), "--receipt", "0" * 64)[0] == 1
    code, said = run("verify", saved(RECORD), "--receipt", RECORD["head"][:40])
    assert code == 2 and "64 hexadecimal digits" in said
    code, said = run("verify", saved(RECORD | {"formatVersion": FORMAT_VERSION + 1}))
    assert code == 3 and "Upgrade kifu" in said


def test_replay_names_the_event_that_it_cannot_follow(saved):
    index = index_of(RECORD, "MovesUndone")

    code, said = run("replay", saved(changed(RECORD, index, "data", "versions", to=[])))

    assert code == 1 and f"event {index + 1} makes no sense" in said


@each_game
def test_replay_prints_each_move_and_marks_what_was_undone(game):
    record = json.loads((STORED / f"{game}.json").read_bytes())

    lines = run("replay", STORED / f"{game}.json")[1].splitlines()

    standing = [line for line in lines if re.match(r" *\d+  \[", line) and not line.endswith("(undone)")]
    assert [line.split("]")[0].strip() for line in standing] == [
        f"{move['version']}  [{move['move']}" for move in record["moves"]
    ]
    assert any(line.endswith("(undone)") for line in lines)
    assert "The match ends: 1. Seat " in lines[-1]
