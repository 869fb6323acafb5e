"""Reads receipts as people paste and save them. A receipt that was cut short must not read as a forged record."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from domain.match.record import FORMAT, Record
from domain.match.record_file import MOST_BYTES, as_record, decoded, out_of_a_reply, parsed
from domain.match.signed import Receipt, check_chain, signer_of
from domain.match.verdict import Unsound, within_limits
from domain.signature import BadSignature, read_signed

MOST_RECEIPTS = 20_000

_AROUND = "\"'`\u2018\u2019\u201c\u201d,;\ufeff"
_FIELD_NAME = re.compile(rf"^[a-z_]*receipt[{_AROUND}]?[:=]", re.IGNORECASE)
_JWS = re.compile(r"[\w-]+\.[\w-]+\.[\w-]{86}", re.ASCII)
_JWS_START = "eyJ"
_LONGEST_PASTED = 4096


def read_receipt(pasted: str) -> str:
    """A hash, or a JWS whose signature holds, without what came with it in copying. Raises Unsound."""
    text = _tidy(pasted)
    if re.fullmatch("[0-9a-fA-F]{64}", text):
        return text.lower()
    if not text.startswith(_JWS_START):
        raise Unsound(
            "a receipt is 64 hexadecimal digits, or a JWS. Copy the whole of `receipt` or `signedReceipt` from a reply"
        )
    if not _JWS.fullmatch(text):
        raise Unsound("this is not one whole signed receipt. Copy all three parts of `signedReceipt`, and no more")
    try:
        read_signed(text, Receipt)
    except BadSignature as fault:
        raise Unsound(f"the receipt's signature does not hold: {fault}") from None
    return text


def looks_like_a_receipt(pasted: str) -> bool:
    """Whether a text was meant as a receipt, whole or not."""
    return bool(re.fullmatch(f"{_JWS_START}.*|[0-9a-fA-F]+", _tidy(pasted)))


def _tidy(pasted: str) -> str:
    text = "".join(pasted[:_LONGEST_PASTED].split()).strip(_AROUND)
    return _FIELD_NAME.sub("", text).strip(_AROUND)


def read_receipts(data: bytes | bytearray) -> list[str | Record]:
    """The receipts and signed records in a file: JSON, or a receipt or a JSON value on each line. Raises Unsound."""
    if len(data) > MOST_BYTES:
        raise Unsound(f"the file is over {MOST_BYTES // 2**20} MB, the limit for receipts")
    receipts = within_limits(lambda: _in_text(decoded(data).strip()))
    if not receipts:
        raise Unsound("the file holds no `signedReceipt`, no `receipt` and no record")
    return receipts


def _in_text(text: str) -> list[str | Record]:
    try:
        sent = parsed(text) if text.startswith(("{", "[")) else text
    except Unsound:
        if not re.match(r".*[]}]\s*\n\s*[\[{]", text):
            raise
        return _in_lines(text)
    if sent is not text:
        return _in_json(sent)
    try:
        # It may be one receipt that an editor has wrapped.
        return [read_receipt(text)]
    except Unsound:
        return _in_lines(text)


def _in_lines(text: str) -> list[str | Record]:
    lines = list(islice(re.finditer(r"\S[^\r\n]*", text), MOST_RECEIPTS + 1))
    _require_few(len(lines))
    receipts: list[str | Record] = []
    for found in lines:
        line = found[0]
        try:
            if line.startswith(("{", "[")):
                receipts += _in_json(parsed(line))
            elif not line.startswith("#"):
                receipts.append(read_receipt(line))
        except Unsound as fault:
            number = 1 + text.count("\n", 0, found.start())
            raise Unsound(f"line {number}: {fault}") from None
        _require_few(len(receipts))
    return receipts


def _in_json(sent: Any) -> list[str | Record]:
    found = list(islice(_found_in(out_of_a_reply(sent, wanted="a receipt"), is_receipt=True), MOST_RECEIPTS + 1))
    _require_few(len(found))
    return [read_receipt(each) if isinstance(each, str) else _as_receipt(as_record(each)) for each in found]


def _found_in(sent: Any, *, is_receipt: bool) -> Iterator[str | dict[str, Any]]:
    """Each receipt and record. A text counts only where a receipt belongs, since a reply holds what rivals typed."""
    if isinstance(sent, str) and is_receipt:
        yield sent
    elif isinstance(sent, list):
        for each in sent:
            yield from _found_in(each, is_receipt=is_receipt)
    elif isinstance(sent, dict) and sent.get("format") == FORMAT:
        yield sent
    elif isinstance(sent, dict):
        for name, value in sent.items():
            # The signed one has the same head, and says which match it is for.
            if name != "receipt" or not sent.get("signedReceipt"):
                yield from _found_in(value, is_receipt=name.lower().endswith(("receipt", "receipts")))


def _as_receipt(record: Record) -> str | Record:
    """A record with no signature is worth what its head is."""
    check_chain(record)
    return record if signer_of(record) else record.head


def _require_few(count: int) -> None:
    if count > MOST_RECEIPTS:
        raise Unsound(f"the file has over {MOST_RECEIPTS:,} receipts or lines, which is the limit")
