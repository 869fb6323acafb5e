"""Slows the guessing of passwords, on all nodes together.

Only an address's own wrong guesses can stop it. Wrong guesses from elsewhere lower its allowance to one, and never to
none, so a stranger cannot lock the owner out.
"""

import hmac
import math
from collections.abc import Awaitable, Callable

from domain.language import _
from domain.refusal import Code, Refusal
from services.ambient import Clock, Ids
from services.rates.household import household
from services.signing.store_secrets import StoreSecrets
from services.store.event_store import EventStore
from services.work.fair_queue import FairQueue

GUESS_SECONDS = 300
GUESSES_AT_A_HANDLE = 10
GUESSES_BY_AN_ADDRESS = 50
GUESSES_OF_AN_ATTACK = 25

_WINDOW_MILLISECONDS = 1000 * GUESS_SECONDS


class Guesses:
    def __init__(self, store: EventStore, secrets: StoreSecrets, clock: Clock, ids: Ids, *, enabled: bool) -> None:
        self._lane = store.new_lane("guesses")
        self._secrets = secrets
        self._now = clock.now
        self._ids = ids
        self._enabled = enabled
        self._one_for_each_address = FairQueue(per_owner=1)

    async def attempt(self, target: str, address: str, is_right: Callable[[], Awaitable[bool]]) -> bool:
        """What `is_right` says of a guess at the target, such as a handle, which need not exist.

        Raises RATE_LIMITED if the address has no guess left, and for the wrong guess that was its last.
        """
        if not self._enabled:
            return await is_right()
        target, address = self._hashed(target), self._hashed(household(address))
        async with self._one_for_each_address.slot(address):
            await self._require_a_guess_left(target, address)
            if await is_right():
                return True
            await self._lane.run(
                "INSERT INTO guesses VALUES (?, ?, ?, ?)", self._ids.id(), target, address, self._now()
            )
            await self._require_a_guess_left(target, address)
            return False

    async def forget_old(self) -> None:
        old = self._now() - _WINDOW_MILLISECONDS
        if await self._lane.rows("SELECT 1 FROM guesses WHERE at <= ? LIMIT 1", old):
            await self._lane.run("DELETE FROM guesses WHERE at <= ?", old)

    async def _require_a_guess_left(self, target: str, address: str) -> None:
        since = self._now() - _WINDOW_MILLISECONDS
        own = await self._lane.rows(
            "SELECT target, at FROM guesses WHERE address = ? AND at > ? ORDER BY at DESC", address, since
        )
        at_target = [row for row in own if row["target"] == target]
        allowed = 1 if at_target and await self._is_under_attack(target, since) else GUESSES_AT_A_HANDLE
        for wrong, most in ((at_target, allowed), (own, GUESSES_BY_AN_ADDRESS)):
            if len(wrong) >= most:
                seconds = math.ceil((wrong[most - 1]["at"] - since) / 1000)
                raise Refusal(
                    Code.RATE_LIMITED,
                    _("Too many wrong tries. Wait {seconds} s.").format(seconds=seconds),
                    retry_after=seconds,
                    key="too-many-guesses",
                )

    async def _is_under_attack(self, target: str, since: int) -> bool:
        statement = "SELECT 1 FROM guesses WHERE target = ? AND at > ? LIMIT 1 OFFSET ?"
        return bool(await self._lane.rows(statement, target, since, GUESSES_OF_AN_ATTACK - 1))

    def _hashed(self, text: str) -> str:
        """People type their password where the handle goes."""
        secret = self._secrets.current.text.encode()
        return hmac.digest(secret, f"guess/{text}".encode(errors="replace"), "sha256").hex()[:32]
