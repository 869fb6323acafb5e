"""A notice as clients see it."""

from typing import Annotated

from domain.match.terms import Status
from domain.shape import Shape, doc, timestamp
from services.notices.news import PlayerNoticeKind
from services.players.names import Player


class PlayerNoticeStanding(Shape, frozen=True):
    """Where one seat finished."""

    seat: Annotated[int, doc("The seat's index.")]
    rank: Annotated[int, doc("1 is best. Seats may share a rank.")]
    score: Annotated[int, doc("Its final score.")]


class PlayerNotice(Shape, frozen=True):
    """Something that a player is told about a match."""

    cursor: Annotated[str, doc("Send it as `after` to go on from here.")]
    kind: Annotated[PlayerNoticeKind, doc("What happened. Skip a kind that you do not know.")]
    at: Annotated[str, timestamp("When it happened, in ISO 8601.")]
    match_id: Annotated[str, doc("The match that it is about.")]
    game: Annotated[str, doc("The game's id.")]
    version: Annotated[int, doc("The match's version when it happened.")]
    tournament_id: Annotated[str | None, doc("The tournament of which the match is a table.")] = None
    sender: Annotated[Player | None, doc("Who invites, declines, asks for a takeback or calls a referee.")] = None
    seat: Annotated[int | None, doc("The player's own seat. Null in an invitation and in a call.")] = None
    rematch_of: Annotated[str | None, doc("For an invitation to a rematch, the id of the earlier match.")] = None
    round: Annotated[int | None, doc("For a table that opened or called a referee, its round, from 1.")] = None
    caused_by_you: Annotated[bool | None, doc("For a turn or a reveal, whether their request led to it.")] = None
    status: Annotated[Status | None, doc("For an end, FINISHED or ABORTED.")] = None
    standings: Annotated[tuple[PlayerNoticeStanding, ...] | None, doc("For a finished match, best first.")] = None
    reveal_by: Annotated[str | None, timestamp("For a reveal, when the time is up. An outage can move it.")] = None
