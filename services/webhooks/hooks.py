"""A player's webhooks: their stream, and the projection that finds them by player. Neither holds a signing secret."""

import json
from collections.abc import Mapping, Sequence
from enum import StrEnum

import msgspec
from eventsourcing.persistence import Notification

from domain.game import Event
from services.store.database import Sql

KIND = "webhooks"


class WebhookEvent(StrEnum):
    """What a webhook can be told of."""

    YOUR_TURN = "YOUR_TURN"
    MATCH_FINISHED = "MATCH_FINISHED"
    ROUND_STARTED = "ROUND_STARTED"


class WebhookAdded(Event, frozen=True):
    topic = "WebhookAdded"
    id: str
    url: str
    events: tuple[WebhookEvent, ...]
    at: int


class WebhookRemoved(Event, frozen=True):
    topic = "WebhookRemoved"
    id: str
    at: int


EVENTS = (WebhookAdded, WebhookRemoved)

Hooks = dict[str, WebhookAdded]


def evolve(hooks: Hooks | None, event: WebhookAdded | WebhookRemoved) -> Hooks:
    others = {id: hook for id, hook in (hooks or {}).items() if id != event.id}
    return others | {event.id: event} if isinstance(event, WebhookAdded) else others


class HookProjection:
    """`since` is the log position of the registration. A webhook hears of nothing before it."""

    name = "webhooks"
    tables: Mapping[str, str] = {
        "webhooks": "id TEXT PRIMARY KEY, player TEXT NOT NULL, events TEXT NOT NULL, since BIGINT NOT NULL"
    }
    indexes: Mapping[str, str] = {"webhooks_by_player": "webhooks (player)", "webhooks_oldest": "webhooks (since)"}

    def project(self, sql: Sql, events: Sequence[Notification]) -> None:
        for event in events:
            if event.topic == WebhookAdded.topic and (stream := str(event.originator_id)).startswith(f"{KIND}:"):
                hook = msgspec.json.decode(event.state, type=WebhookAdded)
                row = (hook.id, stream.partition(":")[2], json.dumps(hook.events), event.id)
                sql.run("INSERT INTO webhooks VALUES (?, ?, ?, ?)", *row)
            elif event.topic == WebhookRemoved.topic and str(event.originator_id).startswith(f"{KIND}:"):
                sql.run("DELETE FROM webhooks WHERE id = ?", msgspec.json.decode(event.state, type=WebhookRemoved).id)
