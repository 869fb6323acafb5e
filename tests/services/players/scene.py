"""People in every role, with a match and a tournament between them. Each part is made when it is first needed."""

from functools import cached_property

from tests.backends import eventually
from tests.harness import TOKYO, Client


class Scene:
    """`player` has seat 0 and `rival` seat 1. `referee` also organises the tournament."""

    def __init__(self, server, private=False):
        self.server, self.private = server, private
        self.spectator, self.admin = server.anonymous, server.admin
        self.match_id = None

    stranger = cached_property(lambda self: self.server.player())
    rival = cached_property(lambda self: self.server.player())
    player = cached_property(lambda self: self.server.player())
    referee = cached_property(lambda self: self.server.player())

    @cached_property
    def reader(self):
        """The player, with a token that can only read."""
        return self._limited(readOnly=True)

    @cached_property
    def delegate(self):
        """The player, with a token for the scene's match."""
        return self._limited(matchId=self.match_id or self.open)

    @cached_property
    def misplaced(self):
        """The player, with a token for some other match."""
        return self._limited(matchId=self.player.post("/v1/matches", game=TOKYO, seats=2)["id"])

    def _limited(self, **limits):
        return Client(self.server, self.player.post("/v1/me/tokens", **limits)["token"])

    def _match(self, seats):
        terms = {"referees": [self.referee.id], "takebacks": True, "private": self.private}
        match = self.player.post("/v1/matches", game=TOKYO, seats=seats, **terms)
        self.match_id = match["id"]
        self.rival.post(f"/v1/matches/{match['id']}/join", inviteCode=match["inviteCode"])
        return match["id"]

    def _after(self, id, who, action, **body):
        who.post(f"/v1/matches/{id}/{action}", **body)
        return id

    open = cached_property(lambda self: self._match(3))
    started = cached_property(lambda self: self._match(2))
    moved = cached_property(lambda self: self._after(self.started, self.player, "moves", move="pass"))
    asked = cached_property(lambda self: self._after(self.moved, self.player, "takeback"))
    paused = cached_property(lambda self: self._after(self.started, self.referee, "pause", reason="Lunch"))
    finished = cached_property(lambda self: self._after(self.started, self.rival, "resign"))

    @cached_property
    def start_version(self):
        return self.player.events(self.moved)[-1]["version"] - 1

    def _organised(self, action, **body):
        return self.referee.post(f"/v1/tournaments/{self.signing_up}/{action}", **body)

    @cached_property
    def signing_up(self):
        plan = {"name": "Club night", "game": TOKYO, "format": "SWISS", "rounds": 1, "tableSize": 2}
        id = self.referee.post("/v1/tournaments", manualRounds=True, **plan)["id"]
        for entrant in (self.player, self.rival):
            entrant.post(f"/v1/tournaments/{id}/join")
        return id

    seated = cached_property(lambda self: self._organised("start")["id"])
    invite = cached_property(lambda self: self._organised("invites", names=["Chie"])["invites"][0])

    @cached_property
    def under_way(self):
        id = self.seated
        table = self._organised("rounds", number=1)["rounds"][0]["tables"][0]["matchId"]
        eventually(lambda: self.server.http.get(f"/v1/matches/{table}").is_success)
        return id

    spare_token = cached_property(lambda self: self.player.post("/v1/me/tokens")["id"])
    hook_url = cached_property(lambda self: f"{self.server.url}/healthz")
    webhook = cached_property(lambda self: self.player.post("/v1/me/webhooks", url=self.hook_url)["id"])
