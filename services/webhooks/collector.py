"""Reads the log behind the moves, and fills the outbox. While nobody has a webhook it reads no event."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import msgspec

from domain.canonical import digest
from domain.refusal import Refusal
from services.ambient import SYSTEM_CLOCK, Clock, iso
from services.notices.news import Notice
from services.players.blocks import Blocks
from services.projections.projector import Projector
from services.projections.webhooks import WebhookProjection
from services.store.database import Row
from services.store.event_store import EventStore
from services.store.events import LoggedEvent
from services.store.set_aside import is_unreadable
from services.webhooks.hooks import WebhookEvent
from services.webhooks.news import News, by_match
from services.webhooks.outbox import Message, Outbox
from services.work.batches import in_batches

_STRETCH = 500
_TYPES: Mapping[str, str] = {
    WebhookEvent.YOUR_TURN: "match.your_turn",
    WebhookEvent.MATCH_FINISHED: "match.finished",
    WebhookEvent.ROUND_STARTED: "tournament.round_started",
    WebhookEvent.INVITED: "match.invited",
    WebhookEvent.INVITATION_DECLINED: "match.invitation_declined",
    WebhookEvent.TAKEBACK_REQUESTED: "match.takeback_requested",
    WebhookEvent.TABLE_OPENED: "tournament.table_opened",
}


def _body(notice: Notice) -> str:
    data = {"playerId": notice.player} | notice.data
    if notice.sender:
        data["senderId"] = notice.sender
    return msgspec.json.encode({"type": _TYPES[notice.kind], "timestamp": iso(notice.at), "data": data}).decode()


def _message(hook: Row, notice: Notice) -> Message:
    cause = notice.cause
    # Not the version alone: after a restore, it can come round again as another event.
    name = f"{hook['id']}/{notice.kind}/{cause.stream}/{cause.version}/".encode()
    return Message(
        id=f"msg_{digest(name + cause.data)[:32]}",
        webhook=hook["id"],
        player=notice.player,
        position=cause.cursor,
        body=_body(notice),
    )


class Collector:
    def __init__(
        self,
        log: EventStore,
        projector: Projector,
        news: News,
        outbox: Outbox,
        clock: Clock = SYSTEM_CLOCK,
        blocks: Blocks | None = None,
    ) -> None:
        self._blocks = blocks
        self._projection = projector.add(WebhookProjection())
        self._store = log
        self._news = news
        self._outbox = outbox
        self._clock = clock

    async def collect(self) -> bool:
        """Put the messages for all that is stored so far into the outbox. Returns whether anybody has a webhook."""
        (row,) = await self._projection.rows("SELECT MIN(since) AS oldest FROM webhooks")
        if row["oldest"] is None:
            return False
        end = await self._projection.catch_up()
        while True:
            collected = await self._outbox.cursor()
            start = max(collected, row["oldest"])
            stretch = await self._store.read_log(after=start, until=end, limit=_STRETCH) if start < end else []
            if stretch:
                await self._outbox.add(collected, stretch[-1].cursor, await self._messages(stretch), self._clock.now())
            if len(stretch) < _STRETCH:
                return True

    async def _messages(self, stretch: Sequence[LoggedEvent]) -> list[Message]:
        matches = by_match(stretch)
        notices = await self._news.of_rounds(stretch, self._clock.now())
        seated = await in_batches(self._news.players, matches)
        hooks = await self._hooks({notice.player for notice in notices}.union(*seated))
        heard = (id for id, players in zip(matches, seated, strict=True) if not players.isdisjoint(hooks))
        for told in await in_batches(lambda id: self._news.of_match(id, matches[id]), heard):
            notices += told
        return [
            _message(hook, notice)
            for notice in notices
            for hook in hooks.get(notice.player, ())
            if hook["since"] < notice.cause.cursor and notice.kind in json.loads(hook["events"])
            if not await self._is_blocked(notice)
        ]

    async def _is_blocked(self, notice: Notice) -> bool:
        if not (self._blocks and notice.sender):
            return False
        try:
            return notice.sender in await self._blocks.of(notice.player)
        except Refusal as refusal:
            # One damaged account must not stop everyone's messages.
            if is_unreadable(refusal):
                return True
            raise

    async def _hooks(self, players: Collection[str]) -> dict[str, list[Row]]:
        hooks = defaultdict(list)
        for row in await self._projection.rows_among("SELECT * FROM webhooks WHERE player IN (?)", players):
            hooks[row["player"]].append(row)
        return hooks
