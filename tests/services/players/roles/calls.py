"""Calls for a referee, and added time."""

from tests.harness import TOKYO
from tests.services.players.roles.marks import REFEREES, SEATS


def timed(s):
    if s.match_id is None:
        terms = {"referees": [s.referee.id], "private": s.private, "clock": {"kind": "BANK", "seconds": 3600}}
        match = s.player.post("/v1/matches", game=TOKYO, seats=2, **terms)
        s.match_id = s.rival.post(f"/v1/matches/{match['id']}/join", inviteCode=match["inviteCode"])["id"]
    return s.match_id


def both_calling(s):
    for player in (s.player, s.rival):
        if player.match(s.started)["you"]["canCallReferee"]:
            player.post(f"/v1/matches/{s.started}/call")
    return s.started


ROWS = {
    "addTime": (REFEREES, "play tournaments", lambda s: {"matchId": timed(s), "seconds": 60, "reason": "A test"}),
    "callReferee": (SEATS, "play", lambda s: {"matchId": s.started}),
    "closeCall": ("UF++++ F+F", "play tournaments", lambda s: {"matchId": both_calling(s)}),
}
