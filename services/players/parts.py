"""Wires this folder's services into `Services`."""

from typing import TYPE_CHECKING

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
from services.subscriptions.follower import Follower
from services.tournaments.personal_data import TournamentsOfPlayer

if TYPE_CHECKING:
    from services.bootstrap import Services


class PlayerParts:
    def wire_players(self, app: "Services") -> None:
        self.names = Names(app.log)
        self.personal_data = PersonalData()
        self.players = Players(
            app.log, app.hub, self.names, app.throttle, app.clock, app.ids, registration=app.settings.registration
        )
        self._token_notes = TokenNotes(app.log, app.clock)
        self.tokens = TokenIssuer(self.players, self._token_notes, app.clock)
        self.blocks = Blocks(self.players, self.names, app.throttle, app.clock)
        logins = Logins(app.log, self.players, self.tokens, app.clock)
        self._guesses = Guesses(app.log, app.secret, app.clock, app.ids, enabled=app.settings.rate_limit)
        self.sign_in = SignIn(
            self.players, self.tokens, logins, self.names, self._guesses, app.throttle, app.clock, app.ids
        )
        self.recovery_links = RecoveryLinks(self.players, logins, self.sign_in, app.secret, app.clock, app.ids)
        self.directory = Directory(app.projector, self.players, logins, self.names)
        self.privacy = Privacy(
            app.log, self.players, self.names, self.directory, self.sign_in, self.personal_data, app.throttle, app.clock
        )
        self.personal_data.add("enteredAs", export=self.names.entered_as, erase=self.names.erase)
        self.personal_data.add("login", erase=logins.erase)
        self.personal_data.add("tokens", export=self.tokens.export, erase=self._token_notes.erase)
        self.personal_data.add("blocked", export=self.blocks.of)
        self.access = Access(app.settings, self.players, self._token_notes, app.secret, app.throttle, app.clock)
        self._follower = Follower(app.hub, self.access, app.gate, app.clock)

    def start_players(self, app: "Services") -> None:
        of_player = TournamentsOfPlayer(app.listing, app.tournaments)
        self.personal_data.add("tournaments", export=of_player.export, erase=of_player.withdraw)
        app.background.every(60, self._guesses.forget_old)
        app.background.every(60, self.privacy.finish_closings)
        app.background.every(1, self._token_notes.store_uses)
