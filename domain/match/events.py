"""The events that every match has, beside those of its game."""

from enum import StrEnum
from functools import cache
from typing import Any

from domain.codec import Codec
from domain.game import Event, Game
from domain.match.terms import Bot, OnTimeout, Secret, Terms
from domain.results import StoredResult


class MatchEvent(Event, frozen=True):
    pass


class MatchCreated(MatchEvent, frozen=True):
    topic = "MatchCreated"
    terms: Terms
    secret: Secret | None = None


class PlayerJoined(MatchEvent, frozen=True):
    topic = "PlayerJoined"
    seat: int
    player: str
    bot: Bot | None = None
    entropy: str = ""
    entropy_hash: str = ""
    """In a fair deal it stands in for the entropy."""


class EntropyRevealed(MatchEvent, frozen=True):
    topic = "EntropyRevealed"
    seat: int
    entropy: str = ""


class RevealMissed(MatchEvent, frozen=True):
    """It names the player, so that a projection needs no other event."""

    topic = "RevealMissed"
    seat: int
    player: str
    short_notice: bool = False
    """The player had little time, through no choice of their own. A profile counts such a miss apart."""


class PlayerLeft(MatchEvent, frozen=True):
    topic = "PlayerLeft"
    seat: int


class InvitationDeclined(MatchEvent, frozen=True):
    topic = "InvitationDeclined"
    player: str


class MatchStarted(MatchEvent, frozen=True):
    topic = "MatchStarted"
    no_setup: bool = False
    """The game has no opening event, so play begins here."""


class SeatResigned(MatchEvent, frozen=True):
    topic = "SeatResigned"
    seat: int
    reason: str | None = None
    """Why the server resigned for the seat."""


class SeatTimedOut(MatchEvent, frozen=True):
    topic = "SeatTimedOut"
    seat: int
    outcome: OnTimeout


class ClocksExtended(MatchEvent, frozen=True):
    """No node was up between these two times."""

    topic = "ClocksExtended"
    start: int
    end: int


class UndoKind(StrEnum):
    """A seat's own free undo, a takeback that the other seats accepted, or a referee's rollback."""

    FREE = "FREE"
    TAKEBACK = "TAKEBACK"
    ROLLBACK = "ROLLBACK"


class MovesUndone(MatchEvent, frozen=True):
    topic = "MovesUndone"
    kind: UndoKind
    versions: tuple[int, ...]
    seat: int | None = None
    reason: str | None = None
    across_reveal: bool = False
    reopens: bool = False


class TakebackRequested(MatchEvent, frozen=True):
    topic = "TakebackRequested"
    seat: int
    to_version: int
    reason: str | None = None


class TakebackAnswered(MatchEvent, frozen=True):
    topic = "TakebackAnswered"
    seat: int
    accepted: bool


class MatchPaused(MatchEvent, frozen=True):
    topic = "MatchPaused"
    reason: str


class MatchResumed(MatchEvent, frozen=True):
    topic = "MatchResumed"
    reason: str


class MatchAborted(MatchEvent, frozen=True):
    topic = "MatchAborted"
    reason: str


class MatchFinished(MatchEvent, frozen=True):
    """It repeats the game and the players, so that a projection needs no other event."""

    topic = "MatchFinished"
    result: StoredResult
    game: str
    players: tuple[str, ...]
    rated: bool
    reason: str | None = None
    rated_last: tuple[int, ...] = ()
    """The seats that a bot took over. For ratings they share the last place, whatever the result says."""


class MatchResultSet(MatchFinished, frozen=True):
    topic = "MatchResultSet"


class MatchRulesChanged(MatchEvent, frozen=True):
    topic = "MatchRulesChanged"
    rules_version: int


class MatchSecretsReleased(MatchEvent, frozen=True):
    """Nobody is still playing this match's shared deal."""

    topic = "MatchSecretsReleased"


class MatchTimeAdded(MatchEvent, frozen=True):
    topic = "MatchTimeAdded"
    seconds: int
    reason: str
    seat: int | None = None
    """None stands for every seat."""


class MatchRefereeCalled(MatchEvent, frozen=True):
    """It names the referees, so that a projection needs no other event."""

    topic = "MatchRefereeCalled"
    seat: int
    referees: tuple[str, ...]


class MatchCallsClosed(MatchEvent, frozen=True):
    topic = "MatchCallsClosed"
    seats: tuple[int, ...]


class MatchRefereesNamed(MatchEvent, frozen=True):
    """A tournament has changed the referees of its table. This is the whole list."""

    topic = "MatchRefereesNamed"
    referees: tuple[str, ...]


OF_A_FAIR_DEAL = (EntropyRevealed, RevealMissed)


def has_room_for_reveals(game: Game[Any]) -> bool:
    """False for a game that uses a topic of a fair deal. A release left those to games, so the game keeps it."""
    taken = {topic for kind in game.event_types for topic in (kind.topic, *kind.former_topics)}
    return taken.isdisjoint(kind.topic for kind in OF_A_FAIR_DEAL)


@cache
def topics(game: Game[object]) -> dict[str, type[Event]]:
    """Every event type of a match of this game, by topic. Raises ValueError if two share a topic, former ones too."""
    kinds: list[type[Event]] = [*MatchEvent.__subclasses__(), MatchResultSet, *game.event_types]
    if not has_room_for_reveals(game):
        kinds = [kind for kind in kinds if kind not in OF_A_FAIR_DEAL]
    by_topic = {kind.topic: kind for kind in kinds}
    if len(by_topic) < len(kinds):
        raise ValueError(f"Two events of {game.id} share a topic, or one takes a topic of the match's own.")
    Codec(kinds)
    return by_topic


@cache
def codec_of(game: Game[Any]) -> Codec:
    """The codec for every event of a match of this game."""
    return Codec(topics(game).values())
