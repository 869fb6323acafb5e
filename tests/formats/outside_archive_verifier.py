"""A second verifier of archives, written from docs/archives.md and docs/standings.md. It imports nothing from kifu.

It adds up the points of a Swiss or a round robin that is not duplicate. It leaves alone tie-breaks, pairings, and a
round robin that a player left.
"""

import hmac
import json
from collections import Counter
from hashlib import sha256
from zipfile import ZipFile

from tests.formats import outside_verifier as outside

ENDINGS = ("MatchFinished", "MatchResultSet", "MatchAborted")


def files_in(archive):
    with ZipFile(archive) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def check_manifest(files, key_set):
    manifest = json.loads(files["manifest.json"])
    assert manifest["format"] == "kifu-archive" and manifest["formatVersion"] in (1, 2), "format"
    said = {name: manifest[name] for name in ("tournament", "version")}
    whole = {"manifest": outside.digest_without(manifest, "signature")}
    assert outside.claims_of(manifest["signature"], key_set) == said | whole, "signature"
    hashes = {name: sha256(content).hexdigest() for name, content in files.items() if name != "manifest.json"}
    assert hashes == manifest["files"], "files"


class Log:
    """What a tournament's log says. `rounds` maps each number to its seating, entropy and outcomes."""

    def __init__(self, files):
        created, *events = map(json.loads, files["log.ndjson"].splitlines())
        self.terms, self.seed = created["data"]["terms"], created["data"]["seed"]
        self.rounds, self.entropy, self._proposal = {}, [], None
        for event in events:
            self._follow(event["type"], event["data"])

    def _follow(self, kind, data):
        if kind in ("TournamentStarted", "TournamentRoundStarted") and "entropy" in data:
            self.entropy = [*self.entropy, data["entropy"]]
        if kind == "TournamentEdited":
            assert data["terms"]["commitment"] == self.terms["commitment"], "commitment"
            self.terms = data["terms"]
        elif kind == "RoundSeated":
            self._proposal = {"byes": [], "final": data.get("final")} | data["seating"]
        elif kind == "SeatsSwapped":
            swap = {data["one"]: data["other"], data["other"]: data["one"]}
            for players in (*self._proposal["tables"], self._proposal["byes"]):
                players[:] = [swap.get(player, player) for player in players]
        elif kind == "TournamentRoundStarted":
            self.rounds[data["number"]] = self._proposal | {"entropy": self.entropy, "counted": {}}
        elif kind == "TableCounted":
            self.rounds[data["number"]]["counted"][data["table"]] = data

    def table_seed(self, number, table):
        place = [number] if self.terms.get("duplicate") else [number, table]
        message = b"".join(outside.frame(str(part)) for part in (*place, *self.rounds[number]["entropy"]))
        return hmac.new(bytes.fromhex(self.seed), message, sha256).hexdigest()


def check_tables(files, key_set):
    """For a tournament whose tables were all counted. Returns the seeds of each round's tables."""
    log = Log(files)
    assert sha256(bytes.fromhex(log.seed)).hexdigest() == log.terms["commitment"], "commitment"
    unclaimed, seeds = {name for name in files if name.startswith("tables/")}, {}
    for number, round in log.rounds.items():
        for index, players in enumerate(round["tables"]):
            id = f"{log.terms['id']}-r{number}-t{index + 1}"
            assert f"tables/{id}.json" in unclaimed, "a table is missing"
            unclaimed.remove(f"tables/{id}.json")
            record = json.loads(files[f"tables/{id}.json"])
            outside.check_signature(record, key_set)
            outside.check_chain(record)
            outside.check_shuffles(record)
            _check_seating(record, id, players, log.terms)
            assert record["seed"] == log.table_seed(number, index + 1), "seed"
            _check_outcome(record, round["counted"][index]["outcome"])
            seeds.setdefault(number, []).append(record["seed"])
    assert not unclaimed, "a table was never seated"
    return seeds


def _check_seating(record, id, players, tournament):
    terms = record["events"][0]["data"]["terms"]
    assert (terms["id"], terms["tournament"], terms["game"]) == (id, tournament["id"], tournament["game"]), "terms"
    assert bool(terms.get("sharedDeal")) == bool(tournament.get("duplicate")), "terms"
    joins = [event["data"] for event in record["events"] if event["type"] == "PlayerJoined"]
    assert [(each["seat"], each["player"]) for each in joins] == list(enumerate(players)), "players"
    assert not any("entropy" in each for each in joins), "players"


def _check_outcome(record, outcome):
    ending = [event for event in record["events"] if event["type"] in ENDINGS][-1]
    if ending["type"] == "MatchAborted":
        by_seat = [{"rank": 1, "score": 0} for _ in record["players"]]
    else:
        by_seat = sorted(ending["data"]["result"]["standings"], key=lambda each: each["seat"])
    assert outcome["version"] == ending["version"], "outcome"
    assert outcome["ranks"] == [each["rank"] for each in by_seat], "outcome"
    assert outcome["scores"] == [each["score"] for each in by_seat], "outcome"


def _winner_without_play(ranks, idle):
    """`ranks` has those who are not absent."""
    first = [player for player, rank in ranks.items() if rank == min(ranks.values())]
    if len(first) == 1 and (first[0] in idle or len(ranks.keys() - idle) < 2):
        return first[0]
    return None


def check_points(files):
    """Returns each player's points."""
    log, points = Log(files), Counter()
    for round in log.rounds.values():
        if round["final"]:
            continue
        points.update(dict.fromkeys(round["byes"], log.terms["byePoints"]))
        for index, counted in round["counted"].items():
            players = round["tables"][index]
            ranks = dict(zip(players, counted["outcome"]["ranks"], strict=True))
            present = {player: rank for player, rank in ranks.items() if player not in counted.get("absent", ())}
            scale, order = log.terms["points"][str(len(players))], sorted(present.values())
            covered = {player: scale[order.index(rank) :][: order.count(rank)] for player, rank in present.items()}
            earned = {player: sum(places) / len(places) for player, places in covered.items()}
            idle = {players[seat] for seat in counted["outcome"].get("idle", ())}
            if log.terms.get("policy", 1) >= 2 and (winner := _winner_without_play(present, idle)):
                bye = log.terms["byePoints"]
                earned = {player: min(own, bye) for player, own in earned.items()} | {winner: bye}
            points.update(earned)
    for standing in json.loads(files["standings.json"]):
        assert abs(standing["points"] - points[standing["player"]]) < 1e-6, "points"
    return points
