"""What one caller sees of their own part in a tournament."""

from enum import StrEnum
from typing import Annotated

from domain.shape import Shape, doc


class TournamentAction(StrEnum):
    """Something that the caller could do now. MANAGE_PLAYERS says that `tournamentPlayerActions` is worth asking."""

    JOIN = "JOIN"
    WITHDRAW = "WITHDRAW"
    CHECK_IN = "CHECK_IN"
    CHECK_OUT = "CHECK_OUT"
    EDIT = "EDIT"
    NAME_REFEREES = "NAME_REFEREES"
    ADMIT = "ADMIT"
    INVITE = "INVITE"
    ADD_BOTS = "ADD_BOTS"
    START = "START"
    START_ROUND = "START_ROUND"
    SWAP = "SWAP"
    ANNOUNCE = "ANNOUNCE"
    ABORT = "ABORT"
    MANAGE_PLAYERS = "MANAGE_PLAYERS"


class TournamentPlayerAction(StrEnum):
    """Something that the caller could do now to one player.

    WITHDRAW resigns their seat, and WITHDRAW_AFTER_TABLE lets them finish it.
    """

    CHECK_IN = "CHECK_IN"
    CHECK_OUT = "CHECK_OUT"
    WITHDRAW = "WITHDRAW"
    WITHDRAW_AFTER_TABLE = "WITHDRAW_AFTER_TABLE"
    NO_SHOW = "NO_SHOW"
    DISQUALIFY = "DISQUALIFY"
    REISSUE_INVITE = "REISSUE_INVITE"
    BRING_BACK = "BRING_BACK"


class TournamentOwnTable(Shape, frozen=True):
    """The table at which the caller is playing."""

    round: Annotated[int, doc("The round's number.")]
    number: Annotated[int, doc("The table's number, from 1.")]
    match_id: Annotated[str, doc("Its match.")]


class TournamentRole(Shape, frozen=True):
    """The caller's part in a tournament."""

    version: Annotated[int, doc("The tournament's version that this holds for.")]
    organises: Annotated[bool, doc("Whether the caller is its organiser, or the admin.")]
    referees: Annotated[bool, doc("Whether the caller may rule at its tables.")]
    entered: Annotated[bool, doc("Whether the caller has entered, and is neither withdrawn nor disqualified.")]
    checked_in: Annotated[bool, doc("Whether the caller is among the tournament's `checkedIn`.")]
    admitted: Annotated[bool, doc("Whether the organiser has admitted or invited the caller.")]
    first_round: Annotated[int, doc("The round from which the caller plays, or would if they joined now.")]
    table: Annotated[TournamentOwnTable | None, doc("The caller's table, while it is being played.")]
    actions: Annotated[tuple[TournamentAction, ...], doc("What would be accepted now, and would change something.")]
    cannot_join: Annotated[str | None, doc("Why not, for one who is not in and could not join. It needs no token.")]
    join_warning: Annotated[str | None, doc("What an organiser or a referee would lose by joining.")]
    can_download_archive: Annotated[bool, doc("Whether it has an archive that the caller may get.")]


class TournamentPlayerActions(Shape, frozen=True):
    """What the caller could do to one player."""

    actions: Annotated[tuple[TournamentPlayerAction, ...], doc("What would be accepted now, and change something.")]
