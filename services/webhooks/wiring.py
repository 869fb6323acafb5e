"""Puts one node's webhook parts together."""

from services.background import Background
from services.hub import Hub
from services.matches.table import Table
from services.players.players import Players
from services.settings import Settings
from services.store.log import Log
from services.store.projector import Projector
from services.tournaments.store import TournamentStore
from services.webhooks.collector import Collector
from services.webhooks.courier import Courier
from services.webhooks.guard import Guard
from services.webhooks.news import News
from services.webhooks.outbox import Outbox
from services.webhooks.sender import Sender
from services.webhooks.webhooks import Webhooks


def wire_webhooks(
    settings: Settings,
    log: Log,
    hub: Hub,
    projector: Projector,
    players: Players,
    table: Table,
    tournaments: TournamentStore,
    background: Background,
    secret: str,
) -> tuple[Webhooks, Courier]:
    guard, outbox = Guard(settings.webhook_allow), Outbox(log, secret)
    webhooks = Webhooks(log, hub, guard, outbox, secret)
    collector = Collector(log, projector, News(log, table, tournaments), outbox)
    sender = Sender(guard, settings.webhook_timeout)
    return webhooks, Courier(settings, webhooks, players, collector, outbox, sender, background)
