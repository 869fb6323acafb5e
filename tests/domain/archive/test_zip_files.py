"""The zip around an archive is a stranger's."""

import io
import os
import pty
import struct
import subprocess
import tracemalloc
import warnings
import zipfile
from contextlib import suppress

import pytest

from api.cli.archive import is_archive
from domain.match.verdict import Unsound
from tests.domain.archive.forger import Forgery, fault_of, unzipped, verdict_of, zipped
from tests.harness import KIFU, ROOT, environment

MB = 2**20
FLAGS, UNPACKED_SIZE = 8, 24


def with_field(data, offset, layout, value):
    """With one field changed in the directory's last entry."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(b"PK\1\2") + offset, value)
    return bytes(changed)


@pytest.mark.parametrize(
    ("folder", "slash"), [("", "/"), ("./", "/"), ("Spring open é/", "/"), ("Downloads/open/", "\\")]
)
def test_an_archive_that_was_zipped_again_is_as_good(made, folder, slash, tmp_path):
    files = dict(reversed(unzipped(made.plain).items())) | {"tables/": b"", ".DS_Store": b"\0", "tables/Thumbs.db": b""}
    moved = {(folder + name).replace("/", slash): data for name, data in files.items()}
    again = zipped(moved | {f"__MACOSX/{folder}._manifest.json": b"\0"}, zipfile.ZIP_STORED)

    assert verdict_of(again, tmp_path) == verdict_of(made.plain, tmp_path)


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("../evil", "leads out of its folder"),
        ("/evil", "leads out of its folder"),
        ("C:\\evil", "leads out of its folder"),
        ("log.ndjson", "two files called 'log.ndjson'"),
        ("./log.ndjson", "two files called 'log.ndjson'"),
        ("tables/deeper/manifest.json", "that its manifest does not list"),
    ],
)
def test_a_repeated_or_stray_path_fails_and_nothing_is_extracted(made, name, named, tmp_path):
    sink = io.BytesIO(made.plain)
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(sink, "a") as archive:
        archive.writestr(name, b"{}")

    assert named in fault_of(sink.getvalue(), tmp_path)
    assert os.listdir(tmp_path) == ["archive.zip"] and not (tmp_path.parent / "evil").exists()


def test_what_is_no_archive_says_so(made, tmp_path):
    files = unzipped(made.plain)

    assert "it has no manifest.json" in fault_of(zipped({"open.zip": made.plain}), tmp_path)
    assert "not a kifu archive" in fault_of(zipped({"manifest.json": b'{"name": "An extension"}'}), tmp_path)
    assert "manifest.json is malformed" in fault_of(zipped({"manifest.json": b"[" * 100_000}), tmp_path)
    assert "is encrypted" in fault_of(with_field(made.plain, FLAGS, "<H", 1), tmp_path)
    assert "not compressed with deflate" in fault_of(zipped(files, zipfile.ZIP_BZIP2), tmp_path)
    beside = {f"open/{name}": data for name, data in files.items()} | {"standings.json": b"[]"}
    assert "outside the archive's folder" in fault_of(zipped(beside), tmp_path)
    twice = files["manifest.json"].replace(b"{", b'{"tournament":"other",', 1)
    assert "repeats a key" in fault_of(zipped(files | {"manifest.json": twice}), tmp_path)


def test_a_download_that_was_cut_anywhere_fails(made, tmp_path):
    for length in (2, 30, *range(100, len(made.plain), 997), len(made.plain) - 1):
        assert "cut short" in fault_of(made.plain[:length], tmp_path)
        assert is_archive(tmp_path / "archive.zip")


@pytest.mark.long
def test_damage_to_the_directory_fails_clearly_or_changes_nothing(made, tmp_path):
    sound, faults = verdict_of(made.plain, tmp_path), 0
    for at in range(made.plain.index(b"PK\1\2"), len(made.plain)):
        damaged = bytearray(made.plain)
        damaged[at] ^= 0xFF
        try:
            assert verdict_of(damaged, tmp_path) == sound
        except Unsound:
            faults += 1

    assert faults > 300


def test_a_bomb_is_never_unpacked(made, tmp_path):
    bomb = zipped({"manifest.json": bytes(30 * MB)})
    bombs = {
        "would unpack to 30 MB": bomb,
        "is over 32 MB": with_field(bomb, UNPACKED_SIZE, "<I", 4000 * MB),
        "damaged at 'manifest.json'": with_field(bomb, UNPACKED_SIZE, "<I", 100),
        "directory is over 32 MB": bytes(33 * MB) + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 1, 1, 33 * MB, 0, 0),
    }
    for named, data in bombs.items():
        tracemalloc.start()
        fault = fault_of(data, tmp_path)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert named in fault and peak < 5 * MB

    long_line = Forgery(made.plain)
    long_line.logged("PlayerDisqualified")["data"]["reason"] = "x" * MB
    assert "has a line of over 1 MB" in fault_of(long_line.signed(made.key), tmp_path)


@pytest.mark.long
def test_only_a_terminal_gets_a_progress_bar(made, tmp_path):
    (tmp_path / "open.zip").write_bytes(made.plain)

    def verify(stderr):
        command = [*KIFU, "verify", tmp_path / "open.zip"]
        return subprocess.run(command, stdout=subprocess.PIPE, stderr=stderr, cwd=ROOT, env=environment(), timeout=200)

    screen, terminal = pty.openpty()
    watched, piped, shown = verify(terminal), verify(subprocess.PIPE), b""
    os.close(terminal)
    with open(screen, "rb", buffering=0) as reader, suppress(OSError):
        while chunk := reader.read(4096):
            shown += chunk

    assert b"Checking tables" in shown and b"6/6" in shown and piped.stderr == b""
    assert watched.stdout == piped.stdout and piped.stdout.endswith(b"\nSOUND\n")
