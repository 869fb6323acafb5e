"""The keys that matches and tournaments store. NEVER CHANGE A VALUE HERE: records hash them, and clients read them.

They look like English because format 1 stored them so. What people read is in `domain.wording`, and is free to change.
"""

PLAY_LINE = "play"
REFEREE_LINE = "referee"

EVERY_PLAYER_LEFT = "Every player left."
NOBODY_CAME = "Nobody came to the table."
TOURNAMENT_ABORTED = "The tournament was aborted."
TOO_FEW_ENTERED = "Too few players had entered by the scheduled start."
NO_SHOW = "Marked as a no-show."
WITHDRAWN = "Withdrawn from the tournament."
DISQUALIFIED = "Disqualified from the tournament. "
"""The organiser's own reason follows it."""

INVITATION_DECLINED = "invitation-declined"
CALLED_OFF = "called-off"
NOT_REVEALED = "not-revealed"
