"""Format 4: the keys that sign receipts and records, and the secrets that follow the store's first."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.signature import SigningKey
from services.store.database import Database, Sql

_TABLES = (
    "CREATE TABLE signing_keys (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, from_host INTEGER NOT NULL, "
    "private_key TEXT, since BIGINT NOT NULL, retired INTEGER NOT NULL)",
    "CREATE TABLE later_secrets (number INTEGER PRIMARY KEY, secret TEXT NOT NULL, since BIGINT NOT NULL)",
)


def migrate(sql: Sql, database: Database) -> None:
    for statement in _TABLES:
        sql.run(statement)
    private = Ed25519PrivateKey.generate()
    sql.run(
        "INSERT INTO signing_keys VALUES (1, ?, 0, ?, 0, 0)", SigningKey(private).id, private.private_bytes_raw().hex()
    )
