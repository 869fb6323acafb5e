"""The store's secrets: the first, which is in `meta`, and one more for each rotation. docs/keys.md lists their uses."""

import re
import secrets
from collections.abc import Iterator, Sequence

import msgspec

from services.ambient import Clock
from services.signing.notice import end_of_notice, wait_until
from services.store.database import Database, Query

_SECRET = re.compile(r"[0-9a-f]{64}")


class StoreSecret(msgspec.Struct, frozen=True):
    number: int
    """The first has 0."""
    text: str
    since: int


class StoreSecrets:
    """The same on every node. Derive from a secret with a label, and never show it."""

    def __init__(self, first: str, clock: Clock) -> None:
        self._first = StoreSecret(0, first, since=0)
        self._clock = clock
        self.later: Sequence[StoreSecret] = ()
        """Oldest first. The node's `Keyring` keeps it up to date."""

    @property
    def current(self) -> StoreSecret:
        """For whatever the holder of an old backup must not work out."""
        return self.at(self._clock.now())

    @property
    def all(self) -> tuple[StoreSecret, ...]:
        return (self._first, *self.later)

    def at(self, moment: int) -> StoreSecret:
        """The one that was current then."""
        return next((secret for secret in reversed(self.later) if secret.since <= moment), self._first)

    def numbered(self, number: int) -> StoreSecret:
        """Raises LookupError if the store has lost it."""
        return {secret.number: secret for secret in self.all}[number]


def read_later_secrets(query: Query) -> list[StoreSecret]:
    """Oldest first. A damaged row is read as it is, and `secret_faults` names it."""
    return [
        StoreSecret(row["number"], str(row["secret"]), row["since"] if isinstance(row["since"], int) else 0)
        for row in query("SELECT number, secret, since FROM later_secrets ORDER BY number")
    ]


def secret_faults(later: Sequence[StoreSecret]) -> Iterator[str]:
    """What is wrong with the table. It quotes no secret."""
    for expected, secret in enumerate(later, 1):
        if secret.number != expected:
            yield f"the secret of rotation {expected} is missing"
            return
        if not (_SECRET.fullmatch(secret.text) and secret.since):
            yield f"the secret of rotation {expected} is damaged"


def rotate_secret(database: Database, clock: Clock) -> int:
    """Add a secret, and block until it is current. Returns the time at which it took effect."""
    with database.transaction() as sql:
        database.lock_schema(sql)
        number = max((secret.number for secret in read_later_secrets(sql.rows)), default=0) + 1
        since = end_of_notice(clock)
        sql.run("INSERT INTO later_secrets VALUES (?, ?, ?)", number, secrets.token_hex(32), since)
    wait_until(since, clock)
    return since
