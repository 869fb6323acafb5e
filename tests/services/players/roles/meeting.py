"""Invitations, rematches and quick matches."""

import itertools

from tests.harness import TOKYO
from tests.services.players.roles.marks import ANY_SCOPE, ANYONE, OWN_READING, READERS

_seconds = itertools.count(100_000)


def invitation(s):
    """A match to which the rival has invited the player."""
    if s.match_id is None:
        s.match_id = s.rival.post("/v1/matches", game=TOKYO, seats=2, invited=[s.player.id], private=s.private)["id"]
    return s.match_id


def lonely_terms(s):
    return {"game": TOKYO, "seats": 2, "clock": {"kind": "BANK", "seconds": next(_seconds)}}


ROWS = {
    "myInvitations": (OWN_READING, READERS, lambda s: {}),
    "declineInvitation": ("UFF+FF F+F", "play", lambda s: {"matchId": invitation(s)}),
    "rematch": ("UF++FF FFF", "play", lambda s: {"matchId": s.finished}),
    "rematchOffer": (ANYONE, ANY_SCOPE, lambda s: {"matchId": s.finished}),
    "seek": ("U++++F FFF", "play", lonely_terms),
}
