"""`kifu check`, and the same checks in `kifu restore`."""

import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest

from services.store.backup import copy_store
from tests.api.cli.commands import fails, run, succeeds
from tests.backends import free_port
from tests.harness import TOKYO, play_on
from tests.in_process import Node
from tests.services import damage

STICKS = "tests.services.authoring.sticks:Sticks"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A store with every kind of stream, and a backup of it."""
    folder = tmp_path_factory.mktemp("sound")
    with closing(Node(folder / "kifu.db", games=STICKS, webhook_allow="127.0.0.1")) as node:
        play_on(*node.match("sticks"))
        id, (aki,) = node.match(seats=1)
        before = aki.match(id)["version"]
        last = aki.play(id, "pass", key="once")["version"]
        node.admin.post(f"/v1/matches/{id}/inspect", reason="A dispute")
        aki.post("/v1/me/tokens", readOnly=True)
        aki.post("/v1/me/tokens")
        aki.post("/v1/me/webhooks", url=f"http://127.0.0.1:{free_port()}/", events=["ROUND_STARTED"])
        tournament = aki.post("/v1/tournaments", name="Cup", game=TOKYO, format="SWISS", tableSize=2, rounds=1)["id"]
        aki.post(f"/v1/tournaments/{tournament}/bots", count=3)
        node.anonymous.get("/v1/matches")
    succeeds("backup", folder / "backup.db", "--database", node.database)
    streams = {"match": f"match:{id}", "player": f"player:{aki.id}", "tournament": f"tournament:{tournament}"}
    return SimpleNamespace(store=node.database, backup=folder / "backup.db", moved=before + 1, last=last, **streams)


def only_stream(database, kind):
    statement = "SELECT originator_id FROM stored_events WHERE originator_id LIKE ? ORDER BY length(state) DESC"
    return damage.rows(database, statement, f"{kind}:%")[0]["originator_id"]


def replacing(old, new):
    return lambda database, stream, version: damage.rewrite(
        database, stream, version, lambda data: data.replace(old, new)
    )


DAMAGE = {
    "a changed move": ("match", "moved", replacing(b'"pass"', b'"PASS"'), "does not match its hash"),
    "a missing event": ("match", 2, damage.delete, "version 2 is missing"),
    "a missing first event": ("match", 1, damage.delete, "version 1 is missing"),
    "a missing last event": ("match", "last", damage.delete, "is missing"),
    "a cut row": ("match", 3, damage.cut, "version 3 cannot be decoded"),
    "an unknown type": ("match", 3, damage.rename_topic, "version 3 does not match its hash"),
    "a changed status": ("match", "last", replacing(b'"ACTIVE"', b'"FINISHED"'), "another status"),
    "a turn for no seat": ("match", "last", replacing(b'"ACTIVE",[0]', b'"ACTIVE",[3]'), "does not have"),
    "a lost turn": ("match", "last", replacing(b'"ACTIVE",[0]', b'"ACTIVE",[]'), "waits for other seats"),
    "other players": ("match", "last", replacing(b"null,null]]", b'null,["eve"]]]'), "other players"),
    "a widened token": ("player", 3, replacing(b":true", b":false"), "is not the event that version 4 followed"),
    "a cut account": ("player", 1, damage.cut, "version 1 cannot be decoded"),
    "an unknown tournament event": ("tournament", 2, damage.rename_topic, "version 2 cannot be decoded"),
    "cut components": ("components", 1, damage.cut, "do not match their hash"),
    "a cut key": ("key", 1, damage.cut, "cannot be decoded"),
    "a cut look": ("looks", 1, damage.cut, "cannot be decoded"),
    "a cut webhook": ("webhooks", 1, damage.cut, "cannot be decoded"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_check_and_restore_name_the_damaged_stream(sound, name, database, tmp_path):
    kind, version, harm, fault = DAMAGE[name]
    stream = getattr(sound, kind, None) or only_stream(sound.store, kind)
    copy_store(sound.store, database)
    harm(database, stream, getattr(sound, str(version), version))
    succeeds("backup", tmp_path / "damaged.db", "--database", database)

    checked = run("check", "--database", database, "--games", STICKS)
    restored = run("restore", tmp_path / "damaged.db", "--database", tmp_path / "new.db", "--games", STICKS)

    for result in (checked, restored):
        faults = dict(line.split(": ", 1) for line in result.stdout.splitlines())
        assert result.exit_code == 1 and fault in faults[stream]
        assert faults.keys() == {stream} | ({sound.match} if kind == "components" else set())
    assert not (tmp_path / "new.db").exists()


def test_a_sound_store_passes_and_a_game_that_is_not_loaded_is_named(sound):
    events = len(damage.rows(sound.store, "SELECT 1 FROM stored_events"))

    assert succeeds("check", "--database", sound.store, "--games", STICKS).startswith(f"The store is sound: {events} ")
    assert "Matches of sticks: 1, with only their hashes checked" in succeeds("check", "--database", sound.store)


def lose_the_last_move(database, sound):
    """What is left is a match that could have been."""
    for version in range(sound.moved, sound.last + 1):
        damage.delete(database, sound.match, version)


def test_a_lost_last_move_is_found_in_a_store_and_in_a_backup(sound, tmp_path):
    store, backup = shutil.copy(sound.store, tmp_path), shutil.copy(sound.backup, tmp_path)
    lose_the_last_move(store, sound)
    lose_the_last_move(backup, sound)

    assert f"{sound.match}: version {sound.moved} is missing" in run("check", "--database", store).stdout
    restored = run("restore", backup, "--database", tmp_path / "new.db")
    assert restored.exit_code == 1 and "it was backed up with" in restored.stdout


def test_a_backups_seal_covers_what_no_hash_chain_does(sound, tmp_path):
    backup = shutil.copy(sound.backup, tmp_path)
    replacing(b'"at":', b'"at":1')(backup, sound.player, 4)

    assert "an event has changed since it was backed up" in run("check", "--database", backup).stdout


def test_a_backup_that_has_been_served_is_still_sound(sound, start_node, tmp_path):
    node = start_node(shutil.copy(sound.backup, tmp_path))
    node.match()

    assert "sound" in succeeds("check", "--database", node.database)


def test_a_damaged_backup_can_be_restored_on_purpose(sound, database, start_node, tmp_path):
    backup = shutil.copy(sound.backup, tmp_path)
    damage.cut(backup, sound.match, 3)

    assert sound.match in succeeds("restore", backup, "--database", database, "--allow-damaged")

    listed = start_node(database, games=STICKS).anonymous.get("/v1/matches")["edges"]
    assert [edge["node"]["game"] for edge in listed] == ["sticks"]


@pytest.mark.parametrize(
    "statement",
    ["DELETE FROM meta", "DROP TABLE meta", "UPDATE meta SET value = 'two'", "DROP TABLE names", "DROP TABLE outages"],
)
def test_a_backup_without_its_other_tables_is_refused_in_one_line(sound, statement, tmp_path):
    backup = shutil.copy(sound.backup, tmp_path)
    damage.execute(backup, statement)

    assert "damaged" in fails("restore", backup, "--database", tmp_path / "new.db")
    assert "damaged" in fails("check", "--database", backup)


def test_a_mistyped_store_is_not_sound(tmp_path):
    assert "no store at" in fails("check", "--database", tmp_path / "kfu.db")
