"""Every sample of the explorer runs, and succeeds.

A scene gives a caller, and what only earlier replies can supply, such as ids. The rest is the sample's own.
"""

import json
import secrets
from hashlib import sha256

import pytest

from tests.api.documents import schema
from tests.api.oauth.apps import App
from tests.api.reference.pages import every_entry
from tests.harness import TOKYO

pytestmark = pytest.mark.long


class Scenes:
    """Each public method sets up one sample afresh. `USES` says which."""

    def __init__(self, server, receiver):
        self.server, self.receiver = server, receiver
        self.me, self.other = server.player("Explorer"), server.player()

    def _match(self, **body):
        id = self.me.post("/v1/matches", game=TOKYO, seats=2, takebacks=True, **body)["id"]
        return {"id": id, "matchId": id}

    def _tournament(self, **body):
        plan = {"name": "Cup", "game": TOKYO, "format": "SWISS", "tableSize": 2, "rounds": 2}
        id = self.me.post("/v1/tournaments", **plan | body)["id"]
        return {"id": id, "tournamentId": id, "playerId": self.other.id}

    def player(self):
        return self.me, {"id": self.other.id, "playerId": self.other.id}

    def admin(self):
        return self.server.admin, {"playerId": self.other.id}

    def open_match(self):
        return self.me, self._match()

    def free_seat(self):
        return self.other, self._match(invited=[self.other.id])

    def full_fair_table(self):
        entropy = secrets.token_hex(32)
        known = self._match(fairDeal=True, entropyHash=sha256(entropy.encode()).hexdigest(), bots=["RANDOM"])
        return self.me, known | {"entropy": entropy}

    def live_match(self, **body):
        ids = self._match(**body)
        self.other.post(f"/v1/matches/{ids['id']}/join")
        self.me.post(f"/v1/matches/{ids['id']}/chat", text="Hello")
        version = self.me.match(ids["id"])["version"]
        return self.me, ids | {"move": "pass", "version": version, "at": version, "toVersion": version}

    def after_a_move(self):
        _, known = self.live_match()
        self.me.play(known["id"], "pass")
        return self.me, known

    def asked_for_a_takeback(self):
        _, known = self.after_a_move()
        self.me.post(f"/v1/matches/{known['id']}/takeback")
        return self.other, known

    def referee(self):
        return self.server.admin, self.after_a_move()[1]

    def paused(self):
        admin, known = self.referee()
        admin.post(f"/v1/matches/{known['id']}/pause", reason="A break")
        return admin, known

    def clocked(self):
        _, known = self.live_match(clock={"kind": "PER_MOVE", "seconds": 600})
        return self.server.admin, known

    def refereed(self):
        return self.live_match(referees=[self.server.player().id])

    def called(self):
        _, known = self.refereed()
        self.me.post(f"/v1/matches/{known['id']}/call")
        return self.me, known

    def message(self):
        _, known = self.live_match()
        message = self.me.get(f"/v1/matches/{known['id']}/chat")["edges"][0]["node"]
        return self.server.admin, known | {"messageId": message["id"]}

    def finished(self):
        _, known = self.live_match()
        self.other.post(f"/v1/matches/{known['id']}/resign")
        return self.me, known

    def offered_a_rematch(self):
        _, known = self.finished()
        self.other.post(f"/v1/matches/{known['id']}/rematch")
        return self.me, known

    def tournament(self):
        return self.me, self._tournament() | {"playerIds": [self.other.id]}

    def outsider(self):
        return self.other, self._tournament()

    def entered(self, **body):
        known = self._tournament(manualRounds=True, **body)
        for player in (self.me, self.other, self.server.player(), self.server.player()):
            player.post(f"/v1/tournaments/{known['id']}/join")
        return self.me, known

    def with_check_in(self):
        return self.entered(checkIn=True)

    def seated(self):
        _, known = self.entered()
        tables = self.me.post(f"/v1/tournaments/{known['id']}/start")["nextRound"]["tables"]
        # The seating is drawn, and an organiser may not rule on their own table.
        (elsewhere,) = (table["playerIds"][0] for table in tables if self.me.id not in table["playerIds"])
        return self.me, known | {"playerId": elsewhere, "playerIds": [table["playerIds"][0] for table in tables]}

    def playing(self):
        _, known = self.seated()
        self.me.post(f"/v1/tournaments/{known['id']}/rounds", number=1)
        return self.me, known

    def refereeing(self):
        """An organiser who plays is no referee, so this one stays out."""
        known = self._tournament()
        for player in (self.other, self.server.player()):
            player.post(f"/v1/tournaments/{known['id']}/join")
        self.me.post(f"/v1/tournaments/{known['id']}/start")
        return self.me, known

    def on_a_break(self):
        _, known = self.refereeing()
        self.me.post(f"/v1/tournaments/{known['id']}/pause", reason="Lunch")
        return self.me, known

    def withdrawn(self):
        _, known = self.playing()
        self.me.post(f"/v1/tournaments/{known['id']}/no-show", playerId=known["playerId"])
        return self.me, known

    def announced(self):
        known = self._tournament()
        self.me.post(f"/v1/tournaments/{known['id']}/announcements", text="Lunch is at one")
        return self.me, known

    def aborted(self):
        known = self._tournament()
        self.me.post(f"/v1/tournaments/{known['id']}/abort", reason="Nobody came")
        return self.me, known

    def invited(self):
        known = self._tournament()
        (invite,) = self.me.post(f"/v1/tournaments/{known['id']}/invites", names=["Guest"])["invites"]
        return self.me, known | {"code": invite["code"], "playerId": invite["player"]["id"]}

    def account(self):
        login = {"handle": f"h{secrets.token_hex(6)}", "password": secrets.token_hex(12)}
        return self.server.anonymous, login | self.me.post("/v1/me/account", **login)

    def recovery_link(self):
        self.account()
        return self.server.anonymous, self.server.admin.post(f"/v1/players/{self.me.id}/recovery-link")

    def token(self):
        return self.me, {"tokenId": self.me.post("/v1/me/tokens")["id"]}

    def app(self):
        app = App(self.server)
        return self.me, {"request": app.request, "userCode": app.start_device()["user_code"]}

    def receiver_url(self):
        return self.me, {"url": self.receiver.url}

    def webhook(self):
        return self.me, {"webhookId": self.me.post("/v1/me/webhooks", url=self.receiver.url)["id"]}


