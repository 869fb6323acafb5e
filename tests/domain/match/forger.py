"""Alters exported records. It knows the hash format from the docs alone."""

import copy
import json

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.match.record import Record
from domain.match.signed import Receipt, signed_record
from domain.match.verdict import Unsound
from domain.match.verify import verify
from domain.signature import SigningKey
from tests.domain.match.table import GAMES
from tests.formats.outside_verifier import link


def rechained(record):
    """With the versions, every hash and the summary made to fit."""
    head, events = "0" * 64, []
    for version, event in enumerate(record["events"], 1):
        event = event | {"version": version, "step": event["step"] and event["step"] + version - event["version"]}
        head = event["hash"] = link(head, event)
        events.append(event)
    undone = {version for event in events if event["type"] == "MovesUndone" for version in event["data"]["versions"]}
    moves = [event for event in events if event["move"] and event["version"] not in undone]
    moves = [{name: event[name] for name in ("version", "seat", "move")} for event in moves]
    return record | {"events": events, "head": head, "moves": moves}


def spliced(record, start, end, *events):
    return record | {"events": [*record["events"][:start], *events, *record["events"][end:]]}


def changed(record, index, *path, to):
    """One value of one event."""
    place = event = copy.deepcopy(record["events"][index])
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = to
    return spliced(record, index, index + 1, event)


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*path, key))
    else:
        yield path, value


def other(value):
    return not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else f"{value}x"


def index_of(record, topic, nth=0):
    return [n for n, event in enumerate(record["events"]) if event["type"] == topic][nth]


def naming_version(record, version):
    """As if it had been created under that version of the rules."""
    return changed(record, 0, "data", "terms", "rulesVersion", to=version) | {"rulesVersion": version}


def changing_to_version(record, version):
    """As if the rules had changed just before the first move."""
    index = record["moves"][0]["version"] - 1
    change = {"type": "MatchRulesChanged", "data": {"rulesVersion": version}, "step": 0, "seat": None, "move": None}
    return spliced(record, index, index, record["events"][index] | change) | {"rulesVersion": version}


def new_key():
    return SigningKey(Ed25519PrivateKey.generate())


def signed(record, key):
    """As a server with that key would sign it, whatever it holds."""
    return json.loads(msgspec.json.encode(signed_record(msgspec.convert(record, Record), key)))


def receipt_of(record, version, key):
    return key.sign(Receipt(record["id"], version, record["events"][version - 1]["hash"]))


def verdict_of(record, *receipts, games=GAMES, keys=None):
    return verify(msgspec.convert(record, Record), games, receipts, keys)


def fault_of(record, *receipts, games=GAMES, keys=None):
    try:
        verdict = verdict_of(record, *receipts, games=games, keys=keys)
    except Unsound as fault:
        return str(fault)
    raise AssertionError(f"the forgery passed: {verdict}")
