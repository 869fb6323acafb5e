"""Reads the log behind the moves, and fills the outbox. While nobody has a webhook it reads no event."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Collection, Sequence

from eventsourcing.persistence import Notification

from domain.canonical import digest
from services.ambient import now
from services.store.database import Row
from services.store.log import Log
from services.store.projector import Projector
from services.webhooks.hooks import HookProjection
from services.webhooks.news import News, Notice, by_match
from services.webhooks.outbox import Message, Outbox

_STRETCH = 1000
_PROJECTED = f"positions.name = '{HookProjection.name}'"


def _message(hook: Row, notice: Notice) -> Message:
    cause = notice.cause
    # Not the version alone: after a restore, it can come round again as another event.
    name = f"{hook['id']}/{notice.event}/{cause.originator_id}/{cause.originator_version}/".encode()
    return Message(f"msg_{digest(name + bytes(cause.state))[:32]}", hook["id"], notice.player, cause.id, notice.body)


class Collector:
    def __init__(self, log: Log, projector: Projector, news: News, outbox: Outbox) -> None:
        projector.add(HookProjection())
        self._log = log
        self._projector = projector
        self._news = news
        self._outbox = outbox

    async def collect(self) -> bool:
        """Returns whether anybody has a webhook."""
        await self._projector.catch_up()
        while True:
            (marks,) = await self._log.rows(
                "SELECT position AS projected, (SELECT position FROM webhook_cursor) AS collected, "
                f"(SELECT MIN(since) FROM webhooks) AS oldest FROM positions WHERE {_PROJECTED}"
            )
            if marks["oldest"] is None:
                return False
            start, stop = max(marks["collected"], marks["oldest"]), marks["projected"]
            if start >= stop:
                return True
            select = self._log.database.recorder.select_notifications
            stretch = await self._log.read(select, start + 1, _STRETCH, stop)
            messages = await self._messages(stretch)
            if messages is None:
                return True
            await self._outbox.add(marks["collected"], stretch[-1].id, messages, now())
            if len(stretch) < _STRETCH:
                return True

    async def _messages(self, stretch: Sequence[Notification]) -> list[Message] | None:
        matches, notices = by_match(stretch), await self._news.of_rounds(stretch)
        seated = await asyncio.gather(*map(self._news.players, matches))
        hooks = await self._hooks({notice.player for notice in notices}.union(*seated), stretch[-1].id)
        if hooks is None:
            return None
        heard = (id for id, players in zip(matches, seated, strict=True) if not players.isdisjoint(hooks))
        for told in await asyncio.gather(*(self._news.of_match(id, matches[id]) for id in heard)):
            notices += told
        return [
            _message(hook, notice)
            for notice in notices
            for hook in hooks.get(notice.player, ())
            if hook["since"] < notice.cause.id and notice.event in json.loads(hook["events"])
        ]

    async def _hooks(self, players: Collection[str], position: int) -> dict[str, list[Row]] | None:
        """None while a rebuild has yet to reach the position: an empty table would pass for no webhooks."""
        hooks = defaultdict(list)
        statement = f"SELECT position, webhooks.* FROM positions LEFT JOIN webhooks ON player IN (?) WHERE {_PROJECTED}"
        for row in await self._log.rows_among(statement, players):
            if row["position"] < position:
                return None
            if row["id"]:
                hooks[row["player"]].append(row)
        return hooks
