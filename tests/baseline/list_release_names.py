"""Prints the Python names that release fd739ba promised. It made release-names.txt, which must not change.

    python tests/baseline/list_release_names.py

It lists what the release's tests, bench and examples import, with the members of it that the same file uses. It adds
the classes and constants that the docs name, and all of each module that the docs send a reader to.
"""

import ast
import importlib
import inspect
import pkgutil
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from signatures import PACKAGES, describe, members

RELEASE = "fd739ba"
DOCUMENTED_MODULES = ("domain.chance", "domain.game", "domain.refusal", "domain.shape", "services.limits")


def defined_in(path):
    """The public names that a file defines at its top level."""
    for node in ast.parse(path.read_text()).body:
        targets = getattr(node, "targets", [getattr(node, "target", node)])
        names = (getattr(each, "id", None) or getattr(each, "name", "_") for each in targets)
        yield from (name for name in names if not name.startswith("_"))


def imports(tree):
    """Each of kifu's names that a file imports, with what the file calls it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((each.name, each.asname or each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module}:{each.name}", each.asname or each.name) for each in node.names)


def imported_names(path):
    tree = ast.parse(path.read_text())
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    for name, alias in imports(tree):
        if re.split("[.:]", name)[0] not in PACKAGES:
            continue
        module = name.replace(":", ".")
        if describe(module, typed=False):
            yield module
            yield from (f"{module}:{each.attr}" for each in attributes if ast.unparse(each.value) == alias)
            continue
        yield name
        if inspect.isclass(value := pkgutil.resolve_name(name)):
            used = {each.attr for each in attributes}
            yield from (f"{name}.{member}" for member in members(value) if member in used)


def documented_names(root):
    for module in DOCUMENTED_MODULES:
        imported = importlib.import_module(module)
        for name in defined_in(Path(imported.__file__)):
            yield f"{module}:{name}"
            if inspect.isclass(value := getattr(imported, name)):
                yield from (f"{module}:{name}.{member}" for member in members(value))
    pages = "".join(page.read_text() for page in (root / "README.md", *root.glob("docs/*.md")))
    mentioned = set(re.findall(r"`([A-Z]\w+)`", pages))
    for path in root.glob("domain/**/*.py"):
        module = ".".join(path.relative_to(root).with_suffix("").parts)
        yield from (f"{module}:{name}" for name in defined_in(path) if name in mentioned)


def main():
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[2])
        subprocess.run(["tar", "-x"], input=archive, cwd=root, check=True)
        sys.path.insert(0, folder)
        names = set(documented_names(root))
        for users in ("tests", "bench", "examples"):
            for path in root.glob(f"{users}/**/*.py"):
                names.update(imported_names(path))
        print(f"# The Python names of release {RELEASE}, from list_release_names.py. Never edit this file.")
        for name in sorted(names):
            # A file may use a module's name for a variable too, and then the attribute is not the module's.
            if line := describe(name, typed=False):
                print(line)


if __name__ == "__main__":
    main()
