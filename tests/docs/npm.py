"""Builds an example that has a package.json."""

import shutil
import subprocess
from hashlib import sha256

from filelock import FileLock

from tests.docs.programs import require
from tests.harness import ROOT


def built(cache, example, sources):
    """The example's `dist` folder. It is installed and built in a copy, once for each version of the sources."""
    require("node", "npm")
    paths = [f"examples/{example}/{name}" for name in ("package.json", "package-lock.json", *sources)]
    copy, digest = cache.mkdir(f"example-{example}"), sha256(b"".join((ROOT / path).read_bytes() for path in paths))
    folder, stamp = copy / "examples" / example, copy / digest.hexdigest()
    with FileLock(f"{copy}.lock"):
        if not stamp.exists():
            shutil.rmtree(copy)
            folder.mkdir(parents=True)
            for path in paths:
                shutil.copy(ROOT / path, copy / path)
            for words in ("ci --prefer-offline --no-audit --no-fund", "run build"):
                run = subprocess.run([shutil.which("npm"), *words.split()], cwd=folder, capture_output=True, text=True)
                assert run.returncode == 0, run.stdout + run.stderr
            stamp.touch()
    return folder / "dist"
