"""Wires one node's services. The server and the commands all start here."""

import hmac
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from domain.game import Game
from services.background import Background
from services.challenges import Challenges
from services.hub import Hub
from services.matches.audit import Audit
from services.matches.live import Live
from services.matches.lobby import Lobby
from services.matches.matches import Matches
from services.matches.oversight import Oversight
from services.matches.presenter import Presenter
from services.matches.table import Table
from services.matches.timekeeper import Timekeeper
from services.matches.uptime import Uptime
from services.players.access import Access
from services.players.names import Names
from services.players.players import Players
from services.ratings import RatingBook
from services.relay import RedisRelay, wake_from_log
from services.settings import CannotStart, Settings
from services.store.database import is_postgres, open_database
from services.store.log import Log
from services.store.projector import Projector
from services.throttle import Throttle
from services.tournaments.director import Director
from services.tournaments.invites import Invites
from services.tournaments.listing import Listing
from services.tournaments.store import TournamentStore
from services.tournaments.tournaments import Tournaments
from services.webhooks.wiring import wire_webhooks

_POLL_SECONDS = 2


class Services:
    def __init__(self, settings: Settings, games: Mapping[str, Game[Any]], log: Log) -> None:
        self.settings = settings
        self.log = log
        self.secret = log.database.prepare()
        """The store's own secret, the same on every node. Derive from it with a label, and never show it."""
        self.hub = hub = Hub()
        self.background = background = Background()
        # Two stores may share one Redis.
        prefix = f"kifu:{hmac.digest(self.secret.encode(), b'redis', 'sha256').hex()[:8]}:"
        self.relay = RedisRelay(settings.redis, prefix, hub, log, background) if settings.redis else None
        self.throttle = Throttle(settings, self.relay.redis if self.relay else None, prefix)
        self.projector = projector = Projector(log)
        self.names = names = Names(log)
        self.players = Players(log, hub, names, self.throttle, settings.registration)
        self.access = Access(settings, self.players, hub, self.secret, self.throttle)
        self.lobby = Lobby(log, projector, names)
        uptime = Uptime(log)
        self.table = table = Table(games, log, hub, uptime)
        self.presenter = presenter = Presenter(names)
        self.matches = Matches(settings, table, presenter, self.lobby, self.players)
        self.audit = Audit(table, presenter, names, log)
        self.oversight = Oversight(table, presenter, names, log, hub)
        self.live = Live(table, presenter, self.lobby, self.access, hub)
        self._timekeeper = Timekeeper(table, self.lobby, uptime, background, settings.events_per_match)
        self.ratings = RatingBook(log, projector, names)
        self.challenges = Challenges(log, projector, table, presenter, names, self.secret)
        store, self.listing = TournamentStore(log, hub), Listing(log, projector, names)
        self._director = Director(store, self.listing, table, background, self.secret)
        self.tournaments = Tournaments(settings, store, self.listing, self._director, table, names, self.access)
        self.invites = Invites(settings, store, self.players, names, self.throttle, self.secret)
        self.webhooks, self._courier = wire_webhooks(
            settings, log, hub, projector, self.players, table, store, background, self.secret
        )

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The work that a serving node does by itself."""
        if self.relay:
            self.hub.relay = self.relay
            self.relay.start()
        if self.log.shared:
            self.background.every(_POLL_SECONDS, lambda: wake_from_log(self.hub, self.log, list(self.hub.watchers)))
            self.background.every(_POLL_SECONDS, self.names.follow_erasures)
        self._timekeeper.start()
        self._director.start()
        self._courier.start()
        with self.log.serving():
            try:
                yield
            finally:
                self._timekeeper.stop()
                self._director.stop()
                await self.background.stop()
                if self.relay:
                    await self.relay.redis.aclose()


@contextmanager
def open_services(settings: Settings, games: Mapping[str, Game[Any]]) -> Iterator[Services]:
    log = Log(open_database(settings.database), shared=bool(settings.redis) or is_postgres(settings.database))
    try:
        yield Services(settings, games, log)
    finally:
        log.close()


@contextmanager
def sole_server(settings: Settings) -> Iterator[None]:
    """A lone SQLite node trusts its cache, so a second server on its file would show stale matches."""
    if is_postgres(settings.database):
        yield
        return
    lock = FileLock(f"{Path(settings.database).expanduser().resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise CannotStart(
            f"Another kifu is serving {settings.database}. Stop it, or use --workers with --redis, or PostgreSQL."
        ) from None
    except OSError as error:
        raise CannotStart(f"Cannot write beside {settings.database} ({error.strerror}). Name another folder.") from None
    try:
        yield
    finally:
        lock.release()
