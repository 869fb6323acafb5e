"""Which tokens may call an operation."""

from collections.abc import Sequence
from enum import Enum

from domain.language import _, one_of
from domain.refusal import Refusal, forbidden
from services.ambient import tidy_id
from services.players.caller import Caller
from services.players.scopes import Scope


class Reach(Enum):
    """Every operation declares one, and beside it the scopes that a scoped token needs one of."""

    ANYONE = "It needs no token. A token that is limited to one match counts as none."
    WATCH_MATCH = "It needs no token. A token that is limited to another match counts as none."
    ANY_TOKEN = "It needs a token, however limited, because it changes nothing and shows nothing but the token's own."
    ACCOUNT = "It needs a token that is not limited to one match."
    ACT_IN_MATCH = "It needs a token that is not limited to another match."

    @property
    def needs_token(self) -> bool:
        return self not in (Reach.ANYONE, Reach.WATCH_MATCH)

    @property
    def is_about_a_match(self) -> bool:
        return self in (Reach.WATCH_MATCH, Reach.ACT_IN_MATCH)

    def admit(self, caller: Caller, scopes: Sequence[Scope], *, writes: bool, match_id: str | None) -> Caller:
        """The caller as the operation sees them.

        A token that does not reach this far is refused, or counts as none if the operation needs none.
        """
        if self is Reach.ANY_TOKEN:
            return caller
        if caller.read_only and writes:
            raise forbidden(_("This token can only read."), key="read-only-token")
        shortfall = _shortfall(caller, scopes, match_id)
        if shortfall is None:
            return caller
        if self.needs_token:
            raise shortfall
        return Caller(address=caller.address, root_path=caller.root_path)


def _shortfall(caller: Caller, scopes: Sequence[Scope], match_id: str | None) -> Refusal | None:
    if caller.match is not None and (match_id is None or tidy_id(match_id) != caller.match):
        return forbidden(_("This token is limited to one match."), key="token-for-other-match")
    if caller.scopes is None or not caller.scopes.isdisjoint(scopes):
        return None
    if not scopes:
        return forbidden(_("No scoped token may do that. It needs the player's own sign-in."), key="own-sign-in-needed")
    return forbidden(_("This token lacks the scope {scope}.").format(scope=one_of(scopes)), key="scope-missing")
