"""Projects that have the JavaScript library installed."""

import shutil

import pytest

from tests.clients.node import HERE, LIBRARY, npm
from tests.docs.programs import require
from tests.harness import ROOT


def new_project(folder):
    require("node", "npm")
    (folder / "package.json").write_text('{"private": true, "type": "module"}')
    shutil.copytree(HERE / "scripts", folder, dirs_exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def linked(tmp_path_factory):
    """It has the library's source, which is quick."""
    project = new_project(tmp_path_factory.mktemp("linked"))
    package = project / "node_modules/kifu-client"
    shutil.copytree(LIBRARY / "kifu", package / "kifu")
    shutil.copy(LIBRARY / "package.json", package)
    return project


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A copy of clients/js as a fresh clone has it."""
    root = tmp_path_factory.mktemp("checkout")
    shutil.copy(ROOT / "openapi.json", root)
    generated = shutil.ignore_patterns("node_modules", "dist", "schema.ts", "*.tgz")
    return shutil.copytree(LIBRARY, root / "clients/js", ignore=generated)


@pytest.fixture(scope="session")
def installed(tmp_path_factory, checkout):
    """It has installed the file that `npm pack` makes."""
    project = new_project(tmp_path_factory.mktemp("installed"))
    packed = checkout / npm(checkout, "pack").strip()
    npm(project, "install", "--offline", "--no-audit", "--no-fund", packed)
    return project
