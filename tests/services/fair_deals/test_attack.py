"""A host tries to fix the first four cards. That works on a plain match, and fails on a fair one.

The host reads the test's own store, and knows the shuffle from docs/records.md alone.
"""

import itertools
import json
import random
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.match.verdict import TwoStories
from domain.signature import SigningKey
from services.ambient import Ids
from tests.api.cli.shell import run
from tests.domain.match.forger import fault_of, verdict_of
from tests.formats.outside_verifier import canonical, claims_of
from tests.harness import TOKYO, refusal
from tests.services.fair_deals.calls import hashed, misses, named_as_missing, reveal, sound_record

SYMBOLS = ("circle", "triangle", "square", "pentagon", "joker")
DECK = ["street-switch", *(f"{kind}-{symbol}" for kind in ("street", "metro") for symbol in SYMBOLS)]
WANTED = ["street-joker", "street-circle", "street-square", "street-triangle"]
"""One shuffle in 7,920 begins with these."""


def frame(text):
    return len(text.encode()).to_bytes(4, "big") + text.encode()


def first_cards(seed, entropies):
    key = sha256(bytes.fromhex(seed) + b"".join(map(frame, entropies))).digest() + frame("round-1")
    return sorted(DECK, key=lambda card: sha256(key + frame(card)).digest())[:4]


def grind(cards_for):
    """The first value that gives the wanted cards. It serves as a seed or as entropy."""
    values = (f"{number:064x}" for number in itertools.count())
    return next(value for value in values if cards_for(value) == WANTED)


def stored_events(server, id):
    """The data of each event, with its secrets."""
    with closing(sqlite3.connect(f"file:{server.database}?mode=ro", uri=True)) as store:
        statement = "SELECT state FROM stored_events WHERE originator_id = ? ORDER BY originator_version"
        return [json.loads(state)[7] for (state,) in store.execute(statement, [f"match:{id}"])]


def key_of_the_host(server):
    with closing(sqlite3.connect(f"file:{server.database}?mode=ro", uri=True)) as store:
        (private,) = store.execute("SELECT private_key FROM signing_keys").fetchone()
    return SigningKey(Ed25519PrivateKey.from_private_bytes(bytes.fromhex(private)))


def copy_of_the_store(server, folder):
    with closing(sqlite3.connect(server.database)) as store, closing(sqlite3.connect(folder / "copy.db")) as copy:
        store.backup(copy)
    return folder / "copy.db"


def best_entropy_for_seat_1(server, id):
    """The host grinds against the seed and against all that its store knows of seat 0's entropy."""
    created, *later = stored_events(server, id)
    known = [data.get("entropy") or data["entropyHash"] for data in later if data.get("seat") == 0][-1]
    return grind(lambda entropy: first_cards(created["secret"]["seed"], [known, entropy]))


def cards_dealt(id, players):
    """The first four cards that the server turns over, while everyone passes."""

    def turned():
        return [
            card for each in players[0].events(id) if each["type"] == "TurnRevealed" for card in each["data"]["cards"]
        ]

    while len(cards := turned()) < 4:
        for player in players:
            if player.legal(id):
                player.play(id, "pass")
    return cards[:4]


def sent(entropy, fair):
    return {"entropyHash": hashed(entropy)} if fair else {"entropy": entropy}


def honest_entropy(number):
    return random.Random(number).randbytes(32).hex()


def ally_joins_last(server, number, fair):
    """The match's id, the honest player and the ally, and the entropy of each."""
    honest, ally, entropy = server.player("Honest"), server.player("Ally"), honest_entropy(number)
    id = honest.post("/v1/matches", game=TOKYO, seats=2, fairDeal=fair, **sent(entropy, fair))["id"]
    ground = best_entropy_for_seat_1(server, id)
    ally.post(f"/v1/matches/{id}/join", **sent(ground, fair))
    return id, (honest, ally), (entropy, ground)


def deals_fixed_by_an_ally(server, fair):
    """Out of three. Every record is sound, whether or not the attack worked."""
    fixed = 0
    for number in range(3):
        id, players, entropies = ally_joins_last(server, number, fair)
        for player, entropy in zip(players, entropies, strict=True) if fair else ():
            reveal(player, id, entropy)
        cards = cards_dealt(id, players)
        players[0].post(f"/v1/matches/{id}/resign")
        assert cards == first_cards(sound_record(players[0], id)["seed"], entropies)
        fixed += cards == WANTED
    return fixed


class HostsSeeds(Ids):
    """Seeds that are the same in every run, or the one that the host has chosen."""

    def __init__(self):
        self.chosen, self._random = None, random.Random(15)

    def seed(self):
        return self.chosen or self._random.randbytes(32).hex()


@pytest.fixture
def seeds():
    return HostsSeeds()


@pytest.fixture
def node(start_node, seeds):
    return start_node(ids=seeds)


@pytest.mark.parametrize(("fair", "fixed"), [(False, 3), (True, 0)], ids=["plain", "fair"])
def test_an_ally_who_joins_last_fixes_a_plain_deal_and_not_a_fair_one(node, fair, fixed):
    assert deals_fixed_by_an_ally(node, fair) == fixed


def test_the_same_holds_against_kifu_serve(sqlite_server):
    """Its seeds are random, so one lucky deal is allowed. Two come up about once in twenty million runs."""
    assert deals_fixed_by_an_ally(sqlite_server, fair=False) == 3
    assert deals_fixed_by_an_ally(sqlite_server, fair=True) <= 1


