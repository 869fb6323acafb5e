"""Holds a record against receipts, and tells proof against a server from a mere mismatch."""

from collections.abc import Collection, Sequence

import msgspec

from domain.match.record import Record
from domain.match.signed import KEY_SET_PATH, SIGNED_RECORD_PATH, TableReceipt, check_chain, signer_of, table_at
from domain.match.verdict import TwoStories, Unsound, Verdict
from domain.refusal import quoted
from domain.signature import BadSignature, read_signed


class _Statement(msgspec.Struct, frozen=True):
    """A key's word that a match had this head at this version."""

    key: str
    match: str
    version: int
    head: str
    source: str | Record
    """The JWS, or the signed record that holds the event."""
    table: str | None = None
    """Only a table receipt has it."""


def check_receipts(
    record: Record,
    signer: str | None,
    receipts: Sequence[str | Record],
    keys: Collection[str] | None,
    verdict: Verdict,
) -> set[int]:
    """The versions that the receipts are for. Raises Unsound, which is TwoStories when there is proof.

    The caller has checked the record's chain, and that `signer` signed it.
    """
    hashes = [each for each in receipts if isinstance(each, str) and "." not in each]
    signed = [_statement(each, record) for each in receipts if isinstance(each, Record) or "." in each]
    ours = [each for each in signed if each.match == record.id]
    # Proof comes first, so that no lesser fault hides it.
    _look_for_proof(record, signer, ours, keys)
    for each in ours:
        _require_in_chain(record, signer, each)
    covered = _check_hashes(record, hashes, verdict) | {each.version for each in ours}
    if signed and not covered:
        raise Unsound(f"no receipt is for this match, {quoted(record.id)}: the first is for {quoted(signed[0].match)}")
    if len(ours) < len(signed):
        verdict.notes.append(f"receipts for other matches were left aside: {len(signed) - len(ours)}")
    _report_keys(record, signer, ours, keys, verdict)
    _report_newer_records(record, ours, verdict)
    return covered


def _statement(receipt: str | Record, record: Record) -> _Statement:
    if isinstance(receipt, Record):
        return _statement_in(receipt, record)
    try:
        signed = read_signed(receipt, TableReceipt)
    except BadSignature as fault:
        raise Unsound(f"a receipt's signature does not hold: {fault}") from None
    claims = signed.claims
    return _Statement(signed.key, claims.match, claims.version, claims.head, receipt, claims.table)


def _statement_in(other: Record, record: Record) -> _Statement:
    """A signed record vouches for each of its events. This is for the last version that both records have."""
    key = signer_of(other)
    if key is None:
        raise Unsound("a record that is not signed is no receipt")
    check_chain(other)
    version = min(len(other.events), len(record.events))
    return _Statement(key, other.id, version, other.events[version - 1].hash, source=other)


def _head_at(record: Record, version: int) -> str | None:
    return record.events[version - 1].hash if 1 <= version <= len(record.events) else None


def _look_for_proof(
    record: Record, signer: str | None, statements: Sequence[_Statement], keys: Collection[str] | None
) -> None:
    """A match's log only grows, so an honest server never signs two heads for one version."""

    def server_of(key: str) -> str | None:
        """All the keys of a key set are one server's. With no key set, each key stands only for itself."""
        return key if keys is None else None

    # With a key set, a key from outside it is a stranger's, whatever it signs.
    statements = [each for each in statements if keys is None or each.key in keys]
    earlier: dict[tuple[str | None, int], _Statement] = {}
    for each in sorted(statements, key=lambda each: each.version):
        by_signer = signer is not None and server_of(signer) == server_of(each.key)
        if by_signer and (conflict := _conflict(record, each)):
            raise TwoStories(conflict, _advice(["this record, unchanged", _named(each)], each.key, keys))
        first = earlier.setdefault((server_of(each.key), each.version), each)
        if first.head != each.head:
            conflict = f"it signed two receipts with different hashes for event {each.version} of this match"
            raise TwoStories(conflict, _advice([_named(first), _named(each)], each.key, keys))


