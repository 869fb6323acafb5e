"""A tournament as its events leave it."""

import copy
import re
from enum import StrEnum
from typing import Any

import msgspec

from domain.match.terms import ADMIN, Bot, Status
from domain.tournament.outcome import Outcome
from domain.tournament.seating import Seating
from domain.tournament.terms import TournamentTerms


class EntrantStatus(StrEnum):
    """Whether a player is still to be seated. Only a knockout or a cut eliminates."""

    ENTERED = "ENTERED"
    ELIMINATED = "ELIMINATED"
    WITHDRAWN = "WITHDRAWN"
    DISQUALIFIED = "DISQUALIFIED"


class Entrant(msgspec.Struct, frozen=True):
    first_round: int
    bot: Bot | None = None
    status: EntrantStatus = EntrantStatus.ENTERED
    reason: str | None = None
    missed: int | None = None
    """The round for which they are withdrawn as a no-show."""
    checked_in: bool = False
    """They checked in before the start. `TournamentState.is_present` has the whole rule."""
    missed_check_in: bool = False
    """They are withdrawn because they had not checked in at the start."""
    barred: bool = False
    """They are withdrawn because their account was banned or closed."""
    withdrawn_by: str | None = None
    """Who withdrew them, if the log says that someone else did."""


class Announcement(msgspec.Struct, frozen=True):
    number: int
    text: str
    at: int


class FormerReferees(msgspec.Struct, frozen=True):
    """Who refereed the tables until a change."""

    round: int
    """The number of the round that had last started at the change."""
    players: tuple[str, ...]


class Invite(msgspec.Struct, frozen=True):
    serial: int
    redeemed: bool = False
    account_in_use: bool = False
    """An earlier invite of the player was redeemed."""


class Round(msgspec.Struct, frozen=True):
    number: int
    seating: Seating
    final: bool = False
    opened: bool = False
    ended: bool = False
    aborted: bool = False
    outcomes: dict[int, Outcome] = {}
    """By the table's index."""
    absent: frozenset[str] = frozenset()
    marked: frozenset[str] = frozenset()
    """Those whom the organiser called no-shows, whether or not a result has excused them since."""
    leaving: frozenset[str] = frozenset()
    """Those whose seats the server is to resign."""
    undone: dict[str, int] = {}
    """For each player, the match's version of their last resignation that was rolled back."""
    entropy: str | None = None
    """What the organiser gave on starting it."""
    closed: bool = False
    """It was aborted, and none of its tables can be played any more."""
    paused: frozenset[int] = frozenset()
    """The indexes of the tables that a referee has paused."""
    pauses_noted: dict[int, int] = {}
    """For each table, the match's version of its last pause or resumption."""

    @property
    def playing(self) -> list[int]:
        return [table for table in range(len(self.seating.tables)) if table not in self.outcomes]

    def table_of(self, player: str) -> int | None:
        return next((index for index, table in enumerate(self.seating.tables) if player in table), None)


