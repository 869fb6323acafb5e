"""What a fair deal asks of a match's terms and of each join. Each rule closes another way to choose the cards."""

import re

from domain.canonical import digest
from domain.language import _
from domain.match import events
from domain.match.draft import Draft
from domain.match.state import MatchState
from domain.match.terms import MONTH, Terms
from domain.refusal import forbidden, invalid

_HASH_OF_NOTHING = digest(b"")


def check_terms(match: MatchState) -> None:
    """Refuse a fair deal with terms that would fix its chance, or let its seats change hands."""
    terms, secret = match.terms, match.secret
    if not terms.fair_deal:
        if terms.reveal_seconds:
            raise invalid(_("Only a match with a fair deal takes `revealSeconds`."), key="not-a-fair-deal")
        return
    if terms.scripted or secret.deal or secret.script or secret.opening or terms.fork:
        raise invalid(_("A fair deal leaves every card to chance, so it takes no `deal`."), key="deal-in-fair-deal")
    if terms.shared_deal or terms.release_at is not None or terms.tournament or terms.challenge or terms.quick:
        raise invalid(
            "A shared deal, a tournament's table, a challenge or a quick match has no fair deal.", key="bad-fair-terms"
        )
    if terms.first_seat is not None and not (terms.rematch_of and 0 <= terms.first_seat < terms.seats):
        raise invalid("In a fair deal, only a rematch names one of its seats to start.", key="bad-fair-terms")
    if not 1 <= terms.reveal_seconds <= MONTH:
        raise invalid("A fair deal needs a time to reveal, from 1 second to 30 days.", key="bad-fair-terms")
    if not events.has_room_for_reveals(match.game):
        reason = _("{game} cannot have a fair deal, because one of its events is called {first} or {second}.")
        first, second = (kind.topic for kind in events.OF_A_FAIR_DEAL)
        raise invalid(reason.format(game=match.game.name, first=first, second=second), key="no-fair-deal-in-game")


def check_join(draft: Draft, joined: events.PlayerJoined) -> None:
    """Neither `entropy` nor its hash is ever ignored, since whoever sent it would believe that it protects them."""
    if not draft.match.terms.fair_deal:
        if joined.entropy_hash:
            raise invalid(_("Only a match with a fair deal takes `entropyHash`."), key="not-a-fair-deal")
    elif joined.entropy:
        raise invalid(_("In a fair deal, keep `entropy` secret and send `entropyHash`."), key="entropy-in-fair-deal")
    elif joined.bot:
        _check_bot(draft, joined)
    else:
        _check_person(draft, joined)


def _check_person(draft: Draft, joined: events.PlayerJoined) -> None:
    if draft.actor != joined.player:
        raise forbidden("In a fair deal, each person takes their own seat.", key="not-your-join")
    if not re.fullmatch("[0-9a-f]{64}", joined.entropy_hash):
        reason = _("This match has a fair deal. Send `entropyHash`: the SHA-256 of your entropy, in hex.")
        raise invalid(reason, key="entropy-hash-needed")
    if joined.entropy_hash == _HASH_OF_NOTHING:
        raise invalid(_("That is the hash of an empty text. Use long, random entropy."), key="empty-entropy")


def _check_bot(draft: Draft, joined: events.PlayerJoined) -> None:
    match, actor = draft.match, draft.actor
    assert joined.bot
    if joined.entropy_hash or joined.player != joined.bot.player:
        raise invalid("In a fair deal, a bot sits under its own id and has no entropy.", key="bad-fair-bot")
    if match.seat_of(actor) is None and not match.is_referee(actor) and not _offers_rematch(match.terms, actor):
        raise forbidden(_("Only a seated player or a referee may add a bot."), key="cannot-add-bot")


def _offers_rematch(terms: Terms, actor: str | None) -> bool:
    """A rematch seats its bots in their order, which may be before the player who asks."""
    return terms.rematch_of is not None and actor is not None and actor == terms.creator
