"""Opens an archive, alters it and signs it again. It knows the format from the docs alone."""

import hashlib
import io
import json
import zipfile

from api.cli.archive import verify_archive
from domain.match.verdict import Unsound
from tests.domain.match.forger import rechained
from tests.domain.match.table import GAMES


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    sink = io.BytesIO()
    with zipfile.ZipFile(sink, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return sink.getvalue()


def verdict_of(data, folder, receipts=(), keys=None, games=GAMES):
    (folder / "archive.zip").write_bytes(data)
    return verify_archive(folder / "archive.zip", games, receipts, keys)


def fault_of(data, folder, receipts=(), keys=None):
    try:
        verdict = verdict_of(data, folder, receipts, keys)
    except Unsound as fault:
        return str(fault)
    raise AssertionError(f"the forgery passed: {verdict}")


def _canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def _digest(data):
    return hashlib.sha256(data).hexdigest()


def signed_record(record, key):
    record = {name: value for name, value in record.items() if name != "signature"}
    claims = {"match": record["id"], "version": len(record["events"]), "head": record["head"]}
    return record | {"signature": key.sign(claims | {"record": _digest(_canonical(record))})}


class Forgery:
    """`tables` has each record by its round and table, as in `r1-t2`."""

    def __init__(self, data):
        files = unzipped(data)
        self.manifest = json.loads(files.pop("manifest.json"))
        self.id = self.manifest["tournament"]
        self.log = [json.loads(line) for line in files.pop("log.ndjson").splitlines()]
        self.standings = json.loads(files.pop("standings.json"))
        self.tables = {name.removesuffix(".json").partition("-")[2]: json.loads(files[name]) for name in files}

    def logged(self, topic, nth=0):
        return [line for line in self.log if line["type"] == topic][nth]

    def event(self, table, topic, nth=0):
        return [event for event in self.tables[table]["events"] if event["type"] == topic][nth]

    def retell(self, source, target):
        """Put the source table's deal and play in the place of the target's, with the target's id and players."""
        record, place = self.tables[source], self.tables[target]
        text = json.dumps(record).replace(record["id"], place["id"])
        for seat, player in enumerate(record["players"]):
            text = text.replace(player, f"<seat {seat}>")
        for seat, player in enumerate(place["players"]):
            text = text.replace(f"<seat {seat}>", player)
        self.tables[target] = json.loads(text) | {"names": place["names"]}

    def signed(self, key, table_key=None):
        """The zip file, with every version, chain, hash and signature made to fit."""
        lines = [line | {"version": version} for version, line in enumerate(self.log, 1)]
        files = {
            "log.ndjson": b"".join(_canonical(line) + b"\n" for line in lines),
            "standings.json": _canonical(self.standings),
        }
        for table, record in self.tables.items():
            files[f"tables/{self.id}-{table}.json"] = _canonical(signed_record(rechained(record), table_key or key))
        manifest = {name: self.manifest[name] for name in ("format", "formatVersion", "tournament")}
        manifest |= {"version": len(lines), "files": {name: _digest(data) for name, data in files.items()}}
        claims = {"tournament": manifest["tournament"], "version": len(lines)}
        signature = key.sign(claims | {"manifest": _digest(_canonical(manifest))})
        return zipped(files | {"manifest.json": _canonical(manifest | {"signature": signature})})
