import csv
import re

import httpx
import pytest
from click.testing import CliRunner

from api.cli.main import main
from tests.formats.outside_table_seeds import commitment_of
from tests.harness import ADMIN_TOKEN, TOKYO, kifu


@pytest.fixture
def run(sqlite_server):
    variables = {"KIFU_SERVER": sqlite_server.url, "KIFU_TOKEN": None}

    def run(*words, exit_code=0):
        done = CliRunner().invoke(main, ["tournament", *map(str, words)], env=variables, catch_exceptions=False)
        assert done.exit_code == exit_code, done.output
        return done.output.strip()

    variables["KIFU_TOKEN"] = run("register", "Host")
    return run


def rows(file):
    with file.open(encoding="utf-8-sig", newline="") as opened:
        return list(csv.DictReader(opened))


def test_an_organiser_runs_an_event_from_the_terminal(run, sqlite_server, tmp_path):
    plan = "--rounds 2 --table-size 2 --manual-rounds --points 1/0 --bye-points 0.5 --option objectives=True"
    id = run("create", "Spring open", "--game", TOKYO, *plan.split(), "--bank", 600, "--on-timeout", "forfeit")
    made = sqlite_server.anonymous.get(f"/v1/tournaments/{id}")
    assert (made["options"]["objectives"], made["clock"]["onTimeout"], made["lateJoins"]) == (True, "FORFEIT", True)
    sheet, out = tmp_path / "players.csv", tmp_path / "out.csv"
    sheet.write_text("Spring open\r\nNo.\tName\r\n1\t田中\r\n2\tJosé\r\n", encoding="utf-16")
    run("import", id, sheet, "--csv", out)
    assert [row["name"] for row in rows(out)] == ["田中", "José"]
    assert rows(out)[0]["link"].startswith(f"{sqlite_server.url}/#/invite/{id}-")
    assert run("reissue", id, "JOSÉ").split()[-1] in run("invites", id)
    run("invite", id, "Bo", "Cy")
    assert "Players: 3" in run("withdraw", id, "cy")
    assert "round 1 is seated" in run("start", id)
    resting = re.search(r"Bye +(\S+)", run("pairings", id))[1]
    other = "José" if resting == "Bo" else "Bo"
    assert re.search(f"Bye +{other}", run("swap", id, resting, other))
    assert "1 of 1 tables playing" in run("next-round", id)
    run("result", id, "--table", 1, "--places", "2/1", "--scores", "80/120", "--reason", "Played on paper")
    run("pairings", id, "--round", 1, "--csv", out)
    assert [(row["score"], row["points"]) for row in rows(out)] == [("80", "0"), ("120", "1"), ("", "0.5")]
    run("next-round", id)
    assert "finished" in run("no-show", id, other)
    run("disqualify", id, other, "--reason", "Left early")
    run("standings", id, "--csv", out)
    assert (rows(out)[-1]["name"], rows(out)[-1]["round 2"]) == (other, "absent")
    assert re.search(f"3 +{other} .* bye absent +disqualified", run("standings", id))
    assert re.search(f"{id} +Spring open", run("list"))


def test_an_organiser_referees_from_the_terminal(run, sqlite_server):
    id = run("create", "x", "--game", TOKYO, "--rounds", 2, "--table-size", 3)
    run("invite", id, *"ABCDEF")
    aki, bo, cy = re.search(r"Table 1 +(.) \| (.) \| (.)", run("start", id)).groups()
    first = ("--table", 1, "--reason", "Agreed")
    run("no-show", id, aki)
    version = re.search(r"(\d+) .*Marked as a no-show", run("log", id, "--table", 1))[1]
    run("rollback", id, *first, "--to", int(version) - 1)
    assert re.search(r"no-show.* \(undone\)", run("log", id, "--table", 1))
    assert "Players: 6" in run("show", f"{sqlite_server.url}/#/tournaments/{id}")
    run("pause", id, *first)
    assert "already paused" in run("pause", id, *first, exit_code=1)
    assert run("pause", id, "--reason", "Lunch") == "Tables paused: 1."
    assert run("resume", id, "--reason", "Back") == "Tables resumed: 2."
    assert "Scores go in --scores" in run("result", id, *first, "--places", "98/71/80", exit_code=2)
    told = run("result", id, *first, "--places", "2/1/3", "--scores", "80/98/71")
    assert told.startswith(f"Round 1, table 1: 1. {bo} (98), 2. {aki} (80), 3. {cy} (71)")
    assert "round 2" in run("no-show", id, *set("ABCDEF") - {aki, bo, cy})
    assert "which --round" in run("result", id, *first, "--places", "1/2/3", exit_code=2)
    assert f"1. {aki}" in run("result", id, *first, "--places", "1/2/3", "--round", 1)
    assert "1 of 1 tables playing. Players: 3" in run("show", id)


def test_mistakes_get_a_sentence(run, tmp_path):
    assert "needs `rounds`" in run("create", "x", "--game", TOKYO, exit_code=1)
    assert "like 5/3/1" in run("create", "x", "--game", TOKYO, "--points", "five", exit_code=2)
    id = run("create", "x", "--game", TOKYO, "--format", "round-robin", "--starts-at", "2999-01-01 10:00")
    assert "No entrants are called 'Aki'" in run("withdraw", id, "Aki", exit_code=1)
    assert "has not been seated" in run("pairings", id, exit_code=1)
    for wrong in ("what?", "what", "", ".", "\udce9"):
        assert "no tournament" in run("show", wrong, exit_code=1)
    assert "Copy it again" in run("show", id, "--token", "“token”", exit_code=1)
    assert "not UTF-8" in run("invite", id, "Jos\udce9", exit_code=1)
    assert "not a number" in run("create", "x", "--game", TOKYO, "--bye-points", "nan", exit_code=1)
    noted = run("create", "x", "--game", TOKYO, "--rounds", 1, "--points", "3/2/1/0", "--points", "3/0")
    assert re.findall(r"table of (\d) earns ([\d/]+)", noted) == [("3", "5/3/1")]
    (tmp_path / "big.csv").write_bytes(b"name\n" + b"x\n" * 2_000_000)
    assert "TOO_LARGE" in run("import", id, tmp_path / "big.csv", exit_code=1)
    assert "Players: 2" in run("bots", id, 2)
    assert "aborted" in run("abort", id, "--reason", "Rain")


