"""Chat at a table."""

from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING, Annotated

from api.operation import MatchId, mutation, query, subscription
from api.operations.arguments import Invite
from api.reach import Reach
from domain.shape import Shape, doc
from services import paging
from services.bootstrap import Services
from services.chat.shapes import ChatMessage
from services.chat.writer import TEXT_LENGTH
from services.players.caller import Caller
from services.players.scopes import Scope

if TYPE_CHECKING:
    ChatPage = Shape
else:
    ChatPage = paging.connection_of(ChatMessage)

After = Annotated[str | None, doc("The `cursor` of the last message that the caller already has.")]


@query("GET /v1/matches/{matchId}/chat", Reach.WATCH_MATCH, Scope.READ, Scope.CHAT)
async def chat(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    first: paging.First = 50,
    after: paging.After = None,
    invite_code: Invite = None,
) -> ChatPage:
    """A match's chat, oldest first. Until the end, its players and callers with no token get no spectator's message."""
    return await app.chat_reader.page(caller, match_id, invite_code, first, after)


@subscription("GET /v1/matches/{matchId}/chat/stream", Reach.WATCH_MATCH, Scope.READ, Scope.CHAT, name="chat")
def stream_chat(
    app: Services, caller: Caller, match_id: MatchId, after: After = None, invite_code: Invite = None
) -> AsyncGenerator[ChatMessage | None]:
    """Each message and each deletion once, with no gap. Messages that were hidden come when the match ends."""
    return app.chat_reader.follow(caller, match_id, invite_code, after)


@mutation("POST /v1/matches/{matchId}/chat", Reach.ACT_IN_MATCH, Scope.CHAT, status=201)
async def send_chat_message(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    text: Annotated[str, doc(f"At most {TEXT_LENGTH} characters. A line break becomes a space.")],
    invite_code: Invite = None,
) -> ChatMessage:
    """Write at a table. Players and referees write in one room, and spectators in another."""
    return await app.chat_writer.post(caller, match_id, invite_code, text)


@mutation("POST /v1/matches/{matchId}/chat/{messageId}/delete", Reach.ACT_IN_MATCH)
async def delete_chat_message(
    app: Services, caller: Caller, match_id: MatchId, message_id: Annotated[str, doc("The message's id.")]
) -> ChatMessage:
    """Erase a message, and tell its subscribers to drop it. For the admin."""
    return await app.chat_writer.delete(caller, match_id, message_id)
