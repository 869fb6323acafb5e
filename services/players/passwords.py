"""Passwords, which are slow to hash on purpose, and recovery codes, which are too long to guess."""

import asyncio
import hmac
import secrets
import unicodedata
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

import argon2

from domain.canonical import digest
from domain.language import _
from domain.refusal import invalid
from services.players.caller import Caller
from services.players.handles import handle_key
from services.rates import prices
from services.rates.throttle import Throttle
from services.work.fair_queue import FairQueue

T = TypeVar("T")

SHORTEST_PASSWORD = 8

# Crockford's base 32, which has no letter that reads as a digit.
_CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREADINGS = str.maketrans("OIL", "011")
_CODE_GROUPS = 5
_GROUP_LENGTH = 4


def check_new_password(password: str, handle: str) -> None:
    if len(password) < SHORTEST_PASSWORD:
        raise invalid(
            _("A password must have at least {least} characters.").format(least=SHORTEST_PASSWORD),
            key="password-too-short",
        )
    if handle_key(password) == handle_key(handle):
        raise invalid(_("A password must not be the handle."), key="password-is-handle")


def new_recovery_code(caller: Caller) -> str:
    """100 random bits. A repeat of a keyed request gives the same ones."""
    if caller.request and caller.proof:
        source = hmac.digest(caller.proof, f"recovery {caller.request}".encode(), "sha256")
    else:
        source = secrets.token_bytes(32)
    letters = "".join(_CODE_ALPHABET[byte % 32] for byte in source)
    starts = range(0, _CODE_GROUPS * _GROUP_LENGTH, _GROUP_LENGTH)
    return "-".join(letters[start : start + _GROUP_LENGTH] for start in starts)


def recovery_hash(typed: str) -> str:
    letters = unicodedata.normalize("NFKC", typed).upper().translate(_MISREADINGS)
    return digest("".join(char for char in letters if char.isalnum()).encode())


def _as_bytes(password: str) -> bytes:
    """Keyboards differ in how they compose an accented letter."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


class Passwords:
    """One hash runs at a time, in rotation among owners, so that sign-ins never take more than one core."""

    def __init__(self, throttle: Throttle) -> None:
        self._throttle = throttle
        self._hasher = argon2.PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        self._queue = FairQueue(slots=1, per_owner=1)

    async def hash(self, caller: Caller, password: str) -> str:
        return await self._in_turn(caller, lambda: self._hasher.hash(_as_bytes(password)))

    async def matches(self, caller: Caller, password: str, hashed: str | None) -> bool:
        """With no hash it is False, and takes as long, so that the time does not tell which handles exist."""

        def verify() -> bool:
            try:
                return self._hasher.verify(hashed or self._decoy, _as_bytes(password))
            except argon2.exceptions.VerifyMismatchError:
                return False

        return await self._in_turn(caller, verify)

    @cached_property
    def _decoy(self) -> str:
        return self._hasher.hash(secrets.token_bytes(32))

    async def _in_turn(self, caller: Caller, work: Callable[[], T]) -> T:
        await self._throttle.work(caller, prices.PASSWORD)
        async with self._queue.slot(caller.owner):
            running = asyncio.ensure_future(asyncio.to_thread(work))
            try:
                return await asyncio.shield(running)
            finally:
                # Hanging up must not free the turn while the thread still runs.
                await asyncio.wait([running])
