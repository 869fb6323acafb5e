"""Every webhook, so that those of a player can be found without loading the player's stream."""

import json
from collections.abc import Mapping, Sequence
from typing import ClassVar

from services.projections.projection import Projection
from services.store.database import Sql
from services.store.events import LoggedEvent
from services.webhooks.hooks import WEBHOOK_STREAMS, WebhookAdded, WebhookRemoved


class WebhookProjection(Projection):
    """`since` is the cursor of the registration. A webhook hears of nothing before it."""

    name = "webhooks"
    topics = (WebhookAdded.topic, WebhookRemoved.topic)
    tables: ClassVar[Mapping[str, str]] = {
        "webhooks": "id TEXT PRIMARY KEY, player TEXT NOT NULL, events TEXT NOT NULL, since BIGINT NOT NULL"
    }
    indexes: ClassVar[Mapping[str, str]] = {
        "webhooks_by_player": "webhooks (player)",
        "webhooks_oldest": "webhooks (since)",
    }

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        for logged in events:
            if (player := WEBHOOK_STREAMS.id_of(logged)) is None:
                continue
            match WEBHOOK_STREAMS.codec.decode(logged):
                case WebhookAdded(id=id, events=wanted):
                    sql.run("INSERT INTO webhooks VALUES (?, ?, ?, ?)", id, player, json.dumps(wanted), logged.cursor)
                case WebhookRemoved(id=id):
                    sql.run("DELETE FROM webhooks WHERE id = ?", id)

    def forget(self, sql: Sql, stream: str) -> None:
        kind, _, player = stream.partition(":")
        if kind == WEBHOOK_STREAMS.name:
            sql.run("DELETE FROM webhooks WHERE player = ?", player)
