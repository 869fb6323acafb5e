"""A player's stream: tokens, bans and blocks. It holds a token's hash, and nothing that the player typed."""

import msgspec
from msgspec.structs import replace

from domain.game import Event
from domain.language import _
from domain.refusal import forbidden
from services.players.scopes import Scope
from services.store.streams import StreamKind, one_by_one


class PlayerRegistered(Event, frozen=True):
    topic = "PlayerRegistered"
    id: str
    at: int


class TokenIssued(Event, frozen=True):
    topic = "TokenIssued"
    id: str
    hash: str
    at: int
    read_only: bool = False
    match: str | None = None
    request: str | None = None
    """The keyed request that made it."""
    replaces: str | None = None
    scopes: tuple[Scope, ...] | None = None
    expires: int | None = None
    by_app: bool = False
    """An app got it through OAuth."""
    sign_in: bool = False
    """A password or a recovery gave it."""

    def has_expired(self, now: int) -> bool:
        return self.expires is not None and self.expires <= now


class TokenRevoked(Event, frozen=True):
    topic = "TokenRevoked"
    id: str
    at: int


class PlayerBanned(Event, frozen=True):
    topic = "PlayerBanned"
    reason: str
    at: int


class PlayerUnbanned(Event, frozen=True):
    topic = "PlayerUnbanned"
    at: int


class NameErased(Event, frozen=True):
    topic = "NameErased"
    at: int


class NameChanged(Event, frozen=True):
    topic = "NameChanged"
    at: int


class LoginSet(Event, frozen=True):
    """From now on, the row of the table `logins` with this id holds the player's handle and password."""

    topic = "LoginSet"
    id: str
    at: int


class RecoveryLinkIssued(Event, frozen=True):
    topic = "RecoveryLinkIssued"
    id: str
    expires: int
    at: int


class PlayerBlocked(Event, frozen=True):
    topic = "PlayerBlocked"
    other: str
    at: int


class PlayerUnblocked(Event, frozen=True):
    topic = "PlayerUnblocked"
    other: str
    at: int


class AccountClosed(Event, frozen=True):
    topic = "AccountClosed"
    at: int


EVENTS = (
    PlayerRegistered,
    TokenIssued,
    TokenRevoked,
    PlayerBanned,
    PlayerUnbanned,
    NameErased,
    NameChanged,
    LoginSet,
    RecoveryLinkIssued,
    PlayerBlocked,
    PlayerUnblocked,
    AccountClosed,
)


class Account(msgspec.Struct, frozen=True):
    id: str
    tokens: dict[str, TokenIssued] = {}
    ban: str | None = None
    registered_at: int = 0
    login: str | None = None
    recovery_link: RecoveryLinkIssued | None = None
    blocked: tuple[str, ...] = ()
    """Oldest first."""
    closed: bool = False

    @property
    def can_play(self) -> bool:
        return self.ban is None and not self.closed


def require_able_to_play(account: Account) -> None:
    if account.closed:
        raise forbidden(_("This account is closed."), key="account-closed")
    if account.ban is not None:
        raise forbidden(_("This player is banned: {reason}").format(reason=account.ban), key="banned")


def evolve(account: Account, event: Event) -> Account:
    match event:
        case PlayerRegistered():
            return Account(event.id, registered_at=event.at)
        case TokenIssued():
            return replace(account, tokens=account.tokens | {event.id: event})
        case TokenRevoked():
            return replace(account, tokens={id: token for id, token in account.tokens.items() if id != event.id})
        case PlayerBanned():
            return replace(account, ban=event.reason)
        case PlayerUnbanned():
            return replace(account, ban=None)
        case LoginSet():
            return replace(account, login=event.id, recovery_link=None)
        case RecoveryLinkIssued():
            return replace(account, recovery_link=event)
        case PlayerBlocked():
            return replace(account, blocked=(*account.blocked, event.other))
        case PlayerUnblocked():
            return replace(account, blocked=tuple(id for id in account.blocked if id != event.other))
        case AccountClosed():
            return Account(account.id, registered_at=account.registered_at, closed=True)
    return account


ACCOUNT_STREAMS = StreamKind("player", EVENTS, one_by_one(evolve))
