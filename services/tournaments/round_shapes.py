"""What clients see of a tournament's rounds and standings."""

from typing import Annotated

from domain.match.terms import Bot, Status
from domain.shape import Shape, doc
from domain.tournament.records import RoundRecord
from domain.tournament.results import TournamentSeat, TournamentTableEnding
from domain.tournament.state import EntrantStatus
from services.players.names import Player


class TournamentTable(Shape, frozen=True):
    """One table of a round."""

    number: Annotated[int, doc("From 1.")]
    match_id: Annotated[str, doc("Its match. In `nextRound`, the match does not exist yet.")]
    player_ids: Annotated[tuple[str, ...], doc("Who sits in each seat. Seat 0 starts.")]
    status: Annotated[Status, doc("OPEN until the round starts, then ACTIVE until the result is counted.")]
    seats: Annotated[tuple[TournamentSeat, ...], doc("What came of it for each seat, in seat order.")] = ()
    ending: Annotated[TournamentTableEnding | None, doc("How it ended. Null until then.")] = None
    paused: Annotated[bool, doc("Whether a referee has paused it.")] = False


class TournamentRound(Shape, frozen=True):
    """Who sits where in one round."""

    number: Annotated[int, doc("From 1.")]
    status: Annotated[Status, doc("OPEN until it starts, then ACTIVE until every table is over.")]
    final: Annotated[bool, doc("Whether it is the final table of a knockout or of a cut.")]
    tables: Annotated[tuple[TournamentTable, ...], doc("Its tables.")]
    byes: Annotated[tuple[str, ...], doc("The ids of the players who sit it out.")]
    entropy: Annotated[
        str | None, doc("What the organiser added on starting it. It goes into its deals and all later ones.")
    ] = None


class TournamentStanding(Shape, frozen=True):
    """Where one player stands."""

    rank: Annotated[int, doc("1 is best. Players who are level on every tie-break share a rank.")]
    player: Annotated[Player, doc("Who.")]
    points: Annotated[float, doc("The sum of the rounds' points.")]
    score_share: Annotated[float, doc("First tie-break: own score over the table's mean score, averaged. 1 is even.")]
    opponent_strength: Annotated[float, doc("Second tie-break: the mean of opponents' points per round.")]
    status: Annotated[EntrantStatus, doc("Whether the player is still in.")]
    reason: Annotated[str | None, doc("Why not, after a disqualification or a no-show.")]
    seed: Annotated[int, doc("The order of entry, from 1. A knockout tie goes to the lower number.")]
    bot: Annotated[Bot | None, doc("Null for a person.")]
    rounds: Annotated[tuple[RoundRecord, ...], doc("What the player did in each round so far.")]
    ranked: Annotated[bool, doc("False until a table has given points. Until then `rank` means nothing.")] = False
    missed_cut: Annotated[bool, doc("Whether a Swiss has gone on to its final table without the player.")] = False
    final_place: Annotated[int | None, doc("The place at the final table, which comes before points.")] = None
    annulled: Annotated[
        bool, doc("Whether the player misses over half of a round robin, so that their games count for no opponent.")
    ] = False
