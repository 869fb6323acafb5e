"""What is settled when a match is created."""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any

import msgspec

from domain.policy import FIRST_POLICY
from domain.shape import Form, doc

ADMIN = "admin"
"""The admin's id. The admin referees every match, and so never takes a seat."""

MONTH = 30 * 24 * 3600


class Status(StrEnum):
    """Where a match or a tournament stands."""

    OPEN = "OPEN"
    ACTIVE = "ACTIVE"
    FINISHED = "FINISHED"
    ABORTED = "ABORTED"


class Bot(StrEnum):
    """How a bot chooses: at random, or by its game's own judgement."""

    RANDOM = "RANDOM"
    STRONG = "STRONG"

    @property
    def player(self) -> str:
        return f"bot-{self.lower()}"


class ClockKind(StrEnum):
    """One bank for the whole match, or the same time for each move. A turn of several steps is one move."""

    BANK = "BANK"
    PER_MOVE = "PER_MOVE"


class OnTimeout(StrEnum):
    """What happens to a seat whose time is up."""

    DEFAULT_MOVE = "DEFAULT_MOVE"
    BOT = "BOT"
    FORFEIT = "FORFEIT"


class ClockRule(Form, frozen=True):
    """How much time each seat has."""

    kind: Annotated[ClockKind, doc("A bank, or a time per move.")]
    seconds: Annotated[int, doc("The bank, or the time per move. At most 30 days.", ge=1, le=MONTH)]
    increment_seconds: Annotated[int, doc("Added to a bank after each turn.", ge=0, le=MONTH)] = 0
    on_timeout: Annotated[OnTimeout, doc("What happens when time is up.")] = OnTimeout.DEFAULT_MOVE


class Stored(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True):
    """Part of a stored event."""


class StoredClock(Stored, frozen=True):
    """A ClockRule as events store it. Format 1 spells out these four fields, so they have no defaults."""

    kind: ClockKind
    seconds: Annotated[int, msgspec.Meta(ge=1, le=MONTH)]
    increment_seconds: Annotated[int, msgspec.Meta(ge=0, le=MONTH)]
    on_timeout: OnTimeout


def stored_clock(rule: ClockRule | StoredClock | None) -> StoredClock | None:
    if not isinstance(rule, ClockRule):
        return rule
    return StoredClock(
        kind=rule.kind, seconds=rule.seconds, increment_seconds=rule.increment_seconds, on_timeout=rule.on_timeout
    )


@lru_cache(maxsize=256)
def clock_rule(clock: StoredClock | None) -> ClockRule | None:
    """The stored clock as the APIs show it."""
    if clock is None:
        return None
    return ClockRule(
        kind=clock.kind, seconds=clock.seconds, increment_seconds=clock.increment_seconds, on_timeout=clock.on_timeout
    )


class ForkPoint(Stored, frozen=True):
    match: str
    version: int


class Terms(Stored, frozen=True):
    """What is not secret about a match. A reader sees the fields that `domain.match.permitted` lists."""

    id: str
    game: str
    rules_version: int
    seats: int
    options: dict[str, Any]
    components: str
    commitment: str
    creator: str | None = None
    private: bool = False
    takebacks: bool = False
    referees: tuple[str, ...] = ()
    """Those that it began with. `MatchState.referees` has today's."""
    clock: StoredClock | None = None
    scripted: bool = False
    fork: ForkPoint | None = None
    tournament: str | None = None
    challenge: str | None = None
    first_seat: int | None = None
    shared_deal: bool = False
    """Other matches have the same seed. Entropy is ignored, and the cards stay hidden until they are released."""
    release_at: int | None = None
    cooperative: bool = False
    """The game was co-operative when the match was created, so the match is unrated."""
    invited: tuple[str, ...] = ()
    """The players for whom seats are kept. The creator is never among them."""
    kept_seats: tuple[int, ...] = ()
    """The seat of each invited player. When it is empty, they have the last seats."""
    unrated: bool = False
    """Its creator asked that the result should not count for ratings."""
    rematch_of: str | None = None
    quick: bool = False
    """A seek opened it. The server frees the seat of a player who goes away before the start."""
    fair_deal: bool = False
    """Each person joins with the hash of their entropy, and reveals the entropy once every seat is taken."""
    reveal_seconds: int = 0
    """How long they have for that."""
    admins_referees: bool = False
    """It is a rematch that inherits referees whom the admin, or the server itself, chose."""
    policy: int = FIRST_POLICY
    """See `domain.policy`. A match in which a later policy could change nothing does not name it."""

    def __post_init__(self) -> None:
        # A caller may pass the ClockRule that a client sent.
        msgspec.structs.force_setattr(self, "clock", stored_clock(self.clock))

    @property
    def has_chosen_referee(self) -> bool:
        """A player chose one of its referees, outside a tournament."""
        by_a_player = not (self.tournament or self.creator in (None, ADMIN) or self.admins_referees)
        return by_a_player and any(referee != ADMIN for referee in self.referees)

    @property
    def kept(self) -> dict[int, str]:
        """From each kept seat to the player who was invited to it."""
        seats = self.kept_seats or range(self.seats - len(self.invited), self.seats)
        return dict(zip(seats, self.invited, strict=True))


class Opening(Stored, frozen=True):
    """A move that a fork inherits. No move stands for a resignation."""

    seat: int
    move: str | None = None


class Secret(Stored, frozen=True):
    """Seen by nobody, referees included, until the end."""

    seed: str
    deal: dict[str, Any] | None = None
    script: dict[str, tuple[str, ...]] = {}
    opening: tuple[Opening, ...] = ()
