"""Signs receipts and records with the store's current key."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.match.record import Record
from domain.match.signed import Receipt, signed_record
from domain.match.state import MatchState
from domain.signature import SigningKey
from services.store.event_store import EventStore


class Signer:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        rows = store.database.rows("SELECT id, private_key FROM signing_keys ORDER BY since DESC")
        self.key = SigningKey(Ed25519PrivateKey.from_private_bytes(bytes.fromhex(rows[0]["private_key"])))
        """The key to sign with now."""
        self._ids = [row["id"] for row in rows]

    def receipt(self, match: MatchState) -> str:
        return self.key.sign(Receipt(match.terms.id, match.version, match.head))

    async def record(self, record: Record) -> Record:
        """It runs in a thread, on the current owner's share."""
        return await self._store.work.run(signed_record, record, self.key)

    async def key_ids(self) -> list[str]:
        """Every key that has signed for this store, newest first."""
        return self._ids
