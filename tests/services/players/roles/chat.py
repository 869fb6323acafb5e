"""Chat and notices."""

from tests.services.players.roles.marks import ANY_SCOPE, ANYONE, NO_SCOPE, OWN_READING, READERS, THE_ADMIN


def greeting(s):
    return s.player.post(f"/v1/matches/{s.started}/chat", text="Hello")["id"]


def greeted(s):
    greeting(s)
    return {"matchId": s.started}


ROWS = {
    "chat": (ANYONE, ANY_SCOPE, greeted),
    "streamChat": (ANYONE, ANY_SCOPE, greeted),
    "sendChatMessage": ("U+++++ F+F", "chat", lambda s: {"matchId": s.started, "text": "Hello"}),
    "deleteChatMessage": (THE_ADMIN, NO_SCOPE, lambda s: {"matchId": s.started, "messageId": greeting(s)}),
    "notices": (OWN_READING, READERS, lambda s: {}),
    "streamNotices": (OWN_READING, READERS, lambda s: {}),
}
