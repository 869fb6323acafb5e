"""The `kifu` command beside an author's project that has packages with the names of kifu's."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import ROOT, environment


@pytest.fixture
def project(tmp_path):
    for package in ("api", "domain", "services"):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").write_text("raise RuntimeError('This is the package of the author.')")
    shutil.copy(ROOT / "tests/services/authoring/sticks.py", tmp_path / "mine.py")
    return tmp_path


def run(project, *arguments, **variables):
    command = [Path(sys.executable).with_name("kifu"), *arguments]
    variables = environment(PYTHONPATH=str(project), **variables)
    return subprocess.run(command, capture_output=True, text=True, cwd=project, env=variables, timeout=200)


def test_a_game_is_checked(project):
    checked = run(project, "check-game", "mine:Sticks", "--matches", "1")
    assert (checked.returncode, checked.stderr) == (0, "")
    assert checked.stdout.splitlines()[-1].startswith("PASSED: Sticks")


@pytest.mark.long
def test_the_demo_starts_a_server_and_its_bots(project):
    demo = run(project, "demo", "--game", "sticks", KIFU_GAMES="mine:Sticks")
    assert (demo.returncode, demo.stderr) == (0, "")
    assert "The match ends" in demo.stdout


def test_a_game_inside_such_a_package_is_told_to_move(project):
    (project / "mine.py").rename(project / "domain" / "mine.py")
    checked = run(project, "check-game", "domain.mine:Sticks")
    assert checked.returncode == 1 and "kifu has a package called `domain` too" in checked.stderr
