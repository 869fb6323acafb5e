"""A tournament's events. They hold player ids: never a player's name or an invite code."""

from domain.game import Event
from domain.match.terms import Bot
from domain.tournament.outcome import Outcome
from domain.tournament.seating import Seating
from domain.tournament.terms import TournamentTerms


class TournamentEvent(Event, frozen=True):
    pass


class TournamentCreated(TournamentEvent, frozen=True):
    topic = "TournamentCreated"
    terms: TournamentTerms
    at: int
    seed: str | None = None
    """Secret until `deals.public_seed` gives it. A tournament from before commitments has none."""


class TournamentEdited(TournamentEvent, frozen=True):
    """New settings, before the start. The id, organiser, commitment and policy stay."""

    topic = "TournamentEdited"
    terms: TournamentTerms


class RefereesNamed(TournamentEvent, frozen=True):
    """The whole list, without the organiser."""

    topic = "TournamentRefereesNamed"
    players: tuple[str, ...]


class TableRefereesUpdated(TournamentEvent, frozen=True):
    """Every table of the round was given the referees as they were after so many changes."""

    topic = "TableRefereesUpdated"
    number: int
    changes: int


class AnnouncementMade(TournamentEvent, frozen=True):
    topic = "AnnouncementMade"
    number: int
    text: str
    at: int


class AnnouncementRemoved(TournamentEvent, frozen=True):
    topic = "AnnouncementRemoved"
    number: int


class PlayerAdmitted(TournamentEvent, frozen=True):
    """A player who has an account may join, though the tournament is by invitation."""

    topic = "PlayerAdmitted"
    player: str


class PlayerEntered(TournamentEvent, frozen=True):
    topic = "PlayerEntered"
    player: str
    bot: Bot | None = None


class PlayerCheckedIn(TournamentEvent, frozen=True):
    """Before the start, or with `present` false to take it back. Later, to check in is to enter again."""

    topic = "PlayerCheckedIn"
    player: str
    present: bool = True


class InviteIssued(TournamentEvent, frozen=True):
    """It voids the player's earlier invite."""

    topic = "InviteIssued"
    player: str
    serial: int


class InviteRedeemed(TournamentEvent, frozen=True):
    topic = "InviteRedeemed"
    player: str


class PlayerWithdrew(TournamentEvent, frozen=True):
    topic = "PlayerWithdrew"
    player: str
    finishes_table: bool = False
    by: str | None = None
    """Who withdrew them, if that was someone else. The first policy does not say."""
    barred: bool = False
    """The server withdrew them, because their account is banned or closed."""


class PlayerDisqualified(TournamentEvent, frozen=True):
    topic = "PlayerDisqualified"
    player: str
    reason: str


class NoShowMarked(TournamentEvent, frozen=True):
    topic = "NoShowMarked"
    player: str
    by: str | None = None
    """Who marked them. The first policy does not say."""


class ResignationUndone(TournamentEvent, frozen=True):
    """A referee has rolled the player's table back to before the resignation at this version of the match."""

    topic = "ResignationUndone"
    player: str
    version: int


class TournamentStarted(TournamentEvent, frozen=True):
    topic = "TournamentStarted"
    rounds: int | None = None
    entropy: str | None = None
    """Public. It goes into the deals of every round."""
    not_checked_in: tuple[str, ...] = ()
    """They are withdrawn until they check in."""


class RoundSeated(TournamentEvent, frozen=True):
    """A proposal until the round starts. A change to the field or to a result voids it."""

    topic = "RoundSeated"
    number: int
    seating: Seating
    final: bool = False
    planned_rounds: int | None = None
    """Round 1 settles the plan, since the field may have changed after the start."""


class SeatsSwapped(TournamentEvent, frozen=True):
    topic = "SeatsSwapped"
    one: str
    other: str


class RoundStarted(TournamentEvent, frozen=True):
    topic = "TournamentRoundStarted"
    number: int
    entropy: str | None = None
    """Public. It goes into the deals of this round and of those after it."""


class TablesOpened(TournamentEvent, frozen=True):
    """Every match of the round exists."""

    topic = "TablesOpened"
    number: int


class TablePauseNoted(TournamentEvent, frozen=True):
    """A referee paused or resumed the table with this index, at this version of its match."""

    topic = "TablePauseNoted"
    number: int
    table: int
    version: int
    paused: bool


class TableCounted(TournamentEvent, frozen=True):
    topic = "TableCounted"
    number: int
    table: int
    outcome: Outcome
    absent: tuple[str, ...] = ()


class RoundEnded(TournamentEvent, frozen=True):
    """Every table is over, and a shared deal has been released."""

    topic = "RoundEnded"
    number: int


class TournamentFinished(TournamentEvent, frozen=True):
    topic = "TournamentFinished"


class TournamentAborted(TournamentEvent, frozen=True):
    topic = "TournamentAborted"
    reason: str


class TablesClosed(TournamentEvent, frozen=True):
    """After an abort, no table of the round can be played any more. The tournament's seed is public from here on."""

    topic = "TablesClosed"
    number: int


TOPICS = {kind.topic: kind for kind in TournamentEvent.__subclasses__()}
