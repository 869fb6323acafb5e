"""A tournament that is over, as one zip file."""

from services.history.record_reader import RecordReader
from services.hub import Hub
from services.matches.repository import MatchRepository
from services.players.access import Access
from services.players.names import Names
from services.rates.throttle import Throttle
from services.signing.signer import Signer
from services.tournaments.store import TournamentStore


class Archives:
    def __init__(
        self,
        tournaments: TournamentStore,
        matches: MatchRepository,
        reader: RecordReader,
        signer: Signer,
        names: Names,
        access: Access,
        throttle: Throttle,
        hub: Hub,
    ) -> None:
        self._tournaments = tournaments
        self._matches = matches
        self._reader = reader
        self._signer = signer
        self._names = names
        self._access = access
        self._throttle = throttle
        self._hub = hub
