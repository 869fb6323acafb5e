"""Wires this folder's services into `Services`."""

from typing import TYPE_CHECKING

from services.players.access import Access
from services.players.blocks import Blocks
from services.players.directory import Directory
from services.players.names import Names
from services.players.personal_data import PersonalData
from services.players.players import Players
from services.players.token_notes import TokenNotes
from services.players.tokens import TokenIssuer
from services.subscriptions.follower import Follower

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
        self.directory = Directory(app.log, self.players)
        self.access = Access(app.settings, self.players, self._token_notes, app.secret, app.throttle, app.clock)
        self._follower = Follower(app.hub, self.access, app.gate, app.clock)

    def start_players(self, app: "Services") -> None:
        app.background.every(1, self._token_notes.store_uses)
