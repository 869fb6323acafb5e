"""What clients see of invites."""

from enum import StrEnum
from typing import Annotated

from domain.shape import Shape, doc
from services.players.names import Player
from services.tournaments.qr_codes import TournamentQrCode


class TournamentInvite(Shape, frozen=True):
    """How a player whom the organiser entered gets a token."""

    player: Annotated[Player, doc("Whom it is for.")]
    code: Annotated[str | None, doc("Works once. Null after that.")]
    link: Annotated[str | None, doc("The web client's page for the code, as a path on this server.")]
    qr_code: Annotated[TournamentQrCode | None, doc("The whole link. Only on a slip, and after a reissue.")] = None


class TournamentInvites(Shape, frozen=True):
    """Invites, for the organiser's eyes."""

    invites: Annotated[tuple[TournamentInvite, ...], doc("In order of entry.")]


class RedeemedInvite(Shape, frozen=True):
    """An invited player, with a token."""

    id: Annotated[str, doc("The player's id.")]
    name: Annotated[str, doc("The player's name.")]
    token: Annotated[str, doc("Send it as `Authorization: Bearer TOKEN`. It is shown only this once.")]
    tournament_id: Annotated[str, doc("The tournament that the player was entered in.")]


class TournamentInviteStatus(StrEnum):
    """Whether an invite can be redeemed. It is EXPIRED if it was still unused when its tournament ended."""

    READY = "READY"
    USED = "USED"
    REPLACED = "REPLACED"
    EXPIRED = "EXPIRED"


class TournamentInviteDetails(Shape, frozen=True):
    """What an invite is for."""

    status: Annotated[TournamentInviteStatus, doc("Whether it can be redeemed.")]
    player: Annotated[Player | None, doc("Whom it is for. Null if it was replaced.")]
    tournament_id: Annotated[str, doc("The tournament's id.")]
    tournament_name: Annotated[str, doc("Its name.")]
    game: Annotated[str, doc("Its game's id.")]
    organiser: Annotated[Player, doc("Who runs it.")]
