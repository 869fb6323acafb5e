"""Reads the files of an archive that anyone may have written."""

import hashlib
import json
from collections.abc import Collection, Iterator
from typing import Any, Protocol, TypeVar

import msgspec

from domain.archive import files
from domain.archive.files import LogLine, Manifest, ManifestClaims
from domain.codec import UnknownEvent
from domain.match.difference import stray_field
from domain.match.verdict import NotChecked, Unsound
from domain.refusal import quoted
from domain.signature import BadSignature, read_signed
from domain.tournament.events import TournamentEvent

T = TypeVar("T")


class Contents(Protocol):
    """The files of an archive. Whoever provides them limits their sizes, and raises Unsound for a damaged one."""

    @property
    def names(self) -> Collection[str]: ...

    def chunks(self, name: str) -> Iterator[bytes]: ...

    def lines(self, name: str) -> Iterator[bytes]: ...


class _Heading(msgspec.Struct, rename="camel"):
    format: str = ""
    format_version: int = 0


def whole(contents: Contents, name: str) -> bytes:
    return b"".join(contents.chunks(name))


def parsed(data: bytes, kind: type[T], what: str) -> T:
    """The types come first, so that nothing is built for a file of another shape."""
    try:
        value = msgspec.json.decode(data, type=kind)
        json.loads(data, object_pairs_hook=_refuse_repeats)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Unsound(f"{what} is malformed: {str(error)[:200]}") from None
    return value


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("an object repeats a key")


def read_manifest(contents: Contents) -> tuple[Manifest, str]:
    """The manifest, and the id of the key that signed it."""
    data = whole(contents, files.MANIFEST)
    try:
        heading = msgspec.json.decode(data, type=_Heading)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Unsound(f"{files.MANIFEST} is malformed: {error}") from None
    if heading.format != files.FORMAT or heading.format_version < 1:
        raise Unsound(f"the file is not a kifu archive: its {files.MANIFEST} is of another format")
    if heading.format_version > files.FORMAT_VERSION:
        raise NotChecked(
            f"the archive has format {heading.format_version}, "
            f"and this kifu reads up to {files.FORMAT_VERSION}. Upgrade kifu"
        )
    manifest = parsed(data, Manifest, files.MANIFEST)
    if manifest.signature is None:
        raise Unsound("the manifest is not signed")
    try:
        signed = read_signed(manifest.signature, ManifestClaims)
    except BadSignature as fault:
        raise Unsound(f"the manifest's signature does not hold: {fault}") from None
    if signed.claims != files.claims_of(manifest):
        raise Unsound("the manifest was changed after it was signed")
    return manifest, signed.key


def check_files(contents: Contents, manifest: Manifest) -> None:
    """Raise Unsound unless the archive has exactly the files that the manifest lists, byte for byte."""
    for name in (files.LOG, files.STANDINGS, *manifest.files):
        if name not in contents.names:
            raise Unsound(f"the archive lacks {quoted(name)}")
    for name in contents.names:
        if name != files.MANIFEST and name not in manifest.files:
            raise Unsound(f"the archive has a file {quoted(name)} that its manifest does not list")
    for name, listed in manifest.files.items():
        hashed = hashlib.sha256()
        for chunk in contents.chunks(name):
            hashed.update(chunk)
        if hashed.hexdigest() != listed:
            raise Unsound(f"{quoted(name)} was changed: it does not match its hash in the manifest")


def read_log(contents: Contents, manifest: Manifest) -> Iterator[tuple[int, TournamentEvent]]:
    """Each event with its version."""
    last = 0
    for number, text in enumerate(contents.lines(files.LOG), 1):
        where = f"line {number} of the log"
        line = parsed(text, LogLine, where)
        if not last < line.version <= manifest.version:
            raise Unsound(f"{where} is out of place: it has version {line.version}")
        last = line.version
        yield line.version, _event(line, where)


def _event(line: LogLine, where: str) -> TournamentEvent:
    try:
        event = files.LOG_CODEC.convert(line.type, line.data)
    except UnknownEvent:
        raise Unsound(f"{where} has the type {quoted(line.type)}, which no archive holds") from None
    except msgspec.ValidationError as error:
        raise Unsound(f"{where} ({line.type}) has malformed data: {error}") from None
    if (stray := stray_field(line.data, event)) is not None:
        raise Unsound(f"{where} ({line.type}) has a field {quoted(stray)} that kifu does not write")
    assert isinstance(event, TournamentEvent)
    return event
