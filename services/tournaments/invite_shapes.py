"""What clients see of invites."""

from typing import Annotated

from domain.shape import Shape, doc
from services.players.names import Player


class TournamentInvite(Shape, frozen=True):
    """How a player whom the organiser entered gets a token."""

    player: Annotated[Player, doc("Whom it is for.")]
    code: Annotated[str | None, doc("Works once. Null after that.")]
    link: Annotated[str | None, doc("The web client's page for the code, as a path on this server.")]


class TournamentInvites(Shape, frozen=True):
    """Invites, for the organiser's eyes."""

    invites: Annotated[tuple[TournamentInvite, ...], doc("In order of entry.")]


class RedeemedInvite(Shape, frozen=True):
    """An invited player, with a token."""

    id: Annotated[str, doc("The player's id.")]
    name: Annotated[str, doc("The player's name.")]
    token: Annotated[str, doc("Send it as `Authorization: Bearer TOKEN`. It is shown only this once.")]
    tournament_id: Annotated[str, doc("The tournament that the player was entered in.")]
