"""What a server signs about a match, and whether a record is what was signed."""

from collections.abc import Collection, Sequence

import msgspec
from msgspec.structs import replace

from domain.canonical import digest, encode
from domain.match import events
from domain.match.chain import NO_HASH
from domain.match.record import SIGNED_FORMAT, Record
from domain.match.state import MatchState
from domain.match.verdict import Unsound, Verdict
from domain.refusal import quoted
from domain.signature import BadSignature, SigningKey, read_signed

KEY_SET_PATH = "/.well-known/jwks.json"
SIGNED_RECORD_PATH = "/v1/matches/ID/record?signed=true"


class Receipt(msgspec.Struct, frozen=True):
    """The match's chain had this head at this version."""

    match: str
    version: int
    head: str


class TableReceipt(Receipt, frozen=True):
    """A receipt for a fair deal's full table.

    The salts are secret until the end, so a player cannot see what a head stands for. They can work out `table`.
    """

    table: str | None = None
    """None when a plain receipt is read as this type."""


class RecordClaims(Receipt, frozen=True):
    """A receipt for the last event of a record, which also covers the rest of the file."""

    record: str


def table_receipt_of(match: MatchState) -> TableReceipt:
    """For a fair deal whose seats are all taken."""
    table = _table_digest(match.terms.commitment, [each.entropy_hash for each in match.seats if each])
    return TableReceipt(match.terms.id, match.version, match.head, table)


def table_at(record: Record, version: int) -> str | None:
    """The `table` of a true receipt for this version. None unless a fair deal has all its players by then."""
    hashes: dict[int, str | None] = {}
    try:
        terms = record.events[0].data["terms"]
        for each in record.events[:version]:
            if each.type == events.PlayerJoined.topic:
                hashes[each.data["seat"]] = each.data.get("entropyHash")
            elif each.type == events.PlayerLeft.topic:
                del hashes[each.data["seat"]]
        by_seat = [hashes[seat] for seat in range(terms["seats"])]
        return _table_digest(terms["commitment"], by_seat) if terms["fairDeal"] else None
    except (LookupError, TypeError):
        # Only the chain has been checked so far, so the events may hold anything.
        return None


def _table_digest(commitment: str, hashes: Sequence[str | None]) -> str:
    return digest(encode([commitment, *(each or None for each in hashes)]))


def claims_of(record: Record) -> RecordClaims:
    """What the signature of this record must say."""
    unsigned = replace(record, signature=None)
    return RecordClaims(record.id, len(record.events), record.head, digest(encode(unsigned)))


def signed_record(record: Record, key: SigningKey) -> Record:
    """Its cost grows with the record, so a server calls it off the event loop."""
    marked = replace(record, format_version=max(record.format_version, SIGNED_FORMAT))
    return replace(marked, signature=key.sign(claims_of(marked)))


def check_chain(record: Record) -> None:
    """Raise Unsound unless the record's head stands for its events."""
    head = NO_HASH
    for version, each in enumerate(record.events, 1):
        if each.version != version:
            raise Unsound(f"event {version} is missing or out of place: version {each.version} stands there")
        head = each.hash_after(head)
        if head != each.hash:
            raise Unsound(f"event {version} does not match its hash")
    if head != record.head:
        raise Unsound("the chain does not end at the record's head")


def signer_of(record: Record) -> str | None:
    """The id of the key that signed this very record, or None if it is unsigned. Raises Unsound."""
    if record.signature is None:
        return None
    try:
        signed = read_signed(record.signature, RecordClaims)
    except BadSignature as fault:
        raise Unsound(f"the record's signature does not hold: {fault}") from None
    found, expected = signed.claims, claims_of(record)
    if found.match != expected.match:
        raise Unsound(f"the record's signature is that of another match, {quoted(found.match)}")
    if (found.version, found.head) != (expected.version, expected.head):
        raise Unsound("the record's signature is for other events than those that it holds")
    if found != expected:
        raise Unsound(
            "the record was changed after it was signed: the events are the same, but `names` or another field is not"
        )
    return signed.key


def check_signer(signer: str, keys: Collection[str] | None, verdict: Verdict, *, of: str, passed: str) -> None:
    """Say whose key it is. Raises Unsound if it is not among `keys`.

    `of` names the file, and `passed` is what the signature shows.
    """
    if keys is None:
        verdict.passed.append(f"{passed} by key {signer}")
        verdict.notes.append(
            "that key is unknown here, and anyone can make a key. "
            f"To see whether it is the server's, save its {KEY_SET_PATH} and give that as --keys"
        )
    elif signer in keys:
        verdict.passed.append(f"{passed} by key {signer}, one that you gave")
    else:
        raise Unsound(
            f"{of} is signed by key {signer}, which is not one that you gave. "
            f"If the server has a newer key, save its {KEY_SET_PATH} again"
        )
