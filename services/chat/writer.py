"""Posts, deletes, exports and erases chat messages. None of it touches the log."""

import asyncio
import hmac
import re
from functools import partial
from typing import Any

from domain.forms import one_line
from domain.language import N_, _
from domain.match.state import MatchState
from domain.refusal import Code, Refusal, invalid, quoted
from services.ambient import iso, tidy_id
from services.chat.rooms import ChatRoom, room_to_write
from services.chat.shapes import ChatMessage, message_of
from services.chat.snapshots import chat_of
from services.chat.store import ChatStore, Line
from services.hub import Hub
from services.matches.repository import MatchRepository
from services.players.caller import Caller
from services.players.names import Names
from services.players.players import Players
from services.rates.throttle import Throttle
from services.store import keys

TEXT_LENGTH = 500
RATES = {N_("chat messages in one minute"): "20/minute", N_("chat messages in one hour"): "300/hour"}
MOST_BY_ONE_WRITER = {ChatRoom.PLAYERS: 300, ChatRoom.SPECTATORS: 100}
MOST_IN_AN_OPEN_ROOM = 2000
"""For a room that anyone can enter: the spectators', and the players' before the start.

The creator, the invited players and the referees can write in the players' room all the same.
"""

_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
# On SQLite, moves wait for each transaction.
_ERASED_AT_ONCE = 20


class ChatWriter:
    def __init__(
        self,
        store: ChatStore,
        matches: MatchRepository,
        players: Players,
        names: Names,
        throttle: Throttle,
        hub: Hub,
        secret: str,
    ) -> None:
        self._store = store
        self._matches = matches
        self._players = players
        self._names = names
        self._limits = [throttle.limit(what, rate) for what, rate in RATES.items()]
        self._hub = hub
        self._secret = secret.encode()
        self._now = matches.clock.now

    async def post(self, caller: Caller, match_id: str, invite: str | None, typed: str) -> ChatMessage:
        match = await self._matches.visible(match_id, caller.id, invite)
        text = one_line(_BREAKS.sub(" ", typed), _("A message"), TEXT_LENGTH)
        id = await self._new_id(caller)
        line = await self._store.find(id) if caller.key else None
        if line is None:
            room = room_to_write(match, caller.id)
            for limit in self._limits:
                await limit(caller.id)
            new = Line(match.terms.id, room, number=0, id=id, player=caller.id, text=text, at=self._now())
            # A caller who goes away must not leave a message of which no subscriber hears.
            line = await asyncio.shield(self._add(new, match, caller.id))
        if line.match_id != match.terms.id or line.text not in (text, None):
            raise invalid("This idempotency key was already used for another request.", key="idempotency-key-reused")
        return message_of(line, await self._names.shown([line.player]))

    async def delete(self, caller: Caller, match_id: str, id: str) -> ChatMessage:
        """Deleting a message again changes nothing."""
        match = await self._matches.visible(match_id, caller.id)
        caller.require_admin()
        line = await self._store.find(tidy_id(id))
        if line is None or line.match_id != match.terms.id:
            raise Refusal(Code.NOT_FOUND, f"This match has no message {quoted(id)}.", key="no-such-message")
        return message_of(await asyncio.shield(self._delete(line)), {})

    async def export(self, player: str) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = []
        last = None
        while lines := await self._store.written_by(player, after=last):
            found += [
                {"matchId": line.match_id, "room": line.room, "text": line.text, "at": iso(line.at)}
                for line in lines
                if line.text
            ]
            last = lines[-1]
        return found

    async def erase(self, player: str) -> None:
        while lines := (await self._store.written_by(player))[:_ERASED_AT_ONCE]:
            await self._store.erase(lines, self._now())
            for match_id in {line.match_id for line in lines}:
                self._hub.announce(chat_of(match_id))

    async def _new_id(self, caller: Caller) -> str:
        """A key gives the id, and is not stored in the log, where its fingerprint could confirm a guess at the text."""
        if caller.key is None:
            return self._matches.ids.id()
        # This refuses a key that another operation has used.
        await keys.subject_of(self._matches.store, caller.key)
        return hmac.digest(self._secret, f"chat/{caller.key.stream}".encode(), "sha256").hex()[:20]

    async def _add(self, new: Line, match: MatchState, player: str) -> Line:
        line = await self._store.add(new, partial(_require_room, match, new))
        self._hub.announce(chat_of(line.match_id))
        if (await self._players.existing(player)).closed:
            # It was closed while this request was under way.
            await self.erase(player)
        return line

    async def _delete(self, line: Line) -> Line:
        assert line.id
        deletion = await self._store.delete(line.id, self._now())
        self._hub.announce(chat_of(line.match_id))
        return deletion or line


def _require_room(match: MatchState, new: Line, lines: int, own: int) -> None:
    room = new.room
    if own >= MOST_BY_ONE_WRITER[room]:
        raise Refusal(
            Code.LIMIT_REACHED,
            _("You have written {count} messages at this table, the limit.").format(count=own),
            key="too-many-messages",
        )
    if lines < MOST_IN_AN_OPEN_ROOM:
        return
    if room is ChatRoom.SPECTATORS:
        raise Refusal(Code.LIMIT_REACHED, _("The spectators' chat at this table is full."), key="spectators-chat-full")
    is_named = new.player in (match.terms.creator, *match.terms.invited) or match.is_referee(new.player)
    if not (match.started or is_named):
        raise Refusal(
            Code.LIMIT_REACHED, _("The chat at this table is full until the match starts."), key="chat-full-until-start"
        )
