"""The preview of a referee's result."""

from tests.services.players.roles.play import TIE

ROWS = {"previewResult": ("UFFF++ FFF", "read play tournaments", lambda s: {"matchId": s.started, "standings": TIE})}
