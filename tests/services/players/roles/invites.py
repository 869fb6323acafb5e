"""Handing out a tournament's invites."""

from tests.services.players.roles.marks import ANY_SCOPE, ANYONE, REFEREES

ROWS = {
    "invitesCsv": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up}),
    "inviteSlips": (REFEREES, "tournaments", lambda s: {"tournamentId": s.signing_up}),
    "inviteDetails": (ANYONE, ANY_SCOPE, lambda s: {"code": s.invite["code"]}),
    "tournamentQrCode": (ANYONE, ANY_SCOPE, lambda s: {"tournamentId": s.signing_up}),
}
