"""What the commands of a tournament check first: who is acting, on whom, and whether it is over."""

from domain.language import _
from domain.match.terms import Status
from domain.policy import FIRST_POLICY
from domain.refusal import Code, Refusal, forbidden, wrong_status
from domain.tournament.state import Entrant, TournamentState


def require_organiser(state: TournamentState, actor: str | None) -> None:
    if not state.is_organiser(actor):
        raise forbidden(_("Only the organiser of this tournament may do that."), key="organiser-only")


def require_official(state: TournamentState, actor: str | None) -> None:
    """Refuses all but the organiser, the admin and the referees."""
    if not (state.is_organiser(actor) or state.may_referee(actor)):
        raise forbidden(_("Only the organiser or a referee of this tournament may do that."), key="organiser-only")


def require_charge_of(state: TournamentState, actor: str, player: str) -> None:
    """A referee stands in for an organiser who plays, at the organiser's own table."""
    if not (state.may_referee(actor) and player in state.playing_with(state.terms.organiser)):
        require_organiser(state, actor)


def recorded_actor(state: TournamentState, actor: str) -> str | None:
    """The `by` of an event."""
    return None if state.terms.policy == FIRST_POLICY else actor


def require_other_table(state: TournamentState, actor: str, player: str, reason: str) -> None:
    """Nobody referees a match that they play in."""
    if player != actor and player in state.playing_with(actor):
        raise forbidden(reason, key="own-table")


def require_not_over(state: TournamentState) -> None:
    if state.status is Status.FINISHED:
        raise wrong_status(_("The tournament is finished."), key="tournament-finished")
    if state.status is Status.ABORTED:
        raise wrong_status(_("The tournament is aborted."), key="tournament-aborted")


def entrant(state: TournamentState, player: str) -> Entrant:
    if player not in state.entrants:
        raise Refusal(Code.NOT_FOUND, _("That player has not entered this tournament."), key="not-entered")
    return state.entrants[player]
