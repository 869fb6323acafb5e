"""Entering the players of a sign-up list."""

import base64
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from api.operation import mutation
from api.operations.tournaments import TournamentId
from api.reach import Reach
from domain.language import current_language, in_language
from domain.refusal import invalid
from domain.shape import doc
from domain.tournament import roster
from domain.tournament.terms import MOST_PLAYERS
from services import limits
from services.bootstrap import Services
from services.players.caller import Caller
from services.players.scopes import Scope
from services.tournaments.invite_shapes import TournamentInvites


@mutation("POST /v1/tournaments/{tournamentId}/invites", Reach.ACCOUNT, Scope.TOURNAMENTS, status=201)
async def invite_players(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    names: Annotated[
        tuple[str, ...], doc("The players' names. One who withdrew comes back.", max_length=MOST_PLAYERS)
    ] = (),
    csv: Annotated[str | None, doc("Or the text of a CSV file, with a column headed `name`.")] = None,
    csv_base64: Annotated[str | None, doc("Or the file's bytes in base64, for the server to decode.")] = None,
    column: Annotated[str | None, doc("The heading of the names, if it is an unusual one.")] = None,
    encoding: Annotated[str | None, doc("Such as cp932, for bytes neither Unicode nor Western.")] = None,
) -> TournamentInvites:
    """Create players and enter them, each with an invite. A name that is already invited keeps its invite."""
    if bool(names) + (csv is not None) + (csv_base64 is not None) != 1:
        raise invalid("Send one of `names`, `csv` and `csvBase64`.", key="needs-one-list")
    read = partial(_read_names, names, csv=csv, csv_base64=csv_base64, column=column, encoding=encoding)
    clean = await app.log.work.run(in_language, current_language(), read)
    return await app.invites.enter(caller, tournament_id, clean, from_file=not names)


def _read_names(
    names: Sequence[str], *, csv: str | None, csv_base64: str | None, column: str | None, encoding: str | None
) -> Sequence[str]:
    if csv_base64 is not None:
        try:
            file = base64.b64decode("".join(csv_base64.split()), validate=True)
        except ValueError:
            raise invalid("`csvBase64` is not base64.", key="not-base64") from None
        csv = roster.decode(file, encoding)
    if csv is None:
        return roster.read_list(names, limits.NAME)
    return roster.read_names(csv, limits.NAME, column)
