"""A tournament's desk."""

from tests.services.players.roles.marks import REFEREES

ROWS = {
    "tournamentDesk": (REFEREES, "tournaments", lambda s: {"tournamentId": s.under_way}),
    "pauseTables": (REFEREES, "tournaments", lambda s: {"tournamentId": s.under_way, "reason": "Lunch"}),
    "resumeTables": (REFEREES, "tournaments", lambda s: {"tournamentId": s.under_way, "reason": "Back"}),
}
