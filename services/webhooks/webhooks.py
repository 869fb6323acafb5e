"""Use cases for a player's webhooks."""

import asyncio
import base64
import hmac
from collections.abc import Collection
from typing import Annotated

import httpx

from domain.canonical import digest, encode
from domain.game import Event
from domain.refusal import Code, Refusal, invalid, quoted
from domain.shape import Shape, doc, timestamp
from services.ambient import RANDOM_IDS, SYSTEM_CLOCK, Clock, Ids, iso, tidy_id
from services.hub import Hub
from services.players.caller import Caller
from services.players.players import Players
from services.signing.store_secrets import StoreSecrets
from services.store.event_store import EventStore
from services.store.keys import Key
from services.store.streams import Decide, Repository
from services.webhooks.addresses import Addresses
from services.webhooks.guard import Guard, read_url
from services.webhooks.hooks import DEFAULT_EVENTS, WEBHOOK_STREAMS, Hooks, WebhookAdded, WebhookEvent, WebhookRemoved
from services.webhooks.outbox import Outbox

WEBHOOKS_PER_PLAYER = 10


class Webhook(Shape, frozen=True):
    """A URL that kifu tells about a player's matches and tournaments."""

    id: Annotated[str, doc("Names the webhook when deleting it.")]
    url: Annotated[str, doc("Where its messages go. A read-only token sees no path, which may be a secret.")]
    events: Annotated[tuple[WebhookEvent, ...], doc("What it is told of.")]
    secret: Annotated[str | None, doc("Signs its messages. Only the reply to the request that made it has it.")]
    created_at: Annotated[str, timestamp("When it was made, in ISO 8601.")]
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
        players: Players | None = None,
        secrets: StoreSecrets | None = None,
    ) -> None:
        """`secret` is the store's first. Without `secrets`, it is taken to be the only one."""
        self._players = players
        self._addresses = Addresses(log)
        self._streams = Repository(log, hub, WEBHOOK_STREAMS)
        self._now = clock.now
        self._ids = ids
        self._guard = guard
        self._outbox = outbox
        self._key = secret.encode()
        self._secrets = secrets or StoreSecrets(secret, clock)

    def secret(self, id: str, secret_number: int = 0) -> str:
        """Derived, so that no event and no table holds it."""
        key = self._secrets.numbered(secret_number).text.encode()
        return "whsec_" + base64.b64encode(hmac.digest(key, f"webhook/{id}".encode(), "sha256")).decode()

    async def secret_of(self, player: str, id: str) -> str | None:
        """None if the player has no such webhook."""
        hook = (await self._streams.get(player) or {}).get(id)
        return self.secret(id, hook.secret_number) if hook else None

    async def create(self, caller: Caller, typed: str, events: Collection[WebhookEvent] | None) -> Webhook:
        url = read_url(typed)
        chosen = DEFAULT_EVENTS if events is None else tuple(each for each in WebhookEvent if each in events)
        if not chosen:
            raise invalid(
                f"Name at least one event, or leave `events` out for {', '.join(DEFAULT_EVENTS)}.",
                key="no-webhook-event",
            )
        await self._guard.addresses(url)
        # From the key, so that a repeat finds the webhook that it made.
        id = hmac.digest(self._key, caller.key.stream.encode(), "sha256").hex()[:20] if caller.key else self._ids.id()
        added = WebhookAdded(id, None, chosen, self._now(), self._secrets.current.number)
        # A caller who goes away must not leave an address with no webhook.
        hook = await asyncio.shield(self._add(caller, added, str(url)))
        return Webhook(id, str(url), hook.events, self.secret(id, hook.secret_number), iso(hook.at), 0, None)

    async def of(self, caller: Caller) -> WebhookList:
        hooks = await self._streams.get(caller.id) or {}
        urls = await self._addresses.of(caller.id)
        backlogs = await self._outbox.backlogs(hooks)

        def shown(hook: WebhookAdded) -> Webhook:
            url = hook.url or urls.get(hook.id, "")
            if caller.read_only:
                url = str(httpx.URL(url).copy_with(raw_path=b"/"))
            return Webhook(hook.id, url, hook.events, None, iso(hook.at), *backlogs[hook.id])

        return WebhookList(tuple(map(shown, hooks.values())))

    async def delete(self, caller: Caller, id: str) -> WebhookList:
        def decide(hooks: Hooks | None) -> list[Event]:
            if tidy_id(id) not in (hooks or ()):
                raise Refusal(Code.NOT_FOUND, f"You have no webhook {quoted(id)}.", key="no-such-webhook")
            return [WebhookRemoved(tidy_id(id), self._now())]

        await asyncio.shield(self._change(caller.id, tidy_id(id), decide, caller.key))
        return await self.of(caller)

    async def url(self, player: str, id: str) -> str | None:
        hook = (await self._streams.get(player) or {}).get(id)
        return (hook.url or (await self._addresses.of(player)).get(id)) if hook else None

    async def retire(self, player: str, id: str) -> None:
        """Delete a webhook, if it is still there."""
        await self._change(player, id, lambda hooks: [WebhookRemoved(id, self._now())] if id in (hooks or ()) else [])

    async def export(self, player: str) -> tuple[Webhook, ...]:
        return (await self.of(Caller(player))).webhooks

    async def erase(self, player: str) -> None:
        for id in await self._streams.latest(player) or ():
            await self.retire(player, id)
        for id in await self._addresses.of(player):
            await self._drop_remains(player, id)

    async def _add(self, caller: Caller, added: WebhookAdded, url: str) -> WebhookAdded:
        def decide(hooks: Hooks | None) -> list[Event]:
            if hooks and len(hooks) >= WEBHOOKS_PER_PLAYER:
                raise Refusal(
                    Code.LIMIT_REACHED,
                    f"You have {len(hooks)} webhooks, the limit. Delete one first.",
                    key="too-many-webhooks",
                )
            return [added]

        known = (await self._streams.get(caller.id) or {}).get(added.id)
        if known and known.url:
            # An earlier release made it, and stored the key with the request's own fingerprint.
            await self._streams.change(caller.id, decide, caller.key)
            return known
        # First, so that no webhook is ever without its address.
        await self._addresses.add(caller.id, added.id, url)
        if (await self._addresses.of(caller.id)).get(added.id, url) != url:
            raise invalid("This idempotency key was already used for another request.", key="idempotency-key-reused")
        # The log keeps the fingerprint, so it leaves out the address, which it would let a reader confirm.
        key = caller.key and Key(caller.key.stream, digest(encode(["createWebhook", added.events])))
        hooks = await self._change(caller.id, added.id, decide, key)
        if self._players and (await self._players.existing(caller.id)).closed:
            # It was closed while this request was under way.
            await self.erase(caller.id)
        return hooks.get(added.id, added)

    async def _change(self, player: str, id: str, decide: Decide[Hooks], key: Key | None = None) -> Hooks:
        """Change the player's webhooks. If that leaves none with this id, nothing of it stays beside the log."""
        try:
            hooks = await self._streams.change(player, decide, key)
        except Refusal as refusal:
            # After UNAVAILABLE, the change may yet be stored.
            if refusal.code is not Code.UNAVAILABLE and id not in (await self._streams.get(player) or ()):
                await self._drop_address(player, id)
            raise
        if id not in hooks:
            await self._drop_remains(player, id)
        return hooks

    async def _drop_address(self, player: str, id: str) -> None:
        if id in await self._addresses.of(player):
            await self._addresses.remove(player, id)

    async def _drop_remains(self, player: str, id: str) -> None:
        await self._drop_address(player, id)
        # A waiting message's failure may name the host.
        await self._outbox.clear(id)
