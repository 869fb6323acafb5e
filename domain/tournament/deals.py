"""Every table's seed, computed from the tournament's seed and public entropy. docs/tournaments.md gives the format."""

import hmac

from domain.chance import _framed
from domain.forms import one_line
from domain.language import _
from domain.tournament.state import TournamentState

LONGEST_ENTROPY = 200


def table_seed(state: TournamentState, round_number: int, table: int) -> str | None:
    """The seed of the table with this index, from 0, in a round that has started.

    It is None in a tournament from before commitments.
    """
    if state.seed is None:
        return None
    place = [round_number] if state.terms.duplicate else [round_number, table + 1]
    parts = [*map(str, place), *entropy_up_to(state, round_number)]
    return hmac.digest(bytes.fromhex(state.seed), b"".join(map(_framed, parts)), "sha256").hex()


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
    """An organiser's entropy as it is stored: one line, in NFC, with no white space around it."""
    # Translators: text that an organiser adds to the shuffles, such as what some dice showed.
    return None if text is None else one_line(text.strip(), _("The entropy"), LONGEST_ENTROPY)
