"""Who is asking."""

import msgspec

from domain.match.terms import ADMIN
from domain.refusal import Code, Refusal, forbidden
from services.store.folds import Key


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

    @property
    def id(self) -> str:
        if self.player is None:
            raise Refusal(Code.UNAUTHENTICATED, "This needs a token: send `Authorization: Bearer TOKEN`.")
        return self.player

    @property
    def is_admin(self) -> bool:
        return self.player == ADMIN

    def require_admin(self) -> None:
        if self.id != ADMIN:
            raise forbidden("Only the admin may do that.")
