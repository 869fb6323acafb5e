"""Profiles, history, archives and the admin's lists."""

from tests.services.players.roles.marks import ANY_SCOPE, ANYONE, NO_SCOPE, THE_ADMIN
from tests.services.players.roles.play import PLAN


def _aborted_tournament(scene):
    id = scene.referee.post("/v1/tournaments", **PLAN)["id"]
    scene.referee.post(f"/v1/tournaments/{id}/abort", reason="Rain")
    return {"id": id}


ROWS = {
    "profile": (ANYONE, ANY_SCOPE, lambda s: {"playerId": s.player.id}),
    "playerMatches": (ANYONE, ANY_SCOPE, lambda s: {"playerId": s.player.id}),
    "playerRecords": (ANYONE, ANY_SCOPE, lambda s: {"playerId": s.player.id}),
    "tournamentArchive": (ANYONE, ANY_SCOPE, _aborted_tournament),
    "liveMatches": (THE_ADMIN, NO_SCOPE, lambda s: {}),
    "setAsideStreams": (THE_ADMIN, NO_SCOPE, lambda s: {}),
}
