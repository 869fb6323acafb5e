"""The soak's players. Each table is a thread that plays one match or tournament after another."""

import threading
import time
import uuid
from dataclasses import dataclass, field
from random import Random
from typing import Any

from bench.soak.caller import Caller, Json
from bench.soak.ledger import UNDO, Acknowledged, Ledger
from bench.soak.subscribers import WAYS, Subscriber
from tests.harness import LONDON, TOKYO, YOKOHAMA, Client, Refused, Server

_SECONDS_BETWEEN_MOVES = 0.15
_CATCH_UP_SECONDS = 30
_UNDO_SHARE, _REPEAT_SHARE, _DAWDLE_SHARE = 0.1, 0.05, 0.03
_TOO_LATE = ("STALE_DECISION", "NOT_YOUR_TURN")
_SHORT = {"maxRounds": 5}
_TOURNAMENT = {"name": "Soak", "game": LONDON, "format": "SWISS", "rounds": 2, "tableSize": 3}


@dataclass(frozen=True)
class Plan:
    game: str
    people: int
    bots: list[str] = field(default_factory=list)
    options: dict[str, Any] | None = None
    clock: dict[str, Any] | None = None


PLANS = (
    Plan(TOKYO, people=4),
    Plan(LONDON, people=2, options={"powers": "PENCILS"}),
    Plan(YOKOHAMA, people=3, options=_SHORT),
    Plan(TOKYO, people=1, bots=["STRONG", "RANDOM"]),
    Plan(YOKOHAMA, people=1, bots=["RANDOM"], options=_SHORT),
    Plan(LONDON, people=2, clock={"kind": "PER_MOVE", "seconds": 2}),
    Plan(YOKOHAMA, people=2, options=_SHORT, clock={"kind": "BANK", "seconds": 20, "onTimeout": "BOT"}),
)


class Table(threading.Thread):
    def __init__(self, nodes: list[Server], ledger: Ledger, people: int, seed: float) -> None:
        super().__init__(daemon=True)
        self.subscribers: list[Subscriber] = []
        self.last_round = threading.Event()
        """Once it is set, the table finishes what it is playing, without pauses, and stops."""
        self._nodes = nodes
        self._ledger = ledger
        self._chance = Random(seed)
        self._caller = Caller(nodes, ledger, self._chance)
        self._players = [nodes[0].player(f"Player {number}") for number in range(people)]

    def play_one(self) -> None:
        raise NotImplementedError

    def run(self) -> None:
        while not self.last_round.is_set():
            try:
                self.play_one()
            except Exception as error:
                self._ledger.problems.append(f"a table had to give up: {error!r}")
                time.sleep(1)

    def _subscribe(self, id: str) -> list[Subscriber]:
        subscribers = [way(self._players[0], id, self._nodes, self._ledger, self._chance.random()) for way in WAYS]
        for subscriber in subscribers:
            subscriber.start()
        self.subscribers += subscribers
        return subscribers

    def _wait_for(self, subscribers: list[Subscriber]) -> None:
        deadline = time.monotonic() + _CATCH_UP_SECONDS
        for subscriber in subscribers:
            subscriber.join(max(0, deadline - time.monotonic()))
            if subscriber.is_alive():
                self._ledger.problems.append(f"{subscriber.name} was behind {_CATCH_UP_SECONDS} s after the end")

    def _play_at_random(self, player: Client, match: Json, decision: str | None) -> None:
        self._send(player, match, self._chance.choice(match["you"]["legalMoves"])["notation"], decision)

    def _send(self, player: Client, match: Json, move: str, decision: str | None = None) -> None:
        key = uuid.uuid4().hex
        replies = [self._caller.move(player, match["id"], move, decision, key)]
        try:
            if self._chance.random() < _REPEAT_SHARE:
                replies.append(self._caller.move(player, match["id"], move, decision, key))
                self._ledger.count("repeats of an acknowledged request")
        except Refused as refused:
            self._ledger.problems.append(f"a repeat in match {match['id']} was refused with {refused.code}")
        finally:
            receipts = tuple((reply["version"], reply["receipt"]) for reply in replies)
            self._ledger.acknowledged.append(Acknowledged(match["id"], player.id, move, match["version"], receipts))

    def _pause(self) -> None:
        if self.last_round.wait(self._chance.uniform(0, 2 * _SECONDS_BETWEEN_MOVES)):
            time.sleep(0.01)


