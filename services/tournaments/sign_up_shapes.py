"""What clients see of a sign-up list before anyone is entered."""

from enum import StrEnum
from typing import Annotated

from domain.shape import Form, Shape, doc
from domain.sign_up.choices import SignUpTopic


class SignUpCorrection(Form, frozen=True):
    """A name to enter in place of the one that a row has."""

    line: Annotated[int, doc("The row's line.", ge=1)]
    name: Annotated[str, doc("The right name.")]


class SignUpOutcome(StrEnum):
    """What entering a list does with one row."""

    NEW = "NEW"
    ALREADY_INVITED = "ALREADY_INVITED"
    COMES_BACK = "COMES_BACK"
    LEFT_OUT = "LEFT_OUT"


class SignUpWarning(Shape, frozen=True):
    """Something to know about one row."""

    key: Annotated[str, doc("Names the cause in every language, such as `roster-cancelled`.")]
    text: Annotated[str, doc("A sentence for the organiser.")]


class SignUpRow(Shape, frozen=True):
    """One person on a list."""

    line: Annotated[int, doc("Its line in the text, row in the sheet or place in `names`, from 1.")]
    name: Annotated[str, doc("The name as it would be entered.")]
    warnings: Annotated[tuple[SignUpWarning, ...], doc("Empty if all is well.")]
    outcome: Annotated[SignUpOutcome, doc("What entering the list does with it.")]
    unsure: Annotated[bool, doc("The list is refused until this row is kept, corrected or left out.")]
    can_keep: Annotated[bool, doc("False if only a correction can get it entered.")]


class SignUpColumn(Shape, frozen=True):
    """A column that the names could come from."""

    number: Annotated[int, doc("From 1. `columns` takes it as in `#2`.")]
    heading: Annotated[str | None, doc("Null if it has none.")]
    samples: Annotated[tuple[str, ...], doc("Its first few values.")]


class SignUpEncoding(Shape, frozen=True):
    """An encoding in which a file can be read."""

    name: Annotated[str, doc("Send it as `encoding`.")]
    label: Annotated[str, doc("The languages that it is for.")]
    sample: Annotated[str, doc("A few cells as they read in it.")]


class SignUpQuestion(Shape, frozen=True):
    """A guess that the organiser must confirm or change."""

    topic: Annotated[SignUpTopic, doc("The argument that answers it.")]
    key: Annotated[str, doc("The key of the refusal that the list gets until then.")]
    text: Annotated[str, doc("A sentence for the organiser.")]


class SignUpPreview(Shape, frozen=True):
    """What entering a list with the same arguments would do."""

    columns: Annotated[tuple[str, ...], doc("The columns that make up a name: headings, or numbers as in `#2`.")]
    column_numbers: Annotated[tuple[int, ...], doc("The same columns by number.")]
    all_columns: Annotated[tuple[SignUpColumn, ...], doc("Every column that is not empty.")]
    encoding: Annotated[str | None, doc("The file's encoding. Null for a workbook, and for what was sent as text.")]
    encodings: Annotated[tuple[SignUpEncoding, ...], doc("Those that fit, the likeliest first. Empty for Unicode.")]
    sheet: Annotated[str | None, doc("The workbook's sheet that was read.")]
    sheets: Annotated[tuple[str, ...], doc("Its sheets that have rows and are not hidden.")]
    heading_line: Annotated[int, doc("The line that holds the headings, or 0 if none does.")]
    first_line: Annotated[int, doc("That line, or else the one that would most likely hold them.")]
    rows: Annotated[tuple[SignUpRow, ...], doc("In the list's order, without titles, empty rows and totals.")]
    questions: Annotated[tuple[SignUpQuestion, ...], doc("What is unsure about the list as a whole.")]
    unsure: Annotated[bool, doc("Whether a question or a row is unsettled, so that the list would be refused.")]
    cannot_enter: Annotated[str | None, doc("Why the tournament would not take these players, such as lack of room.")]
