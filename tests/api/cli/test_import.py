"""`kifu tournament import`."""

from click.testing import CliRunner

from api.cli.main import main
from tests.services.tournaments.event import Event

SHEET = "Name;Jina;Status\nGergő;Nagy;Paid\nMax;Orr;Cancelled\nEva;;Paid\nBo;Li;Waitlist\nTom;Vance;Paid\n"


def test_a_preview_names_the_flags_that_settle_a_list(sqlite_server, tmp_path):
    event, file = Event(sqlite_server, 0, start=False), tmp_path / "list.csv"
    file.write_bytes(SHEET.encode("cp1250"))

    def run(*flags):
        words = ["tournament", "import", event.id, str(file), *flags]
        return CliRunner().invoke(main, words, env={"KIFU_SERVER": sqlite_server.url, "KIFU_TOKEN": event.host.token})

    preview = run("--preview").stdout
    assert "cp1252: Gergõ" in preview and "To confirm the guess: --column Name" in preview
    reading = ["--encoding", "cp1250", "--column", "name", "--column", "#2"]
    unsettled = run(*reading)
    assert (unsettled.exit_code, "--leave-out: 4" in unsettled.stderr) == (1, True)
    assert "like 3,7" in run("--keep", "three").stderr
    assert event.read()["standings"] == []

    done = run(*reading, "--correct", "4=Eva Roth", "--keep", "5", "--leave-out", "6")
    assert [line.split("  ")[0] for line in done.stdout.splitlines()] == ["Gergő Nagy", "Eva Roth", "Bo Li"]
    assert "Line 3, Max Orr (left out): The list says that this player is not coming" in done.stderr
