"""A rematch: the same players on the same terms, with fresh chance and the first seat moved on."""

from domain.language import _
from domain.match import seating
from domain.match.creation import new_match
from domain.match.draft import Draft
from domain.match.events import PlayerJoined
from domain.match.state import MatchState
from domain.match.terms import Status
from domain.refusal import forbidden, wrong_status


def require_possible(parent: MatchState, player: str | None) -> None:
    if parent.seat_of(player) is None:
        raise forbidden(_("Only a player of this match may ask for a rematch."), key="no-seat")
    if parent.terms.tournament:
        raise forbidden(
            _("A tournament's table has no rematch. Invite its players to a new match."), key="no-rematch-in-tournament"
        )
    if parent.terms.challenge:
        raise forbidden(
            _("A daily challenge has no rematch: each player gets one attempt."), key="no-rematch-in-challenge"
        )
    if parent.status is Status.ABORTED:
        raise wrong_status(_("Only a finished match has a rematch, and this one is aborted."), key="match-aborted")
    if not parent.over:
        raise wrong_status(_("Only a finished match has a rematch, and this one is not over."), key="match-not-over")


def new_rematch(parent: MatchState, asker: str, *, id: str, seed: str) -> MatchState:
    """The rematch before its first event. Every other person is invited.

    It inherits neither a deal nor a fork's moves, which are public by now, but it stays unrated as those were.
    """
    terms = parent.terms
    kept = {seat: each.player for seat, each in enumerate(_moved_on(parent)) if not each.bot and each.player != asker}
    return new_match(
        parent.game,
        id=id,
        seats=terms.seats,
        seed=seed,
        options=terms.options,
        creator=asker,
        private=terms.private,
        takebacks=terms.takebacks,
        referees=terms.referees,
        admins_referees=bool(terms.referees) and not terms.has_chosen_referee,
        clock=terms.clock,
        # Every player has moved down a seat, so the same seat now holds the next one.
        first_seat=_first_seat(parent),
        invited=tuple(kept.values()),
        kept_seats=tuple(kept),
        unrated=terms.unrated or terms.scripted or terms.fork is not None,
        rematch_of=terms.id,
        fair_deal=terms.fair_deal,
        reveal_seconds=terms.reveal_seconds,
    )


def seat_asker_and_bots(draft: Draft, parent: MatchState, entropy: str, entropy_hash: str = "") -> None:
    for occupant in _moved_on(parent):
        if occupant.bot:
            seating.join(draft, occupant.player, bot=occupant.bot)
        elif occupant.player == draft.actor:
            seating.join(draft, occupant.player, entropy, entropy_hash=entropy_hash)


def _moved_on(parent: MatchState) -> list[PlayerJoined]:
    first, *rest = (occupant for occupant in parent.seats if occupant)
    return [*rest, first]


def _first_seat(match: MatchState) -> int:
    """The seat that started. Where the rules chose it, it is the one that gives the same setup when it is named."""
    game, terms = match.game, match.terms
    if terms.first_seat is not None:
        return terms.first_seat
    options = seating.read_options(game, terms.options)
    setup = tuple(game.setup(match.initial, match.chance()))
    for seat in range(terms.seats):
        if tuple(game.setup(game.initial(terms.seats, options, match.components, seat), match.chance())) == setup:
            return seat
    return 0
