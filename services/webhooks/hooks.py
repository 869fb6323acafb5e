"""A player's webhooks, as a stream. It holds no signing secret, and no address that was added from format 3 on."""

from enum import StrEnum

from domain.game import Event
from services.store.streams import StreamKind, one_by_one


class WebhookEvent(StrEnum):
    """What a webhook can be told of."""

    YOUR_TURN = "YOUR_TURN"
    MATCH_FINISHED = "MATCH_FINISHED"
    ROUND_STARTED = "ROUND_STARTED"
    INVITED = "INVITED"
    INVITATION_DECLINED = "INVITATION_DECLINED"
    TAKEBACK_REQUESTED = "TAKEBACK_REQUESTED"
    TABLE_OPENED = "TABLE_OPENED"


DEFAULT_EVENTS = (WebhookEvent.YOUR_TURN, WebhookEvent.MATCH_FINISHED, WebhookEvent.ROUND_STARTED)
"""For a webhook that names none. It never grows, because a receiver may fail on a type that it does not know."""


class WebhookAdded(Event, frozen=True):
    topic = "WebhookAdded"
    id: str
    url: str | None
    """Only in an event from before format 3. Later addresses are in the table `webhook_urls`."""
    events: tuple[WebhookEvent, ...]
    at: int
    secret_number: int = 0
    """Which of the store's secrets its own is derived from. A later rotation leaves that alone."""


class WebhookRemoved(Event, frozen=True):
    topic = "WebhookRemoved"
    id: str
    at: int


EVENTS = (WebhookAdded, WebhookRemoved)

Hooks = dict[str, WebhookAdded]


def evolve(hooks: Hooks | None, event: WebhookAdded | WebhookRemoved) -> Hooks:
    others = {id: hook for id, hook in (hooks or {}).items() if id != event.id}
    return others | {event.id: event} if isinstance(event, WebhookAdded) else others


WEBHOOK_STREAMS = StreamKind("webhooks", EVENTS, one_by_one(evolve))
