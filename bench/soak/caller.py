"""Sends a request as a careful client does: again and again with the same idempotency key, until a node answers."""

import time
import uuid
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import httpx

from bench.soak.ledger import UNDO, Ledger
from tests.harness import Client, Refused, Server

Json = dict[str, Any]

# Shorter than most freezes, so a node that thaws finds requests which another node has since served.
_PATIENCE_SECONDS = 1.5
_GIVE_UP_SECONDS = 60
_WANDERING_SHARE = 0.1
_PLAY = """mutation ($id: ID!, $key: String, $move: String!, $decision: String) {
  sent: play(matchId: $id, move: $move, decision: $decision, idempotencyKey: $key) {
    match { version receipt } refusal { code detail } } }"""
_UNDO = """mutation ($id: ID!, $key: String) {
  sent: undo(matchId: $id, idempotencyKey: $key) { match { version receipt } refusal { code detail } } }"""


class Caller:
    """It changes its node after a failure, and now and then without one. Any refusal but UNAVAILABLE is raised."""

    def __init__(self, nodes: list[Server], ledger: Ledger, chance: Random) -> None:
        self._nodes = nodes
        self._ledger = ledger
        self._chance = chance
        self._node = chance.choice(nodes)

    def get(self, player: Client, path: str) -> Json:
        return self._insist(player, partial(_rest, method="GET", path=path))

    def post(self, player: Client, path: str, **body: Any) -> Json:
        return self._insist(player, partial(_rest, method="POST", path=path, key=uuid.uuid4().hex, body=body))

    def move(self, player: Client, match: str, move: str, decision: str | None, key: str) -> Json:
        """Play or undo. Each attempt uses REST or GraphQL, at random."""
        body = {} if move == UNDO else {"move": move, "decision": decision}
        route, document = ("undo", _UNDO) if move == UNDO else ("moves", _PLAY)
        over_rest = partial(_rest, method="POST", path=f"/v1/matches/{match}/{route}", key=key, body=body)
        over_graphql = partial(_graphql, document=document, variables={"id": match, "key": key, **body})
        return self._insist(player, over_rest, over_graphql)

    def _insist(self, player: Client, *ways: Callable[[Client], Json]) -> Json:
        deadline = time.monotonic() + _GIVE_UP_SECONDS
        if self._chance.random() < _WANDERING_SHARE:
            self._change_node()
        while time.monotonic() < deadline:
            try:
                return self._chance.choice(ways)(player.on(self._node))
            except httpx.TimeoutException:
                self._ledger.count("retries after a time-out")
            except httpx.TransportError:
                self._ledger.count("retries after a lost connection")
            except Refused as refused:
                if refused.code != "UNAVAILABLE":
                    raise
                self._ledger.count("retries after UNAVAILABLE")
            self._change_node()
            time.sleep(0.1)
        raise TimeoutError(f"no node answered for {_GIVE_UP_SECONDS} s")

    def _change_node(self) -> None:
        self._node = self._chance.choice([node for node in self._nodes if node is not self._node])


def _rest(client: Client, method: str, path: str, key: str | None = None, body: Json | None = None) -> Json:
    headers = {"Idempotency-Key": key} if key else {}
    return dict(client.send(method, path, headers, json=body, timeout=_PATIENCE_SECONDS).json())


def _graphql(client: Client, document: str, variables: Json) -> Json:
    """The mutation's match. A refusal is raised as REST's would be."""
    body = {"query": document, "variables": variables}
    reply = client.server.http.post("/graphql", json=body, headers=client.headers, timeout=_PATIENCE_SECONDS)
    result = reply.json()
    if errors := result.get("errors"):
        refusal = {"code": errors[0]["extensions"]["code"], "detail": errors[0]["message"]}
    else:
        refusal = result["data"]["sent"]["refusal"]
    if refusal:
        raise Refused(httpx.Response(reply.status_code, json=refusal))
    return dict(result["data"]["sent"]["match"])
