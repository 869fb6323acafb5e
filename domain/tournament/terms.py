"""A tournament's settings, which are fixed once it starts."""

from enum import StrEnum
from itertools import pairwise
from typing import Any

import msgspec

from domain.language import _
from domain.match.terms import Stored, StoredClock, stored_clock
from domain.policy import FIRST_POLICY
from domain.refusal import invalid

MOST_PLAYERS = 10_000
MOST_ROUNDS = 200
MOST_SWISS_ROUNDS = 30
USUAL_POINTS = {2: (5.0, 1.0), 3: (5.0, 3.0, 1.0), 4: (5.0, 3.0, 2.0, 1.0)}


class Format(StrEnum):
    """Who meets whom: those on like points, everyone, or those who won."""

    SWISS = "SWISS"
    ROUND_ROBIN = "ROUND_ROBIN"
    KNOCKOUT = "KNOCKOUT"


class TournamentTerms(Stored, frozen=True):
    """All of it is public."""

    id: str
    name: str
    organiser: str
    game: str
    format: Format
    table_size: int
    options: dict[str, Any]
    points: dict[int, tuple[float, ...]]
    """For each size of table, the points of each place."""
    bye_points: float
    max_players: int
    least_seats: int = 2
    rounds: int | None = None
    advance: int | None = None
    final_table: int | None = None
    duplicate: bool = False
    clock: StoredClock | None = None
    invite_only: bool = False
    late_joins: bool = False
    manual_rounds: bool = False
    private: bool = False
    starts_at: int | None = None
    commitment: str | None = None
    """The SHA-256 of the seed's bytes, in hex. A tournament from before commitments has none."""
    policy: int = FIRST_POLICY
    check_in: bool = False

    def __post_init__(self) -> None:
        # A caller may pass the ClockRule that a client sent.
        msgspec.structs.force_setattr(self, "clock", stored_clock(self.clock))


def most_players(format: Format) -> int:
    return MOST_ROUNDS if format is Format.ROUND_ROBIN else MOST_PLAYERS


def points_by_size(lists: tuple[tuple[float, ...], ...]) -> dict[int, tuple[float, ...]]:
    """The length of a list says which tables it is for."""
    given = {len(places): places for places in lists}
    if len(given) < len(lists) or not given.keys() <= USUAL_POINTS.keys():
        raise invalid(
            _("Give at most one list of points for each table size, with 2, 3 or 4 places."), key="bad-points-lists"
        )
    if not all(0 <= points <= 1000 for places in lists for points in places):
        raise invalid(_("Points must lie between 0 and 1,000."), key="points-out-of-range")
    if any(better < worse for places in lists for better, worse in pairwise(places)):
        raise invalid(
            _("List points from first place down: a place may not earn more than the one above it."),
            key="points-out-of-order",
        )
    return USUAL_POINTS | given


def check(terms: TournamentTerms) -> None:
    swiss, knockout = terms.format is Format.SWISS, terms.format is Format.KNOCKOUT
    if swiss and not 1 <= (terms.rounds or 0) <= MOST_SWISS_ROUNDS:
        raise invalid(
            _("A Swiss tournament needs `rounds`, from 1 to {most}.").format(most=MOST_SWISS_ROUNDS),
            key="swiss-needs-rounds",
        )
    if terms.final_table and not swiss:
        raise invalid(_("Only a Swiss tournament has a cut to a `finalTable`."), key="final-table-needs-swiss")
    if terms.advance and not knockout:
        raise invalid(_("`advance` is for a knockout only."), key="advance-needs-knockout")
    if terms.advance and terms.advance >= terms.table_size:
        raise invalid(
            _("At most {most} can advance from a table of {size}.").format(
                most=terms.table_size - 1, size=terms.table_size
            ),
            key="too-many-advance",
        )
    if terms.late_joins and knockout:
        raise invalid(_("A knockout cannot take late joins."), key="knockout-takes-no-late-joins")
    if terms.max_players > most_players(terms.format):
        raise invalid(
            _("This format takes at most {most:,} players.").format(most=most_players(terms.format)),
            key="too-many-for-format",
        )
