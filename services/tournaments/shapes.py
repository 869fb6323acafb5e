"""What clients see of a tournament. It is the same for everyone."""

from typing import Annotated, Any

from domain.match.terms import ClockRule, Status
from domain.shape import Shape, doc, timestamp
from domain.tournament.bracket import TournamentRoundToCome
from domain.tournament.ending import TournamentEndReason
from domain.tournament.terms import Format
from services.players.names import Player
from services.tournaments.round_shapes import TournamentRound, TournamentStanding


class TournamentAnnouncement(Shape, frozen=True):
    """What the organiser or a referee told everyone."""

    number: Annotated[int, doc("It counts up from 1, and is never used again.")]
    text: Annotated[str, doc("One line, in its author's words.")]
    at: Annotated[str, timestamp("When it was made, in ISO 8601.")]


class Tournament(Shape, frozen=True):
    """A tournament, with its pairings and standings."""

    id: Annotated[str, doc("The tournament's id.")]
    name: Annotated[str, doc("Its name.")]
    game: Annotated[str, doc("The game's id.")]
    format: Annotated[Format, doc("Who meets whom.")]
    status: Annotated[Status, doc("It is OPEN during sign-up.")]
    version: Annotated[int, doc("The number of its events.")]
    organiser: Annotated[Player, doc("Who runs it.")]
    table_size: Annotated[int, doc("Seats at a full table.")]
    planned_rounds: Annotated[int | None, doc("Rounds before any final table. Null while unknown, and in a knockout.")]
    final_table: Annotated[int | None, doc("How many make the cut after the Swiss rounds.")]
    advance: Annotated[int | None, doc("How many go on from a knockout table.")]
    points: Annotated[tuple[tuple[float, ...], ...], doc("Points by place, at tables of 2, 3 and 4.")]
    bye_points: Annotated[float, doc("Points for a bye.")]
    options: Annotated[dict[str, Any], doc("The game's options at every table.")]
    clock: Annotated[ClockRule | None, doc("The clock at every table.")]
    duplicate: Annotated[bool, doc("Whether the tables of a round share one deal.")]
    private: Annotated[bool, doc("Whether it is unlisted, with tables closed to outsiders.")]
    invite_only: Annotated[bool, doc("Whether only those whom the organiser invites may join.")]
    late_joins: Annotated[bool, doc("Whether players may join after the start.")]
    manual_rounds: Annotated[bool, doc("Whether the organiser starts each round.")]
    max_players: Annotated[int, doc("The cap on sign-ups.")]
    starts_at: Annotated[str | None, timestamp("When it starts by itself, in ISO 8601.")]
    created_at: Annotated[str, timestamp("When it was created, in ISO 8601.")]
    abort_reason: Annotated[str | None, doc("Why it was aborted.")]
    rounds: Annotated[tuple[TournamentRound, ...], doc("The rounds that have started. All their matches exist.")]
    next_round: Annotated[TournamentRound | None, doc("A round that is seated, and waits for the organiser.")]
    standings: Annotated[tuple[TournamentStanding, ...], doc("Everyone who entered, best first.")]
    commitment: Annotated[
        str | None, doc("The SHA-256 of the seed, from creation on. Null in a tournament from before commitments.")
    ] = None
    entropy: Annotated[str | None, doc("What the organiser added on starting it. It goes into every deal.")] = None
    seed: Annotated[
        str | None, doc("Every table's seed follows from it. Null until it is over and no table can be played.")
    ] = None
    referees: Annotated[tuple[Player, ...], doc("Those whom the organiser named. None of them plays.")] = ()
    check_in: Annotated[bool, doc("Whether players must check in to be seated.")] = False
    checked_in: Annotated[
        tuple[str, ...], doc("With `checkIn`, the ids of the players who are in and count as present, bots too.")
    ] = ()
    announcements: Annotated[tuple[TournamentAnnouncement, ...], doc("Oldest first.")] = ()
    end_reason: Annotated[TournamentEndReason | None, doc("Null unless it ended before its planned rounds.")] = None
    end_text: Annotated[str | None, doc("`endReason` as a sentence.")] = None
    rounds_to_come: Annotated[
        tuple[TournamentRoundToCome, ...], doc("The rounds of a knockout that are not yet seated, if nobody leaves.")
    ] = ()


class TournamentSummary(Shape, frozen=True):
    """A tournament in a list."""

    id: Annotated[str, doc("The tournament's id.")]
    name: Annotated[str, doc("Its name.")]
    game: Annotated[str, doc("The game's id.")]
    format: Annotated[Format, doc("Who meets whom.")]
    status: Annotated[Status, doc("It is OPEN during sign-up.")]
    organiser: Annotated[Player, doc("Who runs it.")]
    table_size: Annotated[int, doc("Seats at a full table.")]
    duplicate: Annotated[bool, doc("Whether the tables of a round share one deal.")]
    invite_only: Annotated[bool, doc("Whether only those whom the organiser invites may join.")]
    players: Annotated[int, doc("How many have entered.")]
    max_players: Annotated[int, doc("The cap on sign-ups.")]
    round: Annotated[int, doc("The latest round to have started, or 0.")]
    starts_at: Annotated[str | None, timestamp("When it starts by itself, in ISO 8601.")]
    created_at: Annotated[str, timestamp("When it was created, in ISO 8601.")]