class MatchTable(Table):
    def __init__(self, nodes: list[Server], ledger: Ledger, plan: Plan, seed: float) -> None:
        super().__init__(nodes, ledger, plan.people, seed)
        self.name = f"the table of {plan}"
        self._plan = plan

    def play_one(self) -> None:
        id = self._open_a_match()
        subscribers = self._subscribe(id)
        player = self._players[0]
        while (match := self._caller.get(player, f"/v1/matches/{id}"))["status"] == "ACTIVE":
            waiting = {seat["player"]["id"] for seat in match["seats"] if seat["toAct"] and not seat["bot"]}
            if player.id in waiting and match["you"]["legalMoves"]:
                self._take_a_turn(player, match)
            elif others := [each for each in self._players if each.id in waiting and each is not player]:
                player = self._chance.choice(others)
                continue
            self._pause()
        self._wait_for(subscribers)
        self._ledger.count(f"finished matches of {self._plan.game}")

    def _open_a_match(self) -> str:
        plan, (creator, *others) = self._plan, self._players
        terms = {"game": plan.game, "bots": plan.bots, "options": plan.options, "clock": plan.clock}
        id = self._caller.post(creator, "/v1/matches", seats=plan.people + len(plan.bots), **terms)["id"]
        for player in others:
            self._caller.post(player, f"/v1/matches/{id}/join")
        return str(id)

    def _take_a_turn(self, player: Client, match: Json) -> None:
        if self._plan.clock:
            self._move_against_the_clock(player, match)
            return
        # With no `decision`, only the idempotency key keeps a second copy from answering the next card.
        self._play_at_random(player, match, decision=None)
        # A bot could act first, and a refusal must not be left to chance.
        if not self._plan.bots and self._chance.random() < _UNDO_SHARE:
            match = self._caller.get(player, f"/v1/matches/{match['id']}")
            if match["you"]["canUndo"]:
                self._send(player, match, UNDO)

    def _move_against_the_clock(self, player: Client, match: Json) -> None:
        if self._chance.random() < _DAWDLE_SHARE:
            self.last_round.wait(self._chance.uniform(1.5, 3))
        try:
            self._play_at_random(player, match, match["you"]["decision"])
        except Refused as refused:
            if refused.code not in _TOO_LATE:
                raise
            self._ledger.count("moves refused as too late")


class TournamentTable(Table):
    """Four people and two bots play a Swiss. The people find their turns in the lobby's lists."""

    def __init__(self, nodes: list[Server], ledger: Ledger, seed: float) -> None:
        super().__init__(nodes, ledger, people=4, seed=seed)
        self.name = "the tournament"
        self._organiser = nodes[0].player("Organiser")

    def play_one(self) -> None:
        path = self._start_a_tournament()
        subscribers: dict[str, list[Subscriber]] = {}
        while (status := self._caller.get(self._organiser, path)["status"]) not in ("FINISHED", "ABORTED"):
            for player in self._players:
                for edge in self._caller.get(player, "/v1/me/matches?myTurn=true")["edges"]:
                    id = edge["node"]["id"]
                    if id not in subscribers:
                        subscribers[id] = self._subscribe(id)
                    self._play_at_random(player, self._caller.get(player, f"/v1/matches/{id}"), decision=None)
            self._pause()
        if status != "FINISHED":
            self._ledger.problems.append(f"{path} was aborted")
        self._wait_for([subscriber for each in subscribers.values() for subscriber in each])
        self._ledger.count("finished tournaments")

    def _start_a_tournament(self) -> str:
        path = f"/v1/tournaments/{self._caller.post(self._organiser, '/v1/tournaments', **_TOURNAMENT)['id']}"
        for player in self._players:
            self._caller.post(player, f"{path}/join")
        self._caller.post(self._organiser, f"{path}/bots", count=2, bot="RANDOM")
        self._caller.post(self._organiser, f"{path}/start")
        return path


def seat_tables(nodes: list[Server], ledger: Ledger, chance: Random) -> list[Table]:
    tables: list[Table] = [MatchTable(nodes, ledger, plan, chance.random()) for plan in PLANS]
    return [*tables, TournamentTable(nodes, ledger, chance.random())]
