"""A player's webhooks."""

from typing import Annotated

from api.operation import mutation, query
from api.reach import Reach
from domain.shape import doc
from services.bootstrap import Services
from services.players.caller import Caller
from services.players.scopes import Scope
from services.webhooks.guard import URL_LENGTH
from services.webhooks.hooks import WebhookEvent
from services.webhooks.webhooks import Webhook, WebhookList

Events = Annotated[
    tuple[WebhookEvent, ...] | None,
    doc("What to tell it of. Leave it out for YOUR_TURN, MATCH_FINISHED and ROUND_STARTED."),
]


@query("GET /v1/me/webhooks", Reach.ACCOUNT, Scope.WEBHOOKS)
async def webhooks(app: Services, caller: Caller) -> WebhookList:
    """The caller's webhooks, without their secrets."""
    return await app.webhooks.of(caller)


@mutation("POST /v1/me/webhooks", Reach.ACCOUNT, Scope.WEBHOOKS, status=201)
async def create_webhook(
    app: Services,
    caller: Caller,
    url: Annotated[str, doc("An http or https URL at a public address.", max_length=URL_LENGTH)],
    events: Events = None,
) -> Webhook:
    """Have kifu post to a URL from now on, signed as Standard Webhooks says."""
    return await app.webhooks.create(caller, url, events)


@mutation("POST /v1/me/webhooks/{webhookId}/delete", Reach.ACCOUNT, Scope.WEBHOOKS)
async def delete_webhook(
    app: Services, caller: Caller, webhook_id: Annotated[str, doc("The webhook's id.")]
) -> WebhookList:
    """Delete a webhook, with its address and the messages that wait for it."""
    return await app.webhooks.delete(caller, webhook_id)
