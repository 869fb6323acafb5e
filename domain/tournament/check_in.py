"""Check-in: where it is on, a start seats only those who have said that they are here."""

from domain.language import _
from domain.match.terms import Status
from domain.refusal import wrong_status
from domain.tournament import entries, events, guards
from domain.tournament.events import TournamentEvent
from domain.tournament.state import TournamentState


def check_in(state: TournamentState, actor: str, player: str, present: bool = True) -> list[TournamentEvent]:
    """What is so already adds nothing. The organiser can check a player in late even where late joins are off."""
    if player != actor:
        guards.require_organiser(state, actor)
    guards.require_not_over(state)
    entrant = guards.entrant(state, player)
    if not state.terms.check_in:
        raise wrong_status(_("This tournament has no check-in."), key="no-check-in")
    if not present and state.status is Status.ACTIVE:
        raise wrong_status(
            _("The tournament has started, so a check-in cannot be taken back. Withdraw instead."), key="check-in-fixed"
        )
    if entrant.missed_check_in:
        return entries.bring_back(state, actor, player) if state.is_organiser(actor) else entries.join(state, player)
    if not state.is_active(player):
        raise entries.already_out(entrant.status)
    if entrant.bot and not present:
        raise wrong_status(_("A bot is always present."), key="bot-always-present")
    return [] if present == state.is_present(player) else [events.PlayerCheckedIn(player, present)]
