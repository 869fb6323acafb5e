"""Files that would take too much memory or stack end in one plain line."""

import json
import subprocess
import sys

import pytest

from domain.match.record_file import read_record
from domain.match.verdict import Unsound
from tests.api.cli.shell import run
from tests.harness import ROOT

TEXT = (ROOT / "tests/formats/format-1/next-station-tokyo.json").read_text("utf-8")
PLACES = ('"components":{', '"options":{', '"data":{', '"terms":{', '"result":{')


def inside(place, value):
    assert place in TEXT
    return TEXT.replace(place, f'{place}"more":{value},', 1)


def test_a_file_of_brackets_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.delattr(json, "loads")
    brackets = f"[{'[],' * 2_000_000}[]]"

    for text in (brackets, "[" * 2_000_000, *(inside(place, brackets) for place in PLACES)):
        with pytest.raises(Unsound, match="too many for its size"):
            read_record(text.encode())


def test_brackets_inside_text_do_not_count():
    name = '\\"' + "[{" * 1_000_000

    record = read_record(TEXT.replace('"names":{', f'"names":{{"more":"{name}",', 1).encode())

    assert record.names["more"].endswith("[{[{")


@pytest.mark.parametrize("place", PLACES)
def test_deep_nesting_is_unsound_at_any_depth(place, tmp_path):
    file = tmp_path / "deep.json"
    for depth in (300, *range(880, 1000, 8), 20_000):
        file.write_text(inside(place, "[" * depth + "]" * depth), "utf-8")
        code, said = run("verify", file)
        assert code == 1 and said.startswith("UNSOUND: "), said
        assert run("replay", file)[0] in (0, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on address space.")
@pytest.mark.parametrize(("command", "code", "start"), [("verify", 3, "NOT CHECKED"), ("replay", 1, "Error")])
def test_running_out_of_memory_is_one_line(command, code, start, tmp_path):
    (file := tmp_path / "large.json").write_text(inside('"data":{', "[" + '{"ab":"cd"},' * 2_000_000 + "0]"), "utf-8")
    capped = "import resource as r; r.setrlimit(r.RLIMIT_AS, (2**28, 2**28)); from api.cli.main import main; main()"

    done = subprocess.run([sys.executable, "-c", capped, command, file], cwd=ROOT, capture_output=True, text=True)

    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == code and line.startswith(start) and "not enough memory" in line
