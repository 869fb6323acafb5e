"""A second verifier, written from docs/records.md. It imports nothing from kifu."""

import json
from base64 import urlsafe_b64decode
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

COVERED = ("version", "type", "at", "actor", "step", "seat", "move", "data")
OF_FORMAT_5 = ("MatchTimeAdded", "MatchRefereeCalled", "MatchCallsClosed", "MatchRefereesNamed")
SYMBOLS = ("circle", "triangle", "square", "pentagon")
STATION_CARDS = ("street-switch", *(f"{kind}-{face}" for kind in ("street", "metro") for face in (*SYMBOLS, "joker")))
PENCIL_POWERS = ("joker", "switch", "double-draw", "double-station")
SPECIAL_POWERS = ("joker", "switch", "extension", "double-station")
_SHARED = ("all-centre-stations", "all-districts")
OBJECTIVES = {
    "tokyo": (*_SHARED, "all-loop-stations", "four-line-interchange", "four-stamps"),
    "london": (*_SHARED, "all-tourist-sites", "eight-interchanges", "six-river-crossings"),
}


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def link(previous, event):
    return sha256((previous + event["salt"]).encode() + canonical({name: event[name] for name in COVERED})).hexdigest()


def frame(text):
    return len(text.encode()).to_bytes(4, "big") + text.encode()


def chance_key(seed, entropies):
    return sha256(bytes.fromhex(seed) + b"".join(map(frame, entropies))).digest()


def shuffled(key, label, cards, on_top=()):
    rest = sorted(set(cards) - set(on_top), key=lambda card: sha256(key + frame(label) + frame(card)).digest())
    return [*(card for card in on_top if card in cards), *rest]


def check_chain(record):
    head = "0" * 64
    for version, event in enumerate(record["events"], 1):
        head = link(head, event)
        assert (event["version"], event["hash"]) == (version, head), f"event {version}"
    assert record["head"] == head
    terms = record["events"][0]["data"]["terms"]
    assert sha256(bytes.fromhex(record["seed"])).hexdigest() == terms["commitment"]
    assert sha256(canonical(record["components"])).hexdigest() == terms["components"]


def check_terms(record):
    """What format 3 adds. Returns how many invitations were answered."""
    terms = record["events"][0]["data"]["terms"]
    invited = terms.get("invited", [])
    is_new = any(terms.get(name) for name in ("invited", "unrated", "rematchOf", "quick"))
    if "policy" in terms or "adminsReferees" in terms or any(e["type"] in OF_FORMAT_5 for e in record["events"]):
        assert record["formatVersion"] == 5, "format"
    elif "signature" in record or terms.get("fairDeal"):
        assert record["formatVersion"] == 4, "format"
    else:
        assert record["formatVersion"] in ([3] if is_new else [1, 2]), "format"
    kept = dict(
        zip(invited, terms.get("keptSeats") or range(terms["seats"] - len(invited), terms["seats"]), strict=True)
    )
    for event in record["events"]:
        kind, data, named = event["type"], event["data"], f"event {event['version']}"
        if kind == "InvitationDeclined" or (kind == "PlayerJoined" and data["player"] in kept):
            assert event["actor"] == data["player"] and data["player"] in kept, named
            seat = kept.pop(data["player"])
            assert data.get("seat", seat) == seat, named
        elif kind == "PlayerJoined":
            assert data["seat"] not in kept.values(), named
        elif kind == "PlayerLeft":
            assert event["actor"] or terms.get("quick"), named
        elif kind in ("MatchFinished", "MatchResultSet"):
            assert not (data["rated"] and terms.get("unrated")), named
    return len(invited) - len(kept)


