"""Wires this folder's services into `Services`."""

from typing import TYPE_CHECKING

from services.matches.feed import Feed

if TYPE_CHECKING:
    from services.bootstrap import Services


class HistoryParts:
    def wire_history(self, app: "Services") -> None:
        self.feed = Feed(app.repository, app.presenter)
