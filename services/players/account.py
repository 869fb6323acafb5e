"""A player's stream: tokens and bans. It holds a token's hash, and never a name."""

import msgspec
from msgspec.structs import replace

from domain.game import Event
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


EVENTS = (PlayerRegistered, TokenIssued, TokenRevoked, PlayerBanned, PlayerUnbanned, NameErased)


class Account(msgspec.Struct, frozen=True):
    id: str
    tokens: dict[str, TokenIssued] = {}
    ban: str | None = None


def evolve(account: Account, event: Event) -> Account:
    match event:
        case PlayerRegistered():
            return Account(event.id)
        case TokenIssued():
            return replace(account, tokens=account.tokens | {event.id: event})
        case TokenRevoked():
            return replace(account, tokens={id: token for id, token in account.tokens.items() if id != event.id})
        case PlayerBanned():
            return replace(account, ban=event.reason)
        case PlayerUnbanned():
            return replace(account, ban=None)
    return account


ACCOUNT_STREAMS = StreamKind("player", EVENTS, one_by_one(evolve))