USES = {
    Scenes.admin: "playerAccount feed liveMatches setAsideStreams issueRecoveryLink closePlayer eraseName banPlayer "
    "unbanPlayer",
    Scenes.open_match: "addBot leaveMatch",
    Scenes.free_seat: "joinMatch declineInvitation notices",
    Scenes.full_fair_table: "reveal",
    Scenes.live_match: "match matchAt node presence events log preview looks chat play resign sendChatMessage "
    "matchEvents myTurn scoreHistory",
    Scenes.after_a_move: "undo requestTakeback previewTakeback",
    Scenes.asked_for_a_takeback: "answerTakeback",
    Scenes.referee: "inspectMatch rollBack pauseMatch abortMatch setResult previewResult",
    Scenes.clocked: "addTime",
    Scenes.refereed: "callReferee",
    Scenes.called: "closeCall",
    Scenes.paused: "resumeMatch",
    Scenes.message: "deleteChatMessage",
    Scenes.finished: "record forkMatch rematch matchRatings",
    Scenes.offered_a_rematch: "rematchOffer",
    Scenes.tournament: "tournament standingsCsv invites abortTournament enterBots admitPlayers invitePlayers "
    "previewInvites invitesCsv inviteSlips tournamentQrCode tournamentRole editTournament nameReferees announce",
    Scenes.announced: "removeAnnouncement",
    Scenes.outsider: "joinTournament",
    Scenes.entered: "withdrawFromTournament startTournament disqualify tournamentPlayerActions",
    Scenes.with_check_in: "checkIn",
    Scenes.withdrawn: "bringBack",
    Scenes.seated: "pairingsCsv startRound swapSeats",
    Scenes.playing: "markNoShow",
    Scenes.refereeing: "tournamentDesk pauseTables",
    Scenes.on_a_break: "resumeTables",
    Scenes.aborted: "tournamentArchive",
    Scenes.invited: "redeemInvite reissueInvite inviteDetails",
    Scenes.account: "signIn recoverAccount",
    Scenes.recovery_link: "redeemRecoveryLink",
    Scenes.token: "revokeToken",
    Scenes.app: "appRequest deviceRequest approveApp denyApp approveDevice denyDevice",
    Scenes.receiver_url: "createWebhook",
    Scenes.webhook: "deleteWebhook",
}
"""Any other field needs only a player."""


def outcome(caller, root, sample, known):
    """The whole reply, or for a subscription its first result."""
    variables = {name: known.get(name, value) for name, value in json.loads(sample["variables"]).items()}
    if root != "Subscription":
        return caller.graphql(sample["query"], **variables)
    with caller.socket() as socket:
        socket.subscribe(sample["query"], **variables)
        return socket.message()["payload"]


def succeeded(reply):
    if "errors" in reply or "data" not in reply:
        return False
    (found,) = reply["data"].values()
    return found is not None and not (isinstance(found, dict) and found.get("refusal"))


def test_every_operation_has_a_sample_that_succeeds(page, host, receiver):
    page.goto("/explorer")
    samples = {entry["hash"]: entry["sample"] for entry in every_entry(page) if entry["sample"]}
    roots = (schema().query_type, schema().mutation_type, schema().subscription_type)
    assert set(samples) == {f"#{root.name}.{name}" for root in roots for name in root.fields}

    scene_of = {field: scene for scene, fields in USES.items() for field in fields.split()}
    failed = {}
    for name, sample in samples.items():
        root, field = name.removeprefix("#").split(".")
        scenes = Scenes(host, receiver)
        caller, known = scene_of.get(field, Scenes.player)(scenes)
        if not succeeded(reply := outcome(caller, root, sample, known)):
            failed[name] = reply
        for hook in scenes.me.get("/v1/me/webhooks")["webhooks"] if "Webhook" in field else ():
            scenes.me.post(f"/v1/me/webhooks/{hook['id']}/delete")
    assert failed == {}
