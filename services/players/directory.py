"""Finds players by name or handle."""

from services.players.players import Players
from services.store.event_store import EventStore


class Directory:
    def __init__(self, store: EventStore, players: Players) -> None:
        self._store = store
        self._players = players

    async def handle_of(self, player: str) -> str | None:
        account = await self._players.existing(player)
        rows = await self._store.rows("SELECT handle FROM logins WHERE id = ?", account.login) if account.login else []
        return rows[0]["handle"] if rows else None
