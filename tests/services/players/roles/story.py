"""The figures at the end of a match."""

from tests.services.players.roles.marks import ANY_SCOPE, ANYONE

ROWS = {
    "scoreHistory": (ANYONE, ANY_SCOPE, lambda s: {"matchId": s.started}),
    "matchRatings": (ANYONE, ANY_SCOPE, lambda s: {"matchId": s.finished}),
}
