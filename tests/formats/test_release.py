"""What the first release's verifiers make of today's records."""

import io
import runpy
import subprocess
import tarfile

import pytest

from tests.api.apis import each_game, short
from tests.formats.fair_matches import full_table, reveal
from tests.harness import KIFU, ROOT, environment, play_on

RELEASE = "fd739ba"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A folder with its source. CI always has it, because .ci/history fetches it."""
    paths = ["api", "domain", "services", "tests/audit/outside_verifier.py"]
    archive = subprocess.run(["git", "archive", RELEASE, *paths], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout lacks commit {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def resigned(id, players):
    play_on(id, players, 12)
    players[1].post(f"/v1/matches/{id}/resign")
    return f"/v1/matches/{id}/record"


@each_game
def test_its_outside_verifier_accepts_a_plain_match(release, sqlite_server, game):
    outside = runpy.run_path(release / "tests/audit/outside_verifier.py")
    path = resigned(*sqlite_server.match(game, options=short(game), entropy="lucky"))

    record = sqlite_server.anonymous.get(path)

    assert record["formatVersion"] == 1 and "signature" not in record
    outside["check_chain"](record)
    assert outside["check_shuffles"](record) > 10


@pytest.mark.long
def test_its_command_accepts_a_plain_match_and_asks_for_an_upgrade_for_format_4(release, sqlite_server, file_of):
    def verify(record):
        command = [*KIFU, "verify", file_of(record)]
        done = subprocess.run(command, cwd=release, env=environment(), capture_output=True, text=True)
        return done.returncode, done.stdout.splitlines()[-1]

    plain = resigned(*sqlite_server.match())
    id, players, _ = full_table(sqlite_server)
    reveal(id, players)
    get = sqlite_server.anonymous.get

    assert verify(get(plain)) == (0, "SOUND")
    for record in (get(plain, signed=True), get(resigned(id, players))):
        assert verify(record) == (3, "NOT CHECKED: the record has format 4, and this kifu reads up to 1. Upgrade kifu")
