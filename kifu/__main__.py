"""Starts the `kifu` command, also where a game author's project has its own `api`, `domain` or `services`."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import PathFinder
from pathlib import Path

_HOME = Path(__file__).resolve().parent.parent
_PACKAGES = ("api", "domain", "services")


def main() -> None:
    """Run the command that `sys.argv` names."""
    # Workers and bots inherit sys.path. A server that the command starts reads PYTHONPATH afresh.
    sys.path[:] = _with_kifu_first(sys.path)
    if search_path := os.environ.get("PYTHONPATH"):
        os.environ["PYTHONPATH"] = os.pathsep.join(_with_kifu_first(search_path.split(os.pathsep)))

    from api.cli.main import main as command

    command(prog_name="kifu")


def _with_kifu_first(folders: Sequence[str]) -> list[str]:
    """The folders, with kifu's own ahead of the first that would hide one of its packages."""
    for index, folder in enumerate(folders):
        if Path(folder).resolve() == _HOME:
            break
        specs = (PathFinder.find_spec(package, [folder]) for package in _PACKAGES)
        # A folder with no __init__.py has no loader, and hides nothing.
        if any(spec and spec.loader for spec in specs):
            return [*folders[:index], str(_HOME), *folders[index:]]
    return list(folders)


if __name__ == "__main__":
    main()