class TournamentState(msgspec.Struct):
    """Only a fold changes one, and only its own copy."""

    terms: TournamentTerms
    created_at: int
    version: int = 0
    status: Status = Status.OPEN
    entrants: dict[str, Entrant] = {}
    """In order of entry, which is the order of seeds."""
    admitted: frozenset[str] = frozenset()
    invites: dict[str, Invite] = {}
    invites_issued: int = 0
    planned_rounds: int | None = None
    """Without a final table. A knockout has no plan."""
    rounds: list[Round] = []
    """Those that have started."""
    proposal: Round | None = None
    reason: str | None = None
    """Why it was aborted: the organiser's own words, or one of `domain.keys`."""
    memo: dict[Any, Any] = {}
    """Views of this very version."""
    scored: dict[int, Any] = {}
    """Each round with its scoring. Versions share it, since a result changes only its own round."""
    seed: str | None = None
    """Secret. Show only what `deals.public_seed` gives."""
    entropy: str | None = None
    """What the organiser gave on starting the tournament."""
    started: bool = False
    edits: int = 0
    named_referees: tuple[str, ...] = ()
    """None of them is an entrant."""
    referee_changes: int = 0
    former_referees: tuple[FormerReferees, ...] = ()
    """One for each change since round 1 started."""
    rounds_with_old_referees: int = 0
    """The tables of the rounds up to this one have yet to be given the latest referees."""
    announcements: tuple[Announcement, ...] = ()
    announcements_made: int = 0

    def copy(self) -> "TournamentState":
        twin = copy.copy(self)
        twin.entrants, twin.invites = self.entrants.copy(), self.invites.copy()
        twin.rounds, twin.memo = self.rounds.copy(), {}
        return twin

    @property
    def over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

    @property
    def current(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].ended else None

    @property
    def active(self) -> list[str]:
        return [player for player, entrant in self.entrants.items() if entrant.status is EntrantStatus.ENTERED]

    @property
    def active_count(self) -> int:
        if "active" not in self.memo:
            self.memo["active"] = len(self.active)
        count: int = self.memo["active"]
        return count

    @property
    def not_checked_in(self) -> tuple[str, ...]:
        """Those whom a start would now leave out."""
        if "not checked in" not in self.memo:
            self.memo["not checked in"] = tuple(player for player in self.active if not self.is_present(player))
        players: tuple[str, ...] = self.memo["not checked in"]
        return players

    @property
    def referees(self) -> tuple[str, ...]:
        """Those of every table, beside the admin. Nobody who has entered is among them."""
        organiser = self.terms.organiser
        if organiser in self.entrants or organiser == ADMIN:
            return self.named_referees
        return (organiser, *self.named_referees)

    def referees_since(self, number: int) -> list[tuple[str, ...]]:
        """Each list of referees that has held since the round with this number started, oldest first."""
        return [*(former.players for former in self.former_referees if former.round >= number), self.referees]

    def may_referee(self, player: str | None) -> bool:
        return player == ADMIN or player in self.referees

    def is_present(self, player: str) -> bool:
        """Whether the player is in, and needs no check-in. A bot never does, nor one who enters after the start."""
        if not self.is_active(player):
            return False
        entrant = self.entrants[player]
        return not self.terms.check_in or self.started or entrant.checked_in or bool(entrant.bot)

    def latest_places(self) -> dict[str, int | None]:
        """The index of each player's table in the latest round, or None for a bye."""
        if "places" not in self.memo:
            seating = self.rounds[-1].seating if self.rounds else Seating(())
            seated = {player: index for index, table in enumerate(seating.tables) for player in table}
            self.memo["places"] = seated | dict.fromkeys(seating.byes)
        places: dict[str, int | None] = self.memo["places"]
        return places

    def invited_with(self, serial: int) -> str | None:
        """Whose invite has that serial number. None if a newer one has replaced it."""
        return next((player for player, invite in self.invites.items() if invite.serial == serial), None)

    def is_active(self, player: str) -> bool:
        return player in self.entrants and self.entrants[player].status is EntrantStatus.ENTERED

    def is_organiser(self, player: str | None) -> bool:
        return player in (self.terms.organiser, ADMIN)

    def playing_with(self, player: str) -> tuple[str, ...]:
        """Everyone at the player's table, while it is being played."""
        current = None if self.over else self.current
        table = self.latest_places().get(player) if current else None
        return () if current is None or table is None or table in current.outcomes else current.seating.tables[table]

    def match_id(self, number: int, table: int) -> str:
        """The same on every node, so a table cannot be created twice."""
        return f"{self.terms.id}-r{number}-t{table + 1}"


def table_named(match_id: str) -> tuple[str, int, int] | None:
    """The tournament, the round's number and the table's index. Only the server chooses ids."""
    found = re.fullmatch(r"(\w+)-r(\d+)-t(\d+)", match_id)
    return (found[1], int(found[2]), int(found[3]) - 1) if found else None
