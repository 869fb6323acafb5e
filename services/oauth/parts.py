"""Wires this folder's services into `Services`."""

from typing import TYPE_CHECKING

from services.oauth.app_tokens import AppTokens
from services.oauth.consent import Consent
from services.oauth.exchange import Exchange
from services.oauth.grants import Grants
from services.oauth.public_url import read_public_url

if TYPE_CHECKING:
    from services.bootstrap import Services

_SWEEP_SECONDS = 600


class OAuthParts:
    def wire_oauth(self, app: "Services") -> None:
        self.public_url = read_public_url(app.settings.public_url)
        self.grants = Grants(app.log, app.secret, app.clock)
        self.consent = Consent(self.grants, app.players, app.throttle, app.clock)
        self.app_tokens = AppTokens(app.tokens, app.players, app.clock)
        self.exchange = Exchange(self.grants, self.app_tokens, app.throttle, app.clock)
        app.personal_data.add("appRequests", export=self.grants.export, erase=self.grants.erase)

    def start_oauth(self, app: "Services") -> None:
        app.background.every(_SWEEP_SECONDS, self.grants.sweep)
