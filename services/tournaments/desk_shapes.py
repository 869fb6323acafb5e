"""What an organiser or a referee sees of a round's tables. Nothing here comes from a card or a move."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from domain.match.reasons import SeatLeftReason
from domain.match.terms import Status
from domain.shape import Shape, doc, timestamp
from services import paging


class TournamentAttention(StrEnum):
    """Why a table needs a look, most urgent first. AWAY: it waits for a person who is not connected."""

    CALLED = "CALLED"
    PAUSED = "PAUSED"
    AWAY = "AWAY"


class TournamentDeskSeat(Shape, frozen=True):
    """One seat at the desk. `toAct` and the clock are null where the table's `moves` is."""

    player_id: Annotated[str, doc("Who sits there.")]
    connected: Annotated[bool | None, doc("Whether they follow the match. Null for a bot, and after the end.")] = None
    has_moved: Annotated[bool, doc("Whether they have made a move.")] = False
    left_reason: Annotated[SeatLeftReason | None, doc("Why they no longer play the seat.")] = None
    called_at: Annotated[str | None, timestamp("When they called a referee, while the call is open.")] = None
    to_act: Annotated[bool | None, doc("Whether the table waits for them.")] = None
    deadline: Annotated[str | None, timestamp("When their time is up, while their clock runs.")] = None
    seconds_left: Annotated[float | None, doc("What their clock reads at the desk's `now`.")] = None


class TournamentDeskTable(Shape, frozen=True):
    """One table at the desk."""

    number: Annotated[int, doc("From 1.")]
    match_id: Annotated[str, doc("Its match.")]
    status: Annotated[Status, doc("The match's status.")]
    attention: Annotated[TournamentAttention | None, doc("The most urgent reason to look at it.")]
    seats: Annotated[tuple[TournamentDeskSeat, ...], doc("In turn order.")]
    readable: Annotated[bool, doc("False if the server cannot read the match. Its seats then only name the players.")]
    paused: Annotated[bool, doc("Whether a referee has paused it.")] = False
    progress: Annotated[str | None, doc("How far play has come, in the game's own words, if it has any.")] = None
    moves: Annotated[
        int | None,
        doc(
            "The moves that stand. It and `progress` are null for an organiser who plays, at another table that is "
            "private or whose deal is still being played."
        ),
    ] = None


if TYPE_CHECKING:
    TournamentDeskTables = Shape
else:
    TournamentDeskTables = paging.connection_of(TournamentDeskTable)


class TournamentDesk(Shape, frozen=True):
    """A round as its organiser and referees see it. The counts are of the whole round, whatever the page."""

    round: Annotated[int, doc("The round's number.")]
    now: Annotated[str, timestamp("The server's time, to count deadlines from.")]
    playing: Annotated[int, doc("How many tables are not over, paused ones included.")]
    paused: Annotated[int, doc("How many are paused.")]
    called: Annotated[int, doc("How many have an open call for a referee.")]
    away: Annotated[int, doc("How many wait for a person who is not connected.")]
    tables: Annotated[
        TournamentDeskTables,
        doc("By `attention`, with the oldest call first. Then those that are playing, and then those that are over."),
    ]


class TournamentBreak(Shape, frozen=True):
    """What pausing or resuming every table came to. A table that needed nothing is in neither count."""

    changed: Annotated[int, doc("How many tables were paused or resumed.")]
    refused: Annotated[int, doc("How many could not be, such as one at its limit of rulings.")]
