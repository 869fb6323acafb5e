"""The fields of a match's own events that a reader may see. A type or a field that is not listed here is secret."""

from collections.abc import Mapping
from typing import Any

import msgspec

from domain.match import events
from domain.match.terms import ForkPoint, Opening, Secret, StoredClock, Terms
from domain.results import StoredLine, StoredResult, StoredStanding

_Permitted = Mapping[type, tuple[str, ...]]

_PUBLIC: _Permitted = {
    events.MatchCreated: ("terms",),
    events.PlayerJoined: ("seat", "player", "bot", "entropy_hash"),
    events.EntropyRevealed: ("seat",),
    events.RevealMissed: ("seat", "player", "short_notice"),
    events.PlayerLeft: ("seat",),
    events.InvitationDeclined: ("player",),
    events.MatchStarted: ("no_setup",),
    events.SeatResigned: ("seat", "reason"),
    events.SeatTimedOut: ("seat", "outcome"),
    events.ClocksExtended: ("start", "end"),
    events.MovesUndone: ("kind", "versions", "seat", "reason", "across_reveal", "reopens"),
    events.TakebackRequested: ("seat", "to_version", "reason"),
    events.TakebackAnswered: ("seat", "accepted"),
    events.MatchPaused: ("reason",),
    events.MatchResumed: ("reason",),
    events.MatchAborted: ("reason",),
    events.MatchFinished: ("result", "game", "players", "rated", "reason", "rated_last"),
    events.MatchResultSet: ("result", "game", "players", "rated", "reason", "rated_last"),
    events.MatchRulesChanged: ("rules_version",),
    events.MatchSecretsReleased: (),
    events.MatchTimeAdded: ("seconds", "reason", "seat"),
    events.MatchRefereeCalled: ("seat", "referees"),
    events.MatchCallsClosed: ("seats",),
    events.MatchRefereesNamed: ("referees",),
    Terms: (
        "id",
        "game",
        "rules_version",
        "seats",
        "options",
        "components",
        "commitment",
        "creator",
        "private",
        "takebacks",
        "referees",
        "clock",
        "scripted",
        "fork",
        "tournament",
        "challenge",
        "first_seat",
        "shared_deal",
        "release_at",
        "cooperative",
        "invited",
        "kept_seats",
        "unrated",
        "rematch_of",
        "quick",
        "fair_deal",
        "reveal_seconds",
        "admins_referees",
        "policy",
    ),
    StoredClock: ("kind", "seconds", "increment_seconds", "on_timeout"),
    ForkPoint: ("match", "version"),
    StoredResult: ("standings",),
    StoredStanding: ("seat", "rank", "score", "breakdown"),
    StoredLine: ("name", "points"),
}

_ONCE_OPENED: _Permitted = {
    **_PUBLIC,
    events.MatchCreated: (*_PUBLIC[events.MatchCreated], "secret"),
    events.PlayerJoined: (*_PUBLIC[events.PlayerJoined], "entropy"),
    events.EntropyRevealed: ("seat", "entropy"),
    Secret: ("seed", "deal", "script", "opening"),
    Opening: ("seat", "move"),
}


def permitted(event: events.MatchEvent, opened: bool) -> events.MatchEvent | None:
    """The event with every secret field UNSET, which leaves it out of the JSON. None if its whole type is secret."""
    seen: events.MatchEvent | None = _filtered(event, _ONCE_OPENED if opened else _PUBLIC)
    return seen


def _filtered(value: Any, allowed: _Permitted) -> Any:
    if isinstance(value, tuple) and value and isinstance(value[0], msgspec.Struct):
        return tuple(_filtered(each, allowed) for each in value)
    if not isinstance(value, msgspec.Struct):
        return value
    names = allowed.get(type(value))
    if names is None:
        return None
    fields = {
        name: _filtered(getattr(value, name), allowed) if name in names else msgspec.UNSET
        for name in value.__struct_fields__
    }
    return type(value)(**fields)
