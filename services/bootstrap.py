"""Wires one node's services. The server, the commands and the tests all start here."""

import hmac
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AbstractContextManager, asynccontextmanager, closing, contextmanager, nullcontext
from functools import partial
from typing import Any

from domain.game import Game
from domain.refusal import Code, Refusal
from services import metrics
from services.ambient import RANDOM_IDS, SYSTEM_CLOCK, Clock, Ids
from services.challenges.challenges import Challenges
from services.chat.reader import ChatReader
from services.chat.snapshots import Snapshots
from services.chat.store import ChatStore
from services.chat.writer import ChatWriter
from services.history.downloads import Downloads
from services.history.export import exported_matches, exported_ratings
from services.history.profiles import Profiles
from services.history.record_reader import RecordReader
from services.history.records import PlayerRecords
from services.history.set_aside_list import SetAsideList
from services.hub import Hub
from services.matches import released
from services.matches.bots import BotRunner
from services.matches.clocks import ClockScheduler
from services.matches.creation import MatchCreator
from services.matches.feed import Feed
from services.matches.games import Games
from services.matches.handler import MatchHandler
from services.matches.lobby import Lobby
from services.matches.presenter import Presenter
from services.matches.queries import MatchQueries
from services.matches.quotas import Quotas
from services.matches.referee_queries import RefereeQueries
from services.matches.repository import MatchRepository
from services.matches.subscriptions import MatchSubscriptions
from services.matches.turns import announce_turns
from services.matches.uptime import Uptime
from services.meeting.admission import Admission
from services.meeting.attendance import Attendance
from services.meeting.departure import Departure
from services.meeting.invitations import Invitations
from services.meeting.presence import Presence
from services.meeting.rematches import Rematches
from services.meeting.seeks import Seeks
from services.meeting.sweeper import SWEEP_SECONDS, Sweeper
from services.notices.notices import Notices
from services.notices.waker import NOTICE_POLL_SECONDS, NoticeWaker
from services.oauth.app_tokens import AppTokens
from services.oauth.consent import Consent
from services.oauth.exchange import Exchange
from services.oauth.grants import Grants
from services.oauth.public_url import read_public_url
from services.players.access import Access
from services.players.blocks import Blocks
from services.players.directory import Directory
from services.players.guesses import Guesses
from services.players.logins import Logins
from services.players.names import Names
from services.players.personal_data import PersonalData
from services.players.players import Players
from services.players.privacy import Privacy
from services.players.recovery_links import RecoveryLinks
from services.players.sign_in import SignIn
from services.players.token_notes import TokenNotes
from services.players.tokens import TokenIssuer
from services.projections.history import HistoryProjection
from services.projections.meeting import MeetingProjection
from services.projections.notices import NoticeProjection
from services.projections.projector import Projector
from services.rates.throttle import Throttle
from services.ratings.ratings import RatingQueries
from services.settings import Settings
from services.signing import notice
from services.signing.keyring import Keyring
from services.signing.signer import Signer
from services.store.database import is_postgres, open_database
from services.store.event_store import EventStore
from services.store.file_lock import locked
from services.subscriptions.follower import Follower
from services.subscriptions.polling import wake_from_log
from services.tournaments.archives import Archives
from services.tournaments.corrections import Corrections
from services.tournaments.desk import Desk
from services.tournaments.desk_breaks import Breaks
from services.tournaments.director import Director
from services.tournaments.invites import Invites
from services.tournaments.listing import Listing
from services.tournaments.naming import Naming
from services.tournaments.personal_data import TournamentsOfPlayer
from services.tournaments.roles import Roles
from services.tournaments.sign_up_lists import SignUpLists
from services.tournaments.store import TournamentStore
from services.tournaments.tournaments import Tournaments
from services.webhooks.wiring import wire_webhooks
from services.work.background import Background
from services.work.gate import Gate
from services.work.processes import WorkProcesses

_POLL_SECONDS = 2
_TOKEN_USE_SECONDS = 1
_TIDY_SECONDS = 60


