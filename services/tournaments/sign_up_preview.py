"""Holds a list that has been read against the players who are already in."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from domain.language import _
from domain.match.terms import Status
from domain.refusal import Refusal, quoted
from domain.sign_up.entries import Entry
from domain.sign_up.namesakes import likeness
from domain.sign_up.reading import Reading
from domain.tournament import entries
from domain.tournament.state import EntrantStatus, TournamentState
from services.players.names import Player
from services.tournaments.sign_up_shapes import (
    SignUpColumn,
    SignUpEncoding,
    SignUpOutcome,
    SignUpPreview,
    SignUpQuestion,
    SignUpRow,
    SignUpWarning,
)


class Field(NamedTuple):
    """A tournament's entrants."""

    state: TournamentState
    invited: Mapping[str, str]
    """From each casefolded name under which someone was invited to their id."""
    players: Mapping[str, Player]


def preview_of(reading: Reading, field: Field, organiser: str, from_file: bool) -> SignUpPreview:
    """`from_file` is as for `Invites.enter`."""
    brings_back = not from_file or field.state.status is Status.OPEN
    rows = _rows(reading.entries, field, brings_back)
    return SignUpPreview(
        columns=tuple(map(reading.key_of, reading.chosen)),
        column_numbers=tuple(column.number for column in reading.chosen),
        all_columns=tuple(SignUpColumn(each.number, each.heading or None, each.samples) for each in reading.columns),
        encoding=reading.encoding,
        encodings=tuple(SignUpEncoding(each.name, each.label, each.sample) for each in reading.encodings),
        sheet=reading.sheet,
        sheets=reading.sheets,
        heading_line=reading.heading_line,
        first_line=reading.first_line,
        rows=tuple(rows),
        questions=tuple(SignUpQuestion(topic, refusal.key, refusal.reason) for topic, refusal in reading.questions),
        unsure=reading.refusal is not None,
        cannot_enter=_why_not(rows, field, organiser),
    )


def _rows(listed: Sequence[Entry], field: Field, brings_back: bool) -> list[SignUpRow]:
    already_in = {likeness(player.name): player.name for player in field.players.values()}
    earlier: dict[str, Entry] = {}
    rows = []
    for entry in listed:
        warnings = [SignUpWarning(note.key, note.text) for note in entry.notes]
        outcome, alike = SignUpOutcome.NEW, likeness(entry.name)
        if player := field.invited.get(entry.name.casefold()):
            outcome, warning = _invited_again(field.state, player, brings_back)
            warnings.append(warning)
        elif alike in already_in:
            text = _("{name} is already in. If this is the same person, leave the row out.")
            warnings.append(SignUpWarning("roster-namesake", text.format(name=quoted(already_in[alike]))))
        elif entry.is_entered and (first := earlier.setdefault(alike, entry)) is not entry:
            text = _("{name} is on line {number}. If this is the same person, leave one row out.")
            warnings.append(
                SignUpWarning("roster-similar-name", text.format(name=quoted(first.name), number=first.line))
            )
        rows.append(
            SignUpRow(
                line=entry.line,
                name=entry.name,
                warnings=tuple(warnings),
                outcome=outcome if entry.is_entered else SignUpOutcome.LEFT_OUT,
                unsure=entry.refusal is not None,
                can_keep=entry.can_be_kept,
            )
        )
    return rows


def _invited_again(state: TournamentState, player: str, brings_back: bool) -> tuple[SignUpOutcome, SignUpWarning]:
    # One who withdraws before the start is no entrant at all.
    status = state.entrants[player].status if player in state.entrants else EntrantStatus.WITHDRAWN
    if status is EntrantStatus.WITHDRAWN and brings_back and player not in state.named_referees:
        text = _("This player withdrew, and comes back with this list.")
        return SignUpOutcome.COMES_BACK, SignUpWarning("roster-comes-back", text)
    if status in (EntrantStatus.WITHDRAWN, EntrantStatus.DISQUALIFIED):
        text = _("This player is out of the tournament, and the list does not bring them back.")
        return SignUpOutcome.ALREADY_INVITED, SignUpWarning("roster-stays-out", text)
    text = _("A player of this name is already invited. If this is someone else, change the name.")
    return SignUpOutcome.ALREADY_INVITED, SignUpWarning("roster-already-invited", text)


def _why_not(rows: Sequence[SignUpRow], field: Field, organiser: str) -> str | None:
    """Decides as entering would, and throws the events away."""
    new = [f"line-{row.line}" for row in rows if row.outcome is SignUpOutcome.NEW]
    back = [field.invited[row.name.casefold()] for row in rows if row.outcome is SignUpOutcome.COMES_BACK]
    try:
        entries.invite(field.state, organiser, new, back)
    except Refusal as refusal:
        return refusal.reason
    return None
