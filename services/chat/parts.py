"""Wires this folder's services into `Services`."""

from typing import TYPE_CHECKING

from services.webhooks.wiring import wire_webhooks

if TYPE_CHECKING:
    from services.bootstrap import Services


class ChatParts:
    def wire_chat(self, app: "Services") -> None:
        self.webhooks, self._courier = wire_webhooks(
            app.settings,
            app.hub,
            app.projector,
            app.players,
            app.repository,
            app._tournament_store,
            app.background,
            app.secret,
        )

    def start_chat(self, app: "Services") -> None:
        self._courier.start()
