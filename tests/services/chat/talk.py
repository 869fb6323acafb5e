"""Chat, as a client does it."""

from tests.lists import everything

CHAT = """subscription($id: ID!, $after: String) {
  chat(matchId: $id, after: $after) { id text room deleted cursor player { id } }
}"""


def say(client, match, text, **body):
    return client.post(f"/v1/matches/{match}/chat", text=text, **body)


def messages(client, match, **parameters):
    return everything(client, f"/v1/matches/{match}/chat", **parameters)


def heard(client, match, **parameters):
    return [message["text"] for message in messages(client, match, **parameters)]


def follow(socket, match, after=None):
    socket.subscribe(CHAT, id=match, after=after)
    return socket


def take(socket, count):
    return [socket.next() for _ in range(count)]


def texts(socket, count):
    return [message["text"] for message in take(socket, count)]