def check_refereeing(record):
    """What format 5 adds. Returns how many of its events it checked."""
    terms = record["events"][0]["data"]["terms"]
    referees, calling, players = terms.get("referees", []), set(), record["players"]
    by_a_player = not (
        terms.get("tournament") or terms.get("adminsReferees") or terms.get("creator", "admin") == "admin"
    )
    chosen, moved = by_a_player and set(referees) - {"admin"}, set()
    for event in record["events"]:
        kind, data, actor, named = event["type"], event["data"], event["actor"], f"event {event['version']}"
        if actor and event["seat"] is not None:
            moved.add(event["seat"])
        if kind == "MatchTimeAdded":
            assert actor in ("admin", *referees) and "clock" in terms, named
        elif kind == "MatchRefereeCalled":
            assert actor == players[data["seat"]] and data["seat"] not in calling, named
            assert data["referees"] == referees, named
            calling.add(data["seat"])
        elif kind == "MatchCallsClosed":
            closable = (
                calling if actor in ("admin", *referees) else {seat for seat in calling if players[seat] == actor}
            )
            assert closable and data["seats"] == sorted(closable), named
            calling = calling - closable
        elif kind == "MatchRefereesNamed":
            assert actor is None and "tournament" in terms and not set(data["referees"]) & set(players), named
            referees = data["referees"]
        elif kind in ("MatchFinished", "MatchResultSet", "MatchAborted"):
            calling = set()
            if terms.get("policy", 1) >= 2 and data.get("rated"):
                assert not chosen and ("tournament" not in terms or len(moved) == len(players)), named
    return sum(event["type"] in OF_FORMAT_5 for event in record["events"])


def from_base64url(text):
    return urlsafe_b64decode(text + "=" * (-len(text) % 4))


def claims_of(jws, key_set):
    """What a key of that set has signed. Raises InvalidSignature for a forgery."""
    header, payload, signature = jws.split(".")
    said = json.loads(from_base64url(header))
    assert said["alg"] == "EdDSA", "alg"
    assert said["kid"] in [key["x"] for key in key_set["keys"]], "key"
    key = Ed25519PublicKey.from_public_bytes(from_base64url(said["kid"]))
    key.verify(from_base64url(signature), f"{header}.{payload}".encode())
    return json.loads(from_base64url(payload))


def digest_without(document, field):
    return sha256(canonical({name: value for name, value in document.items() if name != field})).hexdigest()


def check_signature(record, key_set):
    last = {"match": record["id"], "version": len(record["events"]), "head": record["head"]}
    whole = {"record": digest_without(record, "signature")}
    assert claims_of(record["signature"], key_set) == last | whole, "signature"


def check_receipt(record, receipt, key_set):
    """Returns the version that it is for."""
    claims = claims_of(receipt, key_set)
    hashes = {event["version"]: event["hash"] for event in record["events"]}
    assert (claims["match"], claims["head"]) == (record["id"], hashes.get(claims["version"])), "receipt"
    if "table" in claims:
        assert claims["table"] == table_at(record, claims["version"]), "table"
    return claims["version"]


def table_at(record, version):
    terms, hashes = record["events"][0]["data"]["terms"], {}
    for event in record["events"][:version]:
        if event["type"] == "PlayerJoined":
            hashes[event["data"]["seat"]] = event["data"].get("entropyHash")
        elif event["type"] == "PlayerLeft":
            del hashes[event["data"]["seat"]]
    assert terms.get("fairDeal") and len(hashes) == terms["seats"], "table"
    return sha256(canonical([terms["commitment"], *(hashes[seat] for seat in sorted(hashes))])).hexdigest()


