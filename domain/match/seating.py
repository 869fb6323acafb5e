"""Creating a match, and taking, declining and leaving its seats."""

from collections.abc import Mapping
from typing import Any

import msgspec

from domain import keys
from domain.forms import read_form
from domain.game import Game
from domain.language import _, ngettext
from domain.match import events, fair_deal, fair_terms
from domain.match.draft import Draft, status_refusal
from domain.match.start import start
from domain.match.state import MatchState
from domain.match.terms import Bot, Status, Terms
from domain.refusal import Code, Refusal, forbidden, invalid, wrong_status


def check_seats(game: Game[Any], seats: int) -> None:
    if not game.min_seats <= seats <= game.max_seats:
        reason = _("{game} takes {least} to {most} seats, not {seats}.").format(
            game=game.name, least=game.min_seats, most=game.max_seats, seats=seats
        )
        raise invalid(reason, key="bad-seat-count")


def read_options(game: Game[Any], sent: Mapping[str, Any] | None) -> Any:
    return read_form(game.options_type, sent or {}, "the options")


def script_of(game: Game[Any], initial: Any, deal: Mapping[str, Any] | None) -> dict[str, tuple[str, ...]]:
    if not deal:
        return {}
    script = game.script(initial, read_form(game.deal_type, deal, "the deal"))
    return {deck: tuple(cards) for deck, cards in script.items()}


def spelt_out(options: Any) -> dict[str, Any]:
    """With every default, so that a later default cannot change a stored match.

    Its keys are sorted as the store sorts them, so the node that creates a match sends the same bytes as any other.
    """
    values = {field.encode_name: getattr(options, field.name) for field in msgspec.structs.fields(options)}
    in_order: dict[str, Any] = msgspec.to_builtins(values, order="sorted")
    return in_order


def check_invited(terms: Terms) -> None:
    """Refuse terms whose invited players do not each have a seat of their own."""
    invited, seats = terms.invited, terms.kept_seats
    if terms.creator in invited:
        raise invalid(_("You cannot invite yourself."), key="invited-self")
    if set(invited) & set(terms.referees):
        raise invalid(_("A referee of a match cannot be invited to play in it."), key="invited-referee")
    if len(set(invited)) < len(invited):
        raise invalid(_("A player can be invited to only one seat."), key="invited-twice")
    if len(invited) > terms.seats:
        reason = ngettext(
            "The match has {seats} seat, too few for {invited} invited players.",
            "The match has {seats} seats, too few for {invited} invited players.",
            terms.seats,
        )
        raise invalid(reason.format(seats=terms.seats, invited=len(invited)), key="too-many-invited")
    if seats and not len(invited) == len(seats) == len(set(seats).intersection(range(terms.seats))):
        raise invalid("The kept seats are not one seat of the match for each invited player.", key="bad-kept-seats")


def create(draft: Draft) -> None:
    fair_terms.check_terms(draft.match)
    draft.add(events.MatchCreated(draft.match.terms, draft.match.secret))


def join(draft: Draft, player: str, entropy: str = "", bot: Bot | None = None, entropy_hash: str = "") -> None:
    match = draft.match
    if not bot and match.seat_of(player) is not None:
        raise Refusal(Code.ALREADY_JOINED, _("You already have a seat in this match."), key="already-joined")
    if None not in match.seats:
        raise Refusal(Code.MATCH_FULL, _("Every seat in this match is taken."), key="match-full")
    if match.status is not Status.OPEN:
        raise status_refusal(match)
    if match.is_referee(player):
        raise forbidden(_("A referee of a match cannot play in it."), key="referee-cannot-play")
    if bot and match.terms.quick:
        raise forbidden(
            _("A quick match seats only people. To play a bot, leave it and create a match."),
            key="no-bots-in-quick-match",
        )
    joined = events.PlayerJoined(_seat_for(draft, player, bot), player, bot, entropy, entropy_hash)
    fair_terms.check_join(draft, joined)
    draft.add(joined)
    if None not in match.seats and not match.yet_to_reveal:
        start(draft)


def _seat_for(draft: Draft, player: str, bot: Bot | None) -> int:
    match = draft.match
    kept = match.seat_kept_for(player)
    if kept is not None:
        if bot or draft.actor != player:
            raise forbidden(_("Only the invited player may accept an invitation."), key="not-the-invited-player")
        return kept
    for seat, occupant in enumerate(match.seats):
        if occupant is None and seat not in match.kept:
            return seat
    raise Refusal(Code.MATCH_FULL, _("Every free seat in this match is kept for an invited player."), key="seats-kept")


def add_bot(draft: Draft, bot: Bot) -> None:
    if draft.match.seat_of(draft.actor) is None and not draft.match.is_referee(draft.actor):
        raise forbidden(_("Only a seated player or a referee may add a bot."), key="cannot-add-bot")
    join(draft, bot.player, bot=bot)


def leave(draft: Draft) -> None:
    seat = draft.own_seat()
    if draft.match.status is not Status.OPEN:
        raise wrong_status(_("A seat can be left only before the start. After it, resign."), key="too-late-to-leave")
    if draft.match.yet_to_reveal:
        fair_deal.walk_away(draft, seat)
    else:
        _vacate(draft, seat)


def unseat(draft: Draft, seat: int) -> None:
    """The server frees the seat of a seeker who has gone away."""
    match = draft.match
    taken = [occupant.seat for occupant in match.seats if occupant]
    if not match.terms.quick or match.status is not Status.OPEN or seat not in taken:
        raise wrong_status(
            "The server frees only a taken seat of a quick match that has not started.", key="cannot-unseat"
        )
    _vacate(draft, seat)


def decline(draft: Draft) -> None:
    """Turn an invitation down. That aborts a match among friends. In any other, the seat is now free for anyone."""
    match, player = draft.match, draft.actor
    if player is None or player not in match.terms.invited:
        raise forbidden(_("You have no invitation to this match."), key="not-invited")
    if player in match.declined:
        raise wrong_status(_("You have already declined this invitation."), key="invitation-already-declined")
    if match.status is not Status.OPEN:
        raise status_refusal(match)
    if match.seat_kept_for(player) is None:
        raise wrong_status(
            _("You have already accepted this invitation. To give up a seat, leave the match."),
            key="invitation-already-accepted",
        )
    ends_it = _among_friends(match)
    draft.add(events.InvitationDeclined(player))
    if ends_it:
        draft.add(events.MatchAborted(keys.INVITATION_DECLINED))


def _vacate(draft: Draft, seat: int) -> None:
    ends_it = _among_friends(draft.match)
    draft.add(events.PlayerLeft(seat))
    if not any(occupant and not occupant.bot for occupant in draft.match.seats):
        draft.add(events.MatchAborted(keys.EVERY_PLAYER_LEFT))
    elif ends_it:
        draft.add(events.MatchAborted(keys.CALLED_OFF))


def _among_friends(match: MatchState) -> bool:
    """Whether players were invited, and no seat is a stranger's or free for one."""
    terms = match.terms
    friends = {terms.creator, *terms.invited}
    return bool(terms.invited) and all(
        (occupant.bot or occupant.player in friends) if occupant else seat in match.kept
        for seat, occupant in enumerate(match.seats)
    )
