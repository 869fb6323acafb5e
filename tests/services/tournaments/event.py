"""A tournament on a real server, driven through the public API."""

from tests.harness import TOKYO, Client


class Event:
    def __init__(self, server, players=4, start=True, **plan):
        self.server, self.host = server, server.player("Host")
        plan = {"name": "Club night", "game": TOKYO, "format": "SWISS", "rounds": 2, "tableSize": 2} | plan
        self.id = self.host.post("/v1/tournaments", **plan)["id"]
        self.path = f"/v1/tournaments/{self.id}"
        self.players = {}
        for number in range(players):
            self.enter(server.player(f"Player {number}"))
        if start:
            self.do("start")

    def enter(self, player):
        self.players[player.id] = player
        player.post(f"{self.path}/join")
        return player

    def redeem(self, code):
        made = self.server.anonymous.post("/v1/invites/redeem", code=code)
        self.players[made["id"]] = Client(self.server, made["token"], made["id"])
        return self.players[made["id"]]

    def do(self, action, **body):
        return self.host.post(f"{self.path}/{action}", **body)

    def read(self):
        return self.server.anonymous.get(self.path)

    def tables(self, number=0):
        """Each table's match and its players, in that round or the latest."""
        tables = self.read()["rounds"][number - 1]["tables"]
        return [(table["matchId"], [self.players.get(id) for id in table["playerIds"]]) for table in tables]

    def rule(self, match, *ranks):
        standings = [{"seat": seat, "rank": rank, "score": 100 - rank} for seat, rank in enumerate(ranks)]
        return self.host.post(f"/v1/matches/{match}/result", standings=standings, reason="Agreed at the table")

    def finish_round(self):
        for match, players in self.tables():
            self.rule(match, *range(1, len(players) + 1))
        return self.read()

    def standing(self, player):
        return next(each for each in self.read()["standings"] if each["player"]["id"] == player.id)

    def history(self, player):
        return [(each["attendance"], each["points"]) for each in self.standing(player)["rounds"]]
