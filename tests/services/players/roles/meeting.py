"""Invitations, rematches and quick matches."""

from tests.harness import TOKYO
from tests.services.meeting.calls import own_terms
from tests.services.players.roles.marks import ANY_SCOPE, ANYONE, OWN_READING, READERS


def invitation(s):
    """A match to which the rival has invited the player."""
    if s.match_id is None:
        s.match_id = s.rival.post("/v1/matches", game=TOKYO, seats=2, invited=[s.player.id], private=s.private)["id"]
    return s.match_id


ROWS = {
    "myInvitations": (OWN_READING, READERS, lambda s: {}),
    "declineInvitation": ("UFF+FF F+F", "play", lambda s: {"matchId": invitation(s)}),
    "rematch": ("UF++FF FFF", "play", lambda s: {"matchId": s.finished}),
    "rematchOffer": (ANYONE, ANY_SCOPE, lambda s: {"matchId": s.finished}),
    "seek": ("U++++F FFF", "play", lambda s: own_terms()),
}
