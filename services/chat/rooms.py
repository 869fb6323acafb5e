"""The two rooms of a match's chat, and who may read and write in each."""

from enum import StrEnum

from domain.language import _
from domain.match.state import MatchState
from domain.refusal import forbidden


class ChatRoom(StrEnum):
    """The players and referees write in one room, and everyone else in the other."""

    PLAYERS = "PLAYERS"
    SPECTATORS = "SPECTATORS"


def room_to_write(match: MatchState, player: str) -> ChatRoom:
    if match.seat_of(player) is not None or match.seat_kept_for(player) is not None or match.is_referee(player):
        return ChatRoom.PLAYERS
    if match.embargoed:
        raise forbidden(
            _("Others are still playing this deal, so spectators cannot chat until its round or day ends."),
            key="chat-embargoed",
        )
    return ChatRoom.SPECTATORS


def rooms_to_read(match: MatchState, player: str | None) -> tuple[ChatRoom, ...]:
    """For someone who may see the match."""
    seated = match.seat_of(player) is not None
    if match.embargoed and not (seated or match.is_referee(player)):
        # The players may name cards, and the reader may be playing the same deal elsewhere.
        return ()
    # A reader with no token may be a player who has left it out.
    if not match.over and (seated or player is None):
        return (ChatRoom.PLAYERS,)
    return tuple(ChatRoom)


def audience(match: MatchState) -> object:
    """While this stays equal, so do the rooms that each person may read."""
    return match.players, match.status, match.embargoed, match.referees
