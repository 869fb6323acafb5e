"""Entering the players of a sign-up list."""

import base64
from typing import Annotated

from api.operation import mutation, query
from api.operations.tournaments import TournamentId
from api.reach import Reach
from domain.refusal import invalid
from domain.shape import doc
from domain.sign_up.choices import Choices
from domain.tournament.terms import MOST_PLAYERS
from services.bootstrap import Services
from services.players.caller import Caller
from services.players.scopes import Scope
from services.tournaments.invite_shapes import TournamentInvites
from services.tournaments.sign_up_lists import SignUpList
from services.tournaments.sign_up_shapes import SignUpCorrection, SignUpPreview

Names = Annotated[
    tuple[str, ...],
    doc("The players' names, or a spreadsheet's rows. One who withdrew comes back.", max_length=MOST_PLAYERS),
]
Csv = Annotated[str | None, doc("Or the text of a CSV file.")]
CsvBase64 = Annotated[str | None, doc("Or the bytes of a CSV, xlsx or ods file in base64, for the server to decode.")]
Pasted = Annotated[str | None, doc("Or what someone typed or pasted: names or rows, with or without headings.")]
Column = Annotated[str | None, doc("The heading of the names, if it is an unusual one.")]
Columns = Annotated[
    tuple[str, ...],
    doc("Or the columns that make up a name, in its order: headings, or numbers as in `#2`.", max_length=4),
]
Encoding = Annotated[str | None, doc("Such as cp932, for bytes that are not Unicode.")]
Sheet = Annotated[str | None, doc("The name of the workbook's sheet that has the list.")]
HeadingLine = Annotated[int | None, doc("The line that holds the headings, or 0 if none does.")]
Keep = Annotated[tuple[int, ...], doc("Lines to enter in spite of their warnings.", max_length=MOST_PLAYERS)]
LeaveOut = Annotated[tuple[int, ...], doc("Lines not to enter.", max_length=MOST_PLAYERS)]
Corrections = Annotated[
    tuple[SignUpCorrection, ...], doc("Names that replace those on some lines.", max_length=MOST_PLAYERS)
]


@mutation("POST /v1/tournaments/{tournamentId}/invites", Reach.ACCOUNT, Scope.TOURNAMENTS, status=201)
async def invite_players(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    names: Names = (),
    csv: Csv = None,
    csv_base64: CsvBase64 = None,
    column: Column = None,
    encoding: Encoding = None,
    pasted: Pasted = None,
    columns: Columns = (),
    sheet: Sheet = None,
    heading_line: HeadingLine = None,
    keep: Keep = (),
    leave_out: LeaveOut = (),
    corrections: Corrections = (),
) -> TournamentInvites:
    """Create players and enter them, each with an invite. A name that is already invited keeps its invite.

    A list about which the server is unsure is refused with the cause. Its preview shows what to choose.
    """
    sent = _the_list(names, csv=csv, csv_base64=csv_base64, pasted=pasted)
    choices = _choices(column, columns, encoding, sheet, heading_line, keep, leave_out, corrections)
    return await app.sign_up_lists.enter(caller, tournament_id, sent, choices)


@query("POST /v1/tournaments/{tournamentId}/invites/preview", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def preview_invites(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    names: Names = (),
    csv: Csv = None,
    csv_base64: CsvBase64 = None,
    column: Column = None,
    encoding: Encoding = None,
    pasted: Pasted = None,
    columns: Columns = (),
    sheet: Sheet = None,
    heading_line: HeadingLine = None,
    keep: Keep = (),
    leave_out: LeaveOut = (),
    corrections: Corrections = (),
) -> SignUpPreview:
    """Show the organiser whom `invitePlayers` would enter, given the same arguments. It stores nothing."""
    sent = _the_list(names, csv=csv, csv_base64=csv_base64, pasted=pasted)
    choices = _choices(column, columns, encoding, sheet, heading_line, keep, leave_out, corrections)
    return await app.sign_up_lists.preview(caller, tournament_id, sent, choices)


def _the_list(names: Names, *, csv: Csv, csv_base64: CsvBase64, pasted: Pasted) -> SignUpList:
    if bool(names) + sum(each is not None for each in (csv, csv_base64, pasted)) != 1:
        raise invalid("Send one of `names`, `csv`, `csvBase64` and `pasted`.", key="needs-one-list")
    if csv_base64 is None:
        return SignUpList(names=names, text=csv, pasted=pasted)
    try:
        return SignUpList(file=base64.b64decode("".join(csv_base64.split()), validate=True))
    except ValueError:
        raise invalid("`csvBase64` is not base64.", key="not-base64") from None


def _choices(
    column: Column,
    columns: Columns,
    encoding: Encoding,
    sheet: Sheet,
    heading_line: HeadingLine,
    keep: Keep,
    leave_out: LeaveOut,
    corrections: Corrections,
) -> Choices:
    if column and columns:
        raise invalid("Send `column` or `columns`, not both.", key="column-and-columns")
    return Choices(
        columns=(column,) if column else columns,
        encoding=encoding,
        sheet=sheet,
        heading_line=heading_line,
        keep=frozenset(keep),
        leave_out=frozenset(leave_out),
        corrections={each.line: each.name for each in corrections},
    )
