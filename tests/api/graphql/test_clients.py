"""Apollo, Relay and the graphql-http audit, from npm, against two real nodes. The tests are in clients/."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.api.documents import schema
from tests.docs.programs import require
from tests.harness import ROOT


def relay_setting():
    """The code that the manual gives."""
    blocks = re.findall(r"```js\n(.*?)```", (ROOT / "docs/graphql.md").read_text(), re.DOTALL)
    (setting,) = (block for block in blocks if "export const getDataID" in block)
    return setting


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    require("node", "npm")
    folder = tmp_path_factory.mktemp("graphql") / "clients"
    shutil.copytree(Path(__file__).with_name("clients"), folder, ignore=shutil.ignore_patterns("node_modules"))
    (folder / "relay-setting.js").write_text(relay_setting())
    command = [shutil.which("npm"), "ci", "--prefer-offline", "--no-audit", "--no-fund"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return folder


@pytest.mark.long
@pytest.mark.parametrize("script", ["audit", "apollo", "relay", "persisted"])
def test_with_the_real_library(installed, nodes, script):
    variables = os.environ | {"KIFU_URLS": " ".join(node.url for node in nodes), "NODE_ENV": "development"}
    command = ["node", "--test-reporter=tap", f"{script}.js"]

    run = subprocess.run(command, cwd=installed, env=variables, capture_output=True, text=True)

    assert run.returncode == 0 and re.search(r"^# pass [1-9]", run.stdout, re.MULTILINE), run.stdout + run.stderr


def test_the_setting_for_relay_names_every_node():
    nodes = schema().get_possible_types(schema().get_type("Node"))
    assert sorted(re.findall(r'"(\w+)"', relay_setting())) == sorted(each.name for each in nodes)
