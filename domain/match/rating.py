"""Whether a match counts for ratings, and if not, why."""

from enum import StrEnum

from domain.language import N_, _
from domain.match.terms import Terms


class MatchUnratedReason(StrEnum):
    """Why a match does not count for ratings. Where several hold, it is the first of them."""

    SOLO = "SOLO"
    COOPERATIVE = "COOPERATIVE"
    FORK = "FORK"
    SCRIPTED = "SCRIPTED"
    BY_REQUEST = "BY_REQUEST"
    CHOSEN_REFEREE = "CHOSEN_REFEREE"
    BOT = "BOT"
    REOPENED = "REOPENED"
    NEVER_MOVED = "NEVER_MOVED"


_TEXTS = {
    MatchUnratedReason.SOLO: N_("A solo match is unrated."),
    MatchUnratedReason.COOPERATIVE: N_("A co-operative match is unrated."),
    MatchUnratedReason.FORK: N_("This match is unrated because it goes on from another match."),
    MatchUnratedReason.SCRIPTED: N_("This match is unrated because its creator fixed part of the deal."),
    MatchUnratedReason.BY_REQUEST: N_("This match was created as unrated."),
    MatchUnratedReason.CHOSEN_REFEREE: N_("This match is unrated because a player chose its referee."),
    MatchUnratedReason.BOT: N_("This match is unrated because a bot has a seat."),
    MatchUnratedReason.REOPENED: N_("This match is unrated because it was reopened after its end."),
    MatchUnratedReason.NEVER_MOVED: N_("This match is unrated because a player never moved."),
}


def unrated_by_terms(terms: Terms) -> MatchUnratedReason | None:
    """With None, bots or what happens in the match can still make it unrated."""
    if terms.seats == 1:
        return MatchUnratedReason.SOLO
    if terms.cooperative:
        return MatchUnratedReason.COOPERATIVE
    if terms.fork:
        return MatchUnratedReason.FORK
    if terms.scripted:
        return MatchUnratedReason.SCRIPTED
    if terms.unrated:
        return MatchUnratedReason.BY_REQUEST
    if terms.policy >= 2 and terms.has_chosen_referee:
        return MatchUnratedReason.CHOSEN_REFEREE
    return None


def unrated_text(reason: MatchUnratedReason | None) -> str | None:
    return _(_TEXTS[reason]) if reason else None
