"""Runs today's benchmark on today's code and on an earlier commit, so that one run compares them."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
TODAY = "today"

# What a measure needs beyond the earlier commit's own files.
_BROUGHT_ALONG = ("bench/*.py", "tests/backends.py", "tests/services/store/freezing.py", "tests/services/store/load.py")
_CALL = """
import json, pkgutil, sys
print(json.dumps(pkgutil.resolve_name(sys.argv[1])(**json.loads(sys.argv[2]))))
"""


@contextmanager
def checkouts(commit: str) -> Iterator[dict[str, Path]]:
    """The folder of each version of the code, by name. With no commit, there is only today's."""
    if not commit:
        yield {TODAY: ROOT}
        return
    # On the same disk as today's code, because the SQLite stores are made inside it.
    with tempfile.TemporaryDirectory(prefix=".store-", dir=ROOT / "bench/load") as name:
        folder = Path(name)
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "-x"], cwd=folder, check=True, input=archive)
        for file in (file for pattern in _BROUGHT_ALONG for file in ROOT.glob(pattern)):
            copy = folder / file.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        yield {TODAY: ROOT, commit: folder}


def call_in(folder: Path, function: str, **arguments: Any) -> Any:
    """Call `module:function` in a process that imports kifu from that folder. Arguments and result travel as JSON."""
    command = [sys.executable, "-c", _CALL, function, json.dumps(arguments)]
    return json.loads(subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout)
