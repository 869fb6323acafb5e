"""A match as lists show it. It holds nothing that a spectator of that match cannot see."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec

from domain.match.rating import MatchUnratedReason, unrated_text
from domain.match.terms import ClockRule, Status, Terms, clock_rule
from domain.shape import Shape, doc, timestamp
from services.ambient import iso
from services.players.names import Names, Player
from services.store.database import Row


class SeatSummary(Shape, frozen=True):
    """A seat in a list of matches."""

    index: Annotated[int, doc("From 0.")]
    player: Annotated[Player | None, doc("Null while the seat is free.")]
    to_act: Annotated[bool, doc("Whether the match is waiting for this seat.")]
    kept_for: Annotated[Player | None, doc("The invited player who alone may take this free seat.")]
    score: Annotated[int | None, doc("The final score. Null until the match is finished.")]


class StandingSummary(Shape, frozen=True):
    """How one seat finished, without the lines of its score."""

    seat: Annotated[int, doc("The seat's index.")]
    rank: Annotated[int, doc("1 is best. Seats that share a place share its rank.")]
    score: Annotated[int, doc("The total.")]


class ResultSummary(Shape, frozen=True):
    """How a match in a list ended."""

    standings: Annotated[tuple[StandingSummary, ...], doc("Every seat, best first.")]


class MatchSummary(Shape, frozen=True):
    """A match in a list."""

    id: Annotated[str, doc("The match's id.")]
    game: Annotated[str, doc("The game's id.")]
    status: Annotated[Status, doc("It is OPEN until every seat is taken and, in a fair deal, all have revealed.")]
    version: Annotated[int, doc("The number of its events.")]
    seats: Annotated[tuple[SeatSummary, ...], doc("Every seat, taken or free.")]
    options: Annotated[dict[str, Any], doc("The game's options.")]
    clock: Annotated[ClockRule | None, doc("Null for a match with no time limit.")]
    private: Annotated[bool, doc("Whether outsiders need the invite code.")]
    scripted: Annotated[bool, doc("Whether its creator fixed part of the chance with a deal.")]
    tournament_id: Annotated[str | None, doc("The tournament of which it is a table.")]
    created_at: Annotated[str, timestamp("When it was created, in ISO 8601.")]
    started_at: Annotated[str | None, timestamp("When play began. Null if it has not.")]
    ended_at: Annotated[str | None, timestamp("When it was finished or aborted. A correction leaves it as it is.")]
    result: Annotated[ResultSummary | None, doc("With a referee's corrections. Null unless it is FINISHED.")]
    rated: Annotated[bool, doc("Whether the result counts for ratings.")]
    fair_deal: Annotated[bool, doc("Whether its players commit to their entropy, and reveal it to start.")] = False
    reveal_seconds: Annotated[int | None, doc("In a fair deal, how long the full table has to reveal.")] = None
    unrated_reason: Annotated[MatchUnratedReason | None, doc("Why it is unrated. Null while it is rated.")] = None
    unrated_text: Annotated[str | None, doc("`unratedReason` as a sentence.")] = None


async def summaries_of(rows: Sequence[Row], names: Names) -> list[MatchSummary]:
    """One for each row of the lobby's table `matches`."""
    seats = [(msgspec.json.decode(row["players"]), _kept_seats(row)) for row in rows]
    ids = {id for seated, kept in seats for id in (*seated, *kept.values())}
    players = await names.shown(ids)
    return [_summary(row, seated, kept, players) for row, (seated, kept) in zip(rows, seats, strict=True)]


def _kept_seats(row: Row) -> dict[int, str | None]:
    return msgspec.json.decode(row["kept"], type=dict[int, str | None]) if row["status"] == Status.OPEN else {}


def _summary(
    row: Row, seated: Sequence[str | None], kept: Mapping[int, str | None], players: Mapping[str, Player]
) -> MatchSummary:
    terms = msgspec.json.decode(row["terms"], type=Terms)
    standings = tuple(StandingSummary(*each) for each in msgspec.json.decode(row["standings"] or "[]"))
    unrated = MatchUnratedReason(row["unrated"]) if row["unrated"] else None
    scores = {each.seat: each.score for each in standings}
    seats = (
        SeatSummary(
            index=index,
            player=players.get(id or ""),
            to_act=bool(row["waiting_for"] >> index & 1),
            kept_for=players.get(kept.get(index) or ""),
            score=scores.get(index),
        )
        for index, id in enumerate(seated)
    )
    return MatchSummary(
        id=terms.id,
        game=terms.game,
        status=Status(row["status"]),
        version=row["version"],
        seats=tuple(seats),
        options=terms.options,
        clock=clock_rule(terms.clock),
        private=terms.private,
        scripted=terms.scripted,
        tournament_id=terms.tournament,
        created_at=iso(row["created_at"]),
        started_at=None if row["started_at"] is None else iso(row["started_at"]),
        ended_at=None if row["ended_at"] is None else iso(row["ended_at"]),
        result=ResultSummary(standings) if standings else None,
        rated=unrated is None,
        fair_deal=terms.fair_deal,
        reveal_seconds=terms.reveal_seconds or None,
        unrated_reason=unrated,
        unrated_text=unrated_text(unrated),
    )
