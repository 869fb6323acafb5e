"""Sign-up lists."""

from tests.services.players.roles.marks import REFEREES

ROWS = {"previewInvites": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up, "names": ["Dai"]})}
