"""Commands that read an exported record, with no server."""

import sys
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from api.cli.archive import is_archive, verify_archive
from api.cli.evidence import KeySet, Receipts, read_up_to
from api.cli.flags import settings_flags
from api.cli.terminal import printable
from domain.game import Game
from domain.match import verify as checks
from domain.match.fold import apply
from domain.match.record import Record
from domain.match.record_file import MOST_BYTES, read_record
from domain.match.sight import OPEN_SIGHT, shown
from domain.match.signed import SIGNED_RECORD_PATH, check_chain, signer_of
from domain.match.verdict import NotChecked, TwoStories, Unsound, Verdict, blamed, within_limits
from domain.refusal import quoted

_SKIPPED = 3

_FILE = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))


def _read(file: Path) -> Record:
    data = read_up_to(file, MOST_BYTES)
    if data.startswith(b"PK\3\4"):
        raise click.UsageError("This is a zip file. Only `kifu verify` reads an archive, and not from a pipe.")
    return read_record(data)


def _verdict(
    record: Record, games: Mapping[str, Game[Any]], receipts: Sequence[str | Record], keys: Collection[str] | None
) -> Verdict:
    try:
        return checks.verify(record, games, receipts, keys)
    except Unsound:
        # Some tools save "é" as a letter and an accent. If the hashes hold once they are joined, nothing else changed.
        if composed := _composed(record):
            return checks.verify(composed, games, receipts, keys)
        raise


def _composed(record: Record) -> Record | None:
    """The record with its accents joined, if that changes it and its chain and signature then hold."""
    text = msgspec.json.encode(record).decode()
    if (joined := unicodedata.normalize("NFC", text)) == text:
        return None
    try:
        composed = msgspec.json.decode(joined, type=Record)
        check_chain(composed)
        signer_of(composed)
    except (Unsound, msgspec.DecodeError):
        return None
    return composed


def _verify_file(
    file: Path, games: Mapping[str, Game[Any]], receipts: Sequence[str | Record], keys: Collection[str] | None
) -> Verdict:
    if is_archive(file):
        return verify_archive(file, games, receipts, keys)
    record = _read(file)
    verdict = _verdict(record, games, receipts, keys)
    if record.signature is None and record.names:
        verdict.notes.append("no hash covers `names`: trust the players' ids")
    if record.signature is None and keys is None:
        verdict.notes.append(f"the record is not signed. A signed one is at {SIGNED_RECORD_PATH}")
    return verdict


def _print(mark: str, lines: Sequence[str]) -> None:
    for line in lines:
        click.echo(printable(f"{mark:8} {line}"))


@click.command()
@_FILE
@click.option("--keys", type=KeySet(), help="The server's public keys, saved from /.well-known/jwks.json.")
@click.option(
    "--receipt",
    type=Receipts(),
    multiple=True,
    help="A `receipt`, `signedReceipt` or `tableReceipt`, a file of them, or another record. It may be repeated.",
)
@settings_flags("games")
def verify(file: Path, keys: frozenset[str] | None, receipt: tuple[list[str | Record], ...], games: str) -> None:
    """Check a record, or a tournament's archive.

    Exit 0 when it is sound, 1 when it is not, and 3 when a check had to be skipped.
    """
    from api.games import load_games

    receipts = [each for given in receipt for each in given]
    try:
        installed = load_games(more=games)
        verdict = within_limits(lambda: _verify_file(file, installed, receipts, keys))
    except Unsound as fault:
        if isinstance(fault, TwoStories):
            _print("note", fault.advice)
        unchecked = isinstance(fault, NotChecked)
        click.echo(printable(f"{'NOT CHECKED' if unchecked else 'UNSOUND'}: {fault}"))
        sys.exit(_SKIPPED if unchecked else 1)
    _print("ok", verdict.passed)
    _print("note", verdict.notes)
    _print("skipped", verdict.skipped)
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
