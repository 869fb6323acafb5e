"""Every table's seed, computed from the tournament's seed and public entropy, as docs/tournament-seed.md says."""

import hmac
import re

from domain.chance import framed
from domain.forms import one_line
from domain.language import _
from domain.tournament.state import TournamentState

LONGEST_ENTROPY = 200

# Unicode's default ignorable code points, the blank braille pattern and the annotation marks.
_INVISIBLE = re.compile(
    r"[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164"
    r"\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def table_seed(state: TournamentState, round_number: int, table: int) -> str | None:
    """The seed of the table with this index, from 0, in a round that has started.

    It is None in a tournament from before commitments.
    """
    if state.seed is None:
        return None
    place = [round_number] if state.terms.duplicate else [round_number, table + 1]
    parts = [*map(str, place), *entropy_up_to(state, round_number)]
    return hmac.digest(bytes.fromhex(state.seed), b"".join(map(framed, parts)), "sha256").hex()


def entropy_up_to(state: TournamentState, round_number: int) -> list[str]:
    """The public entropy that a round's deals depend on, in the order in which it was given."""
    given = [state.entropy, *(round.entropy for round in state.rounds[:round_number])]
    return [text for text in given if text is not None]


def public_seed(state: TournamentState) -> str | None:
    """The tournament's seed once it is over and no table can still be played. Until then nobody may see it."""
    return state.seed if state.over and not has_tables_to_close(state) else None


def has_tables_to_close(state: TournamentState) -> bool:
    """Whether the seed is held back because an abort may not have reached every table yet."""
    current = state.current
    return state.seed is not None and current is not None and current.aborted and not current.closed


def read_entropy(text: str | None) -> str | None:
    """An organiser's entropy as it is stored: one line in NFC, with single spaces and no invisible character.

    A host could otherwise vary what nobody sees until it likes the deal, and still show the room its own dice.
    """
    if text is None:
        return None
    # Translators: text that an organiser adds to the shuffles, such as what some dice showed.
    what = _("The entropy")
    visible = _INVISIBLE.sub("", one_line(text.strip(), what, LONGEST_ENTROPY))
    return one_line(" ".join(visible.split()), what, LONGEST_ENTROPY)
