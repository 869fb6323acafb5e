"""`kifu backup` and `kifu restore`."""

import stat
from pathlib import Path

import pytest

from tests.api.cli.commands import fails, succeeds
from tests.harness import TOKYO, play_on
from tests.system.crowd import check_projections_equal_a_rebuild, playing, stored


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def copied_in_mid_play(source, target, start_server):
    """A server on the copy, which has every move that was confirmed before the backup began."""
    with playing([source, source]) as crowd:
        before = {id: stored(source.database, id) for id in crowd.matches}
        succeeds("backup", "backup.db", "--database", source.database)
        crowd.wait_for_moves(2)
    succeeds("restore", "backup.db", "--database", target)
    Path("backup.db").unlink()
    copy = start_server(target)
    for id, players in crowd.matches.items():
        kept = stored(target, id)
        assert kept == stored(source.database, id)[: len(kept)] and len(kept) >= len(before[id])
        players = [player.on(copy) for player in players]
        assert play_on(id, players, moves=3)["version"] > len(kept)
    check_projections_equal_a_rebuild(copy)
    return copy


@pytest.mark.long
def test_a_live_store_goes_from_sqlite_to_postgres_and_back(start_server, postgres, tmp_path):
    first = start_server()
    aki = first.player("秋子 O'Neil")
    id = aki.post("/v1/matches", key="once", game=TOKYO, seats=1)["id"]
    play_on(id, [aki])
    paths = [f"/v1/matches/{id}/record", f"/v1/matches/{id}", "/v1/me/matches", "/v1/me"]

    second = copied_in_mid_play(first, postgres.new_database(), start_server)
    third = copied_in_mid_play(second, str(tmp_path / "back.db"), start_server)

    for copy in (second, third):
        assert [aki.on(copy).get(path) for path in paths] == [aki.get(path) for path in paths]
        assert aki.on(copy).post("/v1/matches", key="once", game=TOKYO, seats=1)["id"] == id


@pytest.fixture
def backup(tmp_path):
    succeeds("admin-token")
    assert succeeds("backup", "my backup #1?.db").startswith("Copied 2 events")
    return tmp_path / "my backup #1?.db"


def test_a_backup_is_one_private_file_that_a_restore_does_not_touch(backup, tmp_path):
    before = backup.read_bytes()

    assert succeeds("restore", backup, KIFU_DATABASE="new.db").startswith("Restored 2 events")

    assert stat.S_IMODE(backup.stat().st_mode) == 0o600 and backup.read_bytes() == before
    assert [path for path in tmp_path.iterdir() if "backup" in path.name] == [backup]


def test_nothing_is_overwritten(backup, sqlite_server):
    assert "exists already" in fails("backup", backup)
    assert "already holds events" in fails("restore", backup)
    assert "Another kifu is serving" in fails("restore", backup, "--database", sqlite_server.database)


def test_a_mistyped_store_is_not_taken_for_an_empty_one(backup, postgres, tmp_path):
    assert "no store at kfu.db" in fails("backup", "copy.db", "--database", "kfu.db")
    assert "not a kifu store" in fails("backup", "copy.db", "--database", postgres.new_database())
    assert "Cannot write" in fails("backup", "no/such/folder.db")
    assert "Cannot write" in fails("restore", backup, "--database", "kifu.db/new.db")
    assert not {"copy.db", "kfu.db"} & {path.name for path in tmp_path.iterdir()}


@pytest.mark.parametrize("kept", [0, 0.001, 0.3, 0.5, 0.9, 0.999])
def test_a_backup_that_was_cut_short_is_refused(backup, kept):
    whole = backup.read_bytes()
    Path("cut.db").write_bytes(whole[: int(len(whole) * kept)])

    assert "damaged" in fails("restore", "cut.db", "--database", "new.db")
    assert succeeds("restore", backup, "--database", "new.db").startswith("Restored 2 events")
