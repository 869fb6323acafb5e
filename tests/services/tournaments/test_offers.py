"""What a tournament offers a caller is what it accepts from them."""

from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from services.ambient import Ids
from services.tournaments.role_shapes import TournamentAction, TournamentPlayerAction
from tests.harness import TOKYO, Client, Refused
from tests.services.tournaments.archived import download, sound
from tests.services.tournaments.event import Event

PLANS = [
    {"format": "SWISS", "rounds": 3, "checkIn": True, "manualRounds": True, "maxPlayers": 7, "lateJoins": False},
    {"format": "KNOCKOUT", "inviteOnly": True, "checkIn": True},
    {"format": "ROUND_ROBIN", "rounds": 2, "tableSize": 3, "duplicate": True, "manualRounds": True},
]


class CountedIds(Ids):
    """A tournament's id settles its seatings, so with these every run takes the same walk."""

    def __init__(self):
        self._numbers = count(1)

    def id(self):
        return f"{next(self._numbers):020x}"


class Walk:
    """Goes from sign-up to past the end. Each step tries all that one caller is not offered, and one offer."""

    def __init__(self, node, plan, done):
        self.plan = {"game": TOKYO, "tableSize": 2, "rounds": None} | plan
        self.event = event = Event(node, 0, start=False, **self.plan)
        self.node, self.done, self.random, self.numbers = node, done, Random(str(plan)), count()
        self.judge, self.stranger = node.player("Judge"), node.player("Stranger")
        self.spare = node.player("Spare")
        event.do("referees", playerIds=[self.judge.id])
        players = [event.redeem(each["code"]) for each in event.do("invites", names=list("ABCD"))["invites"]]
        if plan.get("checkIn"):
            for player in players[:3]:
                player.post(f"{event.path}/check-in")
        self.callers = [event.host, event.host, self.judge, self.stranger, node.admin, players[0], players[3]]

    def requests(self, tournament):
        name = f"New {next(self.numbers)}"
        waiting = tournament["nextRound"]
        named = [each["id"] for each in tournament["referees"]]
        return {
            "JOIN": ("join", {}),
            "WITHDRAW": ("withdraw", {}),
            "CHECK_IN": ("check-in", {}),
            "CHECK_OUT": ("check-in", {"present": False}),
            "EDIT": ("settings", self.plan | {"name": name}),
            "NAME_REFEREES": ("referees", {"playerIds": [*named, self.spare.id]}),
            "ADMIT": ("admit", {"playerIds": [self.spare.id]}),
            "INVITE": ("invites", {"names": [name]}),
            "ADD_BOTS": ("bots", {"bot": "RANDOM"}),
            "START": ("start", {}),
            "START_ROUND": ("rounds", {"number": len(tournament["rounds"]) + 1}),
            "SWAP": ("swap", {"playerIds": waiting["tables"][0]["playerIds"][:2] if waiting else ["a", "b"]}),
            "ANNOUNCE": ("announcements", {"text": name}),
            "ABORT": ("abort", {"reason": "Rain"}),
        }

    def requests_on(self, player, has_table):
        whom = {"playerId": player}
        after_table = {"WITHDRAW_AFTER_TABLE": ("withdraw", whom | {"finishTable": True})} if has_table else {}
        return after_table | {
            "CHECK_IN": ("check-in", whom),
            "CHECK_OUT": ("check-in", whom | {"present": False}),
            "WITHDRAW": ("withdraw", whom),
            "NO_SHOW": ("no-show", whom),
            "DISQUALIFY": ("disqualify", whom | {"reason": "Marked cards"}),
            "REISSUE_INVITE": ("invites/reissue", whom),
            "BRING_BACK": ("bring-back", whom),
        }

    def step(self, holding_back):
        caller, path = self.random.choice(self.callers), self.event.path
        tournament = self.event.read()
        offered = set(caller.get(f"{path}/you")["actions"]) - {"MANAGE_PLAYERS"}
        self.compare(caller, "own", offered, self.requests(tournament), holding_back)

        tournament = self.event.read()
        player = self.random.choice(tournament["standings"])["player"]["id"]
        tables = [table for round in tournament["rounds"] for table in round["tables"] if table["status"] == "ACTIVE"]
        requests = self.requests_on(player, any(player in table["playerIds"] for table in tables))
        offered = set(caller.get(f"{path}/players/{player}/actions")["actions"])
        if offered and player != caller.id:
            assert "MANAGE_PLAYERS" in caller.get(f"{path}/you")["actions"]
        self.compare(caller, "player", offered, requests, holding_back)

    def compare(self, caller, kind, offered, requests, holding_back):
        version = self.event.read()["version"]
        for action in sorted(requests.keys() - offered):
            route, body = requests[action]
            with suppress(Refused):
                caller.post(f"{self.event.path}/{route}", **body)
                assert self.event.read()["version"] == version, f"{action} was accepted, though not offered"
        if choices := sorted(offered - holding_back):
            action = min(choices, key=lambda each: (self.done[kind, each], self.random.random()))
            route, body = requests[action]
            caller.post(f"{self.event.path}/{route}", **body)
            assert self.event.read()["version"] > version, f"{action} changed nothing"
            self.done[kind, action] += 1
            if action in ("ADMIT", "NAME_REFEREES"):
                self.spare = self.node.player("Spare")

    def finish_tables(self):
        for round in self.event.read()["rounds"][-1:]:
            for table in round["tables"]:
                standings = [{"seat": seat, "rank": seat + 1} for seat in range(len(table["playerIds"]))]
                self.node.admin.post(f"/v1/matches/{table['matchId']}/result", standings=standings, reason="Time")

    def run(self):
        # Bots would play on between two looks, and too many leavers would end it at once.
        for _ in range(8):
            self.step({"START", "ABORT", "ADD_BOTS", "WITHDRAW", "DISQUALIFY"})
        for number in range(15):
            self.step({"ABORT", "ADD_BOTS"})
            if number % 5 == 4:
                self.finish_tables()
        with suppress(Refused):
            self.node.admin.post(f"{self.event.path}/abort", reason="Closing time")
        for _ in range(3):
            self.step(set())


