"""Who may see a match, and when its secrets open."""

import hmac

from domain.language import _
from domain.match.state import MatchState
from domain.refusal import Code, Refusal, forbidden, invalid, quoted


def no_match(id: str) -> Refusal:
    """The same for a private match as for a missing one, so that a refusal does not tell which ids exist."""
    return Refusal(
        Code.NOT_FOUND,
        _("There is no match {id}, or it is private and needs its invite code.").format(id=quoted(id)),
        key="no-such-match",
    )


def invite_code(match: MatchState) -> str:
    return invite_code_from(match.entries[0].salt)


def invite_code_from(first_salt: str) -> str:
    """It is derived from the salt of a match's first event, so that no event holds it."""
    return hmac.digest(first_salt.encode(), b"invite", "sha256").hex()[:16]


def may_see(match: MatchState, player: str | None, invite: str | None) -> bool:
    if not match.terms.private or match.seat_of(player) is not None or match.is_referee(player):
        return True
    if player in match.terms.invited:
        return True
    typed = "".join((invite or "").lower().replace("-", " ").split())
    return hmac.compare_digest(typed.encode(), invite_code(match).encode())


def require_visible(match: MatchState | None, id: str, player: str | None, invite: str | None) -> MatchState:
    """The match, if it exists and the player may see it."""
    if match is None or not may_see(match, player, invite):
        raise no_match(id)
    return match


def require_opened(match: MatchState) -> None:
    """Refuse while any of the match's secrets still matter."""
    if not match.over:
        raise forbidden(_("That would show secrets, so it waits until the match has ended."), key="secret-until-end")
    if not match.opened:
        raise forbidden(
            _("That would show a deal that others are still playing. It waits until their round or day ends."),
            key="deal-embargoed",
        )


def require_version(match: MatchState, version: int) -> None:
    if not 1 <= version <= match.version:
        raise invalid(
            _("The match has versions 1 to {last}, not {version}.").format(last=match.version, version=version),
            key="no-such-version",
        )
