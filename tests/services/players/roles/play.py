"""Players, matches, ratings, tournaments and webhooks."""

from hashlib import sha256

from tests.harness import TOKYO
from tests.services.players.roles.marks import (
    ANY_SCOPE,
    ANYONE,
    NO_SCOPE,
    OWN_READING,
    OWN_WRITING,
    READERS,
    REFEREES,
    SEATS,
    THE_ADMIN,
)

WHY = {"reason": "A test"}
GAME = {"game": TOKYO}
PLAN = {"name": "Club night", "format": "SWISS", "rounds": 1, "tableSize": 2, **GAME}
TIE = [{"seat": 0, "rank": 1}, {"seat": 1, "rank": 1}]
ENTROPY = "what both players chose"


def full_fair_table(s):
    if s.match_id is None:
        hashed = {"entropyHash": sha256(ENTROPY.encode()).hexdigest()}
        terms = {"referees": [s.referee.id], "private": s.private, "fairDeal": True}
        match = s.player.post("/v1/matches", seats=2, **GAME, **terms, **hashed)
        s.match_id = s.rival.post(f"/v1/matches/{match['id']}/join", inviteCode=match["inviteCode"], **hashed)["id"]
    return s.match_id


ROWS = {
    "games": (ANYONE, ANY_SCOPE, lambda s: {}),
    "time": (ANYONE, ANY_SCOPE, lambda s: {}),
    "createPlayer": ("++++++ F++", ANY_SCOPE, lambda s: {"name": "Chie"}),
    "me": ("U+++++ +++", ANY_SCOPE, lambda s: {}),
    "player": (ANYONE, ANY_SCOPE, lambda s: {"id": s.player.id}),
    "tokens": (OWN_READING, NO_SCOPE, lambda s: {}),
    "createToken": (OWN_WRITING, NO_SCOPE, lambda s: {}),
    "rotateToken": ("U++++I FFF", NO_SCOPE, lambda s: {}),
    "revokeToken": ("UNN+NN FFF", NO_SCOPE, lambda s: {"tokenId": s.spare_token}),
    "createTicket": ("U+++++ +++", ANY_SCOPE, lambda s: {}),
    "eraseName": ("UFF+F+ FFF", NO_SCOPE, lambda s: {"playerId": s.player.id}),
    "blockedPlayers": (OWN_READING, "read play chat", lambda s: {}),
    "blockPlayer": ("U+I+++ FFF", "play chat", lambda s: {"playerId": s.rival.id}),
    "unblockPlayer": (OWN_WRITING, "play chat", lambda s: {"playerId": s.rival.id}),
    "banPlayer": (THE_ADMIN, NO_SCOPE, lambda s: {"playerId": s.rival.id, **WHY}),
    "unbanPlayer": (THE_ADMIN, NO_SCOPE, lambda s: {"playerId": s.rival.id}),
    "feed": (THE_ADMIN, NO_SCOPE, lambda s: {"first": 1}),
    "matches": (ANYONE, ANY_SCOPE, lambda s: {"first": 1}),
    "myMatches": (OWN_READING, READERS, lambda s: {}),
    "watchTurns": (OWN_READING, READERS, lambda s: {}),
    "createMatch": (OWN_WRITING, "play", lambda s: {"seats": 2, **GAME}),
    "joinMatch": ("U+JJFF FJF", "play", lambda s: {"matchId": s.open}),
    "addBot": ("UF++++ F+F", "play", lambda s: {"matchId": s.open, "bot": "RANDOM"}),
    "leaveMatch": (SEATS, "play", lambda s: {"matchId": s.open}),
    "reveal": (SEATS, "play", lambda s: {"matchId": full_fair_table(s), "entropy": ENTROPY}),
    "play": (SEATS, "play", lambda s: {"matchId": s.started, "move": "pass"}),
    "preview": ("UF++FF ++F", READERS, lambda s: {"matchId": s.started, "move": "pass"}),
    "resign": (SEATS, "play", lambda s: {"matchId": s.started}),
    "match": (ANYONE, ANY_SCOPE, lambda s: {"id": s.started}),
    "matchAt": (ANYONE, ANY_SCOPE, lambda s: {"id": s.started}),
    "presence": (ANYONE, ANY_SCOPE, lambda s: {"matchId": s.started}),
    "watchPresence": (ANYONE, ANY_SCOPE, lambda s: {"matchId": s.started}),
    "watchMatch": (ANYONE, ANY_SCOPE, lambda s: {"id": s.started}),
    "streamEvents": (ANYONE, ANY_SCOPE, lambda s: {"id": s.started}),
    "events": (ANYONE, ANY_SCOPE, lambda s: {"matchId": s.started}),
    "log": (ANYONE, ANY_SCOPE, lambda s: {"matchId": s.started}),
    "looks": (ANYONE, ANY_SCOPE, lambda s: {"matchId": s.started}),
    "record": (ANYONE, ANY_SCOPE, lambda s: {"matchId": s.finished}),
    "forkMatch": (
        OWN_WRITING,
        "play",
        lambda s: {"matchId": s.finished, "at": s.player.match(s.finished)["version"] - 2},
    ),
    "undo": ("UFX+FF F+F", "play", lambda s: {"matchId": s.moved}),
    "requestTakeback": (SEATS, "play", lambda s: {"matchId": s.moved, "toVersion": s.start_version}),
    "answerTakeback": (SEATS, "play", lambda s: {"matchId": s.asked, "accept": False}),
    "inspectMatch": (REFEREES, "play tournaments", lambda s: {"matchId": s.started, **WHY}),
    "rollBack": (REFEREES, "play tournaments", lambda s: {"matchId": s.moved, "toVersion": s.start_version, **WHY}),
    "pauseMatch": (REFEREES, "play tournaments", lambda s: {"matchId": s.started, **WHY}),
    "resumeMatch": (REFEREES, "play tournaments", lambda s: {"matchId": s.paused, **WHY}),
    "abortMatch": (REFEREES, "play tournaments", lambda s: {"matchId": s.started, **WHY}),
    "setResult": (REFEREES, "play tournaments", lambda s: {"matchId": s.started, "standings": TIE, **WHY}),
    "leaderboard": (ANYONE, ANY_SCOPE, lambda s: GAME),
    "ratings": (ANYONE, ANY_SCOPE, lambda s: {"playerId": s.player.id}),
    "ratingHistory": (ANYONE, ANY_SCOPE, lambda s: {"playerId": s.player.id, **GAME}),
    "challenge": (ANYONE, ANY_SCOPE, lambda s: GAME),
    "challengeLeaderboard": (ANYONE, ANY_SCOPE, lambda s: GAME),
    "attemptChallenge": ("U++++F FFF", "play", lambda s: GAME),
    "tournaments": (ANYONE, ANY_SCOPE, lambda s: {"first": 1}),
    "myTournaments": (OWN_READING, "read play tournaments", lambda s: {}),
    "createTournament": (OWN_WRITING, "tournaments", lambda s: PLAN),
    "tournament": (ANYONE, ANY_SCOPE, lambda s: {"id": s.signing_up}),
    "watchTournament": (ANYONE, ANY_SCOPE, lambda s: {"id": s.signing_up}),
    "standingsCsv": (ANYONE, ANY_SCOPE, lambda s: {"tournamentId": s.seated}),
    "pairingsCsv": (ANYONE, ANY_SCOPE, lambda s: {"tournamentId": s.seated}),
    "joinTournament": ("U+JJ+F FFF", "play tournaments", lambda s: {"tournamentId": s.signing_up}),
    "withdrawFromTournament": (
        "UFF+++ FFF",
        "play tournaments",
        lambda s: {"tournamentId": s.signing_up, "playerId": s.player.id},
    ),
    "redeemInvite": ("++++++ F++", ANY_SCOPE, lambda s: {"code": s.invite["code"]}),
    "startTournament": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up}),
    "startRound": (REFEREES, "tournaments", lambda s: {"tournamentId": s.seated, "number": 1}),
    "swapSeats": (
        REFEREES,
        "tournaments",
        lambda s: {"tournamentId": s.seated, "playerIds": [s.player.id, s.rival.id]},
    ),
    "markNoShow": (REFEREES, "tournaments", lambda s: {"tournamentId": s.under_way, "playerId": s.rival.id}),
    "disqualify": (REFEREES, "tournaments", lambda s: {"tournamentId": s.seated, "playerId": s.rival.id, **WHY}),
    "abortTournament": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up, **WHY}),
    "enterBots": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up}),
    "admitPlayers": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up, "playerIds": [s.stranger.id]}),
    "invitePlayers": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up, "names": ["Dai"]}),
    "invites": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up}),
    "reissueInvite": (
        REFEREES,
        "tournaments",
        lambda s: {"tournamentId": s.signing_up, "playerId": s.invite["player"]["id"]},
    ),
    "webhooks": (OWN_READING, "webhooks", lambda s: {}),
    "createWebhook": (OWN_WRITING, "webhooks", lambda s: {"url": s.hook_url}),
    "deleteWebhook": ("UNN+NN FFF", "webhooks", lambda s: {"webhookId": s.webhook}),
}
