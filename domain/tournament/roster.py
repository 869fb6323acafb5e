"""The functions for sign-up lists that a release offered. `domain.sign_up` does the work."""

from domain.language import _
from domain.refusal import invalid
from domain.sign_up import encodings
from domain.sign_up.choices import MOST_BYTES, Choices
from domain.sign_up.reading import read_text, require_small
from domain.sign_up.workbook import is_workbook

__all__ = ["MOST_BYTES", "decode", "read_names"]


def decode(file: bytes, encoding: str | None = None) -> str:
    """Unicode and Western European files are recognised. Any other needs its `encoding` named."""
    require_small(len(file))
    if is_workbook(file):
        raise invalid(_("This is a workbook, not a CSV file. Save it as CSV first."), key="roster-is-workbook")
    decoded = encodings.decode(file, encoding)
    is_western = decoded.is_sure and decoded.encoding == encodings.WESTERN
    if decoded.options and not (encoding or is_western):
        raise encodings.wrong_encoding("UTF-8")
    return decoded.text


def read_names(text: str, most: int, column: str | None = None) -> list[str]:
    """The names under the heading, in order. Other columns, rows above the heading and empty rows are ignored."""
    return read_text(text, Choices(columns=(column,) if column else ()), most).names()
