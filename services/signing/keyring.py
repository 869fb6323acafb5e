"""A node's copy of the store's signing keys and secrets, with the host's keys that the node was given."""

import logging
import time
from functools import partial

from domain.refusal import Code, Refusal
from domain.signature import SigningKey
from services.ambient import Clock
from services.settings import CannotStart, Settings
from services.signing import notice
from services.signing.key_file import read_key_file
from services.signing.key_rotation import rotate_key, scrubbed
from services.signing.key_table import KeyRow, announced_key, current_key, read_keys, retire_before, withdraw
from services.signing.store_secrets import StoreSecret, StoreSecrets, read_later_secrets
from services.store.database import STORE_ERRORS, cause_of
from services.store.event_store import EventStore
from services.work.batcher import Batcher

logger = logging.getLogger("kifu")

_Tables = tuple[list[KeyRow], list[StoreSecret]]


class Keyring:
    def __init__(self, settings: Settings, store: EventStore, first_secret: str, clock: Clock) -> None:
        """Raises CannotStart if a key file or the store's tables cannot be read."""
        self.secrets = StoreSecrets(first_secret, clock)
        self._clock = clock
        self._database = store.database
        self._lane = store.new_lane("keys")
        self._refreshes: Batcher[None, None] = Batcher(self._refresh_for)
        self._wanted = read_key_file(settings.signing_key) if settings.signing_key else None
        upcoming = read_key_file(settings.next_signing_key) if settings.next_signing_key else None
        self._hosts_keys = {key.id: key for key in (self._wanted, upcoming) if key}
        self._rows: list[KeyRow] = []
        self._held: dict[str, SigningKey] = {}
        self._read_at = 0.0
        self._lacked_key = False
        self._load()

    @property
    def key(self) -> SigningKey:
        """The store's current key. Refuses with UNAVAILABLE if this node lacks it."""
        if key := self._current():
            return key
        raise _key_missing()

    def key_ids(self) -> list[str]:
        """Every published key: the current one, and then the others from the newest."""
        current = current_key(self._rows, self._clock.now())
        rows = sorted(self._rows, key=lambda row: (row is not current, -row.number))
        return [row.id for row in rows if row.has_an_id]

    def prepare_to_sign(self) -> None:
        """For a node that starts. A --signing-key that is new to the store becomes current, which blocks a while.

        Raises CannotStart unless the node then has the current key.
        """
        current, wanted = current_key(self._rows, self._clock.now()), self._wanted
        is_new = wanted and not any(row.id == wanted.id for row in self._rows)
        # After a rolling change, a node's --signing-key is retired and its --next-signing-key is current.
        if wanted and (is_new or not (current and current.id in self._hosts_keys)):
            try:
                rotate_key(self._database, wanted, self._clock)
            except STORE_ERRORS as error:
                raise CannotStart(f"Cannot change the store's signing key ({cause_of(error)}).") from None
            scrubbed(self._database)
            self._load()
        if not self._current():
            raise CannotStart(self._why_no_key())

    async def require_fresh(self) -> None:
        """Read the store if the last poll is so old that a change could have taken effect since."""
        if time.monotonic() - self._read_at > notice.NOTICE_SECONDS / 2:
            await self._refreshes.ask(None)

    async def require_ready(self) -> None:
        """Refuse with UNAVAILABLE unless this node knows the current key and secret, and can sign."""
        await self.require_fresh()
        if not self._current():
            raise _key_missing()

    async def poll(self) -> None:
        """Take in changes, stop one that this node could not follow, and finish one whose command was killed."""
        await self._refreshes.ask(None)
        now = self._clock.now()
        current, announced = current_key(self._rows, now), announced_key(self._rows, now)
        lacks_key = not self._current()
        if lacks_key and not self._lacked_key:
            logger.error("This node has stopped signing. %s", self._why_no_key())
        self._lacked_key = lacks_key
        if announced and announced.id not in self._held and _can_be_withdrawn(announced, now):
            await self._lane.write(partial(withdraw, announced))
        elif current and any(row.number < current.number and not row.retired for row in self._rows):
            await self._lane.write(partial(retire_before, current))
            await self._lane.read(scrubbed, self._database)

    async def stop(self) -> None:
        await self._refreshes.stop()

    def _current(self) -> SigningKey | None:
        current = current_key(self._rows, self._clock.now())
        return self._held.get(current.id) if current else None

    def _why_no_key(self) -> str:
        current = current_key(self._rows, self._clock.now())
        if current and current.from_host:
            return (
                f"This store signs with its host's key {current.id}. Name that key's file with --signing-key. "
                "If it is lost, run `kifu rotate-key --generate`."
            )
        return "The store's signing key is damaged. Use a backup, or run `kifu rotate-key` for a new key."

    def _load(self) -> None:
        try:
            self._take(time.monotonic(), self._read())
        except STORE_ERRORS as error:
            raise CannotStart(f"Cannot read the store's keys ({cause_of(error)}). Run `kifu check`.") from None

    async def _refresh_for(self, asks: list[None]) -> list[None]:
        began = time.monotonic()
        self._take(began, await self._lane.read(self._read))
        return asks

    def _read(self) -> _Tables:
        return read_keys(self._database.rows), read_later_secrets(self._database.rows)

    def _take(self, read_at: float, tables: _Tables) -> None:
        rows, self.secrets.later = tables
        self._read_at = read_at
        if rows != self._rows:
            stored = filter(None, (row.stored_key() for row in rows))
            self._rows, self._held = rows, {key.id: key for key in stored} | self._hosts_keys


def _key_missing() -> Refusal:
    return Refusal(
        Code.UNAVAILABLE,
        "This node lacks the store's current signing key. Its host must restart it with that key.",
        key="signing-key-missing",
    )


def _can_be_withdrawn(announced: KeyRow, now: int) -> bool:
    """Any later, a node that has the key might not hear of the withdrawal before it signs."""
    return announced.since - now > 1000 * notice.NOTICE_SECONDS / 2
