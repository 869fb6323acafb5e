"""Lints each script that unchecked.txt does not list, and type-checks the source among them.

It first plants faults in new files, and fails unless the same checks find them.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TOOLS = HERE / "node_modules" / ".bin"
LIBRARY = ROOT / "clients" / "js"
FIRST_RELEASE = "fd739ba"
SUFFIXES = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx")
NOT_SOURCE = ("bench/", "clients/js/write-schema.js", "examples/", "tests/")

PLANTED = {
    "lint_fault.js": "debugger;\n",
    "type_fault.js": '/** @type {number} */\nexport const seats = "two";\n',
    # It imports an unchecked script, whose own type errors must not count against it.
    "no_fault.js": 'import { session } from "../core/session.js";\n\nexport const player = session();\n',
}


def git(*arguments: str) -> list[str]:
    """The paths that a git command lists, given -z."""
    listed = subprocess.run(["git", *arguments], cwd=ROOT, check=True, capture_output=True, text=True).stdout
    return listed.split("\0")[:-1]


def read_unchecked() -> set[str]:
    lines = (HERE / "unchecked.txt").read_text().splitlines()
    listed = {line for line in lines if line and not line.startswith("#")}
    released = set(git("ls-tree", "-r", "-z", "--name-only", FIRST_RELEASE))
    for path in sorted(listed):
        if path not in released or not (ROOT / path).exists():
            sys.exit(f"Take {path} out of unchecked.txt: it is new, or it is gone.")
    return listed


def find_scripts(unchecked: set[str]) -> list[str]:
    paths = git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return [path for path in paths if path.endswith(SUFFIXES) and path not in unchecked and (ROOT / path).exists()]


def lint(scripts: list[str]) -> str:
    """Biome's complaints, or nothing."""
    if not scripts:
        return ""
    command = [str(TOOLS / "biome"), "lint", "--error-on-warnings", "--colors=off", "--max-diagnostics=none", *scripts]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    return f"Biome failed:\n{run.stdout}{run.stderr}" if run.returncode else ""


def type_check(scripts: list[str], unchecked: set[str]) -> str:
    """tsc's complaints about the source among the scripts, or nothing."""
    source = [str(ROOT / path) for path in scripts if not path.startswith(NOT_SOURCE)]
    if not source:
        return ""
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder) / "tsconfig.json"
        project.write_text(json.dumps({"extends": str(HERE / "tsconfig.json"), "files": source}))
        command = [str(TOOLS / "tsc"), "--project", str(project), "--pretty", "false"]
        run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if run.returncode and not run.stdout:
        return f"tsc failed:\n{run.stderr}"
    # tsc also reports on each imported script. An error starts with its file, and goes on in indented lines.
    errors = re.split(r"\n(?=\S)", run.stdout.strip())
    return "\n".join(error for error in errors if error.partition("(")[0] not in unchecked)


def require_planted_faults_to_be_found(unchecked: set[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="planted-", dir=ROOT / "api/web/static") as folder:
        for name, text in PLANTED.items():
            (Path(folder) / name).write_text(text)
        planted = [path for path in find_scripts(unchecked) if Path(folder).name in path]
        reports = {"lint_fault.js": lint(planted), "type_fault.js": type_check(planted, unchecked)}
    for expected, report in reports.items():
        blamed = set(re.findall(r"(\w+\.js)[:(]\d", report))
        if blamed != {expected}:
            sys.exit(f"A check should blame {expected} alone, but it said:\n{report or 'nothing'}")


def main() -> None:
    for folder in (HERE, LIBRARY):
        subprocess.run(["npm", "ci", "--silent", "--prefer-offline", "--no-audit", "--no-fund"], cwd=folder, check=True)
    subprocess.run(["node", "write-schema.js"], cwd=LIBRARY, check=True)
    unchecked = read_unchecked()
    require_planted_faults_to_be_found(unchecked)
    scripts = find_scripts(unchecked)
    complaints = lint(scripts) + type_check(scripts, unchecked)
    if complaints:
        sys.exit(complaints)
    print(f"Both checks found their planted faults. Scripts checked: {len(scripts)}. Left out: {len(unchecked)}.")


if __name__ == "__main__":
    main()
