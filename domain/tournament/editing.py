"""Changing a tournament's settings before its start."""

from msgspec.structs import replace

from domain.language import _
from domain.match.terms import Status
from domain.refusal import Code, Refusal, invalid, wrong_status
from domain.tournament import events, guards
from domain.tournament.events import TournamentEvent
from domain.tournament.state import TournamentState
from domain.tournament.terms import TournamentTerms

MOST_EDITS = 200


def require_editable(state: TournamentState, actor: str) -> None:
    guards.require_organiser(state, actor)
    guards.require_not_over(state)
    if state.status is not Status.OPEN:
        raise wrong_status(_("The tournament has started, so its settings are fixed."), key="settings-fixed")
    if state.edits >= MOST_EDITS:
        raise Refusal(
            Code.LIMIT_REACHED,
            _("A tournament's settings can be changed at most {most} times.").format(most=MOST_EDITS),
            key="too-many-edits",
        )


def edit(state: TournamentState, actor: str, wanted: TournamentTerms) -> list[TournamentEvent]:
    """`wanted` has passed `terms.check`. The id, organiser, commitment and policy stay, whatever it says."""
    require_editable(state, actor)
    was = state.terms
    terms = replace(wanted, id=was.id, organiser=was.organiser, commitment=was.commitment, policy=was.policy)
    if state.active_count > terms.max_players:
        sentence = _("{count:,} players have entered, and these settings take only {most:,}. Withdraw some first.")
        raise invalid(sentence.format(count=state.active_count, most=terms.max_players), key="entrants-do-not-fit")
    return [] if terms == was else [events.TournamentEdited(terms)]
