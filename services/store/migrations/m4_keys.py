"""Format 4: the keys that sign receipts and records."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.signature import SigningKey
from services.store.database import Database, Sql


def migrate(sql: Sql, database: Database) -> None:
    sql.run("CREATE TABLE signing_keys (id TEXT PRIMARY KEY, private_key TEXT, since BIGINT NOT NULL)")
    private = Ed25519PrivateKey.generate()
    sql.run("INSERT INTO signing_keys VALUES (?, ?, 0)", SigningKey(private).id, private.private_bytes_raw().hex())
