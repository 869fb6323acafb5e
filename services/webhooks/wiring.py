"""Puts one node's webhook parts together."""

from services.hub import Hub
from services.matches.repository import MatchRepository
from services.players.blocks import Blocks
from services.players.players import Players
from services.projections.projector import Projector
from services.settings import Settings
from services.signing.store_secrets import StoreSecrets
from services.tournaments.store import TournamentStore
from services.webhooks.collector import Collector
from services.webhooks.courier import Courier
from services.webhooks.guard import Guard
from services.webhooks.news import News
from services.webhooks.outbox import Outbox
from services.webhooks.sender import Sender
from services.webhooks.webhooks import Webhooks
from services.work.background import Background


def wire_webhooks(
    settings: Settings,
    hub: Hub,
    projector: Projector,
    players: Players,
    blocks: Blocks,
    matches: MatchRepository,
    tournaments: TournamentStore,
    background: Background,
    secrets: StoreSecrets,
) -> tuple[Webhooks, Courier]:
    store, clock = matches.store, matches.clock
    first_secret = secrets.numbered(0).text
    guard, outbox = Guard(settings.webhook_allow), Outbox(store, first_secret)
    webhooks = Webhooks(store, hub, guard, outbox, first_secret, clock, matches.ids, players, secrets)
    collector = Collector(store, projector, News(store, matches, tournaments), outbox, clock, blocks)
    sender = Sender(guard, settings.webhook_timeout)
    return webhooks, Courier(settings, webhooks, players, collector, outbox, sender, background, clock)
