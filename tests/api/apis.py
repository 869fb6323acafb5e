"""The same operation over REST or GraphQL, so that one test proves both."""

import json
import re
from functools import cache

import pytest

from tests.harness import TOKYO, YOKOHAMA, Refused

each_api = pytest.mark.parametrize("api", ["rest", "graphql"])
each_game = pytest.mark.parametrize("game", [TOKYO, YOKOHAMA])

_VIEW = """view { ... on NextStationView { answered sealedAnswers { seat notation } }
  ... on YokohamaView { players { secrets { orders { id } } } } }"""
_MATCH = f"""id status version paused rated exposed seed receipt {_VIEW} forkedFrom {{ matchId version }}
  seats {{ toAct deadline }} you {{ seat canUndo }} takeback {{ seat toVersion reason waitingFor }}
  result {{ standings {{ seat rank score }} }}"""
_EVENT = "version type seat data move text"


def _page(node):
    return f"{{ edges {{ cursor node {{ {node} }} }} pageInfo {{ hasNextPage endCursor }} }}"


_QUERIES = {
    "match": f"{{ {_MATCH} }}",
    "events": f"{{ events {{ {_EVENT} }} }}",
    "log": _page("version at actor { id } text undone"),
    "looks": _page("referee { id } version reason"),
    "feed": _page(f"stream version type data event {{ {_EVENT} }}"),
    "preview": f"{{ move score {_VIEW} }}",
    "record": "",
}
_PAYLOADS = {"inspectMatch": f"inspection {{ match {{ {_MATCH} }} events {{ {_EVENT} }} }}"}


class Denied(Exception):
    def __init__(self, code, detail):
        super().__init__(f"{code}: {detail}")


def call(api, client, operation, id=None, **arguments):
    """The reply. `id` is the match."""
    return (_rest if api == "rest" else _graphql)(client, operation, id, arguments)


def denied(*call_arguments, **arguments):
    """`CODE: detail` of the refusal that the call must meet."""
    with pytest.raises(Denied) as caught:
        call(*call_arguments, **arguments)
    return str(caught.value)


def all_pages(api, client, operation, id=None, after=None, first=100):
    """Every node, and the cursor to resume from."""
    nodes, more = [], True
    while more:
        page = call(api, client, operation, id, first=first, **({"after": after} if after else {}))
        nodes += [edge["node"] for edge in page["edges"]]
        after, more = page["pageInfo"]["endCursor"] or after, page["pageInfo"]["hasNextPage"]
    return nodes, after


def seats_with_secrets_showing(view):
    if "sealedAnswers" in view:
        return [answer["seat"] for answer in view["sealedAnswers"]]
    return [seat for seat, player in enumerate(view["players"]) if player["secrets"] and player["secrets"]["orders"]]


def seal(id, *players):
    """Each player's first legal move. Returns the last reply."""
    return [player.play(id, player.legal(id)[0]) for player in players][-1]


def short(game):
    return {"maxRounds": 3} if YOKOHAMA in game else {}


@cache
def _routes(server):
    paths = server.anonymous.get("/openapi.json")["paths"]
    return {about["operationId"]: (method, path) for path in paths for method, about in paths[path].items()}


def _rest(client, operation, id, arguments):
    method, path = _routes(client.server)[operation]
    try:
        return getattr(client, method)(re.sub(r"\{\w+\}", id or "", path), **arguments)
    except Refused as refused:
        raise Denied(refused.code, refused.detail) from None


def _literal(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_literal(each)}" for name, each in value.items()) + "}"
    return f"[{', '.join(map(_literal, value))}]" if isinstance(value, list) else json.dumps(value)


def _graphql(client, operation, id, arguments):
    given = _literal(({"id" if operation == "match" else "matchId": id} if id else {}) | arguments)[1:-1]
    if operation in _QUERIES:
        reply = client.graphql(f"{{ it: {operation}({given}) {_QUERIES[operation]} }}")
        for error in reply.get("errors", ()):
            raise Denied(error["extensions"]["code"], error["message"])
        return reply["data"]["it"]
    payload = _PAYLOADS.get(operation, f"match {{ {_MATCH} }}")
    reply = client.graphql(f"mutation {{ it: {operation}({given}) {{ it: {payload} refusal {{ code detail }} }} }}")
    assert "errors" not in reply, reply
    if refusal := reply["data"]["it"]["refusal"]:
        raise Denied(**refusal)
    return reply["data"]["it"]["it"]