@pytest.mark.long
def test_offered_is_accepted_and_the_archive_is_sound_whatever_is_done(start_node, tmp_path):
    node, done = start_node(ids=CountedIds()), Counter()
    for plan in PLANS:
        walk = Walk(node, plan, done)
        walk.run()
        sound(download(node.admin, walk.event), tmp_path, node.admin)
    last = Walk(node, PLANS[0], done)
    last.callers = [last.event.host]
    for action in ("ADD_BOTS", "ABORT"):
        last.step(set(TournamentAction) - {action})

    assert {action for kind, action in done if kind == "own" and done[kind, action]} == set(TournamentAction) - {
        "MANAGE_PLAYERS"
    }
    assert {action for kind, action in done if kind == "player" and done[kind, action]} == set(TournamentPlayerAction)


def test_one_who_could_not_enter_is_told_why(sqlite_server):
    stranger = sqlite_server.player("Stranger")
    events = {
        "by invitation": Event(sqlite_server, 0, start=False, inviteOnly=True),
        "is full": Event(sqlite_server, 2, start=False, maxPlayers=2),
        "no round left": Event(sqlite_server, 2, rounds=1),
    }
    for why, event in events.items():
        for caller in (stranger, sqlite_server.anonymous):
            role = caller.get(f"{event.path}/you")
            assert role["actions"] == [] and why in role["cannotJoin"]


def test_a_limited_token_is_offered_only_what_it_may_do(sqlite_server):
    event = Event(sqlite_server, 0, start=False)

    def actions(**limits):
        token = Client(sqlite_server, event.host.post("/v1/me/tokens", **limits)["token"])
        return token.get(f"{event.path}/you")["actions"]

    assert actions(readOnly=True) == actions(scopes=["read"]) == []
    assert actions(scopes=["play"]) == ["JOIN"]
    assert actions(scopes=["tournaments"]) == event.host.get(f"{event.path}/you")["actions"]
