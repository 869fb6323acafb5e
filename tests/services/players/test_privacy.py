"""Exporting all that kifu holds about a player, and closing the account."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from services.store.database import is_postgres, open_database
from tests.api.cli.commands import succeeds
from tests.backends import eventually
from tests.harness import TOKYO, Client, play_on, refusal
from tests.services.damage import execute, rows
from tests.services.players.logins import PASSWORD, found, signed_in, with_login

NAME, OLD_NAME, HANDLE = "Zyxwv Qponm", "Formerly Vutsr", "qponm_handle"
SAID, TOKEN_NAME, HOOK_PATH = "my very own words", "kitchen tablet", "/healthz?private-path"
TYPED = (NAME, OLD_NAME, HANDLE, SAID, TOKEN_NAME, HOOK_PATH)
PLAN = {"name": "Club night", "game": TOKYO, "format": "SWISS", "rounds": 1, "tableSize": 2}


class Life:
    """A player who has used every feature that keeps something about them."""

    def __init__(self, server):
        self.player = aki = with_login(server, HANDLE, name=OLD_NAME)
        self.rival = server.player("Ben")
        aki.post("/v1/me/name", key="rename", name=NAME)
        self.app = Client(server, aki.post("/v1/me/tokens", key="token", name=TOKEN_NAME, scopes=["play"])["token"])
        aki.post("/v1/me/webhooks", key="hook", url=server.url + HOOK_PATH)
        aki.post(f"/v1/players/{server.player('Pest').id}/block")
        self.finished, self.live = self._match(), self._match()
        play_on(self.finished, [aki, self.rival], 4)
        self.rival.post(f"/v1/matches/{self.finished}/resign")
        aki.post(f"/v1/matches/{self.finished}/chat", key="chat", text=SAID)
        self.tournament = self.rival.post("/v1/tournaments", **PLAN)["id"]
        aki.post(f"/v1/tournaments/{self.tournament}/join")
        assert found(server, "zyx")

    def _match(self):
        id = self.player.post("/v1/matches", game=TOKYO, seats=2)["id"]
        self.rival.post(f"/v1/matches/{id}/join")
        return id


def everything_in(database):
    with closing(open_database(database, create=False)) as store:
        tables = [[dict(row) for row in store.rows(f"SELECT * FROM {table}")] for table in store.columns(store.rows)]
    files = [] if is_postgres(database) else Path(database).parent.glob(f"{Path(database).name}*")
    return repr(tables) + repr([file.read_bytes() for file in files])


@pytest.fixture
def lived_in(start_server, database):
    server = start_server(database, webhook_allow="127.0.0.1")
    return server, Life(server)


def test_the_export_has_it_all_and_closing_erases_it_and_leaves_records_sound(lived_in, tmp_path):
    server, life = lived_in
    aki, ben = life.player, life.rival
    export = aki.send("GET", "/v1/me/export").text
    assert [text for text in (*TYPED, life.finished, life.live, life.tournament) if text not in export] == [OLD_NAME]
    assert len(json.loads(export)["blocked"]) == 1 and not any(each in export for each in ("argon2", aki.token))
    assert (
        refusal(aki.post, "/v1/me/close").code == refusal(aki.post, "/v1/me/close", password="no").code == "FORBIDDEN"
    )
    assert all(text in everything_in(server.database) for text in TYPED if text != OLD_NAME)

    with aki.stream("/v1/me/turns") as turns:
        aki.post("/v1/me/close", password=PASSWORD)
        assert [message for message in turns if "data" in message][-1]["event"] == "refusal"

    left = everything_in(server.database)
    assert [text for text in (*TYPED, "argon2") if text in left] == []
    assert [refusal(each.get, "/v1/me").status for each in (aki, life.app)] == [401, 401]
    assert refusal(signed_in, server, HANDLE).status == 401 and found(server, "zyx") == found(server, "qponm") == []
    assert ben.match(life.live)["result"]["standings"][0]["seat"] == 1
    assert ben.get(f"/v1/matches/{life.finished}/chat")["edges"] == []
    assert aki.id not in [each["player"]["id"] for each in ben.get(f"/v1/tournaments/{life.tournament}")["standings"]]
    (tmp_path / "record.json").write_bytes(ben.send("GET", f"/v1/matches/{life.finished}/record").content)
    assert "SOUND" in succeeds("verify", tmp_path / "record.json")
    assert "sound" in succeeds("check", "--database", server.database)
    assert with_login(server, HANDLE).id != aki.id


@pytest.mark.long
def test_a_backup_keeps_the_account(lived_in, start_server, tmp_path):
    server, life = lived_in
    succeeds("backup", tmp_path / "backup.db", "--database", server.database)
    succeeds("restore", tmp_path / "backup.db", "--database", tmp_path / "restored.db")

    restored = start_server(tmp_path / "restored.db")

    export = signed_in(restored, HANDLE).send("GET", "/v1/me/export").text
    assert [text for text in TYPED if text not in export] == [OLD_NAME]
    assert [player["id"] for player in found(restored, "qponm")] == [life.player.id]


@pytest.mark.long
def test_a_closing_that_was_cut_short_is_finished_by_the_next_node(start_server):
    server = start_server()
    aki = with_login(server, HANDLE, name=NAME)
    server.kill()
    execute(server.database, f"INSERT INTO closings VALUES ('{aki.id}')")

    server.start()

    eventually(lambda: not rows(server.database, "SELECT * FROM closings"))
    assert refusal(aki.get, "/v1/me").status == 401 and NAME not in everything_in(server.database)


def test_the_admin_closes_a_banned_players_account_and_nothing_reopens_it(sqlite_server):
    aki, admin = with_login(sqlite_server), sqlite_server.admin
    admin.post(f"/v1/players/{aki.id}/ban", reason="Cheating")

    assert [admin.post(f"/v1/players/{aki.id}/close")["name"] for _ in range(2)] == ["(erased)"] * 2

    admin.post(f"/v1/players/{aki.id}/unban")
    assert admin.get(f"/v1/admin/players/{aki.id}")["closed"]
    assert refusal(admin.post, f"/v1/players/{aki.id}/recovery-link").code == "FORBIDDEN"
    assert refusal(aki.get, "/v1/me").status == 401
