"""Who is asking."""

import msgspec

from domain.canonical import digest
from domain.language import _
from domain.match.terms import ADMIN
from domain.refusal import Code, Refusal, forbidden
from services.players.scopes import Scope
from services.rates.household import household
from services.store.keys import Key


class Caller(msgspec.Struct, frozen=True):
    player: str | None = None
    """None for a spectator without a token."""
    token: str | None = None
    """The id of the stored token behind the call, if there is one."""
    read_only: bool = False
    match: str | None = None
    """The one match that the token is limited to."""
    expires: int | None = None
    address: str = ""
    key: Key | None = None
    proof: bytes = b""
    """Derived from the bearer token and never stored. With a key, it gives the same new token again."""
    spent: str | None = None
    """Set for a token that was just rotated: the one request that it may still repeat."""
    root_path: str = ""
    """The path that kifu is mounted under, such as /games. Links in a reply start with it."""
    scopes: frozenset[Scope] | None = None
    """What a scoped token may do, implied scopes included. None for any other token."""

    @property
    def request(self) -> str | None:
        """Names a keyed request, and every repeat of it."""
        return digest(f"{self.key.stream} {self.key.fingerprint}".encode())[:32] if self.key else None

    @property
    def id(self) -> str:
        """The player's id. Refuses a spectator."""
        return self.require_token()

    @property
    def owner(self) -> str:
        """Whose rates and fair share the call uses: the player's, or else the address's."""
        return self.player or household(self.address)

    @property
    def is_admin(self) -> bool:
        return self.player == ADMIN

    def require_token(self) -> str:
        if self.player is None:
            raise Refusal(
                Code.UNAUTHENTICATED, _("This needs a token: send `Authorization: Bearer TOKEN`."), key="token-needed"
            )
        return self.player

    def require_player(self) -> None:
        if self.id == ADMIN:
            raise forbidden(
                "The admin referees every match, and so plays in none. Create a player.", key="admin-cannot-play"
            )

    def require_admin(self) -> None:
        if self.id != ADMIN:
            raise forbidden(_("Only the admin may do that."), key="admin-only")
