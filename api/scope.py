"""Who may call an operation, and what a limited token may do with it."""

from enum import Enum

from domain.refusal import forbidden
from services.ambient import tidy_id
from services.players.caller import Caller


class Scope(Enum):
    """Every operation declares one."""

    ANYONE = "It needs no token. A token that is limited to one match counts as none."
    WATCH_MATCH = "It needs no token. A token that is limited to another match counts as none."
    ANY_TOKEN = "It needs a token, however limited, because it changes nothing and shows nothing but the token's own."
    ACCOUNT = "It needs a token that is not limited to one match."
    ACT_IN_MATCH = "It needs a token that is not limited to another match."

    @property
    def needs_token(self) -> bool:
        return self not in (Scope.ANYONE, Scope.WATCH_MATCH)

    @property
    def is_about_a_match(self) -> bool:
        return self in (Scope.WATCH_MATCH, Scope.ACT_IN_MATCH)

    def admit(self, caller: Caller, *, writes: bool, match_id: str | None) -> Caller:
        """The caller as the operation sees them. Refuses a token that does not reach this far."""
        if self is Scope.ANY_TOKEN:
            return caller
        if caller.read_only and writes:
            raise forbidden("This token can only read.")
        if caller.match is None or (match_id is not None and tidy_id(match_id) == caller.match):
            return caller
        if self.needs_token:
            raise forbidden("This token is limited to one match.")
        return Caller(address=caller.address)
