"""Commands that read an exported record, with no server."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import msgspec

from api.cli.flags import settings_flags
from api.cli.terminal import printable
from domain.canonical import whole_numbers
from domain.game import Game
from domain.match import verify as checks
from domain.match.fold import apply
from domain.match.record import FORMAT, FORMAT_VERSION, Record
from domain.match.sight import OPEN_SIGHT, shown
from domain.match.verdict import Unsound, Verdict, blamed
from domain.refusal import quoted

_MOST_BYTES = 200 * 1024 * 1024
_SKIPPED = 3

_FILE = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))


class _Newer(Unsound):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Two readers might each believe another copy of a repeated key."""
    if len(fields := dict(pairs)) < len(pairs):
        raise Unsound("an object in the file repeats a key")
    return fields


def _stray_field(sent: Any, understood: Any) -> str | None:
    strays: Iterable[str | None]
    if isinstance(sent, dict):
        hashed = ("data", "components", "options")
        strays = (
            _stray_field(sent[name], understood[name]) if name in understood else name
            for name in sent
            if name not in hashed or name not in understood
        )
    else:
        strays = map(_stray_field, sent, understood) if isinstance(sent, list) else ()
    return next((name for name in strays if name is not None), None)


def _out_of_a_reply(sent: Any) -> Any:
    """People save whatever the server answered: GraphQL's wrapping, or a refusal."""
    match sent:
        case {"format": _}:
            pass
        case {"code": str(), "detail": str(reason)} | {"errors": [{"message": str(reason)}, *_]}:
            raise Unsound(f"the file is not a kifu record, but a refusal by the server: {reason[:300].rstrip('.')}")
        case {"data": dict(fields)} if len(sent) == len(fields) == 1:
            (sent,) = fields.values()
    return sent


def _read(file: Path) -> Record:
    if file.stat().st_size > _MOST_BYTES:
        raise Unsound(f"the file is over {_MOST_BYTES // 2**20} MB, the limit for a record")
    data = file.read_bytes()
    try:
        # The standard library's reader knows UTF-16 and byte order marks. Old Windows editors save in cp1252.
        try:
            text = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError:
            text = data.decode("cp1252")
        sent = whole_numbers(json.loads(text, object_pairs_hook=_without_repeats))
        msgspec.json.encode(sent)
    except (ValueError, RecursionError) as error:
        raise Unsound(f"the file is not JSON: {error}") from None
    sent = _out_of_a_reply(sent)
    if not isinstance(sent, dict) or sent.get("format") != FORMAT:
        raise Unsound("the file is not a kifu record. Get one from /v1/matches/ID/record")
    if isinstance(version := sent.get("formatVersion"), int) and version > FORMAT_VERSION:
        raise _Newer(f"the record has format {version}, and this kifu reads up to {FORMAT_VERSION}. Upgrade kifu")
    try:
        record = msgspec.convert(sent, Record)
    except msgspec.ValidationError as error:
        raise Unsound(f"the record is malformed: {error}") from None
    if (stray := _stray_field(sent, msgspec.to_builtins(record))) is not None:
        raise Unsound(f"the record has a field {quoted(stray)} that is no part of its format, and that no hash covers")
    if record.format_version < 1:
        raise Unsound(f"the record names format {record.format_version}, which never existed")
    if not record.events:
        raise Unsound("the record has no events")
    return record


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
        record = _read(file)
        verdict = _verdict(record, load_games(more=games), receipt)
    except Unsound as fault:
        newer = isinstance(fault, _Newer)
        click.echo(printable(f"{'NOT CHECKED' if newer else 'UNSOUND'}: {fault}"))
        sys.exit(_SKIPPED if newer else 1)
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
        record = _read(file)
        game = load_games(more=games).get(record.game)
        if game is None:
            raise Unsound(f"no game called {record.game!r} is installed. Name it with --games")
        (match, entries), texts = checks.opened(record, game), []
        for entry in entries:
            with blamed(entry.version):
                apply(match, entry)
                texts.append(shown(match, entry, OPEN_SIGHT, lambda id: record.names.get(id, id)).text)
    except Unsound as fault:
        raise click.ClickException(printable(f"Cannot replay: {fault}.")) from None
    for entry, text in zip(entries, texts, strict=True):
        move = f"[{entry.move}] " if entry.move else ""
        click.echo(printable(f"{entry.version:5}  {move}{text}{' (undone)' * (entry.version in match.cancelled)}"))