@pytest.mark.parametrize("bots", [[], ["RANDOM"]], ids=["solo", "bot"])
@pytest.mark.parametrize("fair", [False, True], ids=["plain", "fair"])
def test_a_host_who_picks_the_seed_fixes_a_plain_game_for_one_person_and_not_a_fair_one(node, seeds, fair, bots):
    honest, entropy, of_bots = node.player(), honest_entropy(0), [""] * len(bots)
    request = sent(entropy, fair)
    seeds.chosen = grind(lambda seed: first_cards(seed, [*request.values(), *of_bots]))

    id = honest.post("/v1/matches", game=TOKYO, seats=1 + len(bots), bots=bots, fairDeal=fair, **request)["id"]
    if fair:
        reveal(honest, id, entropy)

    cards = cards_dealt(id, [honest])
    assert cards == first_cards(seeds.chosen, [entropy, *of_bots])
    assert (cards == WANTED) is not fair


def test_after_the_honest_reveal_the_ally_can_only_walk_away_and_is_named(node):
    id, (honest, ally), (entropy, _) = ally_joins_last(node, 0, fair=True)
    reveal(honest, id, entropy)
    winning, second_ally = best_entropy_for_seat_1(node, id), node.player()
    path = f"/v1/matches/{id}"

    assert refusal(reveal, ally, id, winning).problem["key"] == "wrong-entropy"
    assert refusal(ally.post, f"{path}/join", entropyHash=hashed(winning)).code == "ALREADY_JOINED"
    assert refusal(second_ally.post, f"{path}/join", entropyHash=hashed(winning)).code == "MATCH_FULL"
    left = ally.post(f"{path}/leave")
    assert refusal(second_ally.post, f"{path}/join", entropyHash=hashed(winning)).code == "MATCH_FULL"

    record = sound_record(honest, id)
    assert first_cards(record["seed"], [entropy, winning]) == WANTED
    assert (left["endReason"], left["endText"]) == ("NOT_REVEALED", "Ally left without revealing their entropy.")
    assert named_as_missing(record) == [ally.id]
    assert (misses(ally), misses(honest)) == ((1, 0), (0, 0))


def test_a_host_who_rewinds_its_store_after_the_reveal_is_convicted_by_the_receipt(node, start_node, tmp_path):
    honest, ally, entropy = node.player(), node.player(), honest_entropy(0)
    id = honest.post("/v1/matches", game=TOKYO, seats=2, fairDeal=True, entropyHash=hashed(entropy))["id"]
    copy = copy_of_the_store(node, tmp_path)
    ally.post(f"/v1/matches/{id}/join", entropyHash=hashed("a decoy"))
    receipt = honest.match(id)["signedReceipt"]
    reveal(honest, id, entropy)
    winning, rewound = best_entropy_for_seat_1(node, id), start_node(copy)

    honest, ally = honest.on(rewound), ally.on(rewound)
    ally.post(f"/v1/matches/{id}/join", entropyHash=hashed(winning))
    reveal(honest, id, entropy)
    reveal(ally, id, winning)
    assert cards_dealt(id, [honest, ally]) == WANTED
    honest.post(f"/v1/matches/{id}/resign")

    record = honest.get(f"/v1/matches/{id}/record", signed=True)
    assert not verdict_of(record).skipped
    assert "a receipt with another hash for event 3" in fault_of(record, receipt)


def test_a_host_who_shows_a_full_table_too_early_is_convicted_by_the_table_receipt(node):
    honest, allies, entropy = node.player(), [node.player(), node.player()], honest_entropy(0)
    id = honest.post("/v1/matches", game=TOKYO, seats=3, fairDeal=True, entropyHash=hashed(entropy))["id"]
    path = f"/v1/matches/{id}"
    allies[0].post(f"{path}/join", entropyHash=hashed("a decoy"))
    allies[0].post(f"{path}/leave")
    # The host shows all three seats taken at this version, and holds back the reveal that it gets.
    shown, key = honest.match(id), key_of_the_host(node)
    assert shown["tableReceipt"] is None
    false_table = [shown["commitment"], *map(hashed, (entropy, "one decoy", "another"))]
    table = {"table": sha256(canonical(false_table)).hexdigest()}
    lie = key.sign(claims_of(shown["signedReceipt"], {"keys": [{"x": key.id}]}) | table)
    seed = stored_events(node, id)[0]["secret"]["seed"]
    ground = grind(lambda value: first_cards(seed, [entropy, "any", value]))
    entropies = dict(zip([honest, *allies], [entropy, "any", ground], strict=True))
    full = [ally.post(f"{path}/join", entropyHash=hashed(entropies[ally])) for ally in allies][-1]
    for player, value in entropies.items():
        reveal(player, id, value)
    assert cards_dealt(id, [honest, *allies]) == WANTED
    node.admin.post(f"{path}/abort", reason="Seen enough")

    record = honest.get(f"{path}/record", signed=True)
    assert not verdict_of(record, shown["signedReceipt"], full["tableReceipt"]).skipped
    with pytest.raises(TwoStories, match="a receipt for a fair table that event 4 does not have"):
        verdict_of(record, lie, keys=[key.id])


def test_a_host_who_gives_each_player_a_win_is_convicted_by_their_two_records(node, start_node, tmp_path):
    id, players = node.match()
    nodes = (node, start_node(copy_of_the_store(node, tmp_path)))
    keys, *records = (tmp_path / f"{name}.json" for name in ("keys", "mine", "yours"))
    keys.write_text(json.dumps(node.anonymous.get("/.well-known/jwks.json")))
    for loser, each, file in zip(players, nodes, records, strict=True):
        loser.on(each).post(f"/v1/matches/{id}/resign")
        file.write_text(json.dumps(each.anonymous.get(f"/v1/matches/{id}/record", signed=True)))
        assert run("verify", file, "--keys", keys)[0] == 0

    code, said = run("verify", records[0], "--keys", keys, "--receipt", records[1])

    assert code == 1 and "PROOF that the server told two stories" in said
