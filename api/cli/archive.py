"""`kifu verify` for a tournament's archive."""

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import click

from api.cli.zip_contents import open_zip
from domain.archive.course import Place
from domain.archive.verify import verify_contents
from domain.game import Game
from domain.match.record import Record
from domain.match.verdict import Verdict


def is_archive(file: Path) -> bool:
    """Whether the file begins like a zip. A pipe never does: it is left unread, and a zip needs seeking."""
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return stream.read(2) == b"PK"


def verify_archive(
    file: Path,
    games: Mapping[str, Game[Any]],
    receipts: Sequence[str | Record] = (),
    keys: Collection[str] | None = None,
) -> Verdict:
    """What was checked and what was skipped. Raises Unsound at the first fault."""
    with open_zip(file) as contents:
        return verify_contents(contents, games, receipts, keys, _progress)


def _progress(tables: Sequence[Place]) -> AbstractContextManager[Iterable[Place]]:
    if not sys.stderr.isatty():
        return nullcontext(tables)
    return click.progressbar(tables, label="Checking tables", show_pos=True, file=sys.stderr)
