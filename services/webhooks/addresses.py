"""The table `webhook_urls`. Addresses live beside the log, so that one can be erased."""

from services.store.event_store import EventStore


class Addresses:
    def __init__(self, store: EventStore) -> None:
        self._lane = store.new_lane("webhook-urls")

    async def of(self, player: str) -> dict[str, str]:
        """By the webhook's id."""
        rows = await self._lane.rows("SELECT id, url FROM webhook_urls WHERE player = ?", player)
        return {row["id"]: row["url"] for row in rows}

    async def add(self, player: str, id: str, url: str) -> None:
        """An id that has an address keeps it."""
        await self._lane.run("INSERT INTO webhook_urls VALUES (?, ?, ?) ON CONFLICT DO NOTHING", id, player, url)

    async def remove(self, player: str, id: str) -> None:
        await self._lane.run("DELETE FROM webhook_urls WHERE player = ? AND id = ?", player, id)
