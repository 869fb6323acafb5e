"""Finds players by name, handle or id."""

import re
from typing import Annotated

from domain.language import _
from domain.refusal import invalid, quoted
from domain.shape import Shape, doc, timestamp
from services import paging
from services.ambient import iso
from services.players.logins import Logins
from services.players.names import Names
from services.players.players import Players
from services.projections.directory import DirectoryProjection, search_key
from services.projections.projector import Projector

_CURSOR = re.compile(r"([0-9]{1,200})-([0-9a-f]{1,32})")
_ID = re.compile(r"[0-9a-f]{20}|[0-9a-f]{32}")
_SEARCH = (
    "SELECT k.search_key, k.player, l.handle FROM search_keys k JOIN listed_players p ON p.player = k.player "
    "LEFT JOIN logins l ON l.id = p.login "
    "WHERE (k.search_key, k.player) > (?, ?) AND k.search_key < ? AND k.shared < ? "
    "ORDER BY k.search_key, k.player LIMIT ?"
)

Handle = Annotated[str | None, doc("The name that they sign in with, which is unique. Null if they have none.")]


class FoundPlayer(Shape, frozen=True):
    """A player in the results of a search."""

    id: Annotated[str, doc("The player's id.")]
    name: Annotated[str, doc("The player's name.")]
    handle: Handle


class PlayerAccount(Shape, frozen=True):
    """What a player and the admin may know of an account."""

    id: Annotated[str, doc("The player's id.")]
    name: Annotated[str, doc("The player's name.")]
    handle: Handle
    registered_at: Annotated[str, timestamp("When the player was created, in ISO 8601.")]
    ban: Annotated[str | None, doc("The reason, while the player is banned.")]
    closed: Annotated[bool, doc("Whether the account is closed.")]


class Directory:
    def __init__(self, projector: Projector, players: Players, logins: Logins, names: Names) -> None:
        self._projection = projector.add(DirectoryProjection())
        self._players = players
        self._logins = logins
        self._names = names

    async def handle_of(self, player: str) -> str | None:
        login = await self._logins.of(await self._players.existing(player))
        return login.handle if login else None

    async def account(self, player: str) -> PlayerAccount:
        """It checks no access."""
        known = await self._players.existing(player)
        return PlayerAccount(
            id=known.id,
            name=(await self._names.one(known.id)).name,
            handle=await self.handle_of(known.id),
            registered_at=iso(known.registered_at),
            ban=known.ban,
            closed=known.closed,
        )

    async def search(self, typed: str, first: int, after: str | None) -> Shape:
        """A page of those with a word that starts with the text, whole words first."""
        if not after and (holder := await self._with_id(typed.strip().lower())):
            return paging.page(FoundPlayer, [(f"9-{holder.id}", holder)], first, after)
        key = search_key(typed)
        if not key:
            raise invalid(_("Search for at least one letter of a name or a handle."), key="empty-search")
        start = max((key, ""), _read_cursor(after))
        # No byte's three digits start with 9.
        rows = await self._projection.rows(_SEARCH, *start, f"{key}9", len(key), first + 1)
        players = await self._names.of(row["player"] for row in rows)
        items = [
            (
                f"{row['search_key']}-{row['player']}",
                FoundPlayer(row["player"], players[row["player"]].name, row["handle"]),
            )
            for row in rows
        ]
        return paging.page(FoundPlayer, items, first, after)

    async def catch_up(self) -> None:
        """Once it returns, no key is left of a name or handle that was erased before."""
        await self._projection.catch_up()

    async def _with_id(self, id: str) -> FoundPlayer | None:
        if not (_ID.fullmatch(id) and await self._players.accounts.get(id)):
            return None
        return FoundPlayer(id, (await self._names.one_shown(id)).name, await self.handle_of(id))


def _read_cursor(after: str | None) -> tuple[str, str]:
    text = (after or "").strip()
    if not text:
        return "", ""
    if not (found := _CURSOR.fullmatch(text)):
        raise invalid(f"{quoted(text)} is not a cursor of this list.", key="bad-cursor")
    return found[1], found[2]
