"""A place in a match's chat."""

import re
from typing import Self

import msgspec

from domain.refusal import invalid, quoted
from services.chat.rooms import ChatRoom

_WRITTEN = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


class ChatCursor(msgspec.Struct, frozen=True):
    """A number for each room. That of a hidden room stands still, so it tells nothing and skips nothing."""

    players: int = 0
    spectators: int = 0

    @classmethod
    def read(cls, sent: str | None) -> Self:
        text = (sent or "").strip()
        if not text:
            return cls()
        if not (found := _WRITTEN.fullmatch(text)):
            raise invalid(f"{quoted(text)} is not a cursor of this chat.", key="bad-cursor")
        return cls(int(found[1]), int(found[2]))

    def __str__(self) -> str:
        return f"{self.players}-{self.spectators}"

    def of(self, room: ChatRoom) -> int:
        return self.players if room is ChatRoom.PLAYERS else self.spectators

    def moved(self, room: ChatRoom, number: int) -> "ChatCursor":
        return ChatCursor(number, self.spectators) if room is ChatRoom.PLAYERS else ChatCursor(self.players, number)
