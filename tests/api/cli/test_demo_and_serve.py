"""`kifu demo`, and `kifu serve` with a host's own sheets."""

import json
import re

import pytest
from click.testing import CliRunner

from api.cli.main import main
from api.games import load_games
from services.settings import CannotStart
from tests.backends import free_port
from tests.harness import ROOT, TOKYO, YOKOHAMA, kifu, play_on, refusal


def standings(output):
    return [int(score) for score in re.findall(r"^\d\. .+: score (-?\d+)$", output, re.MULTILINE)]


def test_the_demo_plays_tokyo_on_a_server_of_its_own(tmp_path):
    demo = kifu("demo", "--record", tmp_path / "record.json")

    assert (demo.returncode, demo.stderr) == (0, "")
    record = json.loads((tmp_path / "record.json").read_text())
    assert record["game"] == TOKYO and "Round 4, turn 5" in demo.stdout
    assert standings(demo.stdout) == [each["score"] for each in record["result"]["standings"]]


def test_the_demo_plays_yokohama_on_a_named_server_and_prints_every_event(sqlite_server):
    demo = kifu("demo", "--game", YOKOHAMA, "--server", f"127.0.0.1:{sqlite_server.port}/", COLUMNS="80")

    assert (demo.returncode, demo.stderr) == (0, "")
    (edge,) = sqlite_server.anonymous.get("/v1/matches", game=YOKOHAMA, first=1)["edges"]
    match = sqlite_server.anonymous.match(edge["node"]["id"])
    assert standings(demo.stdout) == [each["score"] for each in match["result"]["standings"]]
    assert re.findall(r"^ *(\d+)  \S", demo.stdout, re.MULTILINE) == [str(n + 1) for n in range(match["version"])]
    assert max(map(len, demo.stdout.splitlines())) < 80


def test_a_demo_that_cannot_run_says_why(sqlite_server):
    for flags, cause in [
        (["--server", sqlite_server.url, "--seats", 9], "1 to 4 seats"),
        (["--server", f"127.0.0.1:{free_port()}"], "Is `kifu serve` running"),
        (["--server", "127.0.0.1:port"], "not a server's URL"),
    ]:
        demo = kifu("demo", *flags)
        assert demo.returncode == 1 and cause in demo.stderr and "Traceback" not in demo.stderr


@pytest.fixture
def sheet():
    """The Tokyo sheet under another id, with only the guides that cannot be derived."""
    tokyo = json.loads((ROOT / "domain/games/next_station/tokyo.json").read_text())
    return tokyo | {
        "id": "club",
        "name": "The club's",
        "guides": [each for each in tokyo["guides"] if each.get("loop")],
    }


def test_a_match_on_a_hosts_sheet_outlives_the_file(start_server, tmp_path, sheet):
    (folder := tmp_path / "sheets").mkdir()
    (folder / "Club.JSON").write_text(json.dumps(sheet), "utf-8-sig")
    (folder / "notes.txt").write_text("Not a sheet")
    server = start_server(sheets=folder)
    options = server.anonymous.get("/v1/games")[0]["options"]
    assert [sorted(each["choices"]) for each in options if each["name"] == "sheet"] == [["club", "tokyo"]]
    id, players = server.match(TOKYO, 1, options={"sheet": "club"})
    before = play_on(id, players, 5)
    assert before["view"]["sheet"]["name"] == "The club's"

    server.stop()
    (folder / "Club.JSON").unlink()
    del server.flags["sheets"]
    server.start()

    assert players[0].match(id) == before | {"receipt": None, "signedReceipt": None}
    assert play_on(id, players)["status"] == "FINISHED"
    assert "club" in refusal(players[0].post, "/v1/matches", game=TOKYO, seats=1, options={"sheet": "club"}).detail


def test_a_faulty_sheet_stops_the_server_with_its_file_and_its_station(tmp_path, sheet):
    sheet["stations"][3]["symbol"] = "hexagon"
    (tmp_path / "club.json").write_text(json.dumps(sheet))

    served = kifu("serve", "--port", 0, "--database", tmp_path / "kifu.db", KIFU_SHEETS=str(tmp_path))

    assert served.returncode == 1 and "Traceback" not in served.stderr
    assert all(word in served.stderr for word in ("club.json", sheet["stations"][3]["id"], "hexagon"))
    assert not (tmp_path / "kifu.db").exists()


@pytest.mark.parametrize(("id", "cause"), [("tokyo", "one comes with kifu"), ("Club", "'club'. Give this one another")])
def test_a_sheet_whose_id_is_taken_is_named_by_its_file(tmp_path, sheet, id, cause):
    for name, each in [("a", "club"), ("b", id), ("c", "other")]:
        (tmp_path / f"{name}.json").write_text(json.dumps(sheet | {"id": each}))

    with pytest.raises(CannotStart, match=rf"b\.json: .*{cause}"):
        load_games(str(tmp_path))


@pytest.mark.parametrize("seconds", ["nan", "inf", "0", "soon"])
def test_a_time_that_is_no_time_is_refused_with_its_flag(seconds):
    # Were the time accepted, the missing Redis would still stop the server.
    served = CliRunner().invoke(main, ["serve", "--workers", "2"], env={"KIFU_HEARTBEAT": seconds, "KIFU_REDIS": None})
    assert served.exit_code == 2 and "--heartbeat" in served.output
