"""What people read for each stored key of `domain.keys`, and for the server's own players. All may be reworded."""

from domain import keys
from domain.language import N_, _, pgettext

_REASONS = {
    keys.EVERY_PLAYER_LEFT: N_("Every player left."),
    keys.NOBODY_CAME: N_("Nobody came to the table."),
    keys.TOURNAMENT_ABORTED: N_("The tournament was aborted."),
    keys.TOO_FEW_ENTERED: N_("Too few players had entered by the scheduled start."),
    keys.NO_SHOW: N_("Marked as a no-show."),
    keys.WITHDRAWN: N_("Withdrawn from the tournament."),
    keys.INVITATION_DECLINED: N_("An invitation was declined."),
    keys.CALLED_OFF: N_("A player left before the start."),
    keys.NOT_REVEALED: N_("A player did not reveal their entropy."),
}

ERASED_NAME = N_("(erased)")
_OWN_PLAYERS = {"admin": N_("The admin"), "bot-random": N_("Random bot"), "bot-strong": N_("Strong bot")}


def ruling_line(stored: str) -> str | None:
    """The name of a score line that a referee's result adds. None for a line of the game's."""
    if stored == keys.PLAY_LINE:
        # Translators: the points that the seat had scored when a referee ended the match.
        return pgettext("score line", "play")
    return pgettext("score line", "referee") if stored == keys.REFEREE_LINE else None


def reason(stored: str) -> str:
    """A reason that the server gave, in words. Any other reason comes back as it is."""
    if stored.startswith(keys.DISQUALIFIED):
        return _("Disqualified from the tournament. {reason}").format(reason=stored.removeprefix(keys.DISQUALIFIED))
    return _(_REASONS[stored]) if stored in _REASONS else stored


def player_name(id: str, name: str) -> str:
    """A name that the server gave, in the current language: a bot's, the admin's, or the mark of an erased one.

    A person who takes a bot's name keeps it, because the id decides.
    """
    if name == ERASED_NAME:
        return _(ERASED_NAME)
    if name == _OWN_PLAYERS.get(id):
        return _(_OWN_PLAYERS[id])
    # A tournament numbers its bots, as in bot-strong-3.
    kind, number = id.rpartition("-")[::2]
    if kind in _OWN_PLAYERS and name == f"{_OWN_PLAYERS[kind]} {number}":
        return f"{_(_OWN_PLAYERS[kind])} {number}"
    return name