class Services:
    """Everything that an operation can call. Clocks, bots, tournaments and webhooks act only inside `running`."""

    def __init__(
        self,
        settings: Settings,
        games: Mapping[str, Game[Any]],
        log: EventStore,
        clock: Clock = SYSTEM_CLOCK,
        ids: Ids = RANDOM_IDS,
    ) -> None:
        self.settings = settings
        self.games = Games(games)
        self.log = log
        self.clock = clock
        self.ids = ids
        self.secret = log.database.prepare()
        """The store's first secret, which no rotation changes. Use it only for what must stay the same for good."""
        self.keyring = Keyring(settings, log, self.secret, clock)
        self._secrets = self.keyring.secrets
        self._wire_node()
        self._wire_players()
        self._wire_accounts()
        self._wire_oauth()
        self._wire_admission()
        self._wire_matches()
        self._wire_meeting()
        self._wire_competitions()
        self._wire_duties()
        self._wire_chat()
        self._wire_notices()
        self._wire_history()
        self._wire_desk()

    def _wire_node(self) -> None:
        self.hub = Hub()
        self.signer = Signer(self.keyring, self.log.work)
        self.gate = Gate()
        self.background = Background()
        self._processes = WorkProcesses()
        self.projector = Projector(self.log)
        # Two stores may share one Redis.
        prefix = f"kifu:{hmac.digest(self.secret.encode(), b'redis', 'sha256').hex()[:8]}:"
        self.relay = None
        if url := self.settings.redis:
            # Redis's client takes 8 MiB and a quarter of a second to load, which a lone node is spared.
            from services.relay import RedisRelay

            self.relay = RedisRelay(url, prefix, self.hub, self.log, self.background)
        self.throttle = Throttle(self.settings, self.relay.redis if self.relay else None, prefix)

    def _wire_players(self) -> None:
        self.names = Names(self.log)
        self.personal_data = PersonalData()
        self.players = Players(
            self.log, self.hub, self.names, self.throttle, self.clock, self.ids, registration=self.settings.registration
        )
        self._token_notes = TokenNotes(self.log, self.clock)
        self.tokens = TokenIssuer(self.players, self._token_notes, self.clock)
        self.blocks = Blocks(self.players, self.names, self.throttle, self.clock)
        self.access = Access(self.settings, self.players, self._token_notes, self._secrets, self.throttle, self.clock)
        self._follower = Follower(self.hub, self.access, self.gate, self.clock)

    def _wire_accounts(self) -> None:
        logins = Logins(self.log, self.players, self.tokens, self.clock)
        self._guesses = Guesses(self.log, self._secrets, self.clock, self.ids, enabled=self.settings.rate_limit)
        self.sign_in = SignIn(
            self.players, self.tokens, logins, self.names, self._guesses, self.throttle, self.clock, self.ids
        )
        self.recovery_links = RecoveryLinks(self.players, logins, self.sign_in, self._secrets, self.clock, self.ids)
        self.directory = Directory(self.projector, self.players, logins, self.names)
        self.privacy = Privacy(
            self.log,
            self.players,
            self.names,
            self.directory,
            self.sign_in,
            self.personal_data,
            self.throttle,
            self.clock,
        )
        self.personal_data.add("enteredAs", export=self.names.entered_as, erase=self.names.erase)
        self.personal_data.add("login", erase=logins.erase)
        self.personal_data.add("tokens", export=self.tokens.export, erase=self._token_notes.erase)
        self.personal_data.add("blocked", export=self.blocks.of)

    def _wire_oauth(self) -> None:
        self.public_url = read_public_url(self.settings.public_url)
        self.grants = Grants(self.log, self.secret, self.clock)
        self.consent = Consent(self.grants, self.players, self.throttle, self.clock)
        self.app_tokens = AppTokens(self.tokens, self.players, self.clock)
        self.exchange = Exchange(self.grants, self.app_tokens, self.throttle, self.clock)
        self.personal_data.add("appRequests", export=self.grants.export, erase=self.grants.erase)

    def _wire_admission(self) -> None:
        self.presence = Presence(self.log)
        self._attendance = Attendance(self.log, self.presence, self.players, self.clock)
        self._meetings = self.projector.add(MeetingProjection())
        self.admission = Admission(
            self.players,
            self.names,
            self.blocks,
            self._attendance,
            self._meetings,
            self.throttle,
            rate_limit=self.settings.rate_limit,
        )

    def _wire_matches(self) -> None:
        matches = MatchRepository(self.log, self.hub, self.games, Uptime(self.log, self.clock), self.clock, self.ids)
        matches.listeners += [partial(announce_turns, self.hub), metrics.count_moves]
        self.repository = matches
        self.presenter = presenter = Presenter(matches.guard, self.names, self.signer)
        self.lobby = Lobby(self.projector, self.names)
        self._quotas = quotas = Quotas(self.settings, self.lobby, self.clock)
        self.handler = MatchHandler(matches, quotas, presenter, self.admission)
        self.creator = MatchCreator(self.games, matches, quotas, presenter, self.players, self.throttle, self.admission)
        self.queries = MatchQueries(matches, presenter, self.names, self.throttle, self.presence, self._attendance)
        self.referee_queries = RefereeQueries(matches, self.queries, presenter, self.names, self.hub)
        self.subscriptions = MatchSubscriptions(
            matches, presenter, self.lobby, self._follower, self.hub, self.gate, self.presence
        )
        # The names that a release offered.
        self.table = released.Table(self.games, matches)
        self.matches = released.Matches(self.handler, self.creator)
        self.audit = self.queries
        self.live = self.subscriptions

    def _wire_meeting(self) -> None:
        matches, handler, quotas, presenter = self.repository, self.handler, self._quotas, self.presenter
        attendance, projection = self._attendance, self._meetings
        self.invitations = Invitations(matches, presenter, self.names, self.admission, projection)
        self.rematches = Rematches(matches, handler, quotas, presenter, self.admission, self.secret)
        self.sweeper = Sweeper(matches, attendance, projection)
        self.seeks = Seeks(
            self.games, matches, handler, quotas, presenter, attendance, self.sweeper, projection, self.secret
        )
        departure = Departure(matches, self.lobby, self.invitations)
        self.personal_data.add("invitations", export=self.invitations.match_ids, erase=departure.withdraw)

    def _wire_competitions(self) -> None:
        settings, games, matches, names = self.settings, self.games, self.repository, self.names
        self.ratings = RatingQueries(self.projector, names)
        self.challenges = Challenges(games, matches, self.projector, self.presenter, names, self._secrets)
        self._tournament_store = store = TournamentStore(self.log, self.hub)
        self.listing = Listing(self.projector, names)
        self._director = Director(games, store, self.listing, matches, self.background, self._processes, self.secret)
        self.tournaments = Tournaments(
            settings, games, store, self.listing, self._director, matches, names, self._follower
        )
        self.invites = Invites(settings, store, self.players, names, self.throttle, self._secrets, self.clock, self.ids)
        self.tournament_naming = Naming(self.tournaments, self.players, names)
        self.tournament_roles = Roles(settings, self.tournaments, self.players)
        self.corrections = Corrections(matches, self._quotas, store, names)
        self.sign_up_lists = SignUpLists(store, self.invites, names, self.throttle, self.log.work)
        of_player = TournamentsOfPlayer(self.listing, self.tournaments)
        self.personal_data.add("tournaments", export=of_player.export, erase=of_player.withdraw)

    def _wire_duties(self) -> None:
        matches, background = self.repository, self.background
        owner_of, most_events = self._director.owner_of, self.settings.events_per_match
        bots = BotRunner(matches, background, self._processes, owner_of=owner_of, most_events=most_events)
        self._clocks = ClockScheduler(
            matches, self.projector, bots, background, owner_of=owner_of, most_events=most_events
        )

    def _wire_chat(self) -> None:
        chat = ChatStore(self.log)
        snapshots = Snapshots(chat, self.repository, self.hub)
        self.chat_reader = ChatReader(snapshots, self.blocks, self.names, self._follower, self.hub)
        self.chat_writer = ChatWriter(
            chat, self.repository, self.players, self.names, self.throttle, self.hub, self.secret
        )
        self.personal_data.add("chat", export=self.chat_writer.export, erase=self.chat_writer.erase)

    def _wire_notices(self) -> None:
        notices = self.projector.add(NoticeProjection())
        self.notices = Notices(notices, self.log, self.blocks, self.names, self._follower, self.hub)
        self._notice_waker = NoticeWaker(notices, self.log, self.hub)
        self.webhooks, self._courier = wire_webhooks(
            self.settings,
            self.hub,
            self.projector,
            self.players,
            self.blocks,
            self.repository,
            self._tournament_store,
            self.background,
            self._secrets,
        )
        self.personal_data.add("webhooks", export=self.webhooks.export, erase=self.webhooks.erase)

    def _wire_history(self) -> None:
        history = self.projector.add(HistoryProjection())
        self.feed = Feed(self.repository, self.presenter)
        self.profiles = Profiles(history, self.players, self.names, self.directory, self.ratings)
        reader = RecordReader(self.games, self.repository, self.names)
        downloads = Downloads(self.access, self.throttle, self.hub, rate_limit=self.settings.rate_limit)
        self.records = PlayerRecords(history, reader, self.signer, self.log, downloads)
        self.archives = Archives(self._tournament_store, self.repository, reader, self.signer, self.names, downloads)
        self.set_aside_list = SetAsideList(history, self.log, self.background, self.clock)
        self.personal_data.add("matches", export=partial(exported_matches, self.lobby))
        self.personal_data.add("ratings", export=partial(exported_ratings, self.ratings))

    def _wire_desk(self) -> None:
        self.desk = Desk(self.tournaments, self.repository, self.presence, self.projector)
        self.breaks = Breaks(self.tournaments, self.handler, self.throttle)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The work that a serving node does by itself."""
        if self.relay:
            self.hub.relay = self.relay
            self.relay.start()
        if self.log.shared:
            self.background.every(_POLL_SECONDS, lambda: wake_from_log(self.hub, self.log, list(self.hub.watchers)))
            self.background.every(_POLL_SECONDS, self.names.follow_erasures)
        self.background.every(notice.POLL_SECONDS, self.keyring.poll)
        self.projector.start(self.background)
        self._clocks.start()
        self._director.start()
        self.presence.start(self.background)
        self.background.every(SWEEP_SECONDS, self.sweeper.sweep)
        self.background.every(NOTICE_POLL_SECONDS, self._notice_waker.poll)
        self._courier.start()
        self.background.every(_TOKEN_USE_SECONDS, self._token_notes.store_uses)
        for tidy in (self._guesses.forget_old, self.privacy.finish_closings, self.grants.sweep):
            self.background.every(_TIDY_SECONDS, tidy)
        with self.log.serving(), closing(self._processes), closing(self.sign_up_lists):
            try:
                yield
            finally:
                self._clocks.stop()
                self._director.stop()
                await self.background.stop()
                await self.keyring.stop()
                await self.projector.stop()
                await self.throttle.aclose()
                if self.relay:
                    await self.relay.redis.aclose()

    async def require_ready(self) -> None:
        """Refuse with UNAVAILABLE unless this node can take moves."""
        if self.hub.closed:
            raise Refusal(Code.UNAVAILABLE, "This node is stopping.", key="node-stopping")
        await self.log.require_usable()
        await self.keyring.require_ready()


@contextmanager
def open_services(
    settings: Settings,
    games: Mapping[str, Game[Any]],
    *,
    clock: Clock = SYSTEM_CLOCK,
    ids: Ids = RANDOM_IDS,
    signs: bool = True,
) -> Iterator[Services]:
    """Open the store, and create or migrate it. Raises CannotStart. A test can pass its own clock and ids.

    A command that signs nothing passes `signs=False`, and then needs no key of the host's.
    """
    shared = bool(settings.redis) or is_postgres(settings.database)
    with closing(EventStore(open_database(settings.database), shared=shared)) as store:
        services = Services(settings, games, store, clock, ids)
        if signs:
            services.keyring.prepare_to_sign()
        yield services


def sole_server(settings: Settings) -> AbstractContextManager[None]:
    """Lock an SQLite store. A lone node trusts its cache, so a second server on its file would show stale matches."""
    if is_postgres(settings.database):
        return nullcontext()
    return locked(settings.database, advice="Stop it, or use --workers with --redis, or PostgreSQL.")
