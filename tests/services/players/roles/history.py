"""Profiles, history and the admin's lists."""

from tests.services.players.roles.marks import ANY_SCOPE, ANYONE, NO_SCOPE, THE_ADMIN

ROWS = {
    "profile": (ANYONE, ANY_SCOPE, lambda s: {"playerId": s.player.id}),
    "playerMatches": (ANYONE, ANY_SCOPE, lambda s: {"playerId": s.player.id}),
    "playerRecords": (ANYONE, ANY_SCOPE, lambda s: {"playerId": s.player.id}),
    "liveMatches": (THE_ADMIN, NO_SCOPE, lambda s: {}),
    "setAsideStreams": (THE_ADMIN, NO_SCOPE, lambda s: {}),
}
