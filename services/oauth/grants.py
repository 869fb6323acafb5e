"""The table of authorization codes and device codes. It holds their hashes, and a bounded number of rows."""

import hmac
from functools import partial
from typing import Any, Self

import msgspec

from services.ambient import Clock, iso
from services.oauth.requests import Applicant
from services.players.caller import Caller
from services.store.database import Row, Sql
from services.store.event_store import EventStore

MOST_UNANSWERED = 10_000
MOST_FOR_A_PLAYER = 100
KEPT_SECONDS = 24 * 3600
"""How long a row outlasts its code, so that a late second use is still noticed."""

_NOBODY = ""
_INSERT = "INSERT INTO oauth_grants VALUES (?, ?, ?, ?, ?, NULL, ?, ?) ON CONFLICT DO NOTHING RETURNING id"
_ANSWER = "UPDATE oauth_grants SET player = ?, answer = ? WHERE id = ? AND answer IS NULL"
_SURPLUS = "SELECT id FROM oauth_grants WHERE player = ? ORDER BY expires DESC LIMIT 100 OFFSET ?"
_STALE = "SELECT id FROM oauth_grants WHERE expires < ? LIMIT 1000"


class Answer(msgspec.Struct, frozen=True):
    """A player's yes or no, with the token that they gave it by."""

    approved: bool
    player: str
    token: str | None
    token_expires: int | None

    @classmethod
    def by(cls, caller: Caller, *, approved: bool) -> Self:
        # A host's JWT lasts minutes, and its expiry says nothing about the account.
        return cls(approved, caller.id, caller.token, token_expires=caller.expires if caller.token else None)


class Grant(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    """The hash of the code that the app holds."""
    applicant: Applicant
    expires: int
    challenge: str | None = None
    """None in the device flow."""
    polled_at: int | None = None
    answer: Answer | None = None


class Grants:
    def __init__(self, store: EventStore, secret: str, clock: Clock) -> None:
        self._lane = store.new_lane("oauth")
        self._key = f"oauth:{secret}".encode()
        self._clock = clock

    def hash_of(self, code: str) -> str:
        return hmac.digest(self._key, code.encode(errors="replace"), "sha256").hex()

    async def add(self, grant: Grant, user_code: str | None = None) -> bool:
        """False, with nothing stored, if the code or the user code is taken."""
        player = grant.answer.player if grant.answer else _NOBODY
        user_code_hash = user_code and self.hash_of(user_code)
        answer = grant.answer and _json(grant.answer)
        values = (grant.id, user_code_hash, _json(grant.applicant), grant.challenge, grant.expires, player, answer)
        await self._make_room(player)
        return bool(await self._lane.write(lambda sql: sql.rows(_INSERT, *values)))

    async def by_code(self, code: str) -> Grant | None:
        return _first(await self._lane.rows("SELECT * FROM oauth_grants WHERE id = ?", self.hash_of(code)))

    async def by_user_code(self, user_code: str) -> Grant | None:
        hashed = self.hash_of(user_code)
        return _first(await self._lane.rows("SELECT * FROM oauth_grants WHERE user_code_hash = ?", hashed))

    async def answer(self, grant: Grant, answer: Answer) -> Answer | None:
        """Store the answer unless the grant has one. Returns the one that stands."""
        await self._make_room(answer.player)
        await self._lane.run(_ANSWER, answer.player, _json(answer), grant.id)
        stored = _first(await self._lane.rows("SELECT * FROM oauth_grants WHERE id = ?", grant.id))
        return stored.answer if stored else None

    async def note_poll(self, grant: Grant) -> None:
        await self._lane.run("UPDATE oauth_grants SET polled_at = ? WHERE id = ?", self._clock.now(), grant.id)

    async def sweep(self) -> None:
        while stale := await self._lane.rows(_STALE, self._clock.now() - 1000 * KEPT_SECONDS):
            await self._lane.write(partial(_delete, stale))

    async def export(self, player: str) -> list[dict[str, Any]]:
        rows = await self._lane.rows("SELECT * FROM oauth_grants WHERE player = ? ORDER BY expires", player)
        return [
            {
                "clientId": grant.applicant.client_id,
                "redirectUri": grant.applicant.redirect and grant.applicant.redirect.uri,
                "scopes": grant.applicant.scopes,
                "approved": grant.answer and grant.answer.approved,
                "codeExpiresAt": iso(grant.expires),
            }
            for grant in map(_read, rows)
        ]

    async def erase(self, player: str) -> None:
        await self._lane.run("DELETE FROM oauth_grants WHERE player = ?", player)

    async def _make_room(self, player: str) -> None:
        """The oldest rows go. Refusing new ones would let a flood shut everyone out for as long as its codes last."""
        most = MOST_UNANSWERED if player == _NOBODY else MOST_FOR_A_PLAYER
        if surplus := await self._lane.rows(_SURPLUS, player, most - 1):
            await self._lane.write(partial(_delete, surplus))


def _delete(rows: list[Row], sql: Sql) -> None:
    # Sorted, so that two nodes lock their rows in the same order.
    sql.run_many("DELETE FROM oauth_grants WHERE id = ?", sorted((row["id"],) for row in rows))


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()


def _first(rows: list[Row]) -> Grant | None:
    return _read(rows[0]) if rows else None


def _read(row: Row) -> Grant:
    return Grant(
        id=row["id"],
        applicant=msgspec.json.decode(row["applicant"], type=Applicant),
        expires=row["expires"],
        challenge=row["challenge"],
        polled_at=row["polled_at"],
        answer=msgspec.json.decode(row["answer"], type=Answer) if row["answer"] else None,
    )
