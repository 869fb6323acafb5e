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


class Invite(msgspec.Struct, frozen=True):
    serial: int
    redeemed: bool = False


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
    def referees(self) -> tuple[str, ...]:
        organiser = self.terms.organiser
        return () if organiser in self.entrants or organiser == ADMIN else (organiser,)

    def is_active(self, player: str) -> bool:
        return player in self.entrants and self.entrants[player].status is EntrantStatus.ENTERED

    def is_organiser(self, player: str | None) -> bool:
        return player in (self.terms.organiser, ADMIN)

    def playing_with(self, player: str) -> tuple[str, ...]:
        """Everyone at the player's table, while it is being played."""
        current = None if self.over else self.current
        table = current.table_of(player) if current else None
        return () if current is None or table is None or table in current.outcomes else current.seating.tables[table]

    def match_id(self, number: int, table: int) -> str:
        """The same on every node, so a table cannot be created twice."""
        return f"{self.terms.id}-r{number}-t{table + 1}"


def table_named(match_id: str) -> tuple[str, int, int] | None:
    """The tournament, the round's number and the table's index. Only the server chooses ids."""
    found = re.fullmatch(r"(\w+)-r(\d+)-t(\d+)", match_id)
    return (found[1], int(found[2]), int(found[3]) - 1) if found else None
