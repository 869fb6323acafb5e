"""The pages for game authors are complete, and their examples run."""

import re

import pytest

from domain.game import Game
from kifu.engine import Match
from tests.baseline.signatures import members
from tests.harness import ROOT
from tests.services.authoring.mistakes import MISTAKES


def page(name):
    return (ROOT / "docs" / name).read_text()


@pytest.mark.parametrize("name", ["add-a-game.md", "python-api.md"])
def test_the_examples_run(name):
    examples = re.findall(r"```python\n(.*?)```", page(name), re.DOTALL)
    assert examples and all("assert " in example for example in examples)
    exec("\n".join(examples), {"__name__": __name__})


def test_add_a_game_names_every_attribute_and_hook():
    assert [name for name in members(Game) if f"`{name}`" not in page("add-a-game.md")] == []


def test_the_members_that_the_api_page_lists_exist():
    table = page("python-api.md").partition("| Member |")[2].partition("\n\n")[0]
    listed = {name for row in table.splitlines()[2:] for name in re.findall(r"`(\w+)", row.split("|")[1])}
    assert listed and listed <= set(members(Match))


def test_each_listed_check_has_a_planted_mistake():
    listed = re.findall(r"^\| `(\w+)` \|", page("python-api.md").partition("| Check |")[2], re.MULTILINE)
    assert set(listed) == {check for check, _ in MISTAKES.values()}