def test_the_demo_plays_a_tournament(sqlite_server):
    done = kifu("demo", "--tournament", 5, "--server", sqlite_server.url)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Demo open: finished" in done.stdout
    assert re.findall(r"^(\d) +\w+ bot \d", done.stdout, re.MULTILINE) == list("12345")


def test_an_organiser_adds_entropy_and_reads_the_seed_at_the_end(run):
    id = run("create", "x", "--game", TOKYO, "--rounds", 1, "--table-size", 2, "--manual-rounds")
    commitment = re.search(r"Commitment: (\w{64})", run("show", id))[1]
    run("invite", id, "Aki", "Bo")
    assert "must not be empty" in run("start", id, "--entropy", "", exit_code=1)
    assert "Entropy at the start: 3 5 1 6\n" in run("start", id, "--entropy", "3 5 1 6")
    started = run("next-round", id, "--entropy", "4 4 2")
    assert "Entropy of round 1: 4 4 2\n" in started and "Seed" not in started
    assert run("next-round", id, "--entropy", "4 4 2") == started
    assert "Round 1 has already started" in run("next-round", id, "--entropy", "6 6 6", exit_code=1)
    run("no-show", id, "Bo")
    assert commitment_of(re.search(r"Seed: (\w{64})", run("show", id))[1]) == commitment


def test_the_archive_is_saved_whole_or_not_at_all(run, sqlite_server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    id = run("create", "x", "--game", TOKYO, "--rounds", 1, "--table-size", 2, "--private")
    run("invite", id, "Aki", "Bo")
    run("start", id)
    assert "once it is over" in run("archive", id, exit_code=1)
    assert list(tmp_path.iterdir()) == []
    run("no-show", id, "Bo")

    said = run("archive", f"{sqlite_server.url}/#/tournament/{id}")

    [file] = tmp_path.iterdir()
    assert file.name == f"kifu-tournament-{id}.zip" and file.name in said
    assert CliRunner().invoke(main, ["verify", file.name]).output.splitlines()[-1] == "SOUND"
    assert "UNAUTHENTICATED" in run("archive", id, "--token", " ", exit_code=1)
    for unwritable in (".", "no/such/folder.zip"):
        assert "Cannot write" in run("archive", id, "-o", unwritable, exit_code=1)
    flags = ["--server", sqlite_server.url, "--token", ADMIN_TOKEN, "-o", "-"]
    assert CliRunner().invoke(main, ["tournament", "archive", id, *flags]).stdout_bytes == file.read_bytes()


def test_an_archive_that_is_cut_off_leaves_the_earlier_file(run, tmp_path, monkeypatch):
    def cut_off(reply):
        if reply.url.path.endswith("/archive"):
            yield b"PK"
            raise httpx.RemoteProtocolError("peer closed connection")
        yield from whole(reply)

    id = run("create", "x", "--game", TOKYO, "--rounds", 1)
    run("abort", id, "--reason", "Rain")
    file, whole = tmp_path / "cup.zip", httpx.Response.iter_bytes
    file.write_bytes(b"earlier")
    monkeypatch.setattr(httpx.Response, "iter_bytes", cut_off)

    assert "was cut off" in run("archive", id, "-o", file, exit_code=1)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"earlier"]


@pytest.mark.long
def test_an_organiser_edits_checks_in_announces_and_adds_time(run, sqlite_server):
    id = run("create", "x", "--game", TOKYO, "--rounds", 2, "--table-size", 2, "--private", "--final-table", 2)
    run("edit", id, "--points", "3/0", "--option", "objectives=true", "--starts-at", "2999-05-04 10:00")
    before = sqlite_server.anonymous.get(f"/v1/tournaments/{id}")
    run("edit", id, "--name", "Cup", "--check-in", "--no-private", "--bank", 600, "--reset", "final-table")
    after = sqlite_server.anonymous.get(f"/v1/tournaments/{id}")
    changed = {name for name in after if after[name] != before[name]}
    assert changed == {"name", "checkIn", "private", "clock", "finalTable", "version"}
    assert (after["points"][0], after["options"]["objectives"], after["plannedRounds"]) == ([3, 0], True, 2)

    judge = sqlite_server.player("Judge")
    assert "Judge" in run("referees", id, "--add", judge.id)
    assert "Judge" not in run("referees", id, "--remove", "judge")
    run("invite", id, "Aki", "Bo", "Cy")
    assert run("check-in", id, "aki", "bo") == "Checked in: 2. Not checked in: 1.\nCy"
    assert run("announce", id, "Lunch at one") == "1  Lunch at one"
    assert run("announce", id, "--remove", 1) == ""
    run("start", id)
    run("add-time", id, "--table", 1, "--seconds", 60, "--player", "Bo", "--reason", "A fire drill")
    assert "A fire drill" in run("log", id, "--table", 1)
    assert "Players: 3" in run("bring-back", id, "Cy")
    assert "was aborted: Rain" in run("abort", id, "--reason", "Rain")
