"""A setting that cannot work fails at the start, with a sentence that says what to do."""

import re
import shlex
import socket
import sqlite3
import uuid
from contextlib import closing

import psycopg
import pytest

from api import server
from services import limits
from services.settings import Settings
from services.store.database import open_database
from tests.api.cli.commands import fails, run
from tests.backends import free_port
from tests.harness import ROOT, kifu
from tests.services.players.issuer import Issuer


@pytest.fixture(autouse=True)
def never_serving(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(server, "configure_logs", lambda level: None)
    monkeypatch.setattr(server, "create_app", lambda services: None)
    monkeypatch.setattr(server.uvicorn, "Config", lambda *_, **__: pytest.fail("it started"))


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--workers 2", "Add --redis"),
        ("--redis redis://:hunter2@127.0.0.1:PORT", "Start it, or correct --redis"),
        ("--redis 127.0.0.1:PORT", "Write redis://HOST:PORT"),
        ("--database postgresql://kifu:hunter2@127.0.0.1:PORT/kifu", "Start it, or correct --database"),
        ("--database postgresql://kifu:hunter2%zz@127.0.0.1:PORT/kifu", "Write postgresql://USER"),
        ("--database mysql://kifu:hunter2@127.0.0.1:PORT/kifu", "or a postgresql:// URL"),
        ("--database :memory:", "path of an SQLite file"),
        ("--database no/such/folder/kifu.db", "a folder that you may write to"),
        ("--database .", "Name a kifu store"),
        ("--database 'host=127.0.0.1 password=hunter2'", "as a URL"),
        ("--host 127.0.0.1:PORT", "The port goes in --port"),
        ("--host http://127.0.0.1", "an address alone"),
        ("--host ''", "an address alone"),
        ("--jwt-issuer me --jwt-audience kifu --jwt-jwks http://[", "(a URL)"),
        ("--jwt-issuer me --jwt-audience kifu --jwt-jwks https://", "(a URL)"),
        ("--admin-token hunter2", "16 characters or more"),
        ("--admin-token hunter2-パスワード-long-enough", "Use ASCII only"),
        ("--jwt-issuer me", "set all of --jwt-issuer"),
        ("--request-rate lots", "like 600/minute"),
        ("--request-rate 10/second;100/minute", "Write one"),
        ("--redis redis://127.0.0.1:PORT?colour=red", "Write redis://HOST:PORT"),
        ("--registration-rate 0/hour", "--rate-limit off"),
        ("--trusted-proxies proxy", "Write it like 10.0.0.5"),
    ],
)
def test_flags_that_cannot_work(flags, advice):
    said = fails("serve", *shlex.split(flags.replace("PORT", str(free_port()))))

    assert advice in said and "hunter2" not in said


def test_a_key_set_url_that_has_no_keys():
    with closing(Issuer()) as issuer:
        flags = ["serve", "--jwt-issuer", issuer.name, "--jwt-audience", "kifu", "--jwt-jwks", issuer.url]
        issuer.broken = True
        assert "not a key set" in fails(*flags)
        issuer.status = 404
        assert "status 404" in fails(*flags)


def test_space_around_a_value_does_not_count():
    clean = {"jwt_audience": "kifu", "redis": "redis://127.0.0.1", "database": "postgresql://127.0.0.1/kifu"}

    assert Settings(**{name: f" {value}\r\n" for name, value in clean.items()}) == Settings(**clean)


def test_the_real_command_says_it_without_a_trace():
    result = kifu("serve", KIFU_LOG_LEVEL="loud")

    assert (result.returncode, result.stderr) == (1, "Error: The log level must be debug, info, warning or error.\n")


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --host or --port" in fails("serve", "--port", taken.getsockname()[1])


def test_a_second_server_on_one_file(sqlite_server):
    assert "Another kifu is serving" in fails("serve", "--database", sqlite_server.database)


@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_a_store_from_a_newer_release(postgres, store):
    location = "kifu.db" if store == "sqlite" else postgres.new_database()
    with closing(open_database(location)) as database:
        database.prepare()
        with database.transaction() as sql:
            sql.run("UPDATE meta SET value = '99' WHERE name = 'format'")

    for command in (["serve"], ["backup", "copy.db"], ["rebuild"], ["admin-token"]):
        assert "upgrade kifu" in fails(*command, "--database", location)


def test_files_of_other_programs_are_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database, but long enough to be taken for one.\n" * 9)
    with closing(sqlite3.connect("shop.db")) as shop:
        shop.execute("CREATE TABLE orders (id INTEGER)")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    for path in before:
        assert "Name a kifu store" in fails("serve", "--database", path)
        assert "is not a kifu store" in fails("restore", path, "--database", "new.db")
    assert {path: path.read_bytes() for path in before} == before


def test_a_read_only_postgres(postgres):
    location = postgres.new_database()
    open_database(location).close()
    with psycopg.connect(location, autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {connection.info.dbname} SET default_transaction_read_only = on")

    assert "the right to write" in fails("serve", "--database", location)


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_postgres_that_cannot_hold_every_name(postgres, encoding):
    name = f"kifu_{uuid.uuid4().hex}"
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
        said = fails("serve", "--database", postgres.url(name))
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")

    assert "ENCODING 'UTF8'" in said


def test_a_postgres_with_another_programs_table(postgres):
    location = postgres.new_database()
    with psycopg.connect(location) as connection:
        connection.execute("CREATE TABLE matches (home TEXT, away TEXT)")

    assert "a database of its own" in fails("serve", "--database", location)


def test_a_redis_user_with_no_right_to_channels(redis):
    user = uuid.uuid4().hex
    with redis.client() as client:
        client.execute_command("ACL", "SETUSER", user, "on", ">hunter2", "~*", "+@all", "resetchannels")
        said = fails("serve", "--redis", f"redis://{user}:hunter2@{redis.url.rpartition('@')[2].rpartition('//')[2]}")
        client.acl_deluser(user)

    assert "channel" in said and "hunter2" not in said


def test_an_admin_token_for_a_mistyped_store_says_that_it_is_new():
    first, second = (run("admin-token", "--database", "typo.db") for _ in range(2))

    assert "new or empty" in first.stderr and first.stdout.startswith("kifu_") and not second.stderr


def test_the_docs_give_every_setting_with_its_default():
    page = (ROOT / "docs/operations.md").read_text()
    documented = dict(re.findall(r"^\| `--([a-z-]+)` \| `?(.*?)`? \|", page, re.MULTILINE))
    words = {"True": "on", "False": "off", "": "none"}

    defaults = {name: str(getattr(Settings(), name)).removesuffix(".0") for name in Settings.__struct_fields__}
    assert documented == {name.replace("_", "-"): words.get(value, value) for name, value in defaults.items()}


def test_the_docs_give_every_limit_with_its_value():
    page = (ROOT / "docs/limits.md").read_text()
    documented = re.findall(r"^\| .* \| ([\d,]+) \| .*\| `([A-Z_]+)` \|$", page, re.MULTILINE)

    assert {name: int(value.replace(",", "")) for value, name in documented} == {
        name: value for name, value in vars(limits).items() if name.isupper()
    }
