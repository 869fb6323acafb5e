"""The store's own key, a host's key, and every way from one to another."""

import base64
from pathlib import Path

import pytest

from services.settings import CannotStart
from services.signing import key_rotation
from services.store.database import open_database
from tests.api.cli.commands import fails, run, succeeds
from tests.backends import eventually
from tests.harness import TOKYO, at_once, refusal
from tests.services import damage
from tests.services.signing.jose import KEY_SET, KeyFile, checked, published, signer_of

pytestmark = pytest.mark.long


@pytest.fixture
def old(tmp_path):
    return KeyFile(tmp_path / "old.pem")


@pytest.fixture
def new(tmp_path):
    return KeyFile(tmp_path / "new.pem")


def private_keys(database):
    return [row["private_key"] for row in damage.rows(database, "SELECT * FROM signing_keys ORDER BY number")]


def bytes_of(database):
    return b"".join(file.read_bytes() for file in Path(database).parent.glob(f"{Path(database).name}*"))


def test_a_rotation_under_a_running_node_erases_the_old_key_and_keeps_its_receipts_good(start):
    node = start()
    id, (aki, _) = node.match()
    receipt = aki.post(f"/v1/matches/{id}/resign")["signedReceipt"]
    (first,), (private,) = published(node), private_keys(node.database)
    assert private.encode() in bytes_of(node.database)

    said = succeeds("rotate-key", "--database", node.database)

    second = signer_of(node)
    key_set = node.anonymous.get(KEY_SET)
    assert second in said and published(node) == [second, first]
    assert checked(receipt, key_set)[0] == first
    assert checked(aki.get(f"/v1/matches/{id}/record", signed=True)["signature"], key_set)[0] == second
    assert private.encode() not in bytes_of(node.database)
    assert "sound" in succeeds("check", "--database", node.database)


def test_a_hosts_key_signs_and_only_its_public_half_is_stored(database, start, old, tmp_path, short_notice):
    node = start(database, signing_key=old.path)

    assert signer_of(node) == old.id == published(node)[0]
    assert private_keys(database) == [None, None]
    succeeds("backup", tmp_path / "backup.db", "--database", database)
    raw, backup = base64.urlsafe_b64decode(old.jwk["d"] + "="), (tmp_path / "backup.db").read_bytes()
    assert old.id.encode() in backup
    assert not any(form in backup for form in (raw, raw.hex().encode(), old.jwk["d"].encode()))


def test_a_restart_changes_a_hosts_key_and_no_node_starts_with_a_wrong_one(start, old, new, short_notice):
    start(signing_key=old.path).close()
    node = start(signing_key=new.path)
    assert signer_of(node) == new.id and published(node)[:2] == [new.id, old.id]
    node.close()

    with pytest.raises(CannotStart, match="is retired"):
        start(signing_key=old.path)
    with pytest.raises(CannotStart, match=f"signs with its host's key {new.id}"):
        start()
    assert "is retired" in fails("rotate-key", old.path, "--database", node.database)
    assert "already" in succeeds("rotate-key", new.path, "--database", node.database)
    assert succeeds("admin-token", "--database", node.database).startswith("kifu_")
    assert succeeds("rebuild", "--database", node.database).startswith("Rebuilt")


def test_the_way_back_to_a_stored_key_has_to_be_asked_for(start, old, short_notice):
    node = start(signing_key=old.path)
    node.close()

    assert "add --generate" in fails("rotate-key", "--database", node.database)
    assert run("rotate-key", old.path, "--generate", "--database", node.database).exit_code == 2
    assert "without --signing-key" in succeeds("rotate-key", "--generate", "--database", node.database)

    node = start()
    assert published(node)[:2] == [signer_of(node), old.id]


def test_a_mistyped_store_is_not_rotated(tmp_path):
    for command in ("rotate-key", "rotate-secret"):
        assert "no store at" in fails(command, "--database", tmp_path / "kfu.db")
    assert not list(tmp_path.iterdir())


def test_a_running_node_stops_a_change_to_a_key_that_it_lacks(start, new):
    node = start()
    before = published(node)

    assert "A running node lacks" in fails("rotate-key", new.path, "--database", node.database)

    assert published(node) == before == [signer_of(node)]


def test_a_rolling_change_between_a_hosts_keys_on_two_nodes(postgres, start_server, old, new):
    database = postgres.new_database()
    one, other = at_once([lambda: start_server(database, signing_key=old.path)] * 2)
    assert "A running node lacks" in fails("serve", "--port", 0, "--database", database, "--signing-key", new.path)

    for node in (one, other):
        node.stop()
        node.flags["next_signing_key"] = new.path
        node.start()
        assert signer_of(one) == signer_of(other) == old.id
    succeeds("rotate-key", new.path, "--database", database)

    assert signer_of(one) == signer_of(other) == new.id
    one.stop()
    one.start()
    assert signer_of(one) == new.id and published(one) == published(other) and old.id in published(one)


