"""A tournament's settings, referees, check-in and announcements."""

from tests.services.players.roles.marks import ANY_SCOPE, ANYONE, REFEREES
from tests.services.players.roles.play import PLAN


def _checking_in(scene):
    scene.referee.post(f"/v1/tournaments/{scene.signing_up}/settings", checkIn=True, **PLAN)
    return {"tournamentId": scene.signing_up, "playerId": scene.player.id}


def _announced(scene):
    scene.referee.post(f"/v1/tournaments/{scene.signing_up}/announcements", text="Lunch")
    return {"tournamentId": scene.signing_up, "number": 1}


ROWS = {
    "tournamentRole": (ANYONE, ANY_SCOPE, lambda s: {"id": s.signing_up}),
    "tournamentPlayerActions": (ANYONE, ANY_SCOPE, lambda s: {"id": s.signing_up, "playerId": s.player.id}),
    "checkIn": ("UFF+++ FFF", "play tournaments", _checking_in),
    "editTournament": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up, **PLAN}),
    "nameReferees": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up, "playerIds": [s.stranger.id]}),
    "announce": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up, "text": "Lunch"}),
    "removeAnnouncement": (REFEREES, "tournaments", _announced),
    "bringBack": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up, "playerId": s.player.id}),
}
