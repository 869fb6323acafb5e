"""The preview of a takeback."""

from tests.services.players.roles.marks import READERS

ROWS = {"previewTakeback": ("UF++FF ++F", READERS, lambda s: {"matchId": s.moved, "toVersion": s.start_version})}
