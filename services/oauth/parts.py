"""Wires this folder's services into `Services`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from services.bootstrap import Services


class OAuthParts:
    def wire_oauth(self, app: "Services") -> None:
        pass

    def start_oauth(self, app: "Services") -> None:
        pass
