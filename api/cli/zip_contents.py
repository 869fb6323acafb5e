"""The files in a stranger's zip. They are read in pieces, within limits, and never extracted."""

import io
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from domain.archive.files import MANIFEST, STANDINGS
from domain.match.record_file import MOST_BYTES
from domain.match.verdict import Unsound
from domain.refusal import quoted

_MB = 2**20
# The largest tournament has 155,000 tables, which take half of this in the manifest or in the zip's directory.
_MOST_LIST_BYTES = 32 * _MB
_MOST_LINE_BYTES = _MB
# A real archive unpacks to less than ten times its size.
_FREE_BYTES = 10 * _MB
_MOST_GROWTH = 100

_ENCRYPTED = 0x1
_LITTER = {".ds_store", "thumbs.db", "desktop.ini"}
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OSError, OverflowError, NotImplementedError)


class _ShortReads(io.FileIO):
    """`zipfile` reads the whole directory in one call, and then makes an object for each entry."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MOST_LIST_BYTES:
            raise Unsound(f"the zip's directory is over {_MOST_LIST_BYTES // _MB} MB, too long for an archive")
        return super().read(size)


class ZipContents:
    """Its names leave out an enclosing folder, and the files that desktops add."""

    def __init__(self, archive: ZipFile, size: int) -> None:
        self._archive = archive
        self._entries = _below_manifest(_by_path(archive.infolist()))
        for name, entry in self._entries.items():
            _check_entry(name, entry)
        unpacked = sum(entry.file_size for entry in self._entries.values())
        if unpacked > _FREE_BYTES + _MOST_GROWTH * size:
            raise Unsound(f"the zip would unpack to {unpacked // _MB:,} MB, far more than an archive of its size")

    @property
    def names(self) -> Collection[str]:
        return self._entries.keys()

    def chunks(self, name: str) -> Iterator[bytes]:
        with self._open(name) as file:
            # A read with no size would unpack all that the entry really has, whatever size it declares.
            while chunk := file.read(_MB):
                yield chunk

    def lines(self, name: str) -> Iterator[bytes]:
        with self._open(name) as file:
            while line := file.readline(_MOST_LINE_BYTES + 1):
                if len(line) > _MOST_LINE_BYTES:
                    raise Unsound(f"{quoted(name)} has a line of over {_MOST_LINE_BYTES // _MB} MB")
                yield line

    @contextmanager
    def _open(self, name: str) -> Iterator[io.BufferedIOBase]:
        try:
            with self._archive.open(self._entries[name]) as file:
                assert isinstance(file, io.BufferedIOBase)
                yield file
        except _DAMAGE as error:
            raise Unsound(f"the zip is damaged at {quoted(name)}: {str(error)[:200] or 'it ends early'}") from None


@contextmanager
def open_zip(file: Path) -> Iterator[ZipContents]:
    """Raises Unsound for a zip that is damaged, is past a limit or has no manifest."""
    with _ShortReads(file) as stream:
        try:
            archive = ZipFile(stream)
        except _DAMAGE:
            raise Unsound("the zip is cut short or damaged. Download it again") from None
        with archive:
            yield ZipContents(archive, file.stat().st_size)


def _by_path(entries: Iterable[ZipInfo]) -> dict[str, ZipInfo]:
    found: dict[str, ZipInfo] = {}
    for entry in entries:
        # Some of Windows's tools write backslashes.
        written = entry.orig_filename.replace("\\", "/")
        parts = [part for part in written.split("/") if part not in ("", ".")]
        if written.startswith("/") or ".." in parts or written[1:3] == ":/" or "\0" in written:
            raise Unsound(f"the zip has a path that leads out of its folder: {quoted(written)}")
        if not parts or written.endswith("/") or _is_litter(parts):
            continue
        path = "/".join(parts)
        if found.setdefault(path, entry) is not entry:
            raise Unsound(f"the zip has two files called {quoted(path)}")
    return found


def _is_litter(parts: list[str]) -> bool:
    return "__MACOSX" in parts or parts[-1].lower() in _LITTER or parts[-1].startswith("._")


def _below_manifest(entries: dict[str, ZipInfo]) -> dict[str, ZipInfo]:
    """The entries by their paths from the manifest's folder."""
    manifests = [path for path in entries if path.rpartition("/")[2] == MANIFEST]
    if not manifests:
        raise Unsound(f"the zip is not a kifu archive: it has no {MANIFEST}. Get one from /v1/tournaments/ID/archive")
    folder = min(manifests, key=len).removesuffix(MANIFEST)
    for path in entries:
        if not path.startswith(folder):
            raise Unsound(f"the zip has a file {quoted(path)} outside the archive's folder")
    return {path.removeprefix(folder): entry for path, entry in entries.items()}


def _check_entry(name: str, entry: ZipInfo) -> None:
    most = _MOST_LIST_BYTES if name in (MANIFEST, STANDINGS) else MOST_BYTES
    if entry.flag_bits & _ENCRYPTED:
        raise Unsound(f"{quoted(name)} is encrypted. Zip the archive again with no password")
    # `zipfile` cannot limit how much the other methods unpack at once.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unsound(f"{quoted(name)} is not compressed with deflate. Zip the archive again with that method")
    if entry.file_size > most:
        raise Unsound(f"{quoted(name)} is over {most // _MB} MB, the limit for that file")
