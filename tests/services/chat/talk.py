"""Chat, as a client does it."""

CHAT = """subscription($id: ID!, $after: String) {
  chat(matchId: $id, after: $after) { id text room deleted cursor player { id } }
}"""


def say(client, match, text, **body):
    return client.post(f"/v1/matches/{match}/chat", text=text, **body)


def messages(client, match, **parameters):
    found = []
    while True:
        page = client.get(f"/v1/matches/{match}/chat", **parameters)
        found += [edge["node"] for edge in page["edges"]]
        if not page["pageInfo"]["hasNextPage"]:
            return found
        parameters["after"] = page["pageInfo"]["endCursor"]


def heard(client, match, **parameters):
    return [message["text"] for message in messages(client, match, **parameters)]


def follow(socket, match, after=None):
    socket.subscribe(CHAT, id=match, after=after)
    return socket


def take(socket, count):
    return [socket.next() for _ in range(count)]


def texts(socket, count):
    return [message["text"] for message in take(socket, count)]