def _conflict(record: Record, statement: _Statement) -> str | None:
    head, other = _head_at(record, statement.version), statement.source
    if head is None:
        return None
    if isinstance(other, str):
        if head != statement.head:
            return f"it signed this record, and a receipt with another hash for event {statement.version}"
        if _shows_another_table(record, statement):
            return f"it signed this record, and a receipt for a fair table that event {statement.version} does not have"
        return None
    for ours, theirs in zip(record.events, other.events, strict=False):
        if ours.hash != theirs.hash:
            return f"it signed two records of this match, which part at event {ours.version}"
    if record.head == other.head and record.result != other.result:
        return "it signed two records of this match, with the same events and different results"
    return None


def _shows_another_table(record: Record, statement: _Statement) -> bool:
    return statement.table is not None and statement.table != table_at(record, statement.version)


def _named(statement: _Statement) -> str:
    return f"the receipt {statement.source}" if isinstance(statement.source, str) else "the other record, unchanged"


def _advice(evidence: Sequence[str], key: str, keys: Collection[str] | None) -> list[str]:
    advice = [f"keep as evidence: {each}" for each in (*evidence, f"the server's {KEY_SET_PATH}")]
    if keys is None:
        advice.append(
            f"the proof is against whoever holds key {key}, and anyone can make a key. "
            "Before you accuse a server, give its key set as --keys"
        )
    return [*advice, "a server also tells two stories if it loses events, as in a restore from a backup, and plays on"]


def _require_in_chain(record: Record, signer: str | None, statement: _Statement) -> None:
    head = _head_at(record, statement.version)
    if head == statement.head and not _shows_another_table(record, statement):
        return
    if head is None:
        raise Unsound(
            f"a receipt is for event {statement.version}, and the record ends at event {len(record.events)}: "
            "events were dropped, unless the receipt is from after this export. Get the record again"
        )
    fault = "is not in the chain" if head != statement.head else "shows a fair table that the record does not have"
    mismatch = f"the receipt for event {statement.version} {fault}"
    if signer is None:
        raise Unsound(
            f"{mismatch}. The record is not signed, so anyone may have changed it. "
            f"To hold the server to its receipt, get {SIGNED_RECORD_PATH}"
        )
    raise Unsound(
        f"{mismatch}. It is signed by key {statement.key}, and the record by key {signer}. "
        "That shows nothing about a server unless --keys has both"
    )


def _check_hashes(record: Record, hashes: Sequence[str], verdict: Verdict) -> set[int]:
    versions = {each.hash: each.version for each in record.events}
    for receipt in hashes:
        if receipt not in versions:
            raise Unsound(
                f"the receipt {receipt} is not in the chain: events up to it were changed, "
                "unless it is from another match or from a ruling made after this export"
            )
        verdict.passed.append(f"the receipt protects events 1 to {versions[receipt]} of {len(versions)}")
    return {versions[receipt] for receipt in hashes}


def _report_keys(
    record: Record, signer: str | None, statements: Sequence[_Statement], keys: Collection[str] | None, verdict: Verdict
) -> None:
    """One line for each key, since a player may have a receipt for every move."""
    versions: dict[str, list[int]] = {}
    for each in statements:
        versions.setdefault(each.key, []).append(each.version)
    for key, signed in versions.items():
        subject = "the receipt protects" if len(signed) == 1 else f"{len(signed)} receipts protect"
        line = f"{subject} events 1 to {max(signed)} of {len(record.events)}, signed by key {key}"
        verdict.passed.append(f"{line}, one that you gave" if keys and key in keys else line)
        if keys is not None and key not in keys:
            verdict.skipped.append(f"whose receipts they are: key {key} is not one that you gave")
        elif keys is None and key != signer:
            verdict.notes.append(f"key {key} signed a receipt but not the record. --keys shows if it is the server's")


def _report_newer_records(record: Record, statements: Sequence[_Statement], verdict: Verdict) -> None:
    for each in statements:
        if isinstance(each.source, Record) and len(each.source.events) > len(record.events):
            added = each.source.events[len(record.events)]
            verdict.skipped.append(
                f"the result: the other record goes on from this one, with event {added.version} "
                f"({quoted(added.type)}). Check that record instead"
            )
