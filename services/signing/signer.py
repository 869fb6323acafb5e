"""Signs receipts and records with the store's current key."""

from domain.match.record import Record
from domain.match.signed import Receipt, signed_record, table_receipt_of
from domain.match.state import MatchState
from domain.signature import SigningKey
from services.signing.keyring import Keyring
from services.work.threads import WorkThreads


class Signer:
    """A node that lacks the current key signs nothing, and refuses with UNAVAILABLE."""

    def __init__(self, keyring: Keyring, work: WorkThreads) -> None:
        self._keyring = keyring
        self._work = work

    @property
    def key(self) -> SigningKey:
        """The key to sign with now."""
        return self._keyring.key

    async def fresh_key(self) -> SigningKey:
        """Like `key`, once this node has looked for a rotation that it may have missed."""
        await self._keyring.require_fresh()
        return self.key

    def receipt(self, match: MatchState) -> str:
        return self.key.sign(Receipt(match.terms.id, match.version, match.head))

    def table_receipt(self, match: MatchState) -> str | None:
        """None unless a fair deal's full table is waiting for reveals."""
        return self.key.sign(table_receipt_of(match)) if match.yet_to_reveal else None

    async def record(self, record: Record) -> Record:
        """It runs in a thread, on the current owner's share."""
        return await self._work.run(signed_record, record, await self.fresh_key())

    async def key_ids(self) -> list[str]:
        """Every key that the store has published, the current one first."""
        await self._keyring.require_fresh()
        return self._keyring.key_ids()
