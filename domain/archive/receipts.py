"""Sorts the receipts that were given with an archive by the table that each is for."""

from collections import defaultdict
from collections.abc import Sequence

from domain.match.record import Record
from domain.match.signed import Receipt
from domain.match.verdict import Unsound
from domain.refusal import quoted
from domain.signature import BadSignature, read_signed


class Receipts:
    def __init__(self, receipts: Sequence[str | Record]) -> None:
        self._hashes: set[str] = set()
        self._by_match: defaultdict[str, list[str | Record]] = defaultdict(list)
        self._any_taken = False
        for receipt in receipts:
            if isinstance(receipt, Record):
                self._by_match[receipt.id].append(receipt)
            elif "." in receipt:
                self._by_match[_match_named(receipt)].append(receipt)
            else:
                self._hashes.add(receipt)

    def take(self, record: Record) -> list[str | Record]:
        """Those that name this match, and the bare hashes that are in its chain."""
        hashes = [each.hash for each in record.events if each.hash in self._hashes]
        self._hashes.difference_update(hashes)
        taken = [*self._by_match.pop(record.id, ()), *hashes]
        self._any_taken |= bool(taken)
        return taken

    def left_over(self, tournament: str) -> list[str]:
        """Notes on those that no table took. Raises Unsound if one may be for this tournament, or if none was."""
        if self._hashes:
            raise Unsound(
                f"no table has the receipt {min(self._hashes)}: a table's events were changed, "
                "unless it is from another match or from a ruling made after this export"
            )
        for match in self._by_match:
            if match.startswith(f"{tournament}-"):
                raise Unsound(f"a receipt is for the table {quoted(match)}, which the archive does not have")
        if not self._by_match:
            return []
        first = quoted(next(iter(self._by_match)))
        if not self._any_taken:
            raise Unsound(f"no receipt is for a table of this tournament: the first is for {first}")
        count = sum(map(len, self._by_match.values()))
        return [f"receipts for matches outside this tournament were left aside: {count}. The first is for {first}"]


def _match_named(receipt: str) -> str:
    try:
        return read_signed(receipt, Receipt).claims.match
    except BadSignature as fault:
        raise Unsound(f"a receipt's signature does not hold: {fault}") from None
