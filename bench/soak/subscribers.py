"""Live subscribers, which follow one match to its end through every fault."""

import json
import threading
import time
from collections.abc import Iterator
from random import Random
from typing import Any

import httpx
from websockets.exceptions import WebSocketException

from bench.soak.ledger import Ledger
from tests.harness import Client, Refused, Server

_EVENTS = "subscription ($id: ID!, $after: Int) { matchEvents(id: $id, after: $after) { version type } }"
_VIEWS = "subscription ($id: ID!) { match(id: $id) { version status } }"


class Subscriber(threading.Thread):
    """It reconnects, to a random node, only when it is cut off. So a subscription that stalls leaves it behind."""

    def __init__(self, player: Client, match: str, nodes: list[Server], ledger: Ledger, seed: float) -> None:
        super().__init__(name=f"{type(self).__name__} of match {match}", daemon=True)
        self.match = match
        self.seen: list[dict[str, Any]] = []
        self._player = player
        self._nodes = nodes
        self._ledger = ledger
        self._chance = Random(seed)

    def messages(self, client: Client) -> Iterator[dict[str, Any]]:
        """From one connection, until it ends."""
        raise NotImplementedError

    def agrees_with(self, types: list[str]) -> bool:
        """Whether it was sent all that it should have been, for a match with these events."""
        return [(event["version"], event["type"]) for event in self.seen] == list(enumerate(types, 1))

    def run(self) -> None:
        while True:
            try:
                for message in self.messages(self._player.on(self._chance.choice(self._nodes))):
                    self.seen.append(message)
                    if message.get("type") == "MatchFinished" or message.get("status") == "FINISHED":
                        return
            except (httpx.TransportError, OSError, WebSocketException):
                pass
            except Refused as refused:
                if refused.code != "UNAVAILABLE":
                    self._ledger.problems.append(f"{self.name} was refused with {refused.code}")
                    return
            self._ledger.count("reconnections of subscribers")
            time.sleep(0.2)


class RestEvents(Subscriber):
    def messages(self, client: Client) -> Iterator[dict[str, Any]]:
        with client.stream(f"/v1/matches/{self.match}/stream", {"Last-Event-ID": str(len(self.seen))}) as stream:
            for message in stream:
                if message.get("event") == "refusal":
                    raise Refused(httpx.Response(200, json=message["data"]))
                if event := message.get("data"):
                    yield {"version": event["version"], "type": event["type"]}


class GraphqlEvents(Subscriber):
    def messages(self, client: Client) -> Iterator[dict[str, Any]]:
        return _results(client, _EVENTS, id=self.match, after=len(self.seen))


class GraphqlViews(Subscriber):
    def messages(self, client: Client) -> Iterator[dict[str, Any]]:
        return _results(client, _VIEWS, id=self.match)

    def agrees_with(self, types: list[str]) -> bool:
        """Views may skip versions, but never go back."""
        versions = [view["version"] for view in self.seen]
        return versions == sorted(versions) and versions[-1:] == [len(types)]


def _results(client: Client, document: str, **variables: Any) -> Iterator[dict[str, Any]]:
    with client.socket() as socket:
        socket.subscribe(document, **variables)
        for frame in socket.connection:
            message = json.loads(frame)
            errors = message["payload"] if message["type"] == "error" else message["payload"].get("errors")
            if errors:
                raise Refused(httpx.Response(200, json=errors[0]["extensions"] | {"detail": errors[0]["message"]}))
            yield from message["payload"]["data"].values()


WAYS = (RestEvents, GraphqlEvents, GraphqlViews)