def check_fair_deal(record):
    """Returns the seats that revealed, and those that missed."""
    created = record["events"][0]["data"]
    terms = created["terms"]
    assert terms["fairDeal"] and not any(terms.get(name) for name in ("scripted", "fork", "sharedDeal")), "terms"
    assert list(created["secret"]) == ["seed"] and ("firstSeat" not in terms or terms.get("rematchOf")), "terms"
    seated, revealed, missed = {}, [], []
    for event in record["events"]:
        kind, data, named = event["type"], event["data"], f"event {event['version']}"
        is_full = len(seated) == terms["seats"]
        due = {seat for seat, joined in seated.items() if "bot" not in joined} - {*revealed, *missed}
        if kind == "PlayerJoined":
            assert not is_full and "entropy" not in data and ("bot" in data) != ("entropyHash" in data), named
            seated[data["seat"]] = data
        elif kind == "PlayerLeft":
            assert not is_full, named
            del seated[data["seat"]]
        elif kind == "EntropyRevealed":
            assert is_full and data["seat"] in due, named
            joined = seated[data["seat"]]
            assert event["actor"] == joined["player"], named
            assert sha256(data["entropy"].encode()).hexdigest() == joined["entropyHash"], named
            revealed.append(data["seat"])
        elif kind == "RevealMissed":
            assert is_full and data["seat"] in due and data["player"] == seated[data["seat"]]["player"], named
            assert event["actor"] in (None, data["player"]), named
            missed.append(data["seat"])
        elif kind == "MatchStarted":
            assert is_full and not due and not missed, named
    if missed:
        assert record["events"][-1]["data"] == {"reason": "not-revealed"}, "the last event"
    return revealed, missed


def check_shuffles(record):
    """Returns how many cards it checked."""
    created, entropy, undone = record["events"][0]["data"], {}, set()
    for event in record["events"]:
        if event["type"] in ("PlayerJoined", "EntropyRevealed"):
            entropy[event["data"]["seat"]] = event["data"].get("entropy", "")
        undone.update(event["data"]["versions"] if event["type"] == "MovesUndone" else ())
    shared = created["terms"].get("sharedDeal")
    key = chance_key(record["seed"], [] if shared else [entropy[seat] for seat in sorted(entropy)])
    drawn, decks = {}, {}
    for event in record["events"]:
        if event["version"] not in undone:
            for label, deck, cards in _draws(event["type"], event["data"], record, key):
                drawn.setdefault(label, []).extend(cards)
                decks[label] = deck
    for label, cards in drawn.items():
        order = shuffled(key, label, decks[label], created["secret"].get("script", {}).get(label, ()))
        assert cards == order[: len(cards)], label
    return sum(map(len, drawn.values()))


def _draws(kind, data, record, key):
    """Each deck that the event draws from: its label, all its cards, and those drawn."""
    parts = record["components"]
    if kind == "TableDealt":
        yield "pencils", parts["pencils"], data["pencils"][0]
        yield "objectives", OBJECTIVES[parts["city"]], data.get("objectives", ())
        powers = dict(data.get("powers", ()))
        holders = shuffled(key, "power-pencils", powers)
        yield "pencil-powers", PENCIL_POWERS, [powers[pencil] for pencil in holders]
    elif special := kind == "RoundStarted" and data.get("specialStation"):
        yield "special-symbols", SYMBOLS, [special["symbol"]]
        yield "special-powers", SPECIAL_POWERS, [special["power"]]
    elif kind == "TurnRevealed":
        yield f"round-{data['round']}", STATION_CARDS, data["cards"]
    elif kind in ("CityLaidOut", "OrdersDealt", "BoardRefilled"):
        boards = [data.get("boards", {}).get(tile["id"], ()) for tile in parts["tiles"]]
        for label, deck in (("orders", parts["orders"]), ("technologies", parts["technology_cards"])):
            yield label, deck, [card for cards in (*boards, data.get(label, ())) for card in cards if card in deck]
    if kind == "CityLaidOut":
        seats, land = len(record["players"]), [tile for tile in data["tiles"] if "site" in tile]
        tiles = [tile["id"] for tile in parts["tiles"] if tile["min_seats"] <= seats]
        fixed = record["events"][0]["data"]["terms"].get("firstSeat")
        firsts = range(seats) if fixed is None else [fixed]
        yield "first-player", [str(seat) for seat in firsts], [str(data["first"])]
        yield "tiles", tiles, [tile["id"] for tile in data["tiles"]]
        yield "sites", parts["sites"], [tile["site"] for tile in land]
        yield "tokens", parts["tokens"], [tile["token"] for tile in land]
        for card in data["achievements"]:
            group = parts["achievements"][card]["group"]
            deck = [id for id, each in parts["achievements"].items() if each["group"] == group]
            yield f"achievements-{group}", deck, [card]
