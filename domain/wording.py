"""What people read for each stored key of `domain.keys`. Any of it may be reworded."""

from domain import keys

RULING_LINES = {
    keys.PLAY_LINE: "play",
    keys.REFEREE_LINE: "referee",
}

_REASONS = {
    keys.EVERY_PLAYER_LEFT: "Every player left.",
    keys.NOBODY_CAME: "Nobody came to the table.",
    keys.TOURNAMENT_ABORTED: "The tournament was aborted.",
    keys.TOO_FEW_ENTERED: "Too few players had entered by the scheduled start.",
    keys.NO_SHOW: "Marked as a no-show.",
    keys.WITHDRAWN: "Withdrawn from the tournament.",
    keys.INVITATION_DECLINED: "An invitation was declined.",
    keys.CALLED_OFF: "A player left before the start.",
}


def reason(stored: str) -> str:
    """A reason that the server gave, in words. Any other reason comes back as it is."""
    if stored.startswith(keys.DISQUALIFIED):
        return f"Disqualified from the tournament. {stored.removeprefix(keys.DISQUALIFIED)}"
    return _REASONS.get(stored, stored)
