"""No Python name of a baseline is gone or takes other arguments, and proof that the checker sees it when one does."""

from pathlib import Path

import pytest

from domain.game import Game
from tests.baseline import python_api
from tests.baseline.signatures import breaks, line_breaks

BASELINE = Path(__file__).parent


def test_the_names_of_the_release_import_from_their_old_paths_and_take_their_old_arguments():
    assert breaks((BASELINE / "release-names.txt").read_text(), typed=False) == []


def test_the_kifu_package_has_no_breaking_change():
    assert breaks((BASELINE / "python-api.txt").read_text(), typed=True) == []


def test_the_baseline_holds_every_name_of_the_kifu_package():
    held = {line.partition(" ")[0] for line in (BASELINE / "python-api.txt").read_text().splitlines()}
    assert [name for name in python_api.names() if name not in held] == [], python_api.__doc__


def test_a_game_needs_no_function_that_it_did_not_need_in_the_release():
    needed = "initial setup to_act legal_moves decide resign evolve view view_event scores result"
    assert Game.__abstractmethods__ <= set(needed.split())


@pytest.mark.parametrize("name", ["domain.nothing", "domain.game:Nothing", "domain.game:Game.nothing", "api.no:Such.x"])
def test_a_name_that_is_gone_is_a_break(name):
    assert breaks(name, typed=False) == [f"{name} is gone"]


@pytest.mark.parametrize(
    ("new", "said"),
    [
        ("(a: int, b: int = 1, *, c=2, **more) -> str", None),
        ("(a: int = 0, b: int = 1, c=2, d=3, **more) -> str", None),
        ("", "can no longer be called"),
        ("async (a: int, b: int = 1, *, c=2, **more) -> str", "has changed between async and plain"),
        ("(a: int, *, c=2, **more) -> str", "no longer takes `b`"),
        ("(a: int, /, b: int = 1, *, c=2, **more) -> str", "no longer takes `a`"),
        ("(a: int, d=0, b: int = 1, *, c=2, **more) -> str", "takes `b` in another place"),
        ("(a: int, *, b: int = 1, c=2, **more) -> str", "takes `b` in another place"),
        ("(a: int, b: int, *, c=2, **more) -> str", "now requires `b`"),
        ("(a: int, b: int = 1, *, c=2, d, **more) -> str", "now requires `d`"),
        ("(a: int, b: int = 1, *, c=3, **more) -> str", "gives `c` another type or default"),
        ("(a: str, b: int = 1, *, c=2, **more) -> str", "gives `a` another type or default"),
        ("(a: int, b: int = 1, *, c=2) -> str", "no longer takes any keyword"),
        ("(a: int, b: int = 1, *, c=2, **more) -> bytes", "returns another type"),
    ],
)
def test_the_checker_tells_breaks_from_additions(new, said):
    assert line_breaks("m:f (a: int, b: int = 1, *, c=2, **more) -> str", f"m:f {new}") == ([said] if said else [])
