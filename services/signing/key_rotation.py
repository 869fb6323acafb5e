"""Changes a store's signing key, while any number of nodes serve it. Every function here blocks."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.signature import SigningKey
from services.ambient import Clock
from services.settings import CannotStart
from services.signing.key_table import KeyRow, announce, announced_key, current_key, read_keys, retire_before
from services.signing.notice import end_of_notice, wait_until
from services.store.database import STORE_ERRORS, Database


def rotate_key(database: Database, hosts_key: SigningKey | None, clock: Clock) -> str:
    """Make the host's key current, or else a new one that the store keeps. Returns its id once it is in effect.

    Raises CannotStart, with nothing changed, if the key is retired or a running node lacks it.
    """
    key = _announced(database, hosts_key, clock)
    wait_until(key.since, clock)
    with database.transaction() as sql:
        stands = retire_before(key, sql)
    if not stands:
        raise CannotStart(
            "A running node lacks the new signing key, so the old one stays. Restart every node with "
            "--next-signing-key FILE first, or stop them all."
        )
    return key.id


def scrubbed(database: Database) -> bool:
    """Drop the old copies of erased keys. False if a long read keeps them for now."""
    try:
        database.scrub()
    except STORE_ERRORS:
        return False
    return True


def _announced(database: Database, hosts_key: SigningKey | None, clock: Clock) -> KeyRow:
    """Nodes that start together with one new key all get the same row."""
    with database.transaction() as sql:
        database.lock_schema(sql)
        keys = read_keys(sql.rows)
        current = current_key(keys, clock.now())
        if known := next((key for key in keys if hosts_key and key.id == hosts_key.id), None):
            if known.retired or (current and known.number < current.number):
                raise CannotStart(f"The signing key {known.id} is retired, and never signs again. Make a new one.")
            return known
        if announced_key(keys, clock.now()):
            raise CannotStart("The signing key is being changed just now. Try again in a few seconds.")
        id, private_key = (hosts_key.id, None) if hosts_key else _generated()
        new = KeyRow(
            number=keys[-1].number + 1 if keys else 1,
            id=id,
            from_host=hosts_key is not None,
            private_key=private_key,
            since=end_of_notice(clock),
            retired=False,
        )
        announce(sql, new)
        return new


def _generated() -> tuple[str, str]:
    """A new key's id, and its private half in hex."""
    private = Ed25519PrivateKey.generate()
    return SigningKey(private).id, private.private_bytes_raw().hex()
