"""A chat message as clients see it."""

from collections.abc import Mapping
from typing import Annotated

from domain.shape import Shape, doc, timestamp
from services.ambient import iso
from services.chat.cursor import ChatCursor
from services.chat.rooms import ChatRoom
from services.chat.store import Line
from services.players.names import Player


class ChatMessage(Shape, frozen=True):
    """What someone wrote at a table, or word that it was deleted."""

    id: Annotated[str, doc("The message's id.")]
    room: Annotated[ChatRoom, doc("Where it was written.")]
    player: Annotated[Player | None, doc("Who wrote it. Null if it is deleted.")]
    text: Annotated[str, doc("One line of plain text. Empty if it is deleted.")]
    at: Annotated[str, timestamp("When it was written or deleted, in ISO 8601.")]
    deleted: Annotated[bool, doc("If true, drop the message that has this id.")]
    cursor: Annotated[str | None, doc("Send it as `after` to go on from here. Null in the reply to a change.")]


def message_of(line: Line, players: Mapping[str, Player], cursor: ChatCursor | None = None) -> ChatMessage:
    assert line.id
    return ChatMessage(
        id=line.id,
        room=line.room,
        player=players[line.player] if line.player else None,
        text=line.text or "",
        at=iso(line.at),
        deleted=line.text is None,
        cursor=str(cursor) if cursor else None,
    )
