"""The referees whom an organiser names."""

from collections.abc import Sequence

from domain.language import _
from domain.match.terms import ADMIN
from domain.refusal import Code, Refusal, invalid
from domain.tournament import events, guards
from domain.tournament.events import TournamentEvent
from domain.tournament.state import TournamentState

MOST_REFEREES = 20
# Each change adds an event to every table that exists.
MOST_CHANGES = 50


def require_room_to_name(state: TournamentState, actor: str) -> None:
    guards.require_organiser(state, actor)
    if len(state.former_referees) >= MOST_CHANGES:
        sentence = _("The referees have changed {most} times since round 1, the limit. You can only remove some.")
        raise Refusal(Code.LIMIT_REACHED, sentence.format(most=MOST_CHANGES), key="too-many-referee-changes")


def name(state: TournamentState, actor: str, players: Sequence[str]) -> list[TournamentEvent]:
    """Replace the list. It may come after the end, since a referee can still correct a result then.

    The organiser and the admin need no naming, and are left out.
    """
    guards.require_organiser(state, actor)
    if any(player in state.entrants for player in players):
        raise invalid(_("Someone who has entered the tournament cannot referee it."), key="referee-has-entered")
    named = tuple(player for player in dict.fromkeys(players) if player not in (state.terms.organiser, ADMIN))
    if len(named) > MOST_REFEREES:
        raise Refusal(
            Code.LIMIT_REACHED,
            _("A tournament can have at most {most} named referees.").format(most=MOST_REFEREES),
            key="too-many-referees",
        )
    if not set(named) <= set(state.named_referees):
        require_room_to_name(state, actor)
    return [] if set(named) == set(state.named_referees) else [events.RefereesNamed(named)]


def note_tables_updated(state: TournamentState, number: int, changes: int) -> list[TournamentEvent]:
    """`changes` is the `referee_changes` of the state whose list the round's tables were given.

    An outdated list is noted too, since it may have overwritten a newer one. The round then needs another update.
    """
    if changes == state.referee_changes and number != state.rounds_with_old_referees:
        return []
    return [events.TableRefereesUpdated(number, changes)]
