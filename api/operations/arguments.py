"""Arguments that several operations share."""

from typing import Annotated

from domain.forms import one_line
from domain.language import _
from domain.shape import doc
from services import limits

MOST_VERSIONS = 2**31 - 1

PlayerId = Annotated[str, doc("The player's id.")]
Invite = Annotated[str | None, doc("The invite code, for an outsider to a private match.")]
Move = Annotated[str, doc("A move's notation. Letter case and extra spaces don't matter.", max_length=limits.MOVE)]
Reason = Annotated[str, doc(f"Why, in one line of at most {limits.REASON} characters. The players see it.")]
After = Annotated[int, doc("The last version that the caller already has.", ge=0, le=MOST_VERSIONS)]


def reason_of(sent: str) -> str:
    return one_line(sent, _("A reason"), limits.REASON)


Signed = Annotated[bool, doc("Add the server's signature. The record is then in format 4 or later.")]
