"""`kifu demo` on each store. .ci/quick names this file, and a plain `pytest` leaves it out."""

import pytest

from tests.harness import TOKYO, kifu


@pytest.mark.parametrize("flags", [["--game", TOKYO], ["--tournament", 4]], ids=["match", "tournament"])
def test_the_demo_plays_to_its_end(server, flags):
    demo = kifu("demo", "--server", server.url, *flags)

    assert (demo.returncode, demo.stderr) == (0, "")
    assert "The match ends" in demo.stdout or "Demo open: finished" in demo.stdout


def test_the_demo_starts_a_server_of_its_own():
    demo = kifu("demo")

    assert (demo.returncode, demo.stderr) == (0, "") and "The match ends" in demo.stdout
