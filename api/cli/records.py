"""Commands that read an exported record, with no server."""

import re
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import msgspec

from api.cli.flags import settings_flags
from api.cli.terminal import printable
from domain.game import Game
from domain.match import verify as checks
from domain.match.fold import apply
from domain.match.record import Record
from domain.match.record_file import MOST_BYTES, read_record
from domain.match.sight import OPEN_SIGHT, shown
from domain.match.verdict import NotChecked, Unsound, Verdict, blamed, within_limits
from domain.refusal import quoted

_SKIPPED = 3

_FILE = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))


def _read(file: Path) -> Record:
    """A pipe has no size to ask for, so read up to just past the limit."""
    data = bytearray()
    with file.open("rb") as stream:
        while len(data) <= MOST_BYTES and (chunk := stream.read(2**20)):
            data += chunk
    return read_record(data)


def _verdict(record: Record, games: Mapping[str, Game[Any]], receipts: Sequence[str]) -> Verdict:
    try:
        return checks.verify(record, games, receipts)
    except Unsound:
        # Some tools save "é" as a letter and an accent. If the hashes hold once they are joined, nothing else changed.
        text = msgspec.json.encode(record).decode()
        if (composed := unicodedata.normalize("NFC", text)) != text:
            with suppress(Unsound, msgspec.DecodeError):
                return checks.verify(msgspec.json.decode(composed, type=Record), games, receipts)
        raise


def _receipt(typed: str) -> str:
    """A receipt that was cut short in copying must not read as a forged record."""
    receipt = "".join(typed.lower().split()).strip("\"',")
    if not re.fullmatch("[0-9a-f]{64}", receipt):
        raise ValueError("a receipt is 64 hexadecimal digits. Copy the whole of `receipt` from a move's reply.")
    return receipt


@click.command()
@_FILE
@click.option("--receipt", type=_receipt, multiple=True, metavar="HASH", help="A move's receipt, or the final head.")
@settings_flags("games")
def verify(file: Path, receipt: tuple[str, ...], games: str) -> None:
    """Check a record. Exit 0 when it is sound, 1 when it is not, and 3 when a check had to be skipped."""
    from api.games import load_games

    try:
        installed = load_games(more=games)
        record = within_limits(lambda: _read(file))
        verdict = within_limits(lambda: _verdict(record, installed, receipt))
    except Unsound as fault:
        unchecked = isinstance(fault, NotChecked)
        click.echo(printable(f"{'NOT CHECKED' if unchecked else 'UNSOUND'}: {fault}"))
        sys.exit(_SKIPPED if unchecked else 1)
    if record.names:
        verdict.notes.append("no hash covers `names`: trust the players' ids")
    for mark, lines in (("ok", verdict.passed), ("note", verdict.notes), ("skipped", verdict.skipped)):
        for line in lines:
            click.echo(printable(f"{mark:8} {line}"))
    click.echo("PARTLY CHECKED" if verdict.skipped else "SOUND")
    sys.exit(_SKIPPED if verdict.skipped else 0)


@click.command()
@_FILE
@settings_flags("games")
def replay(file: Path, games: str) -> None:
    """Print a record's game move by move. It checks nothing: `verify` does."""
    from api.games import load_games

    try:
        installed = load_games(more=games)
        lines = within_limits(lambda: _replayed(_read(file), installed))
    except Unsound as fault:
        raise click.ClickException(printable(f"Cannot replay: {fault}.")) from None
    for line in lines:
        click.echo(line)


def _replayed(record: Record, games: Mapping[str, Game[Any]]) -> list[str]:
    """One printable line for each event."""
    if record.game not in games:
        raise Unsound(f"no game called {quoted(record.game)} is installed. Name it with --games")
    match, entries = checks.opened(record, games[record.game])
    texts = []
    for entry in entries:
        with blamed(entry.version):
            apply(match, entry)
            texts.append(shown(match, entry, OPEN_SIGHT, lambda id: record.names.get(id, id)).text)
    lines = []
    for entry, text in zip(entries, texts, strict=True):
        move = f"[{entry.move}] " if entry.move else ""
        lines.append(printable(f"{entry.version:5}  {move}{text}{' (undone)' * (entry.version in match.cancelled)}"))
    return lines
