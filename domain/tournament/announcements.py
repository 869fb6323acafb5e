"""What the organiser and the referees tell everyone."""

from domain.forms import one_line
from domain.language import _
from domain.refusal import Code, Refusal
from domain.tournament import events, guards
from domain.tournament.events import TournamentEvent
from domain.tournament.state import TournamentState

LONGEST_ANNOUNCEMENT = 500
MOST_ANNOUNCEMENTS = 50


def require_room(state: TournamentState, actor: str) -> None:
    guards.require_official(state, actor)
    if len(state.announcements) >= MOST_ANNOUNCEMENTS:
        raise Refusal(
            Code.LIMIT_REACHED,
            _("A tournament shows at most {most} announcements. Remove one first.").format(most=MOST_ANNOUNCEMENTS),
            key="too-many-announcements",
        )


def announce(state: TournamentState, actor: str, text: str, now: int) -> list[TournamentEvent]:
    """It may come after the end, to say where the prizes are."""
    require_room(state, actor)
    lines = (line.replace("\t", " ").strip() for line in text.splitlines())
    line = one_line(" ".join(filter(None, lines)), _("An announcement"), LONGEST_ANNOUNCEMENT)
    return [events.AnnouncementMade(state.announcements_made + 1, line, now)]


def remove(state: TournamentState, actor: str, number: int) -> list[TournamentEvent]:
    guards.require_official(state, actor)
    if not 1 <= number <= state.announcements_made:
        raise Refusal(
            Code.NOT_FOUND, _("There is no announcement {number}.").format(number=number), key="no-such-announcement"
        )
    is_shown = any(each.number == number for each in state.announcements)
    return [events.AnnouncementRemoved(number)] if is_shown else []