def test_a_node_that_missed_its_chance_to_object_signs_nothing(start, new, short_notice, caplog):
    node = start()
    id, (aki,) = node.match(seats=1)

    succeeds("rotate-key", new.path, "--database", node.database)

    eventually(lambda: "stopped signing" in caplog.text)
    assert refusal(aki.play, id, "pass").problem["key"] == "signing-key-missing"
    assert refusal(aki.post, "/v1/matches", game=TOKYO, seats=2).code == "UNAVAILABLE"
    assert refusal(aki.get, "/readyz").problem["key"] == "signing-key-missing"
    node.close()
    node = start(signing_key=new.path)
    assert not any(event["move"] for event in aki.on(node).events(id))


def test_nodes_finish_a_rotation_whose_command_was_killed(start_node, monkeypatch):
    node = start_node()
    (first,) = published(node)

    def killed(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(key_rotation, "wait_until", killed)
    database = open_database(node.database)
    with pytest.raises(KeyboardInterrupt):
        key_rotation.rotate_key(database, None, node.clock)
    with pytest.raises(CannotStart, match="being changed just now"):
        key_rotation.rotate_key(database, None, node.clock)
    database.close()

    eventually(lambda: len(published(node)) == 2)
    assert signer_of(node) == first
    node.clock.advance(3)
    assert published(node) == [signer_of(node), first]
    eventually(lambda: private_keys(node.database)[0] is None)


def test_backup_and_restore_keep_every_key(database, start, old, tmp_path, short_notice):
    source = start(tmp_path / "source.db", signing_key=old.path)
    source.player()
    succeeds("rotate-key", "--generate", "--database", source.database)
    succeeds("backup", tmp_path / "backup.db", "--database", source.database)

    succeeds("restore", tmp_path / "backup.db", "--database", database)

    copy = start(database)
    assert published(copy) == published(source) and len(published(copy)) == 3
    assert signer_of(copy) == signer_of(source)


def test_a_backup_is_restored_without_the_hosts_key(start, old, tmp_path, short_notice):
    source = start(signing_key=old.path)
    source.player()

    succeeds("restore", source.database, "--database", tmp_path / "copy.db")

    assert signer_of(start(tmp_path / "copy.db", signing_key=old.path)) == old.id


DAMAGE = {
    "DELETE FROM signing_keys": "the current signing key is missing",
    "DELETE FROM signing_keys WHERE number = 2": "the current signing key is missing",
    "DELETE FROM signing_keys WHERE number = 1": "signing key 1 is missing",
    "UPDATE signing_keys SET id = 'abc' WHERE number = 1": "the public half of signing key 1 is damaged",
    "UPDATE signing_keys SET private_key = NULL": "the two halves of signing key 2 do not fit",
    f"UPDATE signing_keys SET private_key = '{'ab' * 32}' WHERE number = 2": "halves of signing key 2 do not fit",
    "UPDATE signing_keys SET private_key = 'ab' WHERE number = 1": "should not be in the store",
    "DROP TABLE signing_keys": "the table `signing_keys` is missing",
    "ALTER TABLE signing_keys RENAME COLUMN since TO other": "cannot be read",
    "DELETE FROM later_secrets WHERE number = 1": "the secret of rotation 1 is missing",
    "UPDATE later_secrets SET secret = 'ab' WHERE number = 2": "the secret of rotation 2 is damaged",
}


@pytest.mark.parametrize(("statement", "fault"), DAMAGE.items())
def test_check_names_damage_to_the_keys(database, statement, fault, short_notice):
    open_database(database).close()
    for command in ("rotate-key", "rotate-secret", "rotate-secret", "check"):
        succeeds(command, "--database", database)

    damage.execute(database, statement)

    result = run("check", "--database", database)
    assert result.exit_code == 1 and fault in result.stdout


def test_a_damaged_key_stops_the_start_until_it_is_rotated(start, tmp_path, short_notice):
    database = str(tmp_path / "kifu.db")
    open_database(database).close()
    damage.execute(database, "UPDATE signing_keys SET private_key = 'lost'")
    with pytest.raises(CannotStart, match="run `kifu rotate-key`"):
        start(database)

    succeeds("rotate-key", "--database", database)

    node = start(database)
    assert len(published(node)) == 2 and signer_of(node) == published(node)[0]
    assert "sound" in succeeds("check", "--database", database)
