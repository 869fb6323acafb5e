"""Use cases for a player's webhooks."""

import base64
import hmac
from collections.abc import Collection
from typing import Annotated

import httpx

from domain.game import Event
from domain.refusal import Code, Refusal, invalid, quoted
from domain.shape import Shape, doc
from services.ambient import RANDOM_IDS, SYSTEM_CLOCK, Clock, Ids, iso, tidy_id
from services.hub import Hub
from services.players.caller import Caller
from services.store.event_store import EventStore
from services.store.streams import Repository
from services.webhooks.guard import Guard, read_url
from services.webhooks.hooks import WEBHOOK_STREAMS, Hooks, WebhookAdded, WebhookEvent, WebhookRemoved
from services.webhooks.outbox import Outbox

WEBHOOKS_PER_PLAYER = 10


class Webhook(Shape, frozen=True):
    """A URL that kifu tells about a player's matches and tournaments."""

    id: Annotated[str, doc("Names the webhook when deleting it.")]
    url: Annotated[str, doc("Where its messages go. A read-only token sees no path, which may be a secret.")]
    events: Annotated[tuple[WebhookEvent, ...], doc("What it is told of.")]
    secret: Annotated[str | None, doc("Signs its messages. Only the reply to the request that made it has it.")]
    created_at: Annotated[str, doc("When it was made, in ISO 8601.")]
    waiting: Annotated[int, doc("How many messages the receiver has yet to accept.")]
    failure: Annotated[str | None, doc("Why a waiting message was not accepted.")]


class WebhookList(Shape, frozen=True):
    """A player's webhooks."""

    webhooks: Annotated[tuple[Webhook, ...], doc("Oldest first.")]


class Webhooks:
    def __init__(
        self,
        log: EventStore,
        hub: Hub,
        guard: Guard,
        outbox: Outbox,
        secret: str,
        clock: Clock = SYSTEM_CLOCK,
        ids: Ids = RANDOM_IDS,
    ) -> None:
        self._streams = Repository(log, hub, WEBHOOK_STREAMS)
        self._now = clock.now
        self._ids = ids
        self._guard = guard
        self._outbox = outbox
        self._key = secret.encode()

    def secret(self, id: str) -> str:
        """Derived, so that no event and no table holds it."""
        return "whsec_" + base64.b64encode(hmac.digest(self._key, f"webhook/{id}".encode(), "sha256")).decode()

    async def create(self, caller: Caller, typed: str, events: Collection[WebhookEvent] | None) -> Webhook:
        url, chosen = read_url(typed), tuple(each for each in WebhookEvent if events is None or each in events)
        if not chosen:
            raise invalid("Name at least one event, or leave `events` out for all of them.")
        await self._guard.addresses(url)
        # From the key, so that a repeat finds the webhook that it made.
        id = hmac.digest(self._key, caller.key.stream.encode(), "sha256").hex()[:20] if caller.key else self._ids.id()
        added = WebhookAdded(id, str(url), chosen, self._now())

        def decide(hooks: Hooks | None) -> list[Event]:
            if hooks and len(hooks) >= WEBHOOKS_PER_PLAYER:
                raise Refusal(Code.LIMIT_REACHED, f"You have {len(hooks)} webhooks, the limit. Delete one first.")
            return [added]

        hook = (await self._streams.change(caller.id, decide, caller.key)).get(id, added)
        return Webhook(id, hook.url, hook.events, self.secret(id), iso(hook.at), 0, None)

    async def of(self, caller: Caller) -> WebhookList:
        hooks = await self._streams.get(caller.id) or {}
        backlogs = await self._outbox.backlogs(hooks)

        def shown(hook: WebhookAdded) -> Webhook:
            url = str(httpx.URL(hook.url).copy_with(raw_path=b"/")) if caller.read_only else hook.url
            return Webhook(hook.id, url, hook.events, None, iso(hook.at), *backlogs[hook.id])

        return WebhookList(tuple(map(shown, hooks.values())))

    async def delete(self, caller: Caller, id: str) -> WebhookList:
        def decide(hooks: Hooks | None) -> list[Event]:
            if tidy_id(id) not in (hooks or ()):
                raise Refusal(Code.NOT_FOUND, f"You have no webhook {quoted(id)}.")
            return [WebhookRemoved(tidy_id(id), self._now())]

        await self._streams.change(caller.id, decide, caller.key)
        await self._outbox.clear(tidy_id(id))
        return await self.of(caller)

    async def url(self, player: str, id: str) -> str | None:
        hook = (await self._streams.get(player) or {}).get(id)
        return hook.url if hook else None

    async def retire(self, player: str, id: str) -> None:
        """For a receiver that says it is gone for good."""
        await self._streams.change(
            player, lambda hooks: [WebhookRemoved(id, self._now())] if id in (hooks or ()) else []
        )
        await self._outbox.clear(id)
