"""The table of signing keys. A key is announced, is current from its `since`, and is retired by the next one."""

import re
from collections.abc import Iterator, Sequence

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.signature import SigningKey
from services.store.database import Query, Sql

_KEY_ID = re.compile(r"[A-Za-z0-9_-]{43}")


class KeyRow(msgspec.Struct, frozen=True):
    number: int
    id: str
    from_host: bool
    private_key: str | None
    """In hex. None for a host's key, and for a retired one."""
    since: int
    retired: bool

    @property
    def has_an_id(self) -> bool:
        return bool(_KEY_ID.fullmatch(self.id))

    def stored_key(self) -> SigningKey | None:
        """None unless the row holds the private key of its id."""
        try:
            key = SigningKey(Ed25519PrivateKey.from_private_bytes(bytes.fromhex(self.private_key or "")))
        except ValueError:
            return None
        return key if key.id == self.id else None


def read_keys(query: Query) -> list[KeyRow]:
    """Oldest first. A damaged row is read as it is, so that a rotation can put the store right."""
    return [
        KeyRow(
            number=row["number"],
            id=str(row["id"]),
            from_host=bool(row["from_host"]),
            private_key=row["private_key"] and str(row["private_key"]),
            since=row["since"] if isinstance(row["since"], int) else 0,
            retired=bool(row["retired"]),
        )
        for row in query("SELECT number, id, from_host, private_key, since, retired FROM signing_keys ORDER BY number")
    ]


def current_key(keys: Sequence[KeyRow], now: int) -> KeyRow | None:
    """None if the table is damaged. A clock that is behind never brings a retired key back."""
    live = [key for key in keys if not key.retired]
    begun = [key for key in live if key.since <= now] or live[:1]
    return begun[-1] if begun else None


def announced_key(keys: Sequence[KeyRow], now: int) -> KeyRow | None:
    """The key that is published, and has yet to take effect."""
    current = current_key(keys, now)
    return keys[-1] if current and current is not keys[-1] and not keys[-1].retired else None


def announce(sql: Sql, key: KeyRow) -> None:
    values = (key.number, key.id, int(key.from_host), key.private_key, key.since)
    sql.run("INSERT INTO signing_keys VALUES (?, ?, ?, ?, ?, 0)", *values)


def withdraw(key: KeyRow, sql: Sql) -> None:
    """Only for an announced key, which has signed nothing. An earlier key must be left to sign."""
    sql.run(
        "DELETE FROM signing_keys WHERE number = ? AND id = ? "
        "AND EXISTS (SELECT 1 FROM signing_keys WHERE number < ? AND retired = 0)",
        key.number,
        key.id,
        key.number,
    )


def retire_before(key: KeyRow, sql: Sql) -> bool:
    """Retire all earlier keys, and erase their private halves. False if this key has been withdrawn."""
    # A write, so that it holds the row against a node that withdraws it.
    if not sql.rows(
        "UPDATE signing_keys SET since = since WHERE number = ? AND id = ? RETURNING 1", key.number, key.id
    ):
        return False
    sql.run("UPDATE signing_keys SET retired = 1, private_key = NULL WHERE number < ?", key.number)
    return True


def key_faults(keys: Sequence[KeyRow]) -> Iterator[str]:
    """What is wrong with the table. It quotes no key."""
    for expected, key in enumerate(keys, 1):
        if key.number != expected:
            yield f"signing key {expected} is missing"
            break
    if not keys or keys[-1].retired:
        yield "the current signing key is missing"
    for key in keys:
        is_stored = not (key.retired or key.from_host)
        if not key.has_an_id:
            yield f"the public half of signing key {key.number} is damaged"
        elif is_stored and key.stored_key() is None:
            yield f"the two halves of signing key {key.number} do not fit"
        elif key.private_key and not is_stored:
            yield f"signing key {key.number} has a private half that should not be in the store"
